"""A random camera: colour response, uneven light, blur, noise, and what a phone does to a picture before saving it."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

_LUMA = np.array([0.299, 0.587, 0.114])
_POOR_SHARE = 0.25
"""Of the cameras. With more, the small networks spend themselves on pictures that nobody could read."""


@dataclass(frozen=True)
class Camera:
    mix: np.ndarray
    black: float
    blur: float
    noise: float
    gamma: float
    contrast: float
    """The strength of an S-shaped tone curve. A negative one flattens the picture."""
    severity: float
    """A factor on how often the light is uneven and the hand shakes."""

    @classmethod
    def random(cls, rng: Generator) -> "Camera":
        severity = 1 if rng.random() < _POOR_SHARE else 0.5
        mix = np.eye(3)[rng.permutation(3)] if rng.random() < 0.2 * severity**3 else np.eye(3)
        mix = _saturation(np.exp(rng.normal(-0.03, 0.17))) @ mix + rng.normal(0, 0.025 * severity, (3, 3))
        warmth = rng.normal(0.1, 0.2) if rng.random() < 0.2 else 0
        cast = rng.normal(0, 0.05, (3, 1)) + warmth * np.array([[0.6], [-0.1], [-1]])
        mix *= np.exp(rng.normal(0.05, 0.2 * severity) + cast)
        black = severity * rng.uniform(-0.08, 0.14) if rng.random() < 0.4 else 0
        blur, noise = np.sqrt(severity) * np.array([1.3, 0.035]) * rng.random(2) ** 2.5
        gamma, contrast = np.exp(rng.normal(0, 0.15 * severity)), severity * rng.normal(0.05, 0.25)
        return cls(mix, black, blur, noise, gamma, contrast, severity)

    def at_another_time(self, rng: Generator) -> "Camera":
        """What is left of a change of light and tone, once the reader has matched the colours."""
        error = rng.choice([1, 2.2], p=[0.7, 0.3])
        mix = _saturation(np.exp(rng.normal(0, 0.05 * error))) @ self.mix
        mix *= np.exp(rng.normal(0, 0.04 * error) + rng.normal(0, 0.02 * error, (3, 1)))
        contrast = self.contrast + rng.normal(0, 0.08 * error)
        return replace(self, mix=mix, blur=abs(self.blur + rng.normal(0, 0.25)), contrast=contrast)

    def colours(self, colours: np.ndarray) -> np.ndarray:
        """How it shows evenly lit colours: red-green-blue bytes in, blue-green-red bytes out."""
        return np.asarray(self._levels(self._sensed(colours[None])[..., ::-1])[0])

    def photograph(self, rng: Generator, picture: np.ndarray, steady: bool = False) -> np.ndarray:
        """Red-green-blue bytes in, blue-green-red bytes out. A `steady` picture has no camera shake."""
        light = _unevenly_lit(rng, self._sensed(picture), self.severity)
        if not steady and rng.random() < 0.14 * self.severity**2:
            light = cv2.filter2D(light, -1, _shake(rng))
        if self.blur > 0.3:
            light = cv2.GaussianBlur(light, (5, 5), self.blur)
        if rng.random() < 0.25:
            amount = rng.uniform(0.3, 1.2)
            light = cv2.addWeighted(
                light, 1 + amount, cv2.GaussianBlur(light, (5, 5), rng.uniform(0.7, 1.4)), -amount, 0
            )
        # Cameras and JPEG keep colour more coarsely than brightness.
        planes = cv2.cvtColor(light, cv2.COLOR_RGB2YCrCb)
        brightness, planes = planes[..., 0], cv2.GaussianBlur(planes, (5, 5), rng.uniform(0.2, 1))
        planes[..., 0] = brightness
        light = cv2.cvtColor(planes, cv2.COLOR_YCrCb2BGR)
        levels = self._levels(light + (rng.random(light.shape, np.float32) - 0.5) * np.float32(3.5 * self.noise))
        if rng.random() < 0.12:
            jpeg = cv2.imencode(".jpg", levels, (cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(60, 96))))[1]
            return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
        return levels

    def _sensed(self, picture: np.ndarray) -> np.ndarray:
        matrix = np.column_stack([self.mix / 255, -self.black * self.mix.sum(1)]) / (1 - self.black)
        return cv2.transform(picture.astype(np.float32), matrix)

    def _levels(self, light: np.ndarray) -> np.ndarray:
        curve = np.linspace(0, 1, 256) ** self.gamma
        curve -= np.clip(self.contrast, -0.7, 0.8) * np.sin(2 * np.pi * curve) / (2 * np.pi)
        return cv2.LUT(cv2.convertScaleAbs(np.maximum(light, 0), alpha=255), np.rint(255 * curve).astype(np.uint8))


def _saturation(factor: float) -> np.ndarray:
    return np.asarray(factor * np.eye(3) + (1 - factor) * _LUMA)


def _unevenly_lit(rng: Generator, light: np.ndarray, severity: float) -> np.ndarray:
    """Light that falls off, a shadow with a sharp edge, a patch of sun, or the sheen of a lamp on glossy card."""
    size, kind = light.shape[1::-1], rng.random() / severity
    if rng.random() < 0.3:
        light *= cv2.resize(np.exp(0.12 * rng.standard_normal((3, 3), np.float32)), size)[..., None]
    if kind > 0.3:
        return light
    field = cv2.resize(rng.standard_normal((3, 3), np.float32), size, interpolation=cv2.INTER_CUBIC)[..., None]
    if kind < 0.1:
        return np.asarray(light * (1 - rng.uniform(0, 0.5) * np.clip((field - 0.4) * rng.uniform(1, 12), 0, 1)))
    if kind < 0.2:
        sun = rng.uniform(1.3, 2.6) * np.exp(rng.uniform(0, 0.15) * np.array([1, 0, -1]))
        lit = np.clip((field - 0.2) * rng.uniform(4, 30), 0, 1)
        return np.asarray(light * rng.uniform(0.7, 1) * (1 + lit * (sun - 1)), np.float32)
    rows, columns = (np.square((np.arange(n) - rng.uniform(0, n)) / rng.uniform(14, 50)) for n in light.shape[:2])
    sheen = rng.uniform(0.03, 0.45) * np.outer(np.exp(-rows / 2), np.exp(-columns / 2))[..., None]
    return np.asarray(np.sqrt(np.square(light) + sheen.astype(np.float32)))


def _shake(rng: Generator) -> np.ndarray:
    """A blur kernel: the bent path of an unsteady hand."""
    first = rng.normal(0, 1, 2)
    first *= rng.uniform(1, 3.8) / np.linalg.norm(first)
    path = np.array([first, (0, 0), rng.normal(-first, 0.7)]) + 5
    kernel = cv2.polylines(
        np.zeros((11, 11), np.uint8), [np.rint(16 * path).astype(np.int32)], False, [255], 1, cv2.LINE_AA, 4
    )
    return np.asarray(kernel / kernel.sum(), np.float32)
