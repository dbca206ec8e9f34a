"""From four taps to the box's true shape."""

from collections.abc import Sequence

import cv2
import numpy as np

from calibration.errors import CalibrationError
from calibration.taps import corner_taps
from vision.arrays import Array
from vision.box.edges import snap
from vision.box.viewpoint import aspect
from vision.reading import Image, Point
from vision.view import TopView, clockwise
from vision.wording import Wording

USUAL_SIDE = 272
"""Of the top view, until the frogs' size is known."""
_SMALLEST_SIDE = 120
_MOST_TAPER = 2.6
"""The near side's length over the far side's. A wide lens close above a corner of the table gives more than 2."""


def learn_box(empty: Image, taps: Sequence[Point]) -> TopView:
    height, width = empty.shape[:2]
    corners = np.array(corner_taps(taps), float)
    if (corners < -0.02 * width).any() or (corners > np.array([width, height]) + 0.02 * width).any():
        raise CalibrationError(
            Wording(
                "A corner lies outside the {width} x {height} picture. Mark the four corners of the box's rim.",
                width=width,
                height=height,
            ),
            "empty",
        )
    rim = snap(empty, box_shape(taps), reach=7)
    if rim.strength < 0.25 or min(rim.sides) < min(0.25, 0.4 * max(rim.sides)):
        raise CalibrationError(
            Wording("I see no edge of a box between some of these marks. Mark the four corners of the box's rim."),
            "empty",
        )
    stretch = float(np.sqrt(aspect(rim.corners, (width, height))))
    return TopView(rim.corners, (USUAL_SIDE * stretch, USUAL_SIDE / stretch))


def box_shape(taps: Sequence[Point]) -> Array:
    """The four marks in clockwise order, if they can be the corners of a box."""
    corners = clockwise(np.array(taps, float))
    sides = np.roll(corners, -1, axis=0) - corners
    lengths = np.linalg.norm(sides, axis=1) + 1e-9
    cosines = (sides * np.roll(sides, 1, axis=0)).sum(1) / (lengths * np.roll(lengths, 1))
    askew = np.abs(cosines).max() > 0.72 or (lengths / np.roll(lengths, 2)).max() > _MOST_TAPER
    if askew or lengths.max() > 3 * lengths.min() or not cv2.isContourConvex(corners.astype(np.float32)):
        raise CalibrationError(
            Wording("These four marks do not make the shape of a box. Mark the four corners of the box's rim."), "empty"
        )
    if lengths.mean() < _SMALLEST_SIDE:
        raise CalibrationError(Wording("The box is too small in the picture. Bring the camera closer."), "empty")
    return corners
