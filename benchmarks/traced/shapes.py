"""The solid shapes of a design: triangles to look at, and convex parts to collide."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from benchmarks.traced.design import Design
from benchmarks.traced.outlines import WEDGE, circle
from hardware.simulated.brush import Stencil
from vision.arrays import Array

WALL = 0.25
SHEET = 0.15


@dataclass(frozen=True, eq=False)
class Shape:
    triangles: Array
    hulls: list[Array]
    span: float
    """The side of the square, about its centre and seen from above, that its print covers."""


@dataclass(frozen=True, eq=False)
class Pad(Shape):
    outline: Array
    profile: tuple[tuple[float, ...], tuple[float, ...]]
    """Of its upper surface: shares of the way from the centre to the outline, and the heights there."""

    def inset(self, xy: Array) -> float:
        """How far inside the outline a point is. Negative outside."""
        return float(cv2.pointPolygonTest(self.outline.astype(np.float32), (float(xy[0]), float(xy[1])), True))

    def share_out(self, xy: Array) -> float:
        """0 at the centre, and 1 on the outline."""
        bearings, radii = np.arctan2(*self.outline.T), np.hypot(*self.outline.T)
        return float(np.hypot(*xy) / np.interp(np.arctan2(*xy), bearings, radii, period=2 * np.pi))

    def height_at(self, xy: Array) -> float:
        return float(np.interp(self.share_out(xy), *self.profile))


def _at(outline: Array, z: float) -> Array:
    return np.column_stack([outline, np.full(len(outline), z)])


def _skin(*rings: Array) -> Array:
    """Triangles from each closed ring of points to the next."""
    lower, upper = np.array(rings[:-1]), np.array(rings[1:])
    after, above = np.roll(lower, -1, 1), np.roll(upper, -1, 1)
    return np.concatenate(
        [np.stack(corners, 2).reshape(-1, 3, 3) for corners in ((lower, after, above), (lower, above, upper))]
    )


def _prism(outline: Array, bottom: float, top: float) -> Array:
    return _skin(_at(0 * outline, bottom), _at(outline, bottom), _at(outline, top), _at(0 * outline, top))


def _egg(centre: tuple[float, float, float], axes: tuple[float, float, float]) -> Array:
    rings = [_at(circle(14) * np.cos(angle), np.sin(angle)) for angle in np.linspace(-np.pi / 2, np.pi / 2, 9)]
    return np.asarray(_skin(*rings) * axes + centre)


def frog(design: Design, rng: Generator) -> Shape:
    span, radius, half = rng.uniform, design.frog_radius, design.frog_height / 2
    if design.frog_kind == "plastic":
        eggs = [_egg((0, 0.1, 0), (span(0.5, 0.65), 0.8, 0.45)), _egg((0, -0.55, 0.15), (0.48, 0.4, 0.33))]
        thigh, arm = span(0.55, 0.72), span(0.55, 0.7)
        for hand in (-1, 1):
            eggs += [
                _egg((thigh * hand, 0.45, -0.17), (0.3, 0.5, 0.28)),
                _egg((arm * hand, -0.5, -0.28), (0.2, 0.33, 0.17)),
            ]
            eggs += [_egg((0.28 * hand, -0.68, 0.42), (0.17, 0.17, 0.17))]
        triangles = radius * np.concatenate(eggs)
        return Shape(triangles, [triangles.reshape(-1, 3)[::7]], 2.6 * radius)
    stencil = Stencil(128, 48).oval((0, 0.05), span(0.55, 0.85), span(1.05, 1.15))
    legs, eyes = design.frog_kind == "wood" or rng.random() < 0.5, span(0.2, 0.3)
    front, back = span(0.35, 0.48), span(0.45, 0.58)
    for hand in (-1, 1):
        stencil.oval((0.33 * hand, -0.68), eyes)
        if legs:
            stencil.oval((0.55 * hand, -0.28), front, 0.5, -30 * hand).oval((0.55 * hand, 0.5), back, 0.55, 45 * hand)
    rays = cv2.warpPolar(stencil.cover, (64, 60), (63.5, 63.5), 64, cv2.INTER_LINEAR)
    outline = circle(60) * rays.sum(1, keepdims=True) / 48 * radius
    triangles = _prism(outline, -half, half)
    return Shape(triangles, [np.vstack([_at(outline[::3], z) for z in (-half, half)])], 2.6 * radius)


def pads(design: Design, rng: Generator) -> list[Pad]:
    foot = rng.uniform(*{"bowl": (0.45, 0.65), "goblet": (0.7, 0.9)}.get(design.pad_kind, (0.85, 1)))
    stem, depth = rng.choice([0.3, 0.4] if design.pad_kind == "goblet" else [0.3, 0.4, 0.9]), rng.uniform(0.6, 1.2)
    return [_pad(design, radius, foot, stem, depth) for radius in design.pad_radii]


def _pad(design: Design, radius: float, foot: float, stem: float, goblet_depth: float) -> Pad:
    """`foot` is the width of a cup's floor, and `stem` that of what a pad stands on, as shares of the pad's."""
    outline, top = design.pad_outline * radius, design.pad_height
    profile: tuple[tuple[float, ...], tuple[float, ...]]
    if design.pad_kind in ("flat", "raised"):
        underside = max(0, top - 0.2) if design.pad_kind == "raised" else 0
        parts, profile = [_prism(outline, underside, top)], ((0, 1), (top, top))
        rings = [_at(factor * outline, z) for factor in (0, 1) for z in (underside, top)]
        hulls = _sectors(rings, WEDGE)
    else:
        underside = top - goblet_depth if design.pad_kind == "goblet" else 0
        floor = underside + SHEET
        rings = [_at(foot * outline, underside), _at(outline, top), _at(0.95 * outline, top)]
        rings += [_at(0.95 * foot * outline, floor)]
        parts = [_skin(_at(0 * outline, underside), *rings, _at(0 * outline, floor))]
        profile = ((0.95 * foot, 0.95), (floor, top))
        hulls = [*_sectors(rings, WEDGE // 2), np.vstack([_at(foot * outline[::3], z) for z in (underside, floor)])]
    if underside:
        parts += [_prism(stem * outline, 0, underside)]
        hulls += [np.vstack([_at(stem * outline[::3], z) for z in (0, underside)])]
    return Pad(np.concatenate(parts), hulls, 2 * radius, outline, profile)


def _sectors(rings: list[Array], step: int) -> list[Array]:
    """Rings of points, cut like a cake at every `step` points."""
    count = len(rings[0])
    cuts = [np.arange(first, first + step + 1) % count for first in range(0, count, step)]
    return [np.unique(np.vstack([ring[cut] for ring in rings]), axis=0) for cut in cuts]


def oblong(width: float, depth: float) -> Array:
    return np.asarray(np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (width / 2, depth / 2))


def sheet(width: float, depth: float, z: float) -> Array:
    return _skin(_at(oblong(width, depth), z), _at(oblong(0, 0), z))


def mug() -> Array:
    return _skin(_at(4 * circle(20), 0), _at(4.2 * circle(20), 9), _at(3.8 * circle(20), 9), _at(0 * circle(20), 1))


def walls(design: Design, span: float) -> Shape:
    inner, outer = oblong(*design.box), oblong(*(side + 2 * WALL for side in design.box))
    triangles = _skin(_at(outer, -0.1), _at(outer, design.wall_height), _at(inner, design.wall_height), _at(inner, 0))
    # Thick and tall, so that no frog leaves the box.
    rings = [_at(inner * factor, z) for factor in (1, 1.5) for z in (-1, 40)]
    return Shape(triangles, [np.vstack([ring[[side - 1, side]] for ring in rings]) for side in range(4)], span)
