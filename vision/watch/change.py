"""Which pixels changed from one rest to the next. A frog where nothing changed is as it was."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.arrays import Array
from vision.box.floor import moved
from vision.odds import fitted
from vision.reading import Image
from vision.scene import Survey
from vision.segmentation.network import FROG_AREA, FROG_RADIUS
from vision.view import as_points, project, size_of
from vision.watch.motion.compare import Comparison
from vision.watch.motion.masks import Mask, filled, reshaped, share_near, without_specks
from vision.watch.motion.thumbnail import Thumbnail

_MIDDLE_RADII = 0.75
_OUTLINE_RADII = 1.3
_TOUCHED_SHARE = 0.02
_PATCH_FROGS = (0.1, 2.5)


@dataclass(frozen=True)
class Patch:
    xy: Array
    pixels: NDArray[np.uint8]


class Change:
    """Compares two top views. `matrix` lays the earlier one on the later, however the box or the camera has moved."""

    def __init__(self, before: Image, now: Image, matrix: Array) -> None:
        self.matrix = matrix
        self._comparison = Comparison(Thumbnail(now), Thumbnail(moved(before, matrix, size_of(now))), grain=2)
        self._changed = without_specks(self._comparison.spots, 0.03 * FROG_AREA)

    @classmethod
    def between(cls, before: Survey, now: Survey) -> "Change":
        return cls(before.top, now.top, before.matrix_to(now))

    def odds_at(self, xy: Array) -> float:
        """How many times likelier the change at this point is if a frog has come or gone there, than if none has."""
        return math.exp(fitted().change(self.features_at(xy)))

    def features_at(self, xy: Array) -> Array:
        """For `Odds.change`: the share of a frog's middle that has changed, and its logarithm."""
        share = share_near(self._changed, xy, _MIDDLE_RADII * FROG_RADIUS)
        return np.array([share, math.log(share + 0.01)])

    def share_around(self, xy: Array) -> float:
        """The share of a frog's whole outline that changed. A frog that lands on its like changes nothing else."""
        return share_near(self._changed, xy, _OUTLINE_RADII * FROG_RADIUS)

    def touches(self, xy: Array) -> bool:
        """Whether enough of a piece's outline has changed for the piece to be looked at again."""
        return self.share_around(xy) > _TOUCHED_SHARE

    def share_replaced(self, outline: Array) -> float:
        """The share of something as large as a pad that now shows another thing. `outline` is in the earlier view."""
        mask = filled(as_points(project(self.matrix, outline)), self._comparison.now.shape)
        return float((self._comparison.hidden | self._changed)[mask].mean()) if mask.any() else 1.0

    @cached_property
    def patches(self) -> list[Patch]:
        return recoloured_patches(self._comparison, self._changed, FROG_AREA)


def recoloured_patches(comparison: Comparison, changed: Mask, frog_area: float) -> list[Patch]:
    """Where something of a frog's size changed the hue. Shadows that moved with a lamp are not among them."""
    solid = reshaped(changed & comparison.recoloured, cv2.MORPH_OPEN, 3)
    count, labels, stats, centres = cv2.connectedComponentsWithStats(solid.view(np.uint8))
    pixels, sizes = np.asarray(comparison.now.pixels, np.uint8), stats[:, cv2.CC_STAT_AREA] / frog_area
    return [
        Patch(centres[label], pixels[labels == label])
        for label in range(1, count)
        if _PATCH_FROGS[0] <= sizes[label] <= _PATCH_FROGS[1]
    ]
