"""What changed in and around the box from one still picture to the next. A frog where nothing changed is as it was."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from vision.reading import Image, Point, Reading
from vision.watch.motion.compare import Comparison
from vision.watch.motion.glimpse import Glimpse
from vision.watch.motion.masks import Mask, filled, reshaped, share_near, without_specks

_FROG_PIXELS = 8.0
"""A frog's radius in the comparison."""
_FROG_AREA = np.pi * _FROG_PIXELS**2
_MARGIN_RADII = 4
_MIDDLE_RADII = 0.75
_OUTLINE_RADII = 1.3
_PATCH_FROGS = (0.1, 2.5)
_UNMOVED_SHARE = 0.01

Matrix = NDArray[np.float64]


@dataclass(frozen=True)
class Patch:
    xy: Point
    inside: bool
    pixels: NDArray[np.uint8]


class Change:
    """Points are pixels of the later picture."""

    def __init__(self, before: Image, old: Reading, now: Image, new: Reading) -> None:
        self._scale = _FROG_PIXELS / new.frog_radius
        corners = np.array(new.box) * self._scale
        self._origin = corners.min(axis=0) - _MARGIN_RADII * _FROG_PIXELS
        width, height = (np.ptp(corners, axis=0) + 2 * _MARGIN_RADII * _FROG_PIXELS).astype(int)
        self._size = (int(width), int(height))
        self._to_window = np.array([[self._scale, 0, -self._origin[0]], [0, self._scale, -self._origin[1]], [0, 0, 1]])
        self._box = filled([self._in_window(corner) for corner in new.box], self._size[::-1], 1)
        self._now = self._view(now, self._to_window)
        # The corners are found afresh in each picture, and so a little apart even if nothing moved.
        self._carry: Matrix = np.eye(3)
        self._before = before
        self._comparison = self._compare(self._carry)
        if self._amount(self._comparison) > _UNMOVED_SHARE or before.shape != now.shape:
            self._follow_the_box(old, new)
        self._changed = without_specks(self._comparison.spots, 0.03 * _FROG_AREA)
        self.pad_moves = pad_moves(old, new, self._carry)

    def carried(self, xy: Point) -> Point:
        """Where a point of the earlier picture is now, if it went along with the box."""
        return _mapped(self._carry, xy)

    def share_at(self, xy: Point, other_frogs: Sequence[Point] = ()) -> float:
        """The share of a frog's middle that changed, apart from what the `other_frogs` cover."""
        holes = [self._in_window(other) for other in other_frogs]
        middle, outline = _MIDDLE_RADII * _FROG_PIXELS, _OUTLINE_RADII * _FROG_PIXELS
        return share_near(self._changed, self._in_window(xy), middle, holes, outline)

    def share_around(self, xy: Point) -> float:
        """The same for its whole outline, where alone a frog that lands on its like makes a change."""
        return share_near(self._changed, self._in_window(xy), _OUTLINE_RADII * _FROG_PIXELS)

    def share_replaced(self, outline: tuple[Point, ...]) -> float:
        """The share of something as large as a pad that now shows another thing."""
        mask = filled([self._in_window(point) for point in outline], self._size[::-1], 1)
        return float((self._comparison.hidden | self._changed)[mask].mean()) if mask.any() else 1.0

    @cached_property
    def patches(self) -> list[Patch]:
        """Where something of a frog's size changed the hue. Shadows that moved with a lamp are not among them."""
        solid: Mask = reshaped(self._changed & self._comparison.recoloured, cv2.MORPH_OPEN, 3)
        count, labels, stats, centres = cv2.connectedComponentsWithStats(solid.view(np.uint8))
        patches = []
        for label in range(1, count):
            if _PATCH_FROGS[0] <= stats[label, cv2.CC_STAT_AREA] / _FROG_AREA <= _PATCH_FROGS[1]:
                x, y = (centres[label] + self._origin) / self._scale
                mask = labels == label
                pixels = np.asarray(self._now.pixels, np.uint8)[mask]
                patches.append(Patch((float(x), float(y)), bool(self._box[mask].mean() > 0.5), pixels))
        return patches

    def _follow_the_box(self, old: Reading, new: Reading) -> None:
        by_corners = _by_corners(old, new)
        rough = self._compare(by_corners)
        candidates = [(self._carry, self._comparison), (by_corners, rough)]
        if (nudge := rough.before.movement_to(self._now, self._box)) is not None:
            fine = np.linalg.inv(self._to_window) @ np.vstack([nudge, (0, 0, 1)]) @ self._to_window @ by_corners
            candidates.append((fine, self._compare(fine)))
        self._carry, self._comparison = min(candidates, key=lambda candidate: self._amount(candidate[1]))

    def _amount(self, comparison: Comparison) -> float:
        return float(comparison.spots[self._box].mean())

    def _compare(self, carry: Matrix) -> Comparison:
        return Comparison(self._now, self._view(self._before, self._to_window @ carry), grain=2)

    def _view(self, image: Image, matrix: Matrix) -> Glimpse:
        # Drawn at twice the size and halved, which averages the noise away.
        width, height = self._size
        double = np.array([[2, 0, 0.5], [0, 2, 0.5], [0, 0, 1]]) @ matrix
        large: MatLike = cv2.warpPerspective(image, double, (2 * width, 2 * height), borderMode=cv2.BORDER_REPLICATE)
        return Glimpse(cv2.resize(large, self._size), self._scale)

    def _in_window(self, xy: Point) -> Point:
        return float(xy[0] * self._scale - self._origin[0]), float(xy[1] * self._scale - self._origin[1])


def pad_moves(old: Reading, new: Reading, carry: Matrix) -> dict[str, float]:
    """How far each pad has moved within the box, in frogs' radii."""
    was, now = ({pad.name: np.mean(pad.outline, axis=0) for pad in reading.pads} for reading in (old, new))
    return {name: math.dist(_mapped(carry, was[name]), now[name]) / new.frog_radius for name in was.keys() & now}


def _by_corners(old: Reading, new: Reading) -> Matrix:
    """A square box has no first corner, so the pads tell which way round it is."""
    was, now = np.array([old.box, new.box], np.float32)
    turns = [np.asarray(cv2.getPerspectiveTransform(was, np.roll(now, turn, 0)), np.float64) for turn in range(4)]
    return min(turns, key=lambda carry: sum(pad_moves(old, new, carry).values()))


def _mapped(matrix: Matrix, xy: Point | NDArray[np.float64]) -> Point:
    x, y, w = matrix @ (*xy, 1)
    return float(x / w), float(y / w)
