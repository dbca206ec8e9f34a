"""Drawing tools: shapes in units of a sprite's radius, and sprites laid on a picture with soft shadows."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from hardware.photos import Image

Point = tuple[float, float]
Plane = NDArray[np.float32]

_SUBPIXEL_BITS = 4
_SHADOW_DEPTH = 0.45
_SHADOW_DIRECTION = np.array([0.6, 0.8])


class Stencil:
    """A square mask to draw shapes on. (0, 0) is its centre, and `unit` is the length of 1 in pixels."""

    def __init__(self, side: int, unit: float) -> None:
        self._mask = np.zeros((side, side), np.uint8)
        self._unit = unit

    @property
    def cover(self) -> Plane:
        return np.asarray(self._mask / np.float32(255), np.float32)

    def polygon(self, points: Sequence[Point] | NDArray[np.float64], erase: bool = False) -> "Stencil":
        cv2.fillPoly(self._mask, [self._pixels(points)], 0 if erase else 255, cv2.LINE_AA, _SUBPIXEL_BITS)
        return self

    def oval(self, centre: Point, radius: float, squash: float = 1.0, angle: float = 0.0) -> "Stencil":
        return self.polygon(turned(arc(radius) * (1, squash), angle) + centre)

    def line(self, points: Sequence[Point] | NDArray[np.float64], width: float) -> "Stencil":
        thickness = max(1, round(width * self._unit))
        cv2.polylines(self._mask, [self._pixels(points)], False, 255, thickness, cv2.LINE_AA, _SUBPIXEL_BITS)
        return self

    def curve(self, points: Sequence[Point], width: float) -> "Stencil":
        """A line with its corners cut again and again, which leaves it smooth."""
        path = np.array(points, float)
        for _ in range(3):
            cuts = np.stack([0.75 * path[:-1] + 0.25 * path[1:], 0.25 * path[:-1] + 0.75 * path[1:]], axis=1)
            path = np.vstack([path[:1], cuts.reshape(-1, 2), path[-1:]])
        return self.line(path, width)

    def _pixels(self, points: Sequence[Point] | NDArray[np.float64]) -> NDArray[np.int32]:
        pixels = np.asarray(points) * self._unit + (len(self._mask) - 1) / 2
        return np.asarray(np.round(pixels * 2**_SUBPIXEL_BITS), np.int32)


def arc(radius: float, start: float = 0.0, end: float = 360.0) -> NDArray[np.float64]:
    angles = np.radians(np.linspace(start, end, 64))
    return np.asarray(radius * np.stack([np.cos(angles), np.sin(angles)], axis=1))


def turned(points: Point | Sequence[Point] | NDArray[np.float64], degrees: float) -> NDArray[np.float64]:
    """Points turned clockwise on the screen, about (0, 0)."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.asarray(np.asarray(points, float) @ np.array([[cos, sin], [-sin, cos]]))


def flat(side: int, colour: Sequence[float]) -> Plane:
    return np.full((side, side, 3), colour, np.float32)


def tint(paint: Plane, stencil: Stencil, colour: Sequence[float], strength: float = 1.0) -> None:
    cover = stencil.cover
    x, y, width, height = cv2.boundingRect((cover > 0).astype(np.uint8))
    part = np.s_[y : y + height, x : x + width]
    paint[part] += strength * cover[part][..., None] * (np.array(colour, np.float32) - paint[part])


def rounded(cover: Plane, softness: float) -> Plane:
    """Brightness factors that make a flat shape look domed."""
    height = np.asarray(cv2.GaussianBlur(cover, (0, 0), softness), np.float32)
    return (0.62 + 0.4 * height)[..., None].astype(np.float32)


def mottle(shape: tuple[int, int], cells: tuple[int, int], rng: np.random.Generator) -> Plane:
    """Smooth noise around 0, with about `cells` bumps down and across."""
    coarse = rng.standard_normal(cells, np.float32)
    return np.asarray(cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC), np.float32)[..., None]


@dataclass(frozen=True)
class Sprite:
    paint: Image
    cover: Plane
    scale: float = 1.0
    """Picture pixels to one of the sprite's."""

    @classmethod
    def of(cls, paint: Plane, cover: Plane, scale: float = 1.0) -> "Sprite":
        return cls(paint.clip(0, 255).astype(np.uint8), cover, scale)

    def stamp(self, picture: Image, xy: Point, angle: float = 0.0, zoom: float = 1.0, height: float = 0.0) -> None:
        """Draws the sprite centred on `xy`. `height`, in pixels, sets how far its shadow falls."""
        centre = (len(self.cover) - 1) / 2
        matrix = cv2.getRotationMatrix2D((centre, centre), -angle, zoom * self.scale)
        matrix[:, 2] += np.array(xy) - centre
        x, y, across, down = cv2.boundingRect((self.cover > 0).astype(np.uint8))
        corners = np.array([(x, y, 1), (x + across, y, 1), (x, y + down, 1), (x + across, y + down, 1)]) @ matrix.T
        margin = 2 * height + 2
        left, top = np.maximum(corners.min(axis=0) - margin, 0).astype(int)
        right, bottom = np.minimum(corners.max(axis=0) + margin, picture.shape[1::-1]).astype(int)
        if right <= left or bottom <= top:
            return
        matrix[:, 2] -= (left, top)
        size = (int(right - left), int(bottom - top))
        part = picture[top:bottom, left:right]
        cover = cv2.warpAffine(self.cover, matrix, size)
        paint = cv2.warpAffine(self.paint, matrix, size, borderMode=cv2.BORDER_REPLICATE)
        if height:
            matrix[:, 2] += _SHADOW_DIRECTION * height
            spread = 2 * round(0.7 * height) + 1
            shadow = _SHADOW_DEPTH * cv2.blur(cv2.warpAffine(self.cover, matrix, size), (spread, spread))
            part[:] = cv2.blendLinear(part, np.zeros_like(part), 1 - shadow, shadow)
        part[:] = cv2.blendLinear(part, paint, 1 - cover, cover)
