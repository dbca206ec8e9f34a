"""Where a frog could lie and leave no trace: behind a wall, under a hand, or beyond the picture's edge."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.reading import BOTTOM
from vision.scene import Survey
from vision.segmentation.network import FROG_RADIUS, STRIDE, Plane

_USUAL_FROGS = 0.6
"""Of one colour on one pad, at a round's end. The bottom holds as many as the three pads."""
_SHOWING = 0.6 * FROG_RADIUS
"""A frog whose middle is nearer than this to a part in sight would show."""
_SPOTS = np.mgrid[0:1:24j, 0:1:24j].reshape(2, -1).T


@dataclass(frozen=True, eq=False)
class BlindSpot:
    place: str
    xy: Array
    rate: float
    """How many frogs of one colour it is expected to hide."""
    covered: bool
    """By a hand or a card, and not by the box's wall or the picture's edge."""


def find_blind_spots(seen: Survey) -> list[BlindSpot]:
    view, brush = seen.scene.view, np.ones((round(2 * _SHOWING / STRIDE),) * 2, np.uint8)
    obstacle = cv2.erode(seen.maps.probability(Plane.OBSTACLE), brush) > 0.5
    low, high = view.rim[0], view.rim[2]
    middle = np.array(seen.scene.picture_size) / 2
    spots = []
    areas = [(pad.name, pad.outline, _USUAL_FROGS) for pad in seen.scene.placed]
    for place, outline, usual in [*areas, (BOTTOM, view.rim, len(areas) * _USUAL_FROGS)]:
        points = outline.min(0) + _SPOTS * np.ptp(outline, axis=0)
        points = points[_within(outline, points, FROG_RADIUS / 2)]
        column, row = (points.clip(low, high) / STRIDE).astype(int).T
        covered = obstacle[row, column]
        behind_wall = np.abs(points - points.clip(low, high)).max(1) > _SHOWING
        cut_off = (np.abs(view.to_picture(points) - middle) - middle).max(1) > _SHOWING * view.scale
        if (hidden := covered | behind_wall | cut_off).any():
            spots.append(BlindSpot(place, points[hidden].mean(0), usual * float(hidden.mean()), bool(covered.any())))
    return spots


def _within(outline: Array, points: Array, inset: float) -> Array:
    origin, size = outline.min(0) - 1, np.ceil(np.ptp(outline, axis=0)).astype(int) + 3
    polygon = [np.rint(outline - origin).astype(np.int32)]
    mask = cv2.fillPoly(np.zeros(size[::-1], np.uint8), polygon, [1])
    x, y = np.rint(points - origin).astype(int).T
    return np.asarray(cv2.polylines(mask, polygon, True, [0], round(2 * inset))[y, x] > 0)
