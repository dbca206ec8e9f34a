"""What the rulebook fixes: the components, their prices, and the words for them."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from core.dialect import counter, msg, plural

Colour = Literal["yellow", "red", "purple", "blue"]
Good = Literal["silk", "paper", "bento", "lenses", "watches", "lamps"]
Track = Literal["money", "coal", "knowledge"]
Vehicle = Literal["train", "ship"]
Bonus = Literal["yen", "coal", "schemes"]
RegionName = Literal["yen", "coal", "schemes", "vp"]
"""A region is named after the bonus of its local market."""

COLOURS: tuple[Colour, ...] = get_args(Colour)
GOODS: tuple[Good, ...] = get_args(Good)
TRACKS: tuple[Track, ...] = get_args(Track)
VEHICLES: tuple[Vehicle, ...] = get_args(Vehicle)
BONUSES: tuple[Bonus, ...] = get_args(Bonus)
REGIONS: tuple[RegionName, ...] = get_args(RegionName)

LEVELS: dict[Good, int] = {"silk": 1, "paper": 1, "bento": 2, "lenses": 2, "watches": 3, "lamps": 3}
KNOWLEDGE_NEEDED = {1: 2, 2: 4, 3: 6}
BONUS_AMOUNTS: dict[RegionName, int] = {"yen": 5000, "coal": 2, "schemes": 2, "vp": 2}

FEWEST_PLAYERS, MOST_PLAYERS = 2, 4
STARTING_VP, STARTING_YEN, STARTING_COAL, STARTING_SCHEMES = 10, 12_000, 2, 1
FACTORY_PRICE, UPGRADE_PRICE, VEHICLE_PRICE = 6000, 5000, 5000
STEP_PRICES = {1: 1000, 2: 3000, 3: 6000}
SCHEMES_PER_STEP = 3
WAGE, VP_PER_UNPAID_COLOUR = 3000, 2
BEST_MACHINE = 2
VEHICLES_EACH, VEHICLE_VALUE = 6, 2
TOKENS_EACH, HIGHEST_TOKEN, MOST_GOODS_PER_TOKEN = 10, 7, 3
CITIES_PER_REGION, CELLS_PER_CITY = 2, 4
CONTRACTS, ACHIEVEMENTS, SCORINGS = 8, 9, 3
WORKER_COLOURS, MOST_WORKERS, WORKERS_FOR_REWARD = 6, 6, 3
ACTION_CELLS, WORKERS_PER_CELL = 5, 3
LOWEST_MULTIPLIER, HIGHEST_MULTIPLIER = 2, 5
SCORING_NAMES = (msg("first scoring"), msg("second scoring"), msg("third scoring"))

Seat = Annotated[int, Field(ge=0, lt=MOST_PLAYERS)]
Worker = Annotated[int, Field(ge=0, lt=WORKER_COLOURS)]
"""One of the six worker colours. Their names are edition data."""

NAMES = {
    "silk": msg("silk"), "paper": msg("paper"), "bento": msg("bento"), "lenses": msg("lenses"),
    "watches": msg("watches"), "lamps": msg("lamps"),
    "money": msg("money"), "coal": msg("coal"), "knowledge": msg("knowledge"),
}  # fmt: skip
COLOUR_NAMES = {"yellow": msg("Yellow"), "red": msg("Red"), "purple": msg("Purple"), "blue": msg("Blue")}
TRACK_NAMES = {"money": msg("money track"), "coal": msg("coal track"), "knowledge": msg("knowledge track")}
_GOODS = {
    "silk": (counter("{n} silk", "{n} silk"), msg("silk factory")),
    "paper": (counter("{n} paper", "{n} paper"), msg("paper factory")),
    "bento": (counter("{n} bento", "{n} bento"), msg("bento factory")),
    "lenses": (counter("{n} lens", "{n} lenses"), msg("lens factory")),
    "watches": (counter("{n} watch", "{n} watches"), msg("watch factory")),
    "lamps": (counter("{n} lamp", "{n} lamps"), msg("lamp factory")),
}
_REGIONS = {
    "yen": msg("yen region"),
    "coal": msg("coal region"),
    "schemes": msg("scheme region"),
    "vp": msg("VP region"),
}

coal_count = counter("{n} coal", "{n} coal")
colour_count = counter("{n} colour", "{n} colours")
stored_machine_count = counter("{n} stored machine", "{n} stored machines")
scheme_count = counter("{n} scheme", "{n} schemes")
step_count = counter("{n} step", "{n} steps")
worker_count = counter("{n} worker", "{n} workers")


def yen(amount: int) -> str:
    return msg("−¥{yen:,}", yen=-amount) if amount < 0 else msg("¥{yen:,}", yen=amount)


def goods(number: int, good: Good) -> str:
    return _GOODS[good][0](number)


def vehicle_count(n: int, vehicle: Vehicle) -> str:
    return plural("{n} train", "{n} trains", n) if vehicle == "train" else plural("{n} ship", "{n} ships", n)


def factory_name(good: Good) -> str:
    return _GOODS[good][1]


def bonus_name(bonus: RegionName) -> str:
    n = BONUS_AMOUNTS[bonus]
    return {"yen": yen(n), "coal": coal_count(n), "schemes": scheme_count(n), "vp": msg("{n} VP", n=n)}[bonus]


def region_name(region: RegionName) -> str:
    return _REGIONS[region]
