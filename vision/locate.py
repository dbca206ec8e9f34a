"""Finds this table's box in a picture: a rim of its size, round a floor of its colours."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from vision.arrays import Array
from vision.box import find_rim, snap
from vision.colours import tint
from vision.errors import CannotSee
from vision.floor import empty_floor
from vision.light import matched
from vision.model import TableModel
from vision.reading import Image
from vision.view import TopView

NO_BOX = "I cannot find the box. Put all of it in the camera's view. If the camera has moved far, calibrate again."
_ZOOMS = (1.0, 0.9, 1.11, 0.8, 1.25, 0.72, 1.36)
"""For a camera that was knocked nearer or further, or that crops its picture at another resolution."""
_WEAKEST_RIM = 0.26
_FIRM_RIM = 0.89
_FIRM_FLOOR = 0.13


@dataclass(frozen=True, eq=False)
class FoundBox:
    view: TopView
    top: Image
    floor: Image
    """The empty box, lined up with `top` and in its light."""
    gain: Array
    rim_strength: float
    """As a share of what it was in calibration."""
    floor_fit: float

    @property
    def firm(self) -> bool:
        return self.rim_strength > _FIRM_RIM or self.floor_fit > _FIRM_FLOOR


def size_of(image: Image) -> tuple[int, int]:
    return image.shape[1], image.shape[0]


def locate_box(table: TableModel, image: Image) -> FoundBox:
    home = table.view.at_size(table.picture_size, size_of(image))
    middle, found = np.array(size_of(image)) / 2, []
    for zoom in _ZOOMS:
        rim = find_rim(image, TopView((home.corners - middle) * zoom + middle, home.sides))
        if rim.strength < _WEAKEST_RIM:
            continue
        view = TopView(rim.corners, home.sides)
        top = view.of(image)
        floor, fit = empty_floor(table.empty, top)
        floor, gain = matched(floor, top, view.inside(20))
        if _same_colours(floor, top, view.inside(20), gain):
            found.append(FoundBox(view, top, floor, gain, rim.strength / _usual_strength(table), fit))
            if found[-1].firm:
                break
    if not found:
        raise CannotSee(NO_BOX)
    return max(found, key=lambda box: box.rim_strength + 3 * box.floor_fit)


@lru_cache(maxsize=4)
def _usual_strength(table: TableModel) -> float:
    return max(_WEAKEST_RIM, snap(table.empty, table.view.rim, reach=3).strength)


def _same_colours(floor: Image, top: Image, mask: Array, gain: Array) -> bool:
    chosen = mask[::6, ::6] > 0
    gaps = np.linalg.norm(tint(floor[::6, ::6][chosen] * 1.0) - tint(top[::6, ::6][chosen] * 1.0), axis=1)
    return bool((gaps < 0.2).mean() > 0.2 and gain.max() / gain.min() < 2.2)
