"""Finds the rim of any box in a picture, with no calibration."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.box.edges import Rim, snap
from vision.box.network import BLANK, SIDE, STRIDE, opening_odds
from vision.reading import Image
from vision.view import clockwise, homography, meeting_points, project, rectangle, resized, size_of

_CLOSE_UP_SHARE = 0.76
_MOST_BOXES = 2
_FEWEST_CELLS = 60
_UPSAMPLING = 4


def find_rims(image: Image) -> list[Rim]:
    """The largest first. A lid may lie beside the box, so there can be two."""
    size = np.array(size_of(image))
    zoom = SIDE / size.min()
    window = (32 * np.ceil(zoom * size / 32)).astype(int)
    rims = []
    for rough in _openings(image, size / 2, zoom, window, passes=2)[:_MOST_BOXES]:
        middle, span = (rough.max(0) + rough.min(0)) / 2, np.ptp(rough, axis=0).max()
        close = _openings(image, middle, _CLOSE_UP_SHARE * SIDE / span, np.array([SIDE, SIDE]), passes=4)
        if close and (corners := _quadrilateral(close[0])) is not None:
            rims.append(snap(image, corners, reach=5))
    return rims


def _openings(image: Image, middle: Array, zoom: float, window: Array, passes: int) -> list[Array]:
    """The outlines that the network sees in a window round `middle`, in the picture's pixels, the largest first."""
    shift = window / 2 - zoom * middle
    small = cv2.warpAffine(
        resized(image, zoom), np.column_stack([np.eye(2), shift]), window.tolist(), borderValue=BLANK
    )
    odds = cv2.resize(opening_odds(np.asarray(small, np.uint8), passes), None, fx=_UPSAMPLING, fy=_UPSAMPLING)
    outlines = cv2.findContours((odds > 0).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    return [
        ((outline[:, 0] + 0.5) * STRIDE / _UPSAMPLING - 0.5 - shift) / zoom
        for outline in sorted(outlines, key=cv2.contourArea, reverse=True)
        if cv2.contourArea(outline) > _FEWEST_CELLS * _UPSAMPLING**2
    ]


def _quadrilateral(outline: Array) -> Array | None:
    """Lines through the middle part of each side, since the network rounds the corners off."""
    points = outline.astype(np.float32)
    hull = cv2.convexHull(points)
    shapes = (cv2.approxPolyDP(hull, slack * cv2.arcLength(hull, True), True) for slack in np.arange(1, 12) / 100)
    if (shape := next((shape for shape in shapes if len(shape) == 4), None)) is None:
        return None
    corners = clockwise(shape[:, 0])
    for _ in range(2):
        lines = []
        for side in range(4):
            x, y = project(homography(np.roll(corners, -side, axis=0), rectangle(2, 2)), points).T
            along = points[(np.abs(x) < 0.8) & (np.abs(y + 1) < 0.25)]
            if len(along) < 2:
                return None
            line = cv2.fitLine(along, cv2.DIST_L1, 0, 0.01, 0.01).ravel()
            lines.append((line[2:], line[2:] + 100 * line[:2]))
        corners = meeting_points(np.array(lines))
    area = cv2.contourArea(corners.astype(np.float32))
    return corners if abs(area - cv2.contourArea(points)) < 0.25 * area else None
