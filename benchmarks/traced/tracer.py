"""Path-traces triangles with Mitsuba."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import mitsuba
import numpy as np
from numpy.random import Generator

from hardware.simulated.brush import Plane
from vision.arrays import Array

mitsuba.set_variant("llvm_ad_rgb")

_SAMPLES = 16
_NUMBER_STEP = 1 / 64


@dataclass(frozen=True, eq=False)
class Thing:
    triangles: Array
    uv: Array
    material: Any

    def moved(self, turn: Array, to: Array) -> "Thing":
        return Thing(self.triangles @ turn.T + to, self.uv, self.material)


def painted(triangles: Array, paint: Plane, span: float, gloss: bool = False) -> Thing:
    """The paint is laid on from above, over a square of side `span`."""
    texture = {"type": "bitmap", "data": mitsuba.TensorXf(0.9 * (paint.clip(0, 255) / 255) ** 2.2), "raw": True}
    matt, shiny = {"type": "diffuse", "reflectance": texture}, {"type": "roughplastic", "diffuse_reflectance": texture}
    material = mitsuba.load_dict({"type": "twosided", "side": shiny if gloss else matt})
    return Thing(triangles, triangles[..., :2] / span + 0.5, material)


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

    def emitters(self) -> dict[str, Any]:
        radiance = self.share * self.tint * np.linalg.norm(self.at) ** 3 / (self.at[2] * self.radius**2)
        glow = {"type": "area", "radiance": {"type": "rgb", "value": radiance.tolist()}, "sampling_weight": 3.0}
        return {
            "lamp": {"type": "sphere", "center": self.at.tolist(), "radius": self.radius, "emitter": glow},
            "room": {"type": "constant", "radiance": 1 - self.share},
        }


@dataclass(frozen=True, eq=False)
class Lens:
    """A pinhole camera that looks at the origin."""

    at: Array
    up: Array
    field_of_view: float
    size: tuple[int, int]

    def project(self, points: Array) -> Array:
        ahead = -self.at / np.linalg.norm(self.at)
        right = np.cross(ahead, self.up) / np.linalg.norm(np.cross(ahead, self.up))
        seen = (points - self.at) @ np.array([right, np.cross(ahead, right), ahead]).T
        focal = self.size[0] / 2 / np.tan(np.radians(self.field_of_view) / 2)
        return np.asarray(focal * seen[..., :2] / seen[..., 2:] + (np.array(self.size) - 1) / 2)

    def sensor(self, window: Sequence[int], samples: int) -> Any:
        film = {"type": "hdrfilm", "width": self.size[0], "height": self.size[1], "rfilter": {"type": "box"}}
        crop = dict(zip(("crop_offset_x", "crop_offset_y", "crop_width", "crop_height"), window, strict=True))
        return mitsuba.load_dict(
            {
                "type": "perspective",
                "fov": self.field_of_view,
                "to_world": mitsuba.ScalarTransform4f().look_at(self.at.tolist(), [0, 0, 0], self.up.tolist()),
                "film": film | crop,
                "sampler": {"type": "multijitter", "sample_count": samples},
            }
        )


def trace(things: list[Thing], lamp: Lamp, lens: Lens, window: Sequence[int]) -> Array:
    """Linear light in a window of the picture: left, top, width and height."""
    integrator = {"type": "aov", "aovs": "albedo:albedo", "light": {"type": "path", "max_depth": 3}}
    planes = _render(things, {"integrator": integrator, **lamp.emitters()}, lens.sensor(window, _SAMPLES))
    light, albedo = planes[..., :3], planes[..., -3:] + np.float32(0.02)
    # Smoothing the light alone removes the grain of so few samples, and leaves the print sharp.
    smooth = cv2.bilateralFilter(cv2.medianBlur(np.sqrt(np.ascontiguousarray(light / albedo)), 3), 7, 0.3, 2.5)
    return np.asarray(np.square(smooth) * albedo)


def shares_in_sight(things: list[Thing], others: list[Thing], lens: Lens, window: Sequence[int]) -> list[float]:
    """How much of each of `things` is not hidden by another, or by one of the `others`."""
    numbers = [*range(1, len(things) + 1), *[0] * len(others)]
    flat = [
        Thing(
            thing.triangles,
            thing.uv,
            mitsuba.load_dict({"type": "twosided", "side": {"type": "diffuse", "reflectance": number * _NUMBER_STEP}}),
        )
        for number, thing in zip(numbers, things + others, strict=True)
    ]
    seen = _render(flat, {"integrator": {"type": "aov", "aovs": "albedo:albedo"}}, lens.sensor(window, 1))
    pixels = np.bincount(np.rint(seen[..., -1] / _NUMBER_STEP).astype(int).ravel(), minlength=len(things) + 1)[1:]
    return [
        min(1.0, float(count) / _area(lens.project(thing.triangles)))
        for count, thing in zip(pixels, things, strict=True)
    ]


def _area(triangles: Array) -> float:
    fine = np.rint(8 * (triangles - triangles.min((0, 1)))).astype(np.int32)
    mask = np.zeros(fine.max((0, 1))[::-1] + 1, np.uint8)
    for triangle in fine:
        cv2.fillConvexPoly(mask, triangle, 1)
    return float(mask.sum()) / 64


def _render(things: list[Thing], parts: dict[str, Any], sensor: Any) -> Array:
    meshes = {f"thing{number}": _mesh(thing) for number, thing in enumerate(things)}
    return np.array(mitsuba.render(mitsuba.load_dict({"type": "scene", **parts, **meshes}), sensor=sensor))


def _mesh(thing: Thing) -> Any:
    properties, count = mitsuba.Properties(), len(thing.triangles)
    properties["bsdf"] = thing.material
    mesh = mitsuba.Mesh("thing", 3 * count, count, properties, has_vertex_texcoords=True)
    buffers = mitsuba.traverse(mesh)
    buffers["vertex_positions"] = thing.triangles.astype(np.float32).ravel()
    buffers["vertex_texcoords"] = thing.uv.astype(np.float32).ravel()
    buffers["faces"] = np.arange(3 * count, dtype=np.uint32)
    buffers.update()
    return mesh
