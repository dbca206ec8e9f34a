"""A small triangle renderer.

A patch of a straightened picture is close to an oblique parallel projection: a point moves by `shear` for each unit
of its height. The camera, the lamp's shadow map and the height map for dropping frogs differ only in that shear.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numba import njit

TEXTURE = 96
PLAIN, INK, NOT_PAINT = 1, 2, 3
"""What a surface is, in a texture's fourth plane: ordinary, a clef, or a part of a frog without its team's colour.
0 is a hole."""

Vector = Sequence[float] | np.ndarray


@dataclass(frozen=True)
class Mesh:
    corners: np.ndarray
    """Triangles x 3 x (x, y, z, normal x, y, z, texture u, v)."""
    paint: np.ndarray
    """Triangles x (red, green, blue, texture number or -1, object number, gloss, PLAIN or NOT_PAINT)."""

    def moved(self, turn: np.ndarray, to: np.ndarray) -> "Mesh":
        corners = self.corners.reshape(-1, 8).copy()
        corners[:, :3] = corners[:, :3] @ turn.T + to
        corners[:, 3:6] = corners[:, 3:6] @ turn.T
        return Mesh(corners.reshape(-1, 3, 8), self.paint)


def join(meshes: list[Mesh]) -> Mesh:
    return Mesh(np.concatenate([mesh.corners for mesh in meshes]), np.concatenate([mesh.paint for mesh in meshes]))


@njit(cache=True, fastmath=True)
def draw(
    corners: np.ndarray,
    paint: np.ndarray,
    textures: np.ndarray,
    shear: np.ndarray,
    scale: float,
    offset: float,
    depth: np.ndarray,
    surface: np.ndarray,
) -> None:
    """Keeps the highest point at each pixel. `surface`, unless empty, gets colour, normal, object, gloss, kind."""
    size = depth.shape[0]
    for index in range(len(corners)):
        a, b, c = corners[index, 0], corners[index, 1], corners[index, 2]
        ax, ay = (a[0] + a[2] * shear[0] + offset) * scale, (a[1] + a[2] * shear[1] + offset) * scale
        bx, by = (b[0] + b[2] * shear[0] + offset) * scale, (b[1] + b[2] * shear[1] + offset) * scale
        cx, cy = (c[0] + c[2] * shear[0] + offset) * scale, (c[1] + c[2] * shear[1] + offset) * scale
        area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay)
        if abs(area) < 1e-6:
            continue
        texture = int(paint[index, 3])
        for y in range(max(0, int(min(ay, by, cy) + 0.5)), min(size, int(max(ay, by, cy) + 0.5))):
            for x in range(max(0, int(min(ax, bx, cx) + 0.5)), min(size, int(max(ax, bx, cx) + 0.5))):
                wb = ((x + 0.5 - ax) * (cy - ay) - (cx - ax) * (y + 0.5 - ay)) / area
                wc = ((bx - ax) * (y + 0.5 - ay) - (x + 0.5 - ax) * (by - ay)) / area
                wa = 1 - wb - wc
                z = wa * a[2] + wb * b[2] + wc * c[2]
                if min(wa, wb, wc) < -1e-5 or z <= depth[y, x]:
                    continue
                u = v = 0
                if texture >= 0:
                    u = min(TEXTURE - 1, max(0, int((wa * a[6] + wb * b[6] + wc * c[6]) * TEXTURE)))
                    v = min(TEXTURE - 1, max(0, int((wa * a[7] + wb * b[7] + wc * c[7]) * TEXTURE)))
                    if textures[texture, v, u, 3] < 0.5:
                        continue
                depth[y, x] = z
                if len(surface):
                    for k in range(3):
                        surface[y, x, k] = paint[index, k] if texture < 0 else textures[texture, v, u, k]
                        surface[y, x, 3 + k] = wa * a[3 + k] + wb * b[3 + k] + wc * c[3 + k]
                    surface[y, x, 6] = paint[index, 4]
                    surface[y, x, 7] = paint[index, 5]
                    surface[y, x, 8] = paint[index, 6] if texture < 0 else textures[texture, v, u, 3]


@njit(cache=True, fastmath=True)
def shade(
    depth: np.ndarray,
    surface: np.ndarray,
    shear: np.ndarray,
    scale: float,
    lamp: np.ndarray,
    lamp_depth: np.ndarray,
    lamp_offset: float,
    softness: float,
    jitter: np.ndarray,
) -> np.ndarray:
    """For each pixel: direct light, light from the sky, and highlight."""
    size, lamp_size = depth.shape[0], lamp_depth.shape[0]
    light = np.empty((size, size, 3), np.float32)
    to_lamp = np.array([-lamp[0], -lamp[1], 1.0]) / np.sqrt(lamp[0] ** 2 + lamp[1] ** 2 + 1)
    to_eye = np.array([-shear[0], -shear[1], 1.0]) / np.sqrt(shear[0] ** 2 + shear[1] ** 2 + 1)
    half = (to_lamp + to_eye) / np.sqrt(((to_lamp + to_eye) ** 2).sum())
    for y in range(size):
        for x in range(size):
            z, nx, ny, nz = depth[y, x], surface[y, x, 3], surface[y, x, 4], surface[y, x, 5]
            length = np.sqrt(nx * nx + ny * ny + nz * nz) + 1e-6
            if nx * to_eye[0] + ny * to_eye[1] + nz * to_eye[2] < 0:
                length = -length
            nx, ny, nz = nx / length, ny / length, nz / length
            px, py, pz = (x + 0.5) / scale - z * shear[0] + nx, (y + 0.5) / scale - z * shear[1] + ny, z + nz
            lx, ly = px + pz * lamp[0] + lamp_offset, py + pz * lamp[1] + lamp_offset
            lit = sky = 0.0
            first = ((y & 3) * 4 + (x & 3)) * 4
            for k in range(first, first + 4):
                u = min(lamp_size - 1, max(0, int(lx + softness * jitter[k, 0])))
                v = min(lamp_size - 1, max(0, int(ly + softness * jitter[k, 1])))
                lit += 0.25 * (lamp_depth[v, u] < pz + 0.5 + 0.5 * softness)
                reach = scale * (2.0 + 3.0 * (k - first))
                u = min(size - 1, max(0, int(x + reach * jitter[k, 0])))
                v = min(size - 1, max(0, int(y + reach * jitter[k, 1])))
                sky += 0.25 * (1 - min(1.0, max(0.0, (depth[v, u] - z - 0.3) * scale / reach)))
            facing = max(0.0, nx * to_lamp[0] + ny * to_lamp[1] + nz * to_lamp[2])
            light[y, x, 0] = lit * facing / to_lamp[2]
            light[y, x, 1] = sky * (0.65 + 0.35 * nz)
            light[y, x, 2] = lit * surface[y, x, 7] * max(0.0, nx * half[0] + ny * half[1] + nz * half[2]) ** 64
    return light
