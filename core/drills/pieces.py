"""The drills, and the names and numbers that they share."""

from typing import Literal

from core.dialect import counter, msg
from core.sensed import Pad, Place

Drill = Literal["called", "round", "heart"]
TITLES: dict[Drill, str] = {
    "called": msg("Called pads"),
    "round": msg("Round the clefs"),
    "heart": msg("Heart of the lily"),
}

PADS: tuple[Pad, ...] = ("treble", "bass", "alto")

Ring = Literal["heart", "inner", "outer"]
RING_POINTS: dict[Ring, int] = {"heart": 5, "inner": 3, "outer": 1}
RING_REACH: dict[Ring, float] = {"heart": 1 / 3, "inner": 2 / 3}
"""How far each ring goes, as a share of the way from a pad's middle to its edge."""
RING_NAMES: dict[Ring, str] = {"heart": msg("Heart"), "inner": msg("Inner ring"), "outer": msg("Outer ring")}

HANDFUL = 4
THROWS_A_LAP = 24
MOST_HANDFULS = 10
MOST_LAPS = 3

point_count = counter("{n} point", "{n} points")
throw_count = counter("{n} throw", "{n} throws")


def place_label(place: Place) -> str:
    return msg("No pad") if place == "bottom" else msg("{pad:cap}", pad=place)
