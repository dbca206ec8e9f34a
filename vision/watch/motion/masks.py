"""Small operations on masks and 8-bit planes."""

from collections.abc import Sequence

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from vision.arrays import Array
from vision.reading import Point

Mask = NDArray[np.bool_]


def quantile(values: MatLike, share: float) -> float:
    """Of 8-bit values. Several times quicker than NumPy's, which sorts."""
    totals = np.bincount(np.asarray(values, np.uint8).ravel()).cumsum()
    return float(totals.searchsorted(share * totals[-1]))


def filled(polygon: Sequence[Point], shape: tuple[int, int]) -> Mask:
    mask = np.zeros(shape, np.uint8)
    if polygon:
        cv2.fillPoly(mask, [np.round(polygon).astype(np.int32)], 1)
    return mask > 0


def reshaped(mask: Mask, operation: int, side: int) -> Mask:
    """The mask after one of OpenCV's MORPH_ operations."""
    return np.asarray(cv2.morphologyEx(mask.view(np.uint8), operation, np.ones((side, side), np.uint8)) > 0)


def without_specks(mask: Mask, least: float) -> Mask:
    """The patches of at least `least` pixels."""
    if np.count_nonzero(mask) < least:
        return np.zeros_like(mask)
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    part, kept = np.s_[top : top + height, left : left + width], np.zeros_like(mask)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask[part].astype(np.uint8))
    keep = stats[:, cv2.CC_STAT_AREA] >= least
    keep[0] = False
    kept[part] = keep.take(np.asarray(labels, np.int32))
    return kept


def joined_to_border(mask: Mask) -> Mask:
    """The patches that touch the edge of the picture."""
    padded = np.pad(mask.view(np.uint8), 1, constant_values=1)
    cv2.floodFill(padded, None, (0, 0), (2,), flags=8)
    return np.asarray(padded[1:-1, 1:-1] == 2)


def share_near(mask: Mask, xy: Point | Array, radius: float) -> float:
    """The share of a disc that is set."""
    top, left = max(0, int(xy[1] - radius)), max(0, int(xy[0] - radius))
    part = mask[top : max(0, int(xy[1] + radius) + 2), left : max(0, int(xy[0] + radius) + 2)]
    if not part.any():
        return 0.0
    rows, columns = np.ogrid[top : top + part.shape[0], left : left + part.shape[1]]
    disc = np.hypot(columns - xy[0], rows - xy[1]) <= radius
    return float(part[disc].mean()) if disc.any() else 0.0
