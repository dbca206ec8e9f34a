"""What the camera reports. All coordinates are pixels of the picture that was read."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from vision.belief import Answer, Belief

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
    belief: Belief = field(default_factory=dict, compare=False)
    """Every answer about it, the counted one too. Empty for a frog that the players entered."""
    paint: tuple[float, float, float] | None = field(default=None, compare=False)
    """Its blue, green and red as they would be in the calibration's light. None unless most of the frog shows."""

    @property
    def probability(self) -> float:
        """The probability that the frog has this colour and this place."""
        return self.belief.get((self.colour, self.place), 0.0) if self.belief else 1.0


@dataclass(frozen=True)
class Doubt:
    reason: Reason
    text: str
    """For players, as a `Wording`: "The red frog lies on the edge of the bass pad"."""
    frog: int | None = None
    """The id of the frog in doubt. None when a frog may be missing from the reading."""
    xy: Point | None = None
    could_be: tuple[Answer, ...] = ()
    """Other answers, the likeliest first."""
    probabilities: tuple[float, ...] = ()
    """One for each of `could_be`, or a single one for `pads`."""
    pads: tuple[str, ...] = ()
    """Two pads that may have been given each other's names. The frogs' beliefs take the names to be right."""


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
