"""Exposure and white balance."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.colours import SAME_COLOUR, colour_gap
from vision.reading import Image

_CAST_SPREADS = (0.25, 0.15, 0.1, 0.07)
_FEW_AGREE = 0.08
"""A share of the pixels."""
_STRONG_CAST = 0.3
"""The logarithm of the ratio between the largest and the smallest of a gain's three factors."""
_SATURATIONS = (0.8, 1.0, 1.15, 1.3, 1.5)
_PRINT_SHARE = 0.006
"""Of the floor. Even a box with a few small flowers has so much print."""
_NOISE_LEVELS, _LARGE_ERROR_LEVELS = 20, 40


def brightness(image: Image) -> float:
    """The level of the brighter parts, from 0 to 255."""
    step = max(1, min(image.shape[:2]) // 60)
    return float(np.quantile(image[::step, ::step].max(2), 0.9))


def gain_between(before: Array, after: Array) -> Array:
    """How much brighter blue, green and red have become, from pixels of mostly the same things."""
    before, after = before.reshape(-1, 3).astype(np.float32) + 2, after.reshape(-1, 3).astype(np.float32) + 2
    if not len(before):
        return np.ones(3)
    ratio = np.log(after / before)
    level = ratio.mean(1, keepdims=True)
    # Colour apart from level, so that a shadow which has moved does not tint the answer. The search starts from no
    # change of colour and closes in on the commonest, so that pads which cover half the floor do not either.
    cast = ratio - level
    usual, weights = _commonest_near(np.zeros(3, np.float32), cast)
    # Under a very different lamp, nothing has kept its colour.
    if weights.mean() < _FEW_AGREE:
        far = _commonest_near(np.median(cast, axis=0), cast)
        usual, weights = max((usual, weights), far, key=lambda found: found[1].sum())
    return np.asarray(np.exp(np.median(level[weights >= 0.3 * weights.max()]) + usual), float)


def _commonest_near(start: Array, casts: Array) -> tuple[Array, Array]:
    """The nearest peak of the casts' density (mean shift), and how far each of them belongs to it."""
    for spread in _CAST_SPREADS:
        weights = np.exp(-np.square(casts - start) @ np.full(3, 0.5 / spread**2, np.float32)) + 1e-20
        start = weights @ casts / weights.sum()
    return start, weights


def is_strong_cast(gain: Array) -> bool:
    return bool(np.ptp(np.log(gain)) > _STRONG_CAST)


def relit(image: Array, gain: Array) -> Image:
    return np.asarray(cv2.transform(image, np.diag(gain)), np.uint8)


def matched(reference: Image, picture: Image, mask: Array) -> tuple[Image, Array]:
    """The reference in the picture's light, judged where `mask` is set, and the gain that this took."""
    chosen = mask[::4, ::4] > 0
    before, after = reference[::4, ::4][chosen], picture[::4, ::4][chosen]
    gain = gain_between(before, after)
    if is_strong_cast(gain):
        saturation, gain = _cast_or_saturation(before.astype(np.float32), after.astype(np.float32), gain)
        reference = np.rint(_more_vivid(reference, saturation)).astype(np.uint8)
    return relit(reference, gain), gain


def _cast_or_saturation(before: Array, after: Array, gain: Array) -> tuple[float, Array]:
    """The saturation and gain that fit best, where `gain` alone would mean a strongly coloured lamp.

    A phone's vivid colours empty the red channel of a green floor, just as a green lamp would. Only the print tells
    the two apart: under that lamp, a white flower would lose its red too.
    """
    floor = np.median(before, axis=0)
    channel = np.abs(np.log(gain / gain[floor.argmax()])).argmax()
    # The flowers have far more of that channel than the floor. Those that have it in both pictures are not covered.
    is_print = before[:, channel] > 2 * floor[channel] + _NOISE_LEVELS
    in_both = is_print * np.minimum(*(each[:, channel] / (each.mean() + 1) for each in (before, after)))
    flowers = is_print & (in_both >= np.quantile(in_both, 1 - _PRINT_SHARE))
    if flowers.mean() < _PRINT_SHARE / 2:
        return 1.0, gain

    def misfit(match: tuple[float, Array]) -> float:
        errors = np.abs(np.minimum(_more_vivid(before[flowers], match[0]) * match[1], 255) - after[flowers]).mean(1)
        # What a frog covers differs under every match, so large errors count for little.
        return float(np.tanh(errors / _LARGE_ERROR_LEVELS).mean() + floor_gap(*match))

    def floor_gap(saturation: float, other_gain: Array) -> float:
        return float(colour_gap(_more_vivid(floor, saturation) * other_gain, floor * gain))

    tries = [(each, gain_between(_more_vivid(before[flowers], each), after[flowers])) for each in _SATURATIONS]
    # The flowers may all be covered after all, so a match must still fit the floor.
    return min([(1.0, gain), *(each for each in tries if floor_gap(*each) < SAME_COLOUR)], key=misfit)


def _more_vivid(colours: Array, factor: float) -> Array:
    """With so many times the saturation, and the same brightest channel."""
    brightest = colours.max(-1, keepdims=True).astype(np.float32)
    return np.asarray(np.maximum(brightest + factor * (colours - brightest), 0))
