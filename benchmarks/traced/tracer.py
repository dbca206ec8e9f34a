"""A small path tracer: a lamp, the room's even light, and one bounce. Mitsuba finds what each ray hits.

Mitsuba's own integrators compile a new kernel for each scene, which takes longer than tracing it.
"""

from dataclasses import dataclass, replace
from typing import Any

import cv2
import drjit
import mitsuba
import numpy as np
from numpy.random import Generator

from hardware.simulated.brush import Plane
from vision.arrays import Array

mitsuba.set_variant("llvm_ad_rgb")
drjit.set_thread_count(1)

_LIFT_CM = 0.004
"""Keeps a ray from hitting the surface that it leaves."""
_STRIDES = np.sqrt([2, 3, 5, 7, 11, 13])
"""Irrational steps, which spread a pixel's few samples evenly over its area, the lamp and the room."""


@dataclass(frozen=True, eq=False)
class Thing:
    triangles: Array
    uv: Array
    albedo: Plane
    gloss: bool

    def moved(self, turn: Array, to: Array) -> "Thing":
        return replace(self, triangles=self.triangles @ turn.T + to)


def painted(triangles: Array, paint: Plane, span: float, gloss: bool = False) -> Thing:
    """The paint is laid on from above, over a square of side `span`, and repeats beyond it."""
    return Thing(triangles, triangles[..., :2] / span + 0.5, 0.9 * (paint.clip(0, 255) / 255) ** 2.2, gloss)


def overhead(slant: float, bearing: float) -> Array:
    """The direction that leans `slant` radians from straight up."""
    return np.array([np.sin(slant) * np.cos(bearing), np.sin(slant) * np.sin(bearing), np.cos(slant)])


@dataclass(frozen=True, eq=False)
class Lamp:
    at: Array
    radius: float
    share: float
    """Of all the light. The rest comes evenly from the room."""
    tint: Array

    @classmethod
    def random(cls, rng: Generator) -> "Lamp":
        slant, bearing = np.radians(rng.uniform(5, 52)), rng.uniform(0, 2 * np.pi)
        at = rng.uniform(70, 140) * overhead(slant, bearing)
        return cls(at, rng.uniform(2, 22), rng.uniform(0.3, 0.87), np.exp(rng.normal(0, 0.13) * np.array([-1, 0, 1])))


@dataclass(frozen=True, eq=False)
class Lens:
    """A pinhole camera that looks at the origin."""

    at: Array
    up: Array
    field_of_view: float
    """In degrees, along the picture's longer side."""
    size: tuple[int, int]

    def project(self, points: Array) -> Array:
        seen = (points - self.at) @ self._matrix().T
        return np.asarray(seen[..., :2] / seen[..., 2:])

    def rays(self, x: Any, y: Any) -> Any:
        across, down, ahead = map(_vector, np.linalg.inv(self._matrix()).T)
        return mitsuba.Ray3f(_vector(self.at), drjit.normalize(across * x + down * y + ahead))

    def _matrix(self) -> Array:
        ahead = -self.at / np.linalg.norm(self.at)
        right = np.cross(ahead, self.up) / np.linalg.norm(np.cross(ahead, self.up))
        focal, (x, y) = max(self.size) / 2 / np.tan(np.radians(self.field_of_view) / 2), (np.array(self.size) - 1) / 2
        return np.asarray(np.array([(focal, 0, x), (0, focal, y), (0, 0, 1)]) @ [right, np.cross(ahead, right), ahead])


