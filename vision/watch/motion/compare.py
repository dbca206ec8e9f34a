"""How two thumbnails differ, once light, focus and tremble are allowed for."""

from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from vision.watch.motion.masks import Mask, joined_to_border, quantile, reshaped, without_specks
from vision.watch.motion.thumbnail import Thumbnail

# A difference counts when it is above a floor, plus a share of the brightness, plus a share of any edge there.
_NOISE_LEVELS = 8
_BRIGHTNESS_SHARE = 0.08
_EDGE_SHARE = 0.6
_NOISE_FACTOR = 4
_STILL_LEVELS = _NOISE_LEVELS + 4
_SPECK_PIXELS = 6
_UNIT_GAIN = 64
_LIGHT_CELL_PIXELS = 4
_LIGHT_WINDOW_CELLS = 7
_PATTERN_WINDOW_PIXELS = (7, 7)
_BOLD_PATTERN_VARIANCE = 40
_PATTERN_KEPT_SHARE = 0.25
_UNLIT_LEVEL = 25


def look_alike(one: Thumbnail, other: Thumbnail, within: Mask | None = None) -> bool:
    """A quick test that settles most frames of a still scene."""
    mask = None if within is None else within.view(np.uint8)
    return cv2.norm(one.pixels, other.pixels, cv2.NORM_INF, mask) <= _STILL_LEVELS


def differ_only_by_noise(one: Thumbnail, other: Thumbnail) -> bool:
    """As `look_alike`, but it passes over the few stray pixels that compression leaves in many frames."""
    return not without_specks(strongest(cv2.absdiff(one.pixels, other.pixels)) > _STILL_LEVELS, _SPECK_PIXELS).any()


def strongest(channels: MatLike) -> NDArray[np.uint8]:
    blue, green, red = cv2.split(channels)
    return np.asarray(cv2.max(cv2.max(blue, green), red), np.uint8)


class Comparison:
    def __init__(self, now: Thumbnail, before: Thumbnail, grain: int = 1) -> None:
        """`grain` is how many times finer the two are than the usual thumbnail."""
        self.now, self.before = now, before
        height, width = now.shape
        self._cells = (max(1, width // (_LIGHT_CELL_PIXELS * grain)), max(1, height // (_LIGHT_CELL_PIXELS * grain)))

    @cached_property
    def relit(self) -> MatLike:
        """The earlier picture in the later one's light. Whatever is broad and smooth counts as light."""
        light = cv2.resize(cv2.medianBlur(self._gains, _LIGHT_WINDOW_CELLS), self.now.shape[::-1])
        return cv2.multiply(self.before.pixels, light, scale=1 / _UNIT_GAIN)

    @cached_property
    def spots(self) -> Mask:
        """Where small things came, went or moved."""
        return self._differ(self.now.pixels, self.relit)

    @cached_property
    def altered(self) -> Mask:
        """Whatever one change of lamp or exposure does not explain: things, and shadows too."""
        return self._differ(self.now.pixels, self._under_one_lamp)

    @cached_property
    def recoloured(self) -> Mask:
        """Where the hue is another. A shadow leaves it as it was."""
        now, before = self.now.pixels, self._under_one_lamp
        greys = [cv2.cvtColor(cv2.cvtColor(one, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR) for one in (now, before)]
        # Both go down to the darker one's brightness, as going up would magnify noise.
        darker = cv2.min(*greys)
        dimming = [cv2.divide(darker, grey, scale=255) for grey in greys]
        return self._differ(
            cv2.multiply(now, dimming[0], scale=1 / 255), cv2.multiply(before, dimming[1], scale=1 / 255)
        )

    @cached_property
    def hidden(self) -> Mask:
        """Where something opaque may be: the hue is another, or the pattern is gone."""
        now, before = (_fine_detail(one) for one in (self.now, self.before))
        had, kept = (np.asarray(cv2.blur(before * one, _PATTERN_WINDOW_PIXELS)) for one in (before, now))
        return np.asarray(
            self.recoloured | (self.altered & (had > _BOLD_PATTERN_VARIANCE) & (kept < _PATTERN_KEPT_SHARE * had))
        )

    @cached_property
    def from_outside(self) -> Mask:
        """What is altered all the way from the picture's edge: an arm, or a player's shadow."""
        altered = reshaped(reshaped(self.altered, cv2.MORPH_CLOSE, 5), cv2.MORPH_OPEN, 3)
        # A dark sleeve does not show against a dark floor.
        unlit = strongest(cv2.max(self.now.pixels, self.before.pixels)) < _UNLIT_LEVEL
        return joined_to_border(altered | reshaped(unlit, cv2.MORPH_DILATE, 3)) & altered

    @cached_property
    def things(self) -> Mask:
        """The spots, without the rim of a player's shadow."""
        if not self.spots.any():
            return self.spots
        shaded = self.spots & reshaped(self.from_outside, cv2.MORPH_DILATE, 9)
        return self.spots & (self.hidden | ~shaded) if shaded.any() else self.spots

    @cached_property
    def _gains(self) -> MatLike:
        now, before = (cv2.max(cv2.resize(one.pixels, self._cells), np.full(3, 4.0)) for one in (self.now, self.before))
        return cv2.divide(now, before, scale=_UNIT_GAIN)

    @cached_property
    def _under_one_lamp(self) -> MatLike:
        lamp = np.array([quantile(plane, 0.5) for plane in cv2.split(self._gains)])
        return cv2.transform(self.before.pixels, np.diag(lamp / _UNIT_GAIN))

    @cached_property
    def _slack(self) -> MatLike:
        # An edge that both pictures have may tremble or go out of focus.
        edges = cv2.min(self.now.edges, self.before.edges)
        return cv2.addWeighted(edges, _EDGE_SHARE, cv2.min(self.now.pixels, self.before.pixels), _BRIGHTNESS_SHARE, 0)

    def _differ(self, one: MatLike, other: MatLike) -> Mask:
        difference = cv2.absdiff(one, other)
        noise = quantile(difference[::8, ::8], 0.5)
        return strongest(cv2.subtract(difference, self._slack)) > min(
            max(_NOISE_LEVELS, _NOISE_FACTOR * noise), 2 * _NOISE_LEVELS
        )


def _fine_detail(thumbnail: Thumbnail) -> NDArray[np.float32]:
    detail = np.asarray(thumbnail.detail, np.float32)
    return np.asarray(detail - cv2.blur(detail, (5, 5)), np.float32)
