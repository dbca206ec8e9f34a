"""Meshes of frogs and walls, and the pieces that meshes are made of."""

from collections.abc import Callable
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from training.scenes import art
from training.scenes.raster import NOT_PAINT, PLAIN, TEXTURE, Mesh, Vector, join


def rotation(axis: Vector, angle: float) -> np.ndarray:
    return np.asarray(cv2.Rodrigues(np.array(axis, float) * angle)[0], np.float32)


def quads(
    *abcd: Vector,
    colour: Vector = (0, 0, 0),
    texture: int = -1,
    uv: Callable[[np.ndarray], np.ndarray] | None = None,
) -> Mesh:
    """Flat four-sided faces, from four arrays of their corners. `uv` maps positions to texture coordinates."""
    points = np.stack([np.atleast_2d(corner) for corner in abcd], 1).astype(np.float32)
    corners = np.zeros((len(points), 4, 8), np.float32)
    corners[..., :3] = points
    normal = np.cross(points[:, 2] - points[:, 0], points[:, 3] - points[:, 1])
    corners[..., 3:6] = (normal / (np.linalg.norm(normal, axis=1, keepdims=True) + 1e-9))[:, None]
    corners[..., 6:] = uv(points) if uv else ((0, 0), (1, 0), (1, 1), (0, 1))
    triangles = np.concatenate([corners[:, [0, 1, 2]], corners[:, [0, 2, 3]]])
    return Mesh(triangles, np.tile(np.array([*colour, texture, 0, 0, PLAIN], np.float32), (len(triangles), 1)))


def band(lower: np.ndarray, upper: np.ndarray, **paint: Any) -> Mesh:
    return quads(lower, np.roll(lower, 1, 0), np.roll(upper, 1, 0), upper, **paint)


def at_height(outline: np.ndarray, z: float) -> np.ndarray:
    return np.column_stack([outline, np.full(len(outline), z)])


def _sphere() -> np.ndarray:
    around, up = np.meshgrid(np.linspace(0, 2 * np.pi, 9), np.linspace(0, np.pi, 6))
    grid = np.dstack([np.sin(up) * np.cos(around), np.sin(up) * np.sin(around), np.cos(up)])
    faces = (grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1])
    return quads(*(face.reshape(-1, 3) for face in faces)).corners[..., :3]


_SPHERE = _sphere()


def _ellipsoid(centre: Vector, axes: Vector, angle: float = 0.0, shade: float = 1.0) -> Mesh:
    corners = np.zeros((len(_SPHERE), 3, 8), np.float32)
    corners[..., :3] = _SPHERE * axes * 1.05
    normal = _SPHERE / np.array(axes)
    corners[..., 3:6] = normal / np.linalg.norm(normal, axis=2, keepdims=True)
    paint = np.tile(np.array([shade, shade, shade, -1, 0, 0, PLAIN], np.float32), (len(corners), 1))
    return Mesh(corners, paint).moved(rotation((0, 0, 1), angle), np.array(centre, np.float32))


