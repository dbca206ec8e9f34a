"""The map's influence cells."""

from itertools import product
from typing import Annotated

from pydantic import Field

from core.nippon import components as c
from core.nippon.state import Cell, Game

CityIndex = Annotated[int, Field(ge=0, lt=c.CITIES_PER_REGION)]
CellIndex = Annotated[int, Field(ge=0, lt=c.CELLS_PER_CITY)]
CITY_NAMES = ("left city", "right city")
PLACES = {
    f"{region}.{city}.{cell}": (region, city, cell)
    for region, city, cell in product(c.REGIONS, range(c.CITIES_PER_REGION), range(c.CELLS_PER_CITY))
}


def place_name(game: Game, region: c.RegionName | None, city: int, cell: int) -> str:
    name = f"cell {game.need('cells')[cell]} of the {CITY_NAMES[city]}"
    return f"{name} in the {c.region_name(region)}" if region else name


def send_home(game: Game, cell: Cell) -> None:
    if cell.token:
        game.players[cell.token.owner].tokens_left += 1
        cell.token = None
