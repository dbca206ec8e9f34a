"""Worse cameras, to watch a clip through."""

import math
from collections.abc import Iterator

import numpy as np

from hardware.cameras import Frame
from hardware.photos import shrink
from hardware.simulated.look import Look
from hardware.simulated.optics import Optics, Sensor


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


def turning_phone(frames: Iterator[Frame]) -> Iterator[Frame]:
    """A quarter turn every seven seconds, which changes the picture's shape too."""
    for frame in frames:
        yield Frame(np.ascontiguousarray(np.rot90(frame.image, int(frame.t // 7))), frame.t)
