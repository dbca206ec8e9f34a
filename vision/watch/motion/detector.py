"""Tells when the play area has come to rest with no hand over it. Needs no table model."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.reading import Image, Point
from vision.watch.motion.camera_motion import MOST_SWAY, Stabiliser
from vision.watch.motion.compare import Comparison, look_alike
from vision.watch.motion.hands import find_hand, is_a_gap, leads_outside
from vision.watch.motion.masks import Mask, filled, reshaped, without_specks
from vision.watch.motion.rest import Motion, Rest
from vision.watch.motion.thumbnail import Thumbnail

HOLD_SECONDS = 0.22
"""The stillness that makes a rest."""
_HOLD_AFTER_A_HAND_SECONDS = 0.26
_SETTLING_SECONDS = 0.05
PATIENCE_SECONDS = 1.5
"""The stillness after which a hand may be something else, such as the box in a new place."""
LONG_PATIENCE_SECONDS = 6.0
"""The stillness after which it is reported once more: no resting arm keeps so still."""
_CLEAR_VIEW_SECONDS = 0.5
"""A busy hand seldom keeps still for so long. Until a picture has, the hand may be in the one compared with."""
_GLANCE_SECONDS = 0.08
_REFRESH_SECONDS = 2.0
_LEAST_MOTION_PIXELS = 4
_LEAST_CHANGE_PIXELS = 6
_LARGEST_BLUR_SHARE = 0.12
_OTHER_LIGHT_FACTOR = 1.3
_BLURRED_FACTOR = 0.5
_ANOTHER_THING_SHARE = 0.4


class RestDetector:
    def __init__(self, area: Sequence[Point] = ()) -> None:
        """`area` is a polygon in the frame's pixels. Without one, the whole frame counts."""
        self.is_settling = False
        """True for one frame, early in the stillness that follows a throw."""
        self.waits_for_a_hand = False
        """True for the one frame at which there would have been a rest, but for a hand."""
        self._hand: Mask | None = None
        self._uncovered: Thumbnail | None = None
        self._polygon = tuple(area)
        self._size: tuple[int, ...] = ()
        self._reported = self._has_clear_view = False
        self._last_t = self._hand_sought_at = 0.0
        self._latest: Thumbnail
        self._stabiliser: Stabiliser

    @property
    def hand(self) -> bool:
        return self._hand is not None

    @property
    def has_area(self) -> bool:
        return bool(self._polygon)

    @property
    def waiting(self) -> bool:
        """Something has moved, and the rest after it is still to come."""
        return not self._reported

    @property
    def interrupted(self) -> bool:
        """Frames have gone missing since the last rest."""
        return self._motion.interrupted

    def look_at(self, area: Sequence[Point]) -> None:
        self._polygon = tuple(area)
        if self._size:
            self._area = self._mask_of_area(self._latest)

    def ask_again(self) -> None:
        """Reports a rest even if nothing moves before it."""
        self._reported = self._judged = False

    def rule_out_an_arm(self) -> None:
        """What was taken for a hand is the box in another place, so the rest is reported now."""
        self._patience, self._may_be_an_arm = 0.0, False

    def accept(self, rest: Rest) -> None:
        """Takes a rest as the clear view that later frames are compared with."""
        # When an accepted arm goes away, the gap that it leaves must not be taken for another.
        self._uncovered = (self._uncovered or rest.motion.before) if rest.covered else None
        self._motion, self._refreshed_at = Motion(rest.thumbnail), rest.t
        self._reported = True
        self._hand = None

    def wants(self, t: float) -> bool:
        """While all is still, or a hand is at work, a few frames a second are enough."""
        return not (
            (self._reported or (self.hand and self._motion.reach is not None))
            and 0 <= t - self._last_t < _GLANCE_SECONDS
        )

    def feed(self, image: Image, t: float) -> Rest | None:
        self.is_settling = self.waits_for_a_hand = False
        if not self.wants(t):
            return None
        now = Thumbnail.of(image)
        if image.shape != self._size:
            self._begin(now, t, image.shape)
        now = self._stabiliser.steadied(now, t)
        if not 0 <= t - self._last_t <= PATIENCE_SECONDS:
            self._motion.interrupted = True
            self._disturb(now, t)
        was_still_for, self._last_t, self._latest = self._last_t - self._still_since, t, now
        if self._has_moved(now):
            self._disturb(now, t)
            if abs(t - self._hand_sought_at) >= _GLANCE_SECONDS:
                self._seek_hand(image, now, t)
            if not self.hand:
                self._motion.add_frame(now)
        elif self._reported:
            self._has_clear_view |= t - self._still_since >= _CLEAR_VIEW_SECONDS
            self._follow_the_light(now, t)
        elif not self.hand and t - self._still_since < HOLD_SECONDS:
            # What has left the area may still be moving outside it.
            self._motion.add_frame(now)
            self.is_settling = was_still_for < _SETTLING_SECONDS <= t - self._still_since and self._motion.reach is None
        return None if self._reported else self._rest(image, now, t)

    def _begin(self, now: Thumbnail, t: float, size: tuple[int, ...]) -> None:
        if self._size:
            self._polygon = ()
        self._motion = Motion(now, interrupted=bool(self._size))
        self._size, self._area, self._stabiliser = size, self._mask_of_area(now), Stabiliser(now)
        self._refreshed_at = self._hand_sought_at = self._last_t = t
        self._uncovered, self._hand, self._has_clear_view = None, None, False
        self._disturb(now, t)

    def _disturb(self, now: Thumbnail, t: float) -> None:
        # Frames are compared with the first still one, not the last, so that a slow roll adds up.
        self._anchor = self._last_still = now
        self._still_since, self._patience, self._may_be_an_arm = t, PATIENCE_SECONDS, True
        self.ask_again()

    def _has_moved(self, now: Thumbnail) -> bool:
        if look_alike(now, self._last_still, self._area):
            return False
        comparison = Comparison(now, self._anchor)
        # The cheaper tests come first.
        if self._any(comparison.spots, _LEAST_MOTION_PIXELS) and (
            self._any(comparison.spots & comparison.recoloured, _LEAST_MOTION_PIXELS)
            or self._any(comparison.things, _LEAST_MOTION_PIXELS)
        ):
            return True
        self._last_still = now
        return False

    def _any(self, mask: Mask, least: int) -> bool:
        return bool(without_specks(mask & self._area, least).any())

    def _seek_hand(self, image: Image, now: Thumbnail, t: float, at_rest: bool = False) -> None:
        self._hand_sought_at = t
        hand = find_hand(now, self._motion.before, self._area)
        if hand is not None and (at_rest or not self.hand) and self._is_a_knock(now, hand):
            hand = None
        if hand is not None and self._uncovered and find_hand(now, self._uncovered, self._area) is None:
            hand = None
        self._hand = hand
        large = hand is not None and np.count_nonzero(hand) > _LARGEST_BLUR_SHARE * np.count_nonzero(self._area)
        self._motion.note(image, hand, at_rest or bool(large))

    def _is_a_knock(self, now: Thumbnail, hand: Mask) -> bool:
        matrix = self._motion.before.movement_to(now, self._area)
        if matrix is None:
            return False
        again = find_hand(now, self._motion.before.warped(matrix), self._area)
        return again is None or not (again & hand & self._area).any()

    def _rest(self, image: Image, now: Thumbnail, t: float) -> Rest | None:
        still_for = t - self._still_since
        if still_for < (HOLD_SECONDS if self._motion.reach is None else _HOLD_AFTER_A_HAND_SECONDS):
            return None
        if not self._judged:
            self._judged = True
            self._seek_hand(image, now, t, at_rest=True)
            self.waits_for_a_hand = self.hand
        if self.hand and still_for < (self._patience if self._has_clear_view else _CLEAR_VIEW_SECONDS):
            return None
        blurred = self._is_out_of_focus(now)
        if blurred and still_for < LONG_PATIENCE_SECONDS:
            self._judged = False
            return None
        self._reported, self._last_reported = True, now
        hand, before = self._hand if self._has_clear_view else None, self._motion.before
        arm = hand is not None and self._may_be_an_arm and leads_outside(hand, now, before)
        gap = self.hand if hand is None else arm and is_a_gap(hand, now, before)
        self._has_clear_view |= still_for >= _CLEAR_VIEW_SECONDS
        rest = Rest(t, image, now, self._motion, self._is_rearranged(now), still_for, hand, arm, gap, blurred)
        if rest.covered and still_for < LONG_PATIENCE_SECONDS:
            self._reported, self._patience = False, LONG_PATIENCE_SECONDS
        if now.dark:
            self._motion.interrupted = True
        elif not rest.covered:
            self.accept(rest)
        return rest

    def _is_out_of_focus(self, now: Thumbnail) -> bool:
        before = self._motion.before
        if now.sharpness >= _BLURRED_FACTOR * before.sharpness or now.brightness < 0.5 * before.brightness:
            return False
        # A bare table has little detail too.
        return bool(Comparison(now, before).recoloured[self._area].mean() < _ANOTHER_THING_SHARE)

    def _is_rearranged(self, now: Thumbnail) -> bool:
        before = self._motion.before
        changed = Comparison(now, before).things & self._area
        if changed.any() and (matrix := before.movement_to(now, self._area)) is not None:
            changed &= Comparison(now, before.warped(matrix)).things
        return self._any(changed, _LEAST_CHANGE_PIXELS)

    def _follow_the_light(self, now: Thumbnail, t: float) -> None:
        """Daylight and exposure drift, and a shadow can leave without anything seeming to move."""
        if t - self._refreshed_at < _REFRESH_SECONDS:
            return
        self._refreshed_at = t
        if _looks_otherwise(now, self._last_reported):
            self.ask_again()
        elif self.hand:
            if find_hand(now, self._motion.before, self._area) is None:
                self.ask_again()
        elif not now.dark:
            # An arm on its way in must not become part of the clear view.
            around = reshaped(self._area, cv2.MORPH_DILATE, 31)
            if not without_specks(Comparison(now, self._motion.before).spots & around, _LEAST_MOTION_PIXELS).any():
                self._motion.before = self._anchor = now

    def _mask_of_area(self, thumbnail: Thumbnail) -> Mask:
        mask = filled([thumbnail.from_frame(corner) for corner in self._polygon], thumbnail.shape)
        if not mask.any():
            # A camera's sway brings other things into the picture's border.
            border = round(MOST_SWAY * min(mask.shape))
            mask[border:-border, border:-border] = True
        return mask


def _looks_otherwise(now: Thumbnail, before: Thumbnail) -> bool:
    """Light or focus that creeps back is no motion, but may make a picture readable again."""
    levels = ((now.brightness, before.brightness), (now.sharpness, before.sharpness))
    return now.dark != before.dark or any(max(pair) > _OTHER_LIGHT_FACTOR * min(pair) + 1 for pair in levels)
