"""What the sensors report to a throwing game, in its `see` and `photo` commands. `core/throwing.py` takes it in."""

from math import dist
from statistics import median
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from core.commands import Strict
from core.formats import Stored
from core.messages import Text, Worded
from core.names import Name
from core.outlines import Point, in_another_view, middle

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

    def carried(self, xy: Point | None, earlier: "BoxLayout | None") -> Point | None:
        """Where a spot of an `earlier` layout is in this one, however the box or the camera has moved."""
        if not xy or not earlier or earlier.box == self.box or not len(earlier.box) == len(self.box) == 4:
            return xy
        x, y = in_another_view(xy, earlier.box, self.box)
        # The floor lies below the rim, so another viewpoint shifts it further. The pads show how far.
        pads = [
            (middle([in_another_view(each, earlier.box, self.box) for each in earlier.pads[pad]]), middle(outline))
            for pad, outline in self.pads.items()
            if outline and earlier.pads.get(pad)
        ]
        dx, dy = (median([now[axis] - was[axis] for was, now in pads] or [0]) for axis in (0, 1))
        return round(x + dx, 1), round(y + dy, 1)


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
