"""What the room's light and a webcam do to a picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from hardware.photos import Image
from hardware.simulated.brush import Point
from hardware.simulated.look import Look

_SPARE_ROWS = 61


@dataclass
class Optics:
    """Change any of these between frames."""

    gain: tuple[float, float, float] = (1.0, 1.0, 1.0)
    """Lamp, exposure and white balance, for blue, green and red."""
    flicker: float = 0.0
    """The depth of the bands that mains lighting rolls over the picture."""
    shadow: Point | None = None
    """The centre of a player's shadow."""
    blur: float = 0.0
    shift: Point = (0.0, 0.0)
    """How far a knock to the camera has moved the picture."""
    size: tuple[int, int] | None = None
    """Another resolution than the look's."""


class Sensor:
    def __init__(self, look: Look) -> None:
        width, height = look.size
        noise = look.noise * np.random.default_rng(look.art).standard_normal((height + _SPARE_ROWS, width, 3), "f4")
        self._noise = noise.round().astype(np.int8)
        self._frames = 0

    def capture(self, scene: Image, optics: Optics, t: float) -> Image:
        """A new array, never the same as the one before."""
        height, width = scene.shape[:2]
        picture: cv2.typing.MatLike = scene
        if optics.shift != (0, 0):
            matrix = np.array([[1, 0, optics.shift[0]], [0, 1, optics.shift[1]]], float)
            picture = cv2.warpAffine(picture, matrix, (width, height), borderMode=cv2.BORDER_REFLECT)
        if optics.gain != (1, 1, 1):
            picture = cv2.transform(picture, np.diag(optics.gain))
        if optics.flicker or optics.shadow:
            picture = cv2.multiply(picture, _shade(optics, width, height, t), scale=1 / 255)
        if optics.blur:
            picture = cv2.GaussianBlur(picture, (0, 0), optics.blur)
        # Sliding over one sheet of noise is far cheaper than drawing new noise.
        self._frames += 1
        row = 17 * self._frames % _SPARE_ROWS
        picture = cv2.add(picture, self._noise[row : row + height], dtype=cv2.CV_8U)
        if optics.size:
            picture = cv2.resize(picture, optics.size, interpolation=cv2.INTER_AREA)
        return np.asarray(picture, np.uint8)


def _shade(optics: Optics, width: int, height: int, t: float) -> cv2.typing.MatLike:
    xs, ys = np.meshgrid(np.linspace(0, width, 64), np.linspace(0, height, 36))
    light = 1 - optics.flicker * (1 + np.sin(2 * np.pi * (3 * ys / height + 4.3 * t))) / 2
    if optics.shadow:
        distance = np.hypot(xs - optics.shadow[0], (ys - optics.shadow[1]) / 2) / height
        light *= np.interp(distance, (0.15, 0.3), (0.55, 1.0))
    levels = np.asarray(255 * light, np.uint8)
    return cv2.cvtColor(cv2.resize(levels, (width, height)), cv2.COLOR_GRAY2BGR)
