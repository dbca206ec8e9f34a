"""Worse cameras, to watch a clip through."""

import math
from collections.abc import Iterator
from itertools import islice

import cv2
import numpy as np

from hardware.cameras import Frame
from hardware.photos import shrink
from hardware.simulated.look import Look
from hardware.simulated.optics import Optics, Sensor
from vision.view import homography, rectangle, size_of


def old_webcam(frames: Iterator[Frame]) -> Iterator[Frame]:
    """Half the size, a third of the frames, dim and noisy."""
    sensor, optics = Sensor(Look(size=(640, 360), noise=6)), Optics(gain=(0.55, 0.6, 0.65))
    for number, frame in enumerate(frames):
        if number % 3 == 0:
            yield Frame(sensor.capture(shrink(frame.image, (640, 360)), optics, frame.t), frame.t)


def restless_webcam(frames: Iterator[Frame]) -> Iterator[Frame]:
    """Half the frames, with flicker, a hunting focus, drifting white balance and a trembling mount."""
    sensor = None
    for number, frame in enumerate(frames):
        if number % 2 == 0:
            t, (height, width) = frame.t, frame.image.shape[:2]
            sensor = sensor or Sensor(Look(size=(width, height), noise=3))
            optics = Optics(
                gain=(0.9 + 0.15 * math.sin(t / 2), 0.9, 0.9 - 0.12 * math.sin(t / 3)),
                flicker=0.15,
                blur=max(0.0, 2.5 * math.sin(2 * t)),
                shift=(math.sin(23 * t), math.sin(17 * t)),
            )
            yield Frame(sensor.capture(frame.image, optics, t), t)


def swaying_phone(frames: Iterator[Frame]) -> Iterator[Frame]:
    """A third of the frames, from a stand that sways and rocks at several rates, by up to 1% of the picture."""
    for frame in islice(frames, 0, None, 3):
        t, (height, width) = frame.t, frame.image.shape[:2]
        motion = cv2.getRotationMatrix2D((width / 2, height), 0.25 * math.sin(7.1 * t), 1)
        motion[:, 2] += height / 200 * np.array([math.sin(11 * t) + math.sin(2.3 * t), math.sin(8.2 * t + 1)])
        swayed = cv2.warpAffine(frame.image, motion, (width, height), borderMode=cv2.BORDER_REPLICATE)
        yield Frame(np.asarray(swayed, np.uint8), t)


def jumping_exposure(frames: Iterator[Frame]) -> Iterator[Frame]:
    """A phone that changes its exposure by a step every 2.3 s, whatever is happening then."""
    for frame in islice(frames, 0, None, 2):
        gain = (1, 0.7, 1.15, 0.85)[int(frame.t / 2.3) % 4]
        yield Frame(np.asarray(cv2.convertScaleAbs(frame.image, alpha=gain), np.uint8), frame.t)


def phone_put_back_elsewhere(frames: Iterator[Frame]) -> Iterator[Frame]:
    """After each pause it stands further away, to one side, and turned and tilted a little."""
    rng, matrix, last = np.random.default_rng(0), np.eye(3), 0.0
    for frame in frames:
        size = size_of(frame.image)
        if frame.t - last > 1:
            corners = rectangle(*size)
            shown = rng.uniform(0.75, 0.9) * corners + size * (
                rng.uniform(-0.06, 0.06, 2) + rng.normal(0, 0.015, (4, 2))
            )
            matrix = homography(corners + np.divide(size, 2), shown + np.divide(size, 2))
        last = frame.t
        yield Frame(
            np.asarray(cv2.warpPerspective(frame.image, matrix, size, borderMode=cv2.BORDER_REPLICATE), np.uint8),
            frame.t,
        )


def turning_phone(frames: Iterator[Frame]) -> Iterator[Frame]:
    """A quarter turn every seven seconds, which changes the picture's shape too."""
    for frame in frames:
        yield Frame(np.ascontiguousarray(np.rot90(frame.image, int(frame.t // 7))), frame.t)