class FrogSet:
    """One random design of frog, in several colours. Seen from above, it has about the area of a disc of `radius`."""

    def __init__(
        self,
        rng: Generator,
        radius: float,
        colours: list[np.ndarray],
        textures: list[np.ndarray],
        sweets: bool = False,
        typical: bool = False,
    ) -> None:
        """With `sweets`, the pieces are sure to be plain and round. `typical` ones are sure to look like frogs."""
        self.colours, self._typical = colours, typical
        self.is_round = sweets
        """It has no legs, eyes or print."""
        self.faces: list[np.ndarray] = []
        """The printed side in each colour, if it is cut from a sheet."""
        self._first_texture = len(textures)
        moulded = sweets or rng.random() < 0.25
        self.gloss = rng.uniform(0, 1.2 if moulded else 0.15)
        self._mesh = self._moulded(rng, radius) if moulded else self._cut(rng, radius, textures)
        corners = self._mesh.corners[..., :3].reshape(-1, 3)
        self.thickness = float(np.ptp(corners[:, 2]))
        self.on_edge = 0.15 if moulded else 0.3 if self.thickness > 0.5 * radius else 0.07
        corners = corners[np.repeat(self._mesh.paint[:, 3] < 0, 3)]
        corners = corners[rng.choice(len(corners), 160)]
        inward = np.sqrt(rng.random((160, 1))) ** (1, 1, 0)
        self.points = np.concatenate([corners, corners * inward]).astype(np.float32)
        """Spread over its surface, for collisions."""

    def mesh(self, colour: int, number: int) -> Mesh:
        paint = self._mesh.paint.copy()
        paint[paint[:, 0] < 0, 6] = NOT_PAINT
        paint[:, :3] = np.where(paint[:, :3] < 0, -paint[:, :3], paint[:, :3] * self.colours[colour])
        paint[paint[:, 3] >= 0, 3] = self._first_texture + colour
        paint[:, 4:6] = number, self.gloss
        return Mesh(self._mesh.corners, paint)

    def _cut(self, rng: Generator, radius: float, textures: list[np.ndarray]) -> Mesh:
        wooden = rng.random() < 0.48
        mask = art.frog_outline(rng, rng.random() < (0.08 if wooden else 0.65), self._typical)
        printed = rng.random() < (0.25 if wooden else 0.9)
        factor, white = art.frog_print(rng) if printed else (np.ones(mask.shape), np.zeros(mask.shape))
        for colour in self.colours:
            face = np.where(white[..., None] > 0, white[..., None], factor[..., None] * colour)
            kind = mask * np.where((white > 0) | (factor < 1), NOT_PAINT, PLAIN)
            self.faces.append(np.dstack([face, kind]).astype(np.float32))
        textures += self.faces
        scale = radius * (0.94 if wooden else 1) / np.sqrt(mask.sum() / np.pi)
        half = radius * (rng.uniform(0.25, 0.62) if wooden else rng.uniform(0.07, 0.22))
        contour = max(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=len)
        roundness = cv2.contourArea(contour) / cv2.minEnclosingCircle(contour)[1] ** 2 / np.pi
        self.is_round = not printed and roundness > 0.8
        outline = (cv2.approxPolyDP(contour, 0.9, True)[:, 0] + 0.5 - TEXTURE / 2) * scale
        # A negative colour is the material's own, whatever the team.
        side = (
            (rng.uniform(0.8 if wooden else 0.55, 1),) * 3
            if wooden or rng.random() < 0.7
            else -art.colour(rng, (0.05, 0.12), (0, 0.5))
        )
        square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * scale * TEXTURE / 2
        faces = [quads(*at_height(square, z), texture=0) for z in (-half, half)]
        return join([band(at_height(outline, -half), at_height(outline, half), colour=side), *faces])

    def _moulded(self, rng: Generator, radius: float) -> Mesh:
        span = rng.uniform
        if self.is_round or (not self._typical and rng.random() < 0.33):
            long, self.is_round = span(1, 1.15), True
            return _ellipsoid((0, 0, 0), np.array([long, 1 / long, span(0.4, 0.8)]) * radius)
        parts: list[tuple[Vector, Vector, float, float]]
        parts = [((0, 0.1, 0), (span(0.5, 0.7), span(0.7, 0.95), span(0.4, 0.6)), 0, 1)]
        parts += [((0, -span(0.45, 0.7), span(0.05, 0.25)), (span(0.4, 0.55), span(0.35, 0.5), span(0.28, 0.4)), 0, 1)]
        eye = span(0.13, 0.22)
        pairs = [
            ((span(0.2, 0.35), -span(0.6, 0.8), span(0.35, 0.55)), (eye,) * 3, 0, rng.choice([1, 1, 1, -0.9, -0.02])),
            ((span(0.55, 0.8), span(0.3, 0.55), -0.15), (span(0.22, 0.36), span(0.42, 0.62), 0.3), span(-0.5, 0.5), 1),
            ((span(0.55, 0.8), -span(0.4, 0.65), -0.3), (span(0.13, 0.22), span(0.25, 0.42), 0.17), span(0, 0.9), 1),
        ]
        if rng.random() < 0.5:
            pairs += [((span(0.8, 1), span(0.3, 0.9), -0.38), (span(0.13, 0.2), span(0.25, 0.4), 0.1), span(-1, 1), 1)]
        for (x, y, z), axes, angle, shade in pairs:
            parts += [((hand * x, y, z), axes, hand * angle, shade) for hand in (-1, 1)]
        unit = radius * 1.02
        return join([_ellipsoid(np.array(at) * unit, np.array(axes) * unit, *rest) for at, axes, *rest in parts])


def wall(height: float, thickness: float, texture: int, table: int) -> Mesh:
    """Along the y axis, with the box at negative x and the table beyond it."""

    def strip(x0: float, z0: float, x1: float, z1: float, texture: int, reach: float = 170) -> Mesh:
        return quads((x0, -reach, z0), (x0, reach, z0), (x1, reach, z1), (x1, -reach, z1), texture=texture)

    return join([
        strip(0, 0, 0, height, texture),
        strip(0, height, thickness, height, texture),
        strip(thickness, height, thickness, 0, texture),
        strip(thickness, 0.02, 170, 0.02, table),
    ])  # fmt: skip
