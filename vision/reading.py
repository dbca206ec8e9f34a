"""What the camera reports. All coordinates are pixels of the picture that was read."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]
"""Height x width x 3, in OpenCV's blue-green-red order."""

Point = tuple[float, float]
PADS = ("treble", "bass", "alto")
BOTTOM = "bottom"

Reason = Literal["edge", "covered", "colour", "count"]


@dataclass(frozen=True)
class Frog:
    colour: str
    place: str
    """One of PADS, or BOTTOM."""
    xy: Point | None
    """None for a frog that is known to be in the box but was never seen."""
    hidden: bool = False
    id: int = 0
    """Unique in a reading. A watcher keeps it the same for one frog throughout a round."""


@dataclass(frozen=True)
class Doubt:
    reason: Reason
    text: str
    """For players: "The red frog lies on the edge of the bass pad"."""
    frog: int | None = None
    """The id of the frog in doubt. None when a frog may be missing from the reading."""
    xy: Point | None = None
    could_be: tuple[tuple[str, str | None], ...] = ()
    """Other answers, as (colour, place). A place of None means that there is no such frog."""


@dataclass(frozen=True)
class Pad:
    name: str
    outline: tuple[Point, ...]


@dataclass(frozen=True)
class Reading:
    frogs: tuple[Frog, ...] = ()
    pads: tuple[Pad, ...] = ()
    box: tuple[Point, ...] = ()
    """The four corners of the rim."""
    doubts: tuple[Doubt, ...] = ()
    frog_radius: float = 0.0

    @property
    def sure(self) -> bool:
        return not self.doubts

    def counts(self, place: str) -> dict[str, int]:
        return dict(Counter(frog.colour for frog in self.frogs if frog.place == place))
