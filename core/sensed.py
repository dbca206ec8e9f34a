"""What the sensors report to a throwing game, in its `see` and `photo` commands. `core/throwing.py` takes it in."""

from math import dist
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from core.commands import Strict
from core.formats import Stored
from core.messages import Text, Worded
from core.names import Name
from core.outlines import Point

Pad = Literal["treble", "bass", "alto"]
Place = Literal["treble", "bass", "alto", "bottom"]
Colour = Annotated[Name, AfterValidator(str.lower)]
Probability = Annotated[float, Field(ge=0, le=1)]

UNSTATED_DOUBT = 0.3
"""The probability that a doubt's answers share, if the sensors gave none."""
WORTH_A_TAP = 0.05
"""The players are asked when what was counted is more than this likely to give a wrong result."""


class BoxLayout(Stored):
    """Where the box and the pads are in the picture."""

    height: float
    frog_radius: float
    pads: dict[Pad, list[Point]]
    box: list[Point] = []

    def radii_between(self, one: Point | None, other: Point | None) -> float:
        """How far a frog has moved, in its own radii. 0 if either spot is unknown."""
        return dist(one, other) / self.frog_radius if one and other and self.frog_radius else 0


class SeenDoubt(Strict, Worded):
    text: Text = Field(max_length=400)
    xy: Point | None = None
    could_be: list[tuple[Colour | None, Place | None]] = Field(default=[], max_length=24)
    """Colours and places. No colour means the frog's own, and no place means that there is no such frog."""
    probabilities: list[Probability] = Field(default=[], max_length=24)
    """One for each of `could_be`. Without them, the doubt is asked about if any answer could change a result."""
    pads: tuple[Pad, Pad] | None = None
    """Two pads that may have been given each other's names."""


class SeenFrog(Strict):
    key: str = Field(max_length=40)
    colour: Colour | None = None
    """None if only a scale noticed the frog. It then counts as the thrower's."""
    place: Place | None = None
    xy: Point | None = None
    hidden: bool = False
    unsure: SeenDoubt | None = None
    paint: tuple[float, float, float] | None = None
    """Blue, green and red as measured, from which the table learns its colours if the players check the round."""
