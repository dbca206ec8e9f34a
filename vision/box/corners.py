"""Finds the rims of any open boxes in a picture, with no calibration."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.box.edges import snap
from vision.box.network import MULTIPLE, SIDE, mark_boxes
from vision.reading import Image
from vision.view import clockwise, meeting_points, size_of, warp

_CLOSE_UP_SIDE, _CLOSE_UP_SHARE = 192, 0.76
"""The window of the second look at a box, in pixels, and the share of it that the box spans."""
_MOST_BOXES = 3
_FEWEST_CELLS = 120
_LONGEST_PICTURE = 3
"""In multiples of its shorter side. A longer one is squeezed, so that the network's work stays bounded."""
_ALONG = np.linspace(0.08, 0.92, 20)[:, None, None]
_ACROSS = np.linspace(-4, 4, 17)[:, None]
"""In the network's cells."""


@dataclass(frozen=True, eq=False)
class Opening:
    corners: Array
    """Of the rim, clockwise."""
    certainty: float
    """From 0 to 1: how plainly the network sees the least plain side."""
    cut_off: bool
    """The box runs over the picture's edge, so the corners there are not its own."""


def find_openings(image: Image) -> list[Opening]:
    """The largest first. A lid may lie beside the box, so there can be several."""
    size = np.array(size_of(image))
    marks, to_picture = _marked(image, np.zeros(2), size, SIDE / size.min(), passes=1)
    openings = []
    for outline in _outlines(marks)[:_MOST_BOXES]:
        rough = outline * to_picture[0] + to_picture[1]
        middle, span = (rough.max(0) + rough.min(0)) / 2, np.ptp(rough, axis=0).max() / _CLOSE_UP_SHARE
        low, high = np.maximum(middle - span / 2, 0), np.minimum(middle + span / 2, size)
        close, (scale, shift) = _marked(image, low, high, _CLOSE_UP_SIDE / span, passes=2)
        inside = ((middle - shift) / scale).tolist()
        own = next((each for each in _outlines(close) if cv2.pointPolygonTest(each, inside, False) > 0), None)
        if own is None or (corners := _quadrilateral(own)) is None:
            continue
        corners, sides = _on_the_rim(corners, close[1])
        if not cv2.isContourConvex((corners := corners * scale + shift).astype(np.float32)):
            continue
        at_edge = np.minimum(own * scale + shift, size - own * scale - shift).min() < scale.max()
        openings.append(Opening(snap(image, corners, reach=6).corners, min(sides), bool(at_edge and min(sides) < 0.5)))
    return openings


def _marked(image: Image, low: Array, high: Array, zoom: float, passes: int) -> tuple[Array, tuple[Array, Array]]:
    """The network's marks on a window of the picture, and the scale and shift that take its cells to the picture.

    The window is stretched to a size that the network takes. Padding it would draw an edge that passes for a rim.
    """
    window = MULTIPLE * np.rint(zoom * (high - low) / MULTIPLE).clip(2, _LONGEST_PICTURE * SIDE // MULTIPLE).astype(int)
    matrix = np.diag([*(window / (high - low)), 1])
    matrix[:2, 2] = (0.5 - low) * matrix.diagonal()[:2] - 0.5
    marks = mark_boxes(warp(image, matrix, window.tolist()), passes)
    scale = (high - low) / marks.shape[:0:-1]
    return marks, (scale, low + scale / 2 - 0.5)


def _outlines(marks: Array) -> list[Array]:
    """Of each opening, without its rim, which parts it from a lid that touches it. The largest first."""
    inner = cv2.morphologyEx((marks[0] - marks[1] > 0.4).astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    outlines = cv2.findContours(inner, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    large = (outline[:, 0].astype(np.float32) for outline in outlines if cv2.contourArea(outline) > _FEWEST_CELLS)
    return sorted(large, key=cv2.contourArea, reverse=True)


def _quadrilateral(outline: Array) -> Array | None:
    hull = cv2.convexHull(outline)
    if len(hull) < 4:
        return None
    corners = cv2.approxPolyN(hull, 4).reshape(-1, 2)
    return (
        clockwise(corners) if len(corners) == 4 and cv2.contourArea(outline) > 0.75 * cv2.contourArea(corners) else None
    )


def _on_the_rim(corners: Array, rim: Array) -> tuple[Array, list[float]]:
    """Moves each side on to the ridge that the network marked as rim. Also gives how high each ridge is."""
    for _ in range(2):
        lines, heights = [], []
        for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
            normal = (end - start)[::-1] * (1, -1) / (np.linalg.norm(end - start) + 1e-9)
            spots = (start + _ALONG * (end - start) + _ACROSS * normal).astype(np.float32)
            ridge = cv2.remap(rim, spots[..., 0], spots[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
            weights = np.square(ridge) + 1e-3
            slope, offset = np.polyfit(_ALONG.ravel(), weights @ _ACROSS[:, 0] / weights.sum(1), 1, w=weights.max(1))
            lines.append((start + offset * normal, end + (offset + slope) * normal))
            heights.append(float(ridge.max(1).mean()))
        corners = meeting_points(np.array(lines))
    return corners, heights
