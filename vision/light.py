"""Exposure and white balance."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.reading import Image

_CAST_SPREADS = (0.25, 0.15, 0.1, 0.07)
_FEW_AGREE = 0.08
"""A share of the pixels."""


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


def relit(image: Array, gain: Array) -> Image:
    return np.asarray(cv2.transform(image, np.diag(gain)), np.uint8)


def matched(reference: Image, picture: Image, mask: Array) -> tuple[Image, Array]:
    """The reference in the picture's light, judged where `mask` is set, and the gain that this took."""
    chosen = mask[::4, ::4] > 0
    gain = gain_between(reference[::4, ::4][chosen], picture[::4, ::4][chosen])
    return relit(reference, gain), gain
