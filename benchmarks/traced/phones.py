"""What a phone, its owner's hand and the evening's light do to a picture that was taken after calibration."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from hardware.simulated.brush import mottle
from vision.arrays import Array
from vision.reading import Image

_GAMMA = 2.2


def as_a_phone_takes_it(rng: Generator, picture: Image, rim: Array) -> Image:
    """`rim` holds the box's corners in the picture. The result is always plain to the eye."""
    light = np.asarray(cv2.LUT(picture, np.linspace(0, 1, 256, dtype=np.float32) ** _GAMMA))
    troubles: list[Callable[[Generator, Array, Array], Array]] = [_other_lamp, _sun_spots, _flash, _shake]
    for trouble in troubles:
        if rng.random() < 0.2:
            light = trouble(rng, light, rim).astype(np.float32)
    return _developed(rng, light)


def _side(rim: Array) -> float:
    return float(np.sqrt(cv2.contourArea(rim.astype(np.float32))))


def _other_lamp(rng: Generator, light: Array, rim: Array) -> Array:
    """From cold daylight to a filament bulb that the white balance has not caught up with."""
    warmth, green = rng.uniform(-0.4, 0.75), rng.normal(0, 0.07)
    return np.asarray(light * np.exp([-1.3 * warmth, green - 0.4 * warmth, 0.2 * warmth]))


def _sun_spots(rng: Generator, light: Array, rim: Array) -> Array:
    lit = ((mottle(light.shape[:2], (5, 5), rng) - 0.3) * rng.uniform(8, 40)).clip(0, 1)
    return np.asarray(light * rng.uniform(0.45, 0.8) * (1 + lit * rng.uniform(2, 4.5) * np.array([0.8, 0.92, 1])))


def _flash(rng: Generator, light: Array, rim: Array) -> Array:
    middle = rng.dirichlet(np.ones(4)) @ rim
    y, x = np.ogrid[: light.shape[0], : light.shape[1]]
    squares = (((x - middle[0]) ** 2 + (y - middle[1]) ** 2) / _side(rim) ** 2).astype(np.float32)[..., None]
    sheen = rng.uniform(0.05, 0.3) / (1 + squares / rng.uniform(0.08, 0.2) ** 2) ** 2
    return np.asarray(light * rng.uniform(1, 1.5) / (1 + squares) + sheen)


def _shake(rng: Generator, light: Array, rim: Array) -> Array:
    steps = rng.normal(rng.normal(0, 1, 2), 0.4, (12, 2)).cumsum(0)
    path = (steps - steps.mean(0)) / np.ptp(steps, axis=0).max() * rng.uniform(0.008, 0.022) * _side(rim)
    reach = int(np.abs(path).max()) + 1
    kernel = np.zeros((2 * reach + 1,) * 2, np.float32)
    np.add.at(kernel, tuple(np.rint(path + reach).astype(int).T), 1 / len(path))
    return cv2.filter2D(light, -1, kernel)


def _developed(rng: Generator, light: Array) -> Image:
    """A maker's look: local tone mapping, more or less colour and contrast, and sharpening."""
    lab: Array = cv2.cvtColor(cv2.pow(light.clip(0, 1), 1 / _GAMMA), cv2.COLOR_BGR2Lab)
    lightness = np.ascontiguousarray(lab[..., 0])
    surroundings = cv2.blur(lightness, (len(lab) // 6,) * 2)
    lightness += rng.uniform(0, 0.3) * (surroundings.mean() - surroundings)
    lightness += rng.uniform(0, 0.8) * (lightness - cv2.GaussianBlur(lightness, (0, 0), 1.5))
    lab[..., 0] = lightness - rng.uniform(-5, 8) * np.sin(lightness * np.float32(np.pi / 50))
    lab[..., 1:] *= rng.uniform(0.72, 1.4)
    return np.asarray(cv2.convertScaleAbs(cv2.cvtColor(lab, cv2.COLOR_Lab2BGR), alpha=255), np.uint8)
