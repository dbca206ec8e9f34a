"""What calibration has learnt about one table under one camera."""

from dataclasses import dataclass

from vision.arrays import Array
from vision.colours import Palette
from vision.reading import Image
from vision.view import TopView

MODEL_VERSION = 1
"""Raised whenever the same pictures and taps would give another model, so that stored profiles learn again."""


@dataclass(frozen=True, eq=False)
class TableModel:
    picture_size: tuple[int, int]
    """Width and height of the calibration pictures."""
    view: TopView
    """Where the box stood in them."""
    empty: Image
    """The top view of the empty box."""
    pad_radius: float
    """In pixels of the top view."""
    pad_faces: Array
    """For each of PADS, a square of the top view round the bare pad."""
    palette: Palette

    @property
    def colours(self) -> tuple[str, ...]:
        return self.palette.names

    @property
    def swatches(self) -> dict[str, str]:
        return self.palette.swatches
