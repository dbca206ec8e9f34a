"""What calibration has learnt about one copy of the game."""

from dataclasses import dataclass

from vision.colours import Palette
from vision.pads.design import PadDesign
from vision.reading import Image
from vision.view import TopView

MODEL_VERSION = 3
"""Raised when a stored model no longer suits the reader, so that its profile learns again from its pictures."""
STACKING_MARGIN = 2.0
"""How often frogs stack depends on their make, and a stack that goes unasked is the commonest wrong result. So a new
table errs towards a question, until its rounds show how its frogs behave."""


@dataclass(frozen=True, eq=False)
class TableModel:
    picture_size: tuple[int, int]
    """Width and height of the picture of the empty box."""
    view: TopView
    """Where the box stood in it."""
    empty: Image
    """The top view of the empty box."""
    pads: tuple[PadDesign, ...]
    """One for each of PADS."""
    palette: Palette
    stacking_margin: float = STACKING_MARGIN
    """A factor on the fitted odds that one more frog lies under a piece. It is learnt in play, and is not stored."""

    @property
    def colours(self) -> tuple[str, ...]:
        return self.palette.names

    @property
    def swatches(self) -> dict[str, str]:
        return self.palette.swatches
