"""Takes the camera's own motion out of a video, so that a phone on a swaying stand looks like a fixed camera."""

import math

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.watch.motion.thumbnail import Thumbnail

MOST_SWAY = 0.05
"""The largest motion that is taken out, as a share of the picture's shorter side. More is a camera that was moved."""
_LEAST_SWAY_PIXELS = 0.1
_LOST_SECONDS = 1.5
_TILES = 4
_CHANGED_LEVELS = 10
_NO_MOTION = np.eye(2, 3)


class Stabiliser:
    """Lays each thumbnail over a reference thumbnail, by the sparse optical flow between the two.

    A hand or a frog moves only a few of the tracked corners, so the flow that most corners agree on is the camera's.
    """

    def __init__(self, reference: Thumbnail) -> None:
        self._reference = self._last_measured = reference
        self._to_reference: MatLike = _NO_MOTION
        self._lost_at = math.inf
        height, width = reference.shape
        self._corners = np.array([(0, 0, 1), (width, 0, 1), (0, height, 1), (width, height, 1)])

    def steadied(self, frame: Thumbnail, t: float) -> Thumbnail:
        if _differ_widely(frame, self._last_measured):
            self._last_measured = frame
            self._measure(frame, t)
        return frame if self._to_reference is _NO_MOTION else frame.warped(self._to_reference)

    def _measure(self, frame: Thumbnail, t: float) -> None:
        motion = self._reference.movement_to(frame)
        if motion is None:
            # An arm may be in the way, and must not become the reference. Only a lasting change replaces it.
            self._lost_at = min(self._lost_at, t)
            if t - self._lost_at > _LOST_SECONDS:
                self._reference, self._lost_at = frame.warped(self._to_reference), math.inf
            return
        self._lost_at = math.inf
        sway = np.abs(self._corners @ (motion - _NO_MOTION).T).max()
        if sway > MOST_SWAY * min(frame.shape):
            self._reference, self._to_reference = frame, _NO_MOTION
        else:
            self._to_reference = _NO_MOTION if sway < _LEAST_SWAY_PIXELS else cv2.invertAffineTransform(motion)


def _differ_widely(one: Thumbnail, other: Thumbnail) -> bool:
    """A quick test that spares most frames the optical flow: a frog changes a few tiles, and the camera many."""
    changed = cv2.cvtColor(cv2.absdiff(one.pixels, other.pixels), cv2.COLOR_BGR2GRAY) > _CHANGED_LEVELS
    height, width = (side // _TILES for side in one.shape)
    tiles = changed[: _TILES * height, : _TILES * width].reshape(_TILES, height, _TILES, width)
    return int(np.any(np.any(tiles, axis=1), axis=2).sum()) > _TILES + 1
