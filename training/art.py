"""Random colours and prints: pond floors, pads and the faces of frogs. Colours are linear red-green-blue."""

import colorsys

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from training.raster import TEXTURE, Vector

Span = tuple[float, float]


def colour(rng: Generator, hue: Span = (0, 1), saturation: Span = (0, 1), value: Span = (0.15, 1)) -> np.ndarray:
    rgb = colorsys.hsv_to_rgb(rng.uniform(*hue) % 1, rng.uniform(*saturation), rng.uniform(*value))
    return np.array(rgb, np.float32) ** 2.2


def bright(rng: Generator) -> np.ndarray:
    kind = rng.random()
    if kind < 0.13:
        return colour(rng, saturation=(0, 0.1), value=(0.85, 1))
    if kind < 0.21:
        return colour(rng, value=(0.02, 0.32))
    return colour(rng, saturation=(0.4, 0.95), value=(0.5, 1))


def leafy(rng: Generator) -> np.ndarray:
    return colour(rng, (0.17, 0.43), (0.4, 0.85), (0.4, 0.85))


def near(rng: Generator, base: np.ndarray, spread: float) -> np.ndarray:
    return np.asarray(np.clip(base * np.exp(rng.normal(0, spread, 3) + rng.normal(0, spread)), 0.001, 1), np.float32)


def clouds(rng: Generator, size: int, across: int, down: int | None = None) -> np.ndarray:
    coarse = rng.standard_normal((down or across, across), np.float32)
    return cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC)


def _oval(
    canvas: np.ndarray,
    centre: Vector,
    axes: Vector,
    angle: float,
    ink: Vector,
    start: float = 0,
    end: float = 360,
    width: int = -1,
) -> None:
    at, size = (int(centre[0]), int(centre[1])), (max(1, int(axes[0])), max(1, int(axes[1])))
    cv2.ellipse(canvas, at, size, float(angle), start, end, [float(v) for v in ink], width)


def _line(canvas: np.ndarray, points: ArrayLike, ink: Vector, width: float) -> None:
    cv2.polylines(canvas, [np.array(points, np.int32)], False, [float(v) for v in ink], max(1, int(width)))


def _way(angle: float) -> np.ndarray:
    return np.array([np.cos(angle), np.sin(angle)])


def _flower(rng: Generator, canvas: np.ndarray, at: np.ndarray, radius: float, ink: np.ndarray) -> None:
    petals, width = rng.integers(5, 10), rng.uniform(0.18, 0.35)
    for angle in np.arange(petals) * 2 * np.pi / petals + rng.random():
        _oval(canvas, at + 0.55 * radius * _way(angle), (0.45 * radius, width * radius), np.degrees(angle), ink)
    _oval(canvas, at, (0.25 * radius,) * 2, 0, colour(rng, (0.1, 0.17), (0.6, 1), (0.8, 1)))


def floor(rng: Generator, size: int, unit: float, inks: list[np.ndarray], pad: np.ndarray) -> np.ndarray:
    """`unit` is a frog's radius. Some of the print has the frogs' own `inks`, or the colour of a `pad`."""
    base = colour(rng, (0.25, 0.65), (0.25, 0.8), (0.25, 0.7)) if rng.random() < 0.7 else colour(rng)
    mottle = rng.uniform(0, 0.25) * clouds(rng, size, 6) + rng.uniform(0, 0.12) * clouds(rng, size, 20)
    canvas = np.exp(mottle)[..., None] * base
    if rng.random() < 0.08:
        rows, columns = np.mgrid[:size, :size] / (unit * rng.uniform(1.8, 3.5))
        cos, sin = _way(rng.uniform(0, 2))
        canvas[(np.floor(cos * rows + sin * columns) + np.floor(cos * columns - sin * rows)) % 2 == 0] = colour(rng)
    leaf = near(rng, pad, 0.25) if rng.random() < 0.5 else leafy(rng)
    for _ in range(rng.integers(0, 16)):
        at, kind, angle = rng.uniform(0, size, 2), rng.random(), rng.uniform(0, 360)
        ink = near(rng, inks[rng.integers(len(inks))], 0.15) if rng.random() < 0.5 else bright(rng)
        if kind < 0.25:
            _oval(
                canvas, at, (unit * rng.uniform(0.6, 2.8),) * 2, angle, near(rng, leaf, 0.1), 0, rng.uniform(310, 350)
            )
        elif kind < 0.45:
            _flower(rng, canvas, at, unit * rng.uniform(0.6, 1.4), ink)
        elif kind < 0.6:
            _oval(canvas, at, (unit * rng.uniform(0.7, 1.5), unit * rng.uniform(0.3, 0.7)), angle, ink)
        elif kind < 0.8:
            for radius in unit * (rng.uniform(0.6, 1.5) + 0.3 * np.arange(3)):
                _oval(canvas, at, (radius, radius), angle, np.minimum(1, 1.8 * base + 0.08), 0, 280, 1)
        elif kind < 0.94:
            for _ in range(5):
                _line(canvas, [at, at + 3 * unit * _way(angle + rng.normal(0, 0.3))], near(rng, leaf, 0.3), 2)
        else:
            cv2.fillPoly(canvas, [(at + rng.normal(0, 1.5 * unit, (5, 2))).astype(np.int32)], ink.tolist())
    return np.asarray(canvas)


