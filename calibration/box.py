"""From four taps to the box's true shape."""

from collections.abc import Sequence

import cv2
import numpy as np

from calibration.errors import CalibrationError
from calibration.taps import corner_taps
from vision.arrays import Array
from vision.box import snap
from vision.reading import Image, Point
from vision.view import TopView, homography, rectangle, resized

USUAL_SIDE = 272
"""Of the top view, until the frogs' size is known."""
_SMALLEST_SIDE = 120
_AGAIN = "Tap the four corners of the box's rim."


def learn_box(empty: Image, taps: Sequence[Point]) -> TopView:
    height, width = empty.shape[:2]
    corners = np.array(corner_taps(taps), float)
    if (corners < -0.02 * width).any() or (corners > np.array([width, height]) + 0.02 * width).any():
        raise CalibrationError(f"A corner lies outside the picture, which is {width} x {height}. {_AGAIN}", "empty")
    around = corners - corners.mean(0)
    corners = corners[np.arctan2(around[:, 1], around[:, 0]).argsort()]
    sides = np.roll(corners, -1, axis=0) - corners
    lengths = np.linalg.norm(sides, axis=1) + 1e-9
    cosines = (sides * np.roll(sides, 1, axis=0)).sum(1) / (lengths * np.roll(lengths, 1))
    askew = np.abs(cosines).max() > 0.62 or (lengths / np.roll(lengths, 2)).max() > 1.7
    if askew or lengths.max() > 3 * lengths.min() or not cv2.isContourConvex(corners.astype(np.float32)):
        raise CalibrationError(f"These four taps do not make the shape of a box. {_AGAIN}", "empty")
    if lengths.mean() < _SMALLEST_SIDE:
        raise CalibrationError("The box is too small in the picture. Bring the camera closer.", "empty")
    shrink = min(1.0, USUAL_SIDE / lengths.mean())
    for reach in (7, 14):
        rim = snap(resized(empty, shrink), corners * shrink, reach)
        if min(rim.sides) > 0.5 * max(rim.sides):
            break
    if rim.strength < 0.25 or min(rim.sides) < min(0.25, 0.4 * max(rim.sides)):
        raise CalibrationError(f"I see no edge of a box between some of these taps. {_AGAIN}", "empty")
    corners = rim.corners / shrink
    stretch = float(np.sqrt(_aspect(corners, width, height)))
    return TopView(corners, (USUAL_SIDE * stretch, USUAL_SIDE / stretch))


def _aspect(corners: Array, width: int, height: int) -> float:
    """Width over height. The lens is unknown, so a box that some usual lens would show as square is square."""
    axes = homography(rectangle(1, 1), corners - (width / 2, height / 2))[:, :2]
    fits = []
    for focal in max(width, height) * np.geomspace(0.55, 1.6, 25):
        across, down = (axes * [[1], [1], [focal]]).T
        aspect = np.linalg.norm(across) / np.linalg.norm(down)
        skew = across @ down / (np.linalg.norm(across) * np.linalg.norm(down))
        if np.hypot(np.log(aspect), skew) < 0.04:
            return 1.0
        fits.append(((skew / 0.02) ** 2 + (np.log(focal / (0.9 * max(width, height))) / 0.3) ** 2, float(aspect)))
    return min(fits)[1]
