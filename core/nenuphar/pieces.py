"""What is in the box."""

from typing import Annotated, Literal

from pydantic import StringConstraints

from core.dialect import counter, msg
from core.sensed import Pad as Pad
from core.sensed import Place as Place

PADS: tuple[Pad, ...] = ("treble", "bass", "alto")
PLACES: tuple[Place, ...] = (*PADS, "bottom")
WHITE = "white"

FROGS_PER_TEAM = 4
WHITE_FROGS = 2
SAVINGS_SLOTS = 3
STOCK_SIZE = 2
CONTRACTS_EACH = 3
CONTRACT_CARDS = range(1, 16)
POINTS_TO_WIN = 8
FEWEST_POINTS_TO_WIN = 3

KINDS = tuple(f"k{number}" for number in range(1, 10))
Kind = Annotated[str, StringConstraints(pattern=r"^k[1-9]$")]
Instrument = Annotated[str, StringConstraints(pattern=r"^k[1-9](-gold)?$")]
"""A purple instrument is its kind, such as `k3`. The gold one is `k3-gold`."""

Card = Literal["plus", "rival", "draw", "swap", "white", "fewer", "minus"]
CARDS: dict[Card, str] = {
    "plus": msg("+1 point"),
    "rival": msg("Draw an instrument against a competitor"),
    "draw": msg("Draw an instrument from the bag"),
    "swap": msg("Trade an instrument for a white frog"),
    "white": msg("An extra white frog next round"),
    "fewer": msg("One frog fewer next round"),
    "minus": msg("−1 point"),
}
DECK: tuple[Card, ...] = ("plus", "plus", "plus", *CARDS)

frog_count = counter("{n} frog", "{n} frogs")
point_count = counter("{n} point", "{n} points")


def gold(kind: str) -> str:
    return f"{kind}-gold"


def is_gold(instrument: str) -> bool:
    return instrument.endswith("-gold")


def kind_of(instrument: str) -> str:
    return instrument.removesuffix("-gold")


def place_name(place: Place) -> str:
    return msg("the bottom") if place == "bottom" else msg("the {pad} pad", pad=place)


ALL_INSTRUMENTS = tuple(instrument for kind in KINDS for instrument in (kind, kind, gold(kind)))
