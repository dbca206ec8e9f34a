"""The map's influence cells."""

from itertools import product
from typing import Annotated

from pydantic import Field

from core.dialect import msg
from core.nippon import components as c
from core.nippon.state import Cell, State

CityIndex = Annotated[int, Field(ge=0, lt=c.CITIES_PER_REGION)]
CellIndex = Annotated[int, Field(ge=0, lt=c.CELLS_PER_CITY)]
CITY_NAMES = (msg("left city"), msg("right city"))
PLACES = {
    f"{region}.{city}.{cell}": (region, city, cell)
    for region, city, cell in product(c.REGIONS, range(c.CITIES_PER_REGION), range(c.CELLS_PER_CITY))
}


def place_name(state: State, region: c.RegionName, city: int, cell: int) -> str:
    place = {"region": c.region_name(region), "city": CITY_NAMES[city], "cell": state.need("cells")[cell]}
    return msg("{region:cap}, {city}, cell {cell}", **place)


def send_home(state: State, cell: Cell) -> None:
    if cell.token:
        state.players[cell.token.owner].tokens_left += 1
        cell.token = None
