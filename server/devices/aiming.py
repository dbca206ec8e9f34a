"""What to tell someone who is aiming a phone at the box."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from core.messages import as_message, msg
from vision.box.corners import find_openings
from vision.box.locate import PLAIN_RIM
from vision.flaws import Flaw, find_flaws
from vision.reading import Image, Point
from vision.view import size_of
from vision.watch.watcher import Update

Kind = Literal["looking", "dark", "no_box", "cut_off", "far", "slanted", "unclear", "good"]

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
        if known_box and in_mid_throw:
            # The next look waits until the throw's report has reached the screens.
            self._looked_at = t
        if t - self._looked_at < _SECONDS_BETWEEN_LOOKS:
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
    opening = (
        None
        if known_box
        else next((each for each in find_openings(image) if each.cut_off or each.certainty > PLAIN_RIM), None)
    )
    corners = np.array(known_box if opening is None else opening.corners).reshape(-1, 2)
    shares = corners / size_of(image)
    box, flaws = tuple((x, y) for x, y in np.round(shares, 3).tolist()), find_flaws(image, corners)
    if opening and opening.cut_off:
        flaws.append(Flaw("cut_off", fatal=True))
    if flaws and (box or flaws[0].kind == "dark"):
        kind = flaws[0].kind
        return Hint(
            kind if kind in ("dark", "cut_off", "far", "slanted") else "unclear", as_message(flaws[0].text), box
        )
    if not box:
        return Hint("no_box", msg("Point the phone at the box. Get the whole box in the picture."))
    return Hint("good", msg("The view is good. Leave the phone where it is."), box)
