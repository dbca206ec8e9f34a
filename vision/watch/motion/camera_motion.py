"""Takes the camera's own motion out of a video, so that a phone on a swaying stand looks like a fixed camera."""

import math

import cv2
import numpy as np

from vision.watch.motion.compare import look_alike
from vision.watch.motion.thumbnail import Thumbnail

MOST_SWAY = 0.05
"""The largest motion that is taken out, as a share of the picture's shorter side. More is a camera that was moved."""
_LEAST_SWAY_PIXELS = 0.1
_LOST_SECONDS = 1.5
_NO_MOTION = np.eye(2, 3)


class Stabiliser:
    """Lays each thumbnail over a reference thumbnail, by the sparse optical flow between the two.

    A hand or a frog moves only a few of the tracked corners, so the flow that most corners agree on is the camera's.
    """

    def __init__(self, reference: Thumbnail) -> None:
        self._reference = self._last_measured = reference
        self._to_reference = _NO_MOTION
        self._lost_at = math.inf
        height, width = reference.shape
        self._corners = np.array([(0, 0, 1), (width, 0, 1), (0, height, 1), (width, height, 1)])

    def steadied(self, frame: Thumbnail, t: float) -> Thumbnail:
        if not look_alike(frame, self._last_measured):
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
