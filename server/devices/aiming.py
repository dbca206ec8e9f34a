"""What to tell someone who is aiming a phone at the box."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from calibration.checks import picture_advice
from core.messages import as_message, msg
from vision.box.corners import find_rims
from vision.box.viewpoint import aspect
from vision.light import brightness
from vision.reading import Image, Point
from vision.view import TopView, as_points, size_of
from vision.watch.watcher import Update

Kind = Literal["looking", "dark", "no_box", "cut_off", "far", "slanted", "unclear", "good"]

_DARK_LEVEL = 70
_EDGE_SHARE = 0.01
_SMALLEST_SHARE = 0.35
"""Of the box's side to the picture's shorter one."""
_STEEPEST = math.radians(45)
_SECONDS_BETWEEN_LOOKS = 0.8
_THUMBNAIL = (32, 32)
_NOTABLE_CHANGE = 3.0
"""The mean difference of two thumbnails, in levels of 255."""


@dataclass(frozen=True)
class Hint:
    kind: Kind
    text: str
    box: tuple[Point, ...] = ()
    """The rim's corners, as shares of the picture's width and height."""


class Aiming:
    """Judges a picture only when it differs from the last one judged, so a phone that stands still costs nothing."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self.hint = Hint("looking", msg("Looking for the box…"))
        self._on_change = on_change
        self._watched: Update | None = None
        self._judged: tuple[Image, tuple[int, ...], tuple[Point, ...]] | None = None
        self._looked_at = -math.inf

    def follow(self, update: Update | None) -> None:
        """While a watcher has the box, there is no need to search for it."""
        self._watched = update if update and update.kind in ("ready", "changed") else None

    def look(self, image: Image, t: float, *, in_mid_throw: bool = False) -> None:
        watched = self._watched
        known_box = watched.reading.box if watched and watched.picture.shape == image.shape else ()
        if (known_box and in_mid_throw) or t - self._looked_at < _SECONDS_BETWEEN_LOOKS:
            return
        self._looked_at = t
        thumbnail = np.asarray(cv2.resize(image[::8, ::8], _THUMBNAIL, interpolation=cv2.INTER_AREA), np.uint8)
        if self._judged:
            before, *view = self._judged
            if view == [image.shape, known_box] and np.mean(cv2.absdiff(thumbnail, before)) < _NOTABLE_CHANGE:
                return
        self._judged = thumbnail, image.shape, known_box
        earlier, self.hint = self.hint, hint_for(image, known_box)
        if earlier.text != self.hint.text:
            self._on_change()


def hint_for(image: Image, known_box: Sequence[Point] = ()) -> Hint:
    """The one thing to mend first."""
    if brightness(image) < _DARK_LEVEL:
        return Hint("dark", msg("Too dark. Switch on a lamp, and check that nothing covers the lens."))
    found = known_box or next((as_points(rim.corners) for rim in find_rims(image)), ())
    if not found:
        return Hint("no_box", msg("Point the phone at the box. Get the whole box in the picture."))
    corners, size = np.array(found), size_of(image)
    shares = corners / size
    box = tuple((x, y) for x, y in np.round(shares, 3).tolist())
    if shares.min() < _EDGE_SHARE or shares.max() > 1 - _EDGE_SHARE:
        return Hint("cut_off", msg("Get the whole box in the picture, with some room around it."), box)
    if TopView(corners, (100 * aspect(corners, size), 100)).tilt > _STEEPEST:
        return Hint("slanted", msg("Look more from above. Raise the phone, and tilt it down."), box)
    if math.sqrt(cv2.contourArea(corners.astype(np.float32))) < _SMALLEST_SHARE * min(size):
        return Hint("far", msg("Bring the phone closer to the box."), box)
    if advice := picture_advice(image):
        return Hint("unclear", as_message(advice[0]), box)
    return Hint("good", msg("The view is good. Leave the phone where it is."), box)