def plain(rng: Generator, base: np.ndarray, grain: float) -> np.ndarray:
    """An opaque texture with streaks, like wood or a print stretched over a wall."""
    texture = np.ones((TEXTURE, TEXTURE, 4), np.float32)
    texture[..., :3] = np.exp(grain * clouds(rng, TEXTURE, 30, 3))[..., None] * base
    return texture


def pad_face(rng: Generator, base: np.ndarray, ink: np.ndarray, notch: bool, ring: float) -> np.ndarray:
    middle = np.array([TEXTURE / 2] * 2)
    canvas = np.exp(rng.uniform(0, 0.08) * clouds(rng, TEXTURE, 8))[..., None] * base
    veins, dark = rng.integers(7, 15), base * rng.uniform(0.45, 1.1)
    for angle in np.arange(veins) * 2 * np.pi / veins:
        _line(canvas, [middle, middle + 44 * _way(angle)], dark, 1)
    _oval(canvas, middle, (47, 47), 0, np.minimum(1, base * ring), width=int(rng.integers(3, 9)))
    reach, kind = rng.uniform(13, 32), rng.random()
    if kind < 0.22:
        glyph = np.zeros((TEXTURE, TEXTURE), np.uint8)
        origin = (int(48 - 0.7 * reach), int(48 + 0.7 * reach))
        cv2.putText(glyph, str(rng.choice(list("&B9?3S8G$@"))), origin, 3, reach / 15, 255, int(rng.integers(2, 6)))
        canvas[glyph > 127] = ink
    elif kind < 0.94:
        for _ in range(rng.integers(2, 7)):
            at, axes = middle + rng.normal(0, 0.3 * reach, 2), reach * rng.uniform(0.25, 0.7, 2)
            _oval(canvas, at, axes, rng.uniform(0, 360), ink, 0, rng.uniform(150, 330), int(rng.integers(2, 7)))
        for _ in range(rng.integers(0, 4)):
            _oval(canvas, middle + rng.normal(0, 0.5 * reach, 2), (rng.uniform(2, 5),) * 2, 0, ink)
        for bar in range(rng.integers(0, 3)):
            x = 48 - 0.6 * reach + 8 * bar
            _line(canvas, [(x, 48 - 0.8 * reach), (x, 48 + 0.8 * reach)], ink, rng.uniform(3, 9) / (1 + bar))
    if rng.random() < 0.08:
        _flower(rng, canvas, middle + rng.normal(0, 16, 2), rng.uniform(7, 14), bright(rng))
    cover = np.ones((TEXTURE, TEXTURE), np.float32)
    if notch:
        half = rng.uniform(4, 12)
        cv2.fillPoly(cover, [np.array([(rng.uniform(58, 82), 48), (96, 48 - half), (96, 48 + half)], np.int32)], 0)
    return np.dstack([canvas, cover])


def frog_outline(rng: Generator) -> np.ndarray:
    """A mask: a plain token, a token with eyes, or a frog with legs."""
    mask, kind = np.zeros((TEXTURE, TEXTURE), np.uint8), rng.random()
    if kind < 0.35:
        _oval(mask, (48, 48), (rng.uniform(28, 34), rng.uniform(28, 34)), 0, [1])
        apart, eye = rng.uniform(12, 20), rng.uniform(8, 13)
        for hand in (-1, 1) if kind > 0.08 else ():
            _oval(mask, (48 + hand * apart, 23), (eye, eye), 0, [1])
        return mask
    _oval(mask, (48, 50), (rng.uniform(17, 27), rng.uniform(24, 33)), 0, [1])
    limbs = [(rng.uniform(7, 14), rng.uniform(-30, -22), rng.uniform(5, 9), rng.uniform(5, 9), 0.0)]
    limbs += [(rng.uniform(17, 26), rng.uniform(-17, -4), rng.uniform(9, 16), rng.uniform(5, 9), -rng.uniform(10, 60))]
    limbs += [(rng.uniform(16, 26), rng.uniform(12, 26), rng.uniform(12, 19), rng.uniform(6, 12), rng.uniform(20, 110))]
    for x, y, long, short, angle in limbs:
        for hand in (-1, 1):
            _oval(mask, (48 + hand * x, 48 + y), (long, short), hand * angle, [1])
    return mask


def frog_print(rng: Generator) -> tuple[np.ndarray, np.ndarray]:
    """What is printed on every frog of a set: a factor on its colour, and white laid over it."""
    factor, white = np.ones((TEXTURE, TEXTURE), np.float32), np.zeros((TEXTURE, TEXTURE), np.float32)
    if rng.random() < 0.6:
        for _ in range(rng.integers(0, 9)):
            _oval(factor, rng.normal((48, 56), 10), (rng.uniform(1, 3.5),) * 2, 0, [rng.uniform(0.2, 0.6)])
        _oval(factor, (48, 40), rng.uniform(10, 24, 2), 0, [rng.uniform(0.1, 1)], 20, rng.choice([160, 380]), 2)
    if rng.random() < 0.75:
        apart, row, eye = rng.uniform(10, 19), rng.uniform(22, 30), rng.uniform(5, 10)
        for hand in (-1, 1):
            _oval(white, (48 + hand * apart, row), (eye, eye), 0, [0.9])
            _oval(white, (48 + hand * apart, row), (0.5 * eye,) * 2, 0, [0.01])
    return factor, white
