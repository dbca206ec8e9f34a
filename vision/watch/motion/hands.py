"""Finds a hand by what it does, whatever its colour: it hides the table, and it reaches in from outside."""

import cv2
import numpy as np

from vision.watch.motion.compare import Comparison, strongest
from vision.watch.motion.masks import Mask, reshaped
from vision.watch.motion.thumbnail import Thumbnail

# Shares of the play area. A frog covers about 0.005.
_LEAST_SHARE = 0.012
_LEAST_SHARE_INSIDE = 0.002
_PALM_WIDTH_SHARE = 0.14
"""As a share of the area's side. Nothing that is thrown is as broad."""
_GAP_CONTRAST_FACTOR = 1.5


def find_hand(now: Thumbnail, clear: Thumbnail, area: Mask) -> Mask | None:
    """What reaches into `area`, and was not there in the `clear` view."""
    if now.dark or clear.dark:
        return None
    comparison = Comparison(now, clear)
    size = np.count_nonzero(area)
    if np.count_nonzero(comparison.hidden & area) < _LEAST_SHARE_INSIDE * size:
        return None
    hidden = reshaped(reshaped(comparison.hidden, cv2.MORPH_CLOSE, 5), cv2.MORPH_OPEN, 3)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(hidden.view(np.uint8))
    inner = reshaped(area, cv2.MORPH_ERODE, 5)
    inner[[0, -1]] = inner[:, [0, -1]] = False
    hand = np.zeros_like(area)
    for label in range(1, count):
        if stats[label, cv2.CC_STAT_AREA] < _LEAST_SHARE * size:
            continue
        patch = labels == label
        if np.count_nonzero(patch & area) < _LEAST_SHARE_INSIDE * size or not (patch & ~inner).any():
            continue
        # The forearm may be in the clear view already, or have the table's own colour.
        broad = (patch & ~area).any() and reshaped(
            patch, cv2.MORPH_ERODE, round(_PALM_WIDTH_SHARE * size**0.5) + 1
        ).any()
        if broad or (patch & comparison.from_outside).any():
            hand |= patch
    return hand if hand.any() else None


def leads_outside(hand: Mask, now: Thumbnail, clear: Thumbnail) -> bool:
    return bool((hand & Comparison(now, clear).from_outside).any())


def is_a_gap(hand: Mask, now: Thumbnail, clear: Thumbnail) -> bool:
    """Whether it was the clear view that had the hand: then its outline is in that picture, and not in this one."""
    outline = reshaped(hand, cv2.MORPH_GRADIENT, 3)
    was, is_now = (strongest(Thumbnail(cv2.blur(one.pixels, (3, 3))).edges)[outline].mean() for one in (clear, now))
    return bool(was > _GAP_CONTRAST_FACTOR * is_now)
