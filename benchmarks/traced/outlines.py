"""Outlines of pads, seen from above, reaching at most 1 from their centre."""

import numpy as np
from numpy.random import Generator

from vision.arrays import Array

WEDGE = 6
"""Every outline is convex between each sixth point and the next, so it can be cut into convex wedges there."""

PLAIN = ("round", "round", "notched")
ODD = ("polygon", "petals", "heart", "oval", "notched")


def circle(points: int) -> Array:
    angles = np.linspace(0, 2 * np.pi, points, endpoint=False)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def outline(name: str, rng: Generator) -> Array:
    if name == "polygon":
        return _polygon(int(rng.choice([4, 5, 6, 6, 8])))
    if name == "petals":
        count, depth = int(rng.integers(5, 9)), rng.uniform(0.14, 0.28)
        radii = 1 - depth + depth * np.sin(np.pi * np.arange(WEDGE) / WEDGE)
        return np.asarray(circle(count * WEDGE) * np.tile(radii, count)[:, None])
    points = circle(8 * WEDGE)
    from_notch = np.abs(np.arctan2(points[:, 1], points[:, 0]))[:, None]
    if name == "oval":
        return np.asarray(points * (1, rng.uniform(0.62, 0.85)))
    if name == "heart":
        radii = np.interp(
            from_notch, (0, 0.3, 0.7, 1.2, 2.2, 2.7, np.pi), (rng.uniform(0.4, 0.6), 0.85, 1, 0.95, 0.8, 0.85, 1)
        )
        return np.asarray(points * radii)
    if name == "notched":
        return np.asarray(points * np.interp(from_notch, (0, rng.uniform(0.13, 0.4)), (rng.uniform(0.4, 0.7), 1)))
    return points if rng.random() < 0.5 else _polygon(int(rng.choice([10, 12])))


def _polygon(sides: int) -> Array:
    corners = circle(sides)
    return np.linspace(corners, np.roll(corners, -1, 0), WEDGE, endpoint=False, axis=1).reshape(-1, 2)
