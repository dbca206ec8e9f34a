"""Where a frog could lie and leave no trace: behind a wall, under a hand, in glare, or beyond the picture's edge."""

from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from vision.arrays import Array
from vision.flaws import burnt_out
from vision.reading import BOTTOM, PADS
from vision.scene import Survey
from vision.segmentation.network import FROG_RADIUS, STRIDE, Plane

_USUAL_FROGS = 0.6
"""Of one colour on one pad, at a round's end. The bottom holds as many as the three pads."""
_SHOWING = 0.6 * FROG_RADIUS
"""A frog whose middle is nearer than this to a part in sight would show."""
_GLARE_HALO = 2 * FROG_RADIUS
"""So far round a patch that is burnt out, colours are too washed out to be told apart."""
_SPOTS = np.mgrid[0:1:24j, 0:1:24j].reshape(2, -1).T

Cause = Literal["hand", "glare", "cut_off", "slanted"]


@dataclass(frozen=True, eq=False)
class BlindSpot:
    place: str
    xy: Array
    share: float
    """How much of the place is out of sight."""
    cause: Cause
    """What hides the most of it. A card counts as a hand, and the box's wall as a slanted view."""

    @property
    def rate(self) -> float:
        """How many frogs of one colour it is expected to hide."""
        return self.share * _USUAL_FROGS * (len(PADS) if self.place == BOTTOM else 1)


def find_blind_spots(seen: Survey) -> list[BlindSpot]:
    view, brush = seen.scene.view, np.ones((round(2 * _SHOWING / STRIDE),) * 2, np.uint8)
    # Specks are dropped. A finger counts at its full width, since what shows of a frog beside it is easily missed.
    obstacle = cv2.morphologyEx(seen.maps.probability(Plane.OBSTACLE), cv2.MORPH_OPEN, brush) > 0.5
    glare = cv2.distanceTransform((~burnt_out(seen.top)).astype(np.uint8), cv2.DIST_L2, 3) < _GLARE_HALO
    low, high = view.rim[0], view.rim[2]
    middle = np.array(seen.scene.picture_size) / 2
    spots = []
    for place, outline in [*((pad.name, pad.outline) for pad in seen.scene.placed), (BOTTOM, view.rim)]:
        points = outline.min(0) + _SPOTS * np.ptp(outline, axis=0)
        points = points[_within(outline, points, FROG_RADIUS / 2)]
        x, y = points.clip(low, high).astype(int).T
        causes: dict[Cause, Array] = {
            "glare": glare[y, x],
            "cut_off": (np.abs(view.to_picture(points) - middle) - middle).max(1) > _SHOWING * view.scale,
            "slanted": np.abs(points - points.clip(low, high)).max(1) > _SHOWING,
            "hand": obstacle[y // STRIDE, x // STRIDE],
        }
        if (hidden := np.any(list(causes.values()), axis=0)).any():
            cause = max(causes, key=lambda each: causes[each].sum())
            spots.append(BlindSpot(place, points[hidden].mean(0), float(hidden.mean()), cause))
    return spots


def _within(outline: Array, points: Array, inset: float) -> Array:
    origin, size = outline.min(0) - 1, np.ceil(np.ptp(outline, axis=0)).astype(int) + 3
    polygon = [np.rint(outline - origin).astype(np.int32)]
    mask = cv2.fillPoly(np.zeros(size[::-1], np.uint8), polygon, [1])
    x, y = np.rint(points - origin).astype(int).T
    return np.asarray(cv2.polylines(mask, polygon, True, [0], round(2 * inset))[y, x] > 0)
