"""A pad's clef, measured from the picture's own pixels, and its match with a calibrated one at every turn.

The network says where there is ink, but too coarsely to tell one clef from another by a stroke that peeps out.
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array
from vision.colours import NOISE_FLOOR
from vision.pads.regions import TURNS, Region
from vision.segmentation.network import STRIDE

_GRID = 28
"""A pad's radius, in the samples by which clefs are compared."""
_REACH = 21
CLEF_SIDE = 2 * _REACH + 1
_SLIDE = 14
"""A cup's floor, and so its clef, shows off centre by up to so many samples."""
_SLIDES = np.mgrid[-_SLIDE : _SLIDE + 1, -_SLIDE : _SLIDE + 1].reshape(2, -1).T[:, ::-1]
_ROUND = np.hypot(*np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1]) <= _REACH + 0.5
# The ink is smooth, so every other sample is enough.
_ROUND &= np.indices(_ROUND.shape).sum(0) % 2 == 0
_FAINTEST_INK = 0.4
"""The contrast, in logarithms of levels, below which a mark counts for less than full ink."""


@dataclass(frozen=True, eq=False)
class SeenInk:
    """Squares of samples round the middle of a region."""

    ink: Array
    clear: Array
    """How far each sample can be trusted: 0 where a frog lies, or beyond the pad."""

    @classmethod
    def of(cls, region: Region) -> "SeenInk":
        zoom, reach = _GRID / region.radius, _REACH + _SLIDE
        smooth = cv2.GaussianBlur(region.picture, (0, 0), 0.5 / zoom)
        logs = np.log(_samples(smooth, region.xy, zoom, reach).astype(np.float32) + NOISE_FLOOR)
        cells = np.dstack([region.clear, region.ink]).astype(np.float32)
        clear, marked = cv2.split(_samples(cells, (region.xy - 0.5) / STRIDE, zoom * STRIDE, reach))
        clear, near_ink = np.square(clear), cv2.dilate(marked, np.ones((3, 3), np.uint8))
        # Contrast is taken against the plain pad close by, so that a shadow is not ink.
        plain = (clear * (1 - near_ink) ** 4 + 1e-6)[..., None]
        contrast = logs - cv2.GaussianBlur(logs * plain, (0, 0), 4) / cv2.GaussianBlur(plain, (0, 0), 4)[..., None]
        of_ink = np.average(contrast.reshape(-1, 3), 0, (marked**4 * clear + 1e-9).ravel())
        strength = np.linalg.norm(of_ink) + 1e-6
        ink = (contrast @ of_ink / (strength * max(strength, _FAINTEST_INK))).clip(0, 1.2)
        return cls((ink * np.minimum(1, 3 * near_ink)).astype(np.float32), clear)

    @cached_property
    def windows(self) -> tuple[Array, Array]:
        """The trusted ink and the trust, for each of the places that a clef may have slid to."""
        planes = np.array([self.ink * self.clear, self.clear])
        windows = np.lib.stride_tricks.sliding_window_view(planes, _ROUND.shape, axis=(1, 2))
        ink, clear = windows[..., _ROUND].reshape(2, len(_SLIDES), -1)
        return ink, clear

    @cached_property
    def energy(self) -> float:
        """The sum of the squares of all the ink, on as many samples as a window takes."""
        return float((np.square(self.ink) * self.clear).sum() / 2)


@dataclass(frozen=True, eq=False)
class Clef:
    ink: Array
    """A square of CLEF_SIDE samples round the middle of the ink, from 0 to about 1."""
    offset: Array
    """From the middle of the pad to the middle of the ink, in samples."""

    @classmethod
    def of(cls, seen: SeenInk) -> "Clef":
        ink = seen.ink * seen.clear
        moments = cv2.moments(ink**2 + 1e-9)
        middle = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
        return cls(_samples(ink, middle, 1, _REACH).astype(float).round(2), (middle - _REACH - _SLIDE).round(2))

    @cached_property
    def _turned(self) -> tuple[Array, Array]:
        """At each of TURNS: the samples, and the surprise of finding them at each of _SLIDES."""
        turns = np.array([cv2.getRotationMatrix2D((_REACH, _REACH), 360 * turn / TURNS, 1) for turn in range(TURNS)])
        clefs = [cv2.warpAffine(self.ink.astype(np.float32), turn, _ROUND.shape)[_ROUND] for turn in turns]
        # In a cup, the offset may come from where calibration's camera stood. The clef is then in the middle.
        as_calibrated, centred = _surprise(_SLIDES[:, None] - turns[:, :, :2] @ self.offset), _surprise(_SLIDES)
        return np.array(clefs), np.minimum(as_calibrated, centred[:, None] + 1)

    def match(self, seen: SeenInk, turn_costs: Array) -> tuple[int, float]:
        """The likeliest of TURNS, given what else is known of them, and the sum of squared differences there."""
        (clefs, surprises), (ink, clear) = self._turned, seen.windows
        # Ink that is missing counts against the clef only where nothing hides the pad.
        common, expected = ink @ clefs.T, clear @ np.square(clefs).T
        strength = (common / (expected + 1e-6)).clip(0.6, 1.3)
        unexplained = seen.energy + strength * (strength * expected - 2 * common)
        slide, turn = np.unravel_index((unexplained / 2 + surprises + turn_costs).argmin(), unexplained.shape)
        return int(turn), max(float(unexplained[slide, turn]), 0)


def _surprise(slides: Array) -> Array:
    """A negative log probability with a long tail: a flat pad's clef stays in its place, and a cup's does not."""
    return np.asarray(1.5 * np.log1p(np.square(slides / 1.5).sum(-1)))


def _samples(plane: Array, centre: Array, zoom: float, reach: int) -> Array:
    return cv2.warpAffine(plane, np.column_stack([zoom * np.eye(2), reach - zoom * centre]), (2 * reach + 1,) * 2)
