"""One pad as calibration saw it, and how a region compares with it at every turn."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array
from vision.colours import level, tint
from vision.pads.regions import TURNS, Region, mean_radius
from vision.segmentation.network import STRIDE

_GRID = 13
"""A pad's radius, in the samples by which clefs are compared."""
_REACH = 10
CLEF_SIDE = 2 * _REACH + 1
_SLIDE = 7
"""A cup's floor, and so its clef, shows off centre by up to so many samples."""
_ROUND = np.hypot(*np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1]) <= _REACH + 0.5
# The ink is smooth, so every other sample is enough.
_ROUND &= np.indices(_ROUND.shape).sum(0) % 2 == 0


@dataclass(frozen=True, eq=False)
class Comparison:
    features: Array
    """For `Odds.pad_name`."""
    reach: Array
    """The design's outline, turned and scaled on to the region."""


@dataclass(frozen=True, eq=False)
class PadDesign:
    reach: Array
    """Pixels of the top view from its middle to its edge, in each of DIRECTIONS."""
    colour: Array
    clef: Array
    """A square of CLEF_SIDE samples round the middle of the ink, from 0 to 1."""

    @classmethod
    def of(cls, region: Region) -> "PadDesign":
        moments = cv2.moments(region.ink**2 + 1e-6 * region.clear)
        middle = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
        clef = _samples(region.ink, middle, region.radius, _REACH)
        return cls(*(each.astype(float).round(2) for each in (region.reach, region.colour, clef)))

    @property
    def radius(self) -> float:
        return mean_radius(self.reach)

    @cached_property
    def _turned(self) -> tuple[Array, Array]:
        """The clef and the outline at each of TURNS."""
        turns = (cv2.getRotationMatrix2D((_REACH, _REACH), 360 * turn / TURNS, 1) for turn in range(TURNS))
        clefs = [cv2.warpAffine(self.clef.astype(np.float32), turn, _ROUND.shape)[_ROUND] for turn in turns]
        return np.array(clefs), np.array([np.roll(self.reach, -turn) for turn in range(TURNS)])

    def compare(self, region: Region, gain: Array) -> Comparison:
        """`gain` is how much brighter the picture is than calibration's."""
        clefs, reaches = self._turned
        seen, shown = (_windows(plane, region.xy / STRIDE, self.radius) for plane in (region.ink, region.clear))
        # Ink that is missing counts against the design only where nothing hides the pad.
        common, expected, all_ink = seen @ clefs.T, shown @ np.square(clefs).T, np.square(seen).sum(1).max()
        unexplained = all_ink + expected - 2 * common
        scales = np.median(region.reach / reaches, axis=1)
        misfits = np.abs(np.log(region.reach / (reaches * scales[:, None]))).clip(0, 0.15).mean(1)
        wrong = unexplained / (all_ink + expected + 1)
        slide, turn = np.unravel_index((wrong + 5 * misfits).argmin(), wrong.shape)
        colour = self.colour * gain
        features = [
            wrong[slide, turn],
            np.sqrt(max(unexplained[slide, turn], 0)),
            misfits[turn],
            abs(np.log(scales[turn])),
            np.linalg.norm(tint(region.colour) - tint(colour)),
            abs(level(region.colour) - level(colour)),
            region.doubt,
        ]
        return Comparison(np.array(features, float), reaches[turn] * scales[turn])


def _samples(plane: Array, centre: Array, radius: float, reach: int) -> Array:
    zoom = _GRID * STRIDE / radius
    matrix = np.column_stack([zoom * np.eye(2), reach - zoom * centre])
    return cv2.warpAffine(cv2.GaussianBlur(plane, (0, 0), 0.6 / zoom), matrix, (2 * reach + 1,) * 2)


def _windows(plane: Array, centre: Array, radius: float) -> Array:
    """The samples of a clef, at each place that it may have slid to."""
    windows = np.lib.stride_tricks.sliding_window_view(_samples(plane, centre, radius, _REACH + _SLIDE), _ROUND.shape)
    return np.asarray(windows[:, :, _ROUND].reshape(-1, _ROUND.sum()))
