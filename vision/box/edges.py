"""Moves rough corners on to the rim's own edges."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.arrays import Array
from vision.reading import Image
from vision.view import homography, meeting_points, project, rectangle, resized

_FINE_SIDE = 240
_FURTHEST = 16
_FAINTER = 0.75
_SAMPLES = 24
_LOG = np.log(np.arange(256, dtype=np.float32) + 12)


@dataclass(frozen=True, eq=False)
class Rim:
    corners: Array
    sides: tuple[float, ...]
    """How plain each edge is: from 0, where none shows, towards 1."""

    @property
    def strength(self) -> float:
        return sum(self.sides) / 4


def snap(image: Image, corners: Array, reach: int) -> Rim:
    """Moves each side on to the best edge nearby. `reach` is in 240ths of a side.

    An edge nearby may be that of the box's shadow, so a much plainer one is taken even if it lies further off.
    """
    shrink = min(1.0, 1.1 * _FINE_SIDE / np.sqrt(cv2.contourArea(corners.astype(np.float32))))
    image, corners, border = resized(image, shrink), corners * shrink, _FURTHEST + 3
    square = rectangle(_FINE_SIDE, _FINE_SIDE) + _FINE_SIDE / 2 + border
    to_square = homography(corners, square)
    to_strip = np.array([(1, 0, -border), (0, 1, 0), (0, 0, 1)])
    matrices = (to_strip @ homography(np.roll(corners, -side, axis=0), square) for side in range(4))
    size = _FINE_SIDE, 2 * border + 1
    strips = [
        cv2.LUT(cv2.warpPerspective(image, each, size, borderMode=cv2.BORDER_REPLICATE), _LOG) for each in matrices
    ]
    lines, strengths = [], []
    for side, strip in enumerate(strips):
        near, far = _best_line(strip, reach), _best_line(strip, _FURTHEST)
        first, last, strength = near if near[2] > _FAINTER * far[2] else far
        start, end = square[side], square[(side + 1) % 4]
        inward = (square[(side + 2) % 4] - end) / _FINE_SIDE
        lines.append((start + first * inward, end + last * inward))
        strengths.append(strength)
    return Rim(project(np.linalg.inv(to_square), meeting_points(np.array(lines))) / shrink, tuple(strengths))


def _best_line(strip: Array, reach: int) -> tuple[float, float, float]:
    """The offsets of its two ends from the middle row, and its strength."""
    strip = cv2.resize(strip, (_SAMPLES, len(strip)), interpolation=cv2.INTER_AREA)
    # Sharp steps count, and the soft edge of a shadow hardly does.
    step = np.linalg.norm(strip - cv2.GaussianBlur(strip, (1, 5), 0), axis=2)
    edge = cv2.GaussianBlur(step / (step + 0.04), (1, 5), 0.9)
    ends, columns, rows = _lines(reach)
    along = cv2.remap(edge, columns, rows + len(strip) // 2, cv2.INTER_LINEAR) @ np.full(_SAMPLES, 1 / _SAMPLES)
    score = along - 0.04 * (ends**2).sum(1) / reach**2
    best = score.argmax()
    weights = np.maximum(score - score[best] + 0.04, 0) * (np.abs(ends - ends[best]).max(1) <= 1)
    first, last = weights @ ends / weights.sum()
    return float(first), float(last), float(along[best])


@cache
def _lines(reach: int) -> tuple[Array, Array, Array]:
    """Every pair of ends, and the columns and rows of the samples between them."""
    ends = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T
    columns = np.tile(np.arange(_SAMPLES, dtype=np.float32), (len(ends), 1))
    rows = ends[:, :1] + (ends[:, 1:] - ends[:, :1]) * (columns + 0.5) / _SAMPLES
    return ends, columns, rows.astype(np.float32)