class Stage:
    """Things to trace, joined into one mesh."""

    def __init__(self, things: list[Thing]) -> None:
        self._things = things
        self._owner = np.repeat(np.arange(len(things)), [len(thing.triangles) for thing in things])
        corners = np.concatenate([thing.triangles for thing in things])
        self._scene = _scene(corners)
        normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        self._normals = _floats(normals / (np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12))
        self._uv = _floats(np.concatenate([thing.uv for thing in things]))
        self._texels = _floats(np.concatenate([thing.albedo.ravel() for thing in things]))
        sides = np.array([len(thing.albedo) for thing in things])
        paints = np.column_stack([np.cumsum(sides**2) - sides**2, sides, [thing.gloss for thing in things]])
        self._paints = _floats(paints[self._owner])

    def trace(self, lamp: Lamp, lens: Lens, mask: Array, samples: int) -> Array:
        """Linear light in the pixels that `mask` marks."""
        rows, columns = np.nonzero(mask)
        x, y = _floats(columns - 0.5), _floats(rows - 0.5)
        firsts = [_floats(each) for each in np.random.default_rng(0).random((len(_STRIDES), len(rows)), np.float32)]
        planes = np.zeros((9, len(rows)), np.float32)
        for sample in range(samples):
            draws = [first + _number(sample * stride) for first, stride in zip(firsts, _STRIDES, strict=True)]
            draws = [draw - drjit.floor(draw) for draw in draws]
            found = self._sample(lamp, lens.rays(x + draws[0], y + draws[1]), draws[2:4], draws[4:])
            drjit.eval(found)
            planes += np.concatenate([np.array(each) for each in found]) / samples
        window = np.s_[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
        picture, traced = np.zeros((*mask.shape, 3), np.float32), np.zeros((*mask[window].shape, 9), np.float32)
        traced[mask[window] > 0] = planes.T
        light, normal, albedo = traced[..., :3], traced[..., 3:6], traced[..., 6:] + np.float32(0.02)
        # Smoothing the light alone removes the grain of so few samples, and leaves the print sharp.
        picture[window] = _smoothed(light / albedo, np.dstack([normal, 2 * np.sqrt(albedo)])) * albedo
        return picture

    def shares_in_sight(self, count: int, lens: Lens, mask: Array) -> list[float]:
        """How much of each of the first `count` things is not hidden by another."""
        rows, columns = np.nonzero(mask)
        hits = self._scene.ray_intersect_preliminary(lens.rays(_floats(columns), _floats(rows)))
        triangles = np.array(hits.prim_index)[np.array(hits.is_valid())]
        pixels = np.bincount(self._owner[triangles], minlength=count)
        return [min(1.0, float(pixels[n]) / _area(lens.project(self._things[n].triangles))) for n in range(count)]

    def _sample(self, lamp: Lamp, ray: Any, on_lamp: list[Any], in_room: list[Any]) -> tuple[Any, Any, Any]:
        """The light that comes back along each ray, and the normal and albedo of what it hit."""
        _, point, normal, albedo, gloss = self._hit(ray)
        bulb = _vector(lamp.at) + _number(1.8 * lamp.radius) * mitsuba.Vector3f(on_lamp[0] - 0.5, on_lamp[1] - 0.5, 0)
        direct, room = self._lamplight(lamp, bulb, point, normal), _number(1 - lamp.share)
        away = mitsuba.Frame3f(normal).to_world(mitsuba.warp.square_to_cosine_hemisphere(mitsuba.Point2f(*in_room)))
        blocked, there, facing, its_albedo, _ = self._hit(mitsuba.Ray3f(point, away))
        bounced = drjit.select(blocked, its_albedo * (self._lamplight(lamp, bulb, there, facing) + room / 2), room)
        halfway = drjit.normalize(drjit.normalize(bulb - point) - ray.d)
        shine = 0.6 * gloss * drjit.maximum(drjit.dot(halfway, normal), 0) ** 80
        return albedo * (direct + bounced) + shine * direct, normal, albedo

    def _lamplight(self, lamp: Lamp, bulb: Any, point: Any, normal: Any) -> Any:
        towards = bulb - point
        slant = drjit.maximum(drjit.dot(drjit.normalize(towards), normal), 0)
        shaded = self._scene.ray_test(mitsuba.Ray3f(point, drjit.normalize(towards)))
        power = _vector(lamp.share * lamp.tint * np.linalg.norm(lamp.at) ** 3 / lamp.at[2])
        return power * drjit.select(shaded, 0, slant / drjit.squared_norm(towards))

    def _hit(self, ray: Any) -> tuple[Any, Any, Any, Any, Any]:
        """Whether each ray hits anything, where, and the normal, albedo and gloss there."""
        hit = self._scene.ray_intersect_preliminary(ray)
        valid = hit.is_valid()
        triangle, (u, v) = drjit.select(valid, hit.prim_index, 0), hit.prim_uv
        normal = drjit.gather(mitsuba.Vector3f, self._normals, triangle)
        normal = drjit.select(drjit.dot(normal, ray.d) > 0, -normal, normal)
        a, b, c = (drjit.gather(mitsuba.Vector2f, self._uv, 3 * triangle + corner) for corner in range(3))
        first, side, gloss = drjit.gather(mitsuba.Vector3f, self._paints, triangle)
        texel = (a + u * (b - a) + v * (c - a)) * side - 0.5
        albedo = mitsuba.Vector3f(0)
        for step in ((0, 0), (0, 1), (1, 0), (1, 1)):
            corner = drjit.floor(texel) + step
            column, row = drjit.clip(corner - side * drjit.floor(corner / side), 0, side - 1)
            paint = drjit.gather(mitsuba.Vector3f, self._texels, mitsuba.UInt32(first + row * side + column), valid)
            albedo += drjit.prod(1 - abs(texel - corner)) * paint
        point = ray.o + ray.d * drjit.select(valid, hit.t, 0) + _LIFT_CM * normal
        return valid, point, normal, drjit.select(valid, albedo, 0), gloss


def _smoothed(light: Array, surface: Array) -> Array:
    """Averages each pixel with those neighbours that show a like surface, along rows and then columns."""
    light = np.minimum(light, 3)
    for step in (1, 1, 2):
        for _ in ("rows", "columns"):
            gap = surface[step:] - surface[:-step]
            likeness = np.exp(-6 * np.einsum("ijk,ijk->ij", gap, gap))[..., None]
            total, weight = light.copy(), np.ones_like(light[..., :1])
            for here, there in ((np.s_[step:], np.s_[:-step]), (np.s_[:-step], np.s_[step:])):
                total[here] += likeness * light[there]
                weight[here] += likeness
            light, surface = (total / weight).swapaxes(0, 1), surface.swapaxes(0, 1)
    return light


def _area(triangles: Array) -> float:
    fine = np.rint(8 * (triangles - triangles.min((0, 1)))).astype(np.int32)
    mask = np.zeros(fine.max((0, 1))[::-1] + 1, np.uint8)
    for triangle in fine:
        cv2.fillConvexPoly(mask, triangle, 1)
    return float(mask.sum()) / 64


def _scene(triangles: Array) -> Any:
    mesh = mitsuba.Mesh("things", 3 * len(triangles), len(triangles))
    buffers = mitsuba.traverse(mesh)
    buffers["vertex_positions"] = _floats(triangles)
    buffers["faces"] = np.arange(3 * len(triangles), dtype=np.uint32)
    buffers.update()
    return mitsuba.load_dict({"type": "scene", "things": mesh})


def _floats(values: Array) -> Any:
    return mitsuba.Float(values.astype(np.float32).ravel())


def _number(value: float) -> Any:
    """Opaque, so that the compiled kernel does not depend on its value."""
    return drjit.opaque(mitsuba.Float, float(value))


def _vector(values: Array) -> Any:
    return mitsuba.Vector3f(*map(_number, values))
