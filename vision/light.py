"""Exposure and white balance."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.colours import tint
from vision.errors import CannotSee
from vision.reading import Image

_DARKEST = 28


def brightness(image: Image) -> float:
    """The level of the brighter parts, from 0 to 255."""
    step = max(1, min(image.shape[:2]) // 60)
    return float(np.quantile(image[::step, ::step].max(2), 0.9))


def require_light(image: Image) -> None:
    if brightness(image) < _DARKEST:
        raise CannotSee("The picture is too dark. Switch on a lamp, and check that nothing covers the lens.")


def gain_between(before: Array, after: Array) -> Array:
    """How much brighter blue, green and red have become, from pixels of mostly the same things."""
    before, after = before.reshape(-1, 3).astype(np.float32) + 2, after.reshape(-1, 3).astype(np.float32) + 2
    if not len(before):
        return np.ones(3)
    ratio = np.log(after / before)
    level = ratio.mean(1, keepdims=True)
    # Colour apart from level, so that a shadow which has moved does not tint the answer.
    return np.asarray(np.exp(np.median(level) + np.median(ratio - level, axis=0)))


def relit(image: Array, gain: Array) -> Image:
    return np.asarray(cv2.transform(image, np.diag(gain)), np.uint8)


def matched(reference: Image, picture: Image, mask: Array) -> tuple[Image, Array]:
    """The reference in the picture's light, judged where `mask` is set, and the gain that this took."""
    chosen = mask[::4, ::4] > 0
    gain = gain_between(reference[::4, ::4][chosen], picture[::4, ::4][chosen])
    return relit(reference, gain), gain


def shaded(reference: Image, picture: Image, mask: Array) -> Image:
    """The reference with the picture's shadows, judged where `mask` is set and the two have the same colour."""
    before, now = (cv2.resize(view, None, fx=0.5, fy=0.5).astype(np.float32) for view in (reference, picture))
    alike = (np.square(tint(now) - tint(before)) @ np.ones(2) < 0.12**2) & (mask[::2, ::2] > 0)
    ratio = np.log((now @ np.ones(3) + 10) / (before @ np.ones(3) + 10))
    total, weight = (cv2.GaussianBlur(plane.astype(np.float32), (0, 0), 2.5) for plane in (ratio * alike, alike))
    gain = cv2.resize(np.exp(total / (weight + 0.02)), reference.shape[1::-1])
    return np.asarray(cv2.multiply(reference, cv2.merge([gain] * 3), dtype=cv2.CV_8U), np.uint8)
