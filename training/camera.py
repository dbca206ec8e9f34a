"""A random camera: colour response, uneven light, blur and noise."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator


@dataclass(frozen=True)
class Camera:
    mix: np.ndarray
    black: float
    blur: float
    noise: float
    gamma: float

    @classmethod
    def random(cls, rng: Generator) -> "Camera":
        mix = np.eye(3)[rng.permutation(3)] if rng.random() < 0.25 else np.eye(3)
        mix = mix + rng.uniform(-0.08, 0.22) * (1 / 3 - mix) + rng.normal(0, 0.025, (3, 3))
        mix *= np.exp(rng.normal(0.05, 0.2) + rng.normal(0, 0.05, (3, 1)))
        black = rng.uniform(-0.08, 0.14) if rng.random() < 0.4 else 0
        return cls(mix, black, 1.3 * rng.random() ** 2.5, 0.035 * rng.random() ** 2.5, np.exp(rng.normal(0, 0.15)))

    def at_another_time(self, rng: Generator) -> "Camera":
        mix = self.mix * np.exp(rng.normal(0, 0.04) + rng.normal(0, 0.02, (3, 1)))
        return replace(self, mix=mix, blur=abs(self.blur + rng.normal(0, 0.25)))

    def colours(self, colours: np.ndarray) -> np.ndarray:
        """How it shows evenly lit colours: red-green-blue bytes in, blue-green-red bytes out."""
        return np.asarray(self._levels(self._sensed(colours[None])[..., ::-1])[0])

    def photograph(self, rng: Generator, picture: np.ndarray) -> np.ndarray:
        """Red-green-blue bytes in, blue-green-red bytes out."""
        light, size = self._sensed(picture), picture.shape[1::-1]
        if rng.random() < 0.3:
            light *= cv2.resize(np.exp(0.1 * rng.standard_normal((3, 3), np.float32)), size)[..., None]
        if rng.random() < 0.2:
            # A shadow with a sharp edge, or the sheen of a glossy floor.
            field = cv2.resize(rng.standard_normal((3, 3), np.float32), size, interpolation=cv2.INTER_CUBIC)
            share = np.clip((field - 0.4) * rng.uniform(1, 12), 0, 1)[..., None]
            shadow = rng.random() < 0.75
            light += share * (light * rng.uniform(-0.5, 0) if shadow else (1 - light) * rng.uniform(0, 0.2))
        if self.blur > 0.3:
            light = cv2.GaussianBlur(light, (5, 5), self.blur)
        elif self.blur < 0.02:
            light = cv2.addWeighted(light, 1.5, cv2.GaussianBlur(light, (5, 5), 1), -0.5, 0)
        # Cameras and JPEG keep colour more coarsely than brightness.
        planes = cv2.cvtColor(light, cv2.COLOR_RGB2YCrCb)
        brightness, planes = planes[..., 0], cv2.GaussianBlur(planes, (5, 5), rng.uniform(0.2, 1))
        planes[..., 0] = brightness
        light = cv2.cvtColor(planes, cv2.COLOR_YCrCb2BGR)
        return self._levels(light + (rng.random(light.shape, np.float32) - 0.5) * np.float32(3.5 * self.noise))

    def _sensed(self, picture: np.ndarray) -> np.ndarray:
        matrix = np.column_stack([self.mix / 255, -self.black * self.mix.sum(1)]) / (1 - self.black)
        return cv2.transform(picture.astype(np.float32), matrix)

    def _levels(self, light: np.ndarray) -> np.ndarray:
        curve = np.rint(255 * np.linspace(0, 1, 256) ** self.gamma).astype(np.uint8)
        return cv2.LUT(cv2.convertScaleAbs(np.maximum(light, 0), alpha=255), curve)
