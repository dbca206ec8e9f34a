"""Frogs thrown at pads, in the box's own coordinates."""

import tempfile
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import numpy as np
import pybullet
from numpy.random import Generator

from benchmarks.traced.design import Design
from benchmarks.traced.shapes import Pad, Shape
from hardware.simulated.look import PADS
from vision.arrays import Array

_GRAVITY = 981
_STEPS_A_SECOND = 480
_ON_EDGE = 0.25
"""In frogs' radii."""


@dataclass(frozen=True, eq=False)
class Body:
    name: str
    """A pad's name or a frog's colour."""
    at: Array
    turn: Array


class Box:
    def __init__(self, design: Design, frog: Shape, pads: dict[str, Pad], walls: Shape, rng: Generator) -> None:
        self._design, self._shapes, self._rng = design, pads, rng
        if not pybullet.isConnected():
            pybullet.connect(pybullet.DIRECT)
        pybullet.resetSimulation()
        pybullet.setGravity(0, 0, -_GRAVITY)
        pybullet.setPhysicsEngineParameter(fixedTimeStep=1 / _STEPS_A_SECOND, numSolverIterations=20)
        for fixed in (pybullet.createCollisionShape(pybullet.GEOM_PLANE), _solid(walls)):
            pybullet.changeDynamics(pybullet.createMultiBody(0, fixed), -1, lateralFriction=0.8, restitution=0.5)
        self._frog_solid, self._pad_solids = _solid(frog), {name: _solid(pad) for name, pad in pads.items()}
        self._pads: dict[int, str] = {}
        self._frogs: dict[int, str] = {}

    @property
    def pads(self) -> list[Body]:
        return _bodies(self._pads)

    @property
    def frogs(self) -> list[Body]:
        return _bodies(self._frogs)

    def set_up(self, pads: list[Body]) -> None:
        for body in (*self._pads, *self._frogs):
            pybullet.removeBody(body)
        self._frogs = {}
        angles = {pad.name: np.arctan2(pad.turn[1, 0], pad.turn[0, 0]) for pad in pads}
        self._pads = {
            self._add(self._pad_solids[pad.name], 25, pad.at, (0, 0, angles[pad.name])): pad.name for pad in pads
        }

    def place_pads(self) -> None:
        radii = np.array(self._design.pad_radii)
        while True:
            spots = [self._spot(radius + 0.3) for radius in radii]
            pairs = combinations(range(len(radii)), 2)
            if all(np.linalg.norm(spots[a] - spots[b]) > 1.02 * (radii[a] + radii[b]) for a, b in pairs):
                break
        turns = [turn_about_z(self._rng.uniform(0, 7)) for _ in PADS]
        self.set_up([Body(name, np.append(xy, 0), turn) for name, xy, turn in zip(PADS, spots, turns, strict=True)])

    def spread(self, colours: list[str]) -> None:
        """Lays frogs apart from each other, and from the pads' edges."""
        design, pads, taken, room = self._design, self.pads, list[Array](), 3 * self._design.frog_radius
        while len(taken) < len(colours):
            xy, room = self._spot(2 * design.frog_radius), room * 0.9998
            shape, local = self._nearest(pads, np.append(xy, 0))[1:]
            inset = shape.inset(local)
            on_slope = inset > 0 and shape.height_at(local[:2]) > shape.profile[1][0]
            if abs(inset) > 0.4 * room and not on_slope and all(np.linalg.norm(xy - other) > room for other in taken):
                at = np.append(xy, design.frog_height + (design.pad_height if inset > 0 else 0))
                self._frogs[self._add(self._frog_solid, 2, at, (0, 0, self._rng.uniform(0, 7)))] = colours[len(taken)]
                taken.append(xy)
        self.settle()

    def throw(self, colour: str, heaped_share: float = 0.0) -> None:
        """Follows a frog until it lands. It may still roll: see `settle`.

        It is aimed at a pad or, in `heaped_share` of the throws, at another frog.
        """
        lying = self.frogs if heaped_share else []
        onto = lying[self._rng.integers(len(lying))] if lying and self._rng.random() < heaped_share else None
        rng, design, target = self._rng, self._design, self._rng.integers(3)
        aim = self.pads[target].at[:2] + rng.normal(0, 0.55 * design.pad_radii[target], 2)
        if onto:
            aim = onto.at[:2] + rng.normal(0, 0.4 * design.frog_radius, 2)
        speed, room = rng.normal(0, 14, 2), np.array(design.box) / 2 - 1.5 * design.frog_radius
        at = np.append((aim - 0.05 * speed).clip(-room, room), design.pad_height + 4)
        body = self._add(self._frog_solid, 2, at, tuple(rng.uniform(0, 7, 3)))
        pybullet.resetBaseVelocity(body, [*speed, -70], rng.normal(0, 8, 3).tolist())
        self._frogs[body] = colour
        _run(0.1)

    def settle(self) -> None:
        for _ in range(10):
            _run(0.1)
            if all(np.abs(pybullet.getBaseVelocity(body)[0]).max() < 1 for body in self._frogs):
                return

    def place_of(self, frog: Body) -> tuple[str | None, bool]:
        """The pad that is under its centre, if any, and whether it lies on that pad's edge."""
        name, shape, local = self._nearest(self.pads, frog.at)
        inset = shape.inset(local)
        above = local[2] > shape.height_at(local[:2])
        on_edge = abs(inset) < _ON_EDGE * self._design.frog_radius and local[2] > self._design.pad_height
        return name if above and inset > 0 else None, bool(on_edge)

    def _nearest(self, pads: list[Body], point: Array) -> tuple[str, Pad, Array]:
        """The pad whose outline is nearest, with the point in that pad's own coordinates."""
        seen = [(pad.name, self._shapes[pad.name], (point - pad.at) @ pad.turn) for pad in pads]
        return max(seen, key=lambda each: each[1].inset(each[2]))

    def _spot(self, margin: float) -> Array:
        return np.asarray(self._rng.uniform(-1, 1, 2) * (np.array(self._design.box) / 2 - margin))

    def _add(self, solid: int, grams: float, at: Array, angles: tuple[float, ...]) -> int:
        body: int = pybullet.createMultiBody(grams, solid, -1, at.tolist(), pybullet.getQuaternionFromEuler(angles))
        pybullet.changeDynamics(body, -1, lateralFriction=0.55, restitution=0.4, angularDamping=0.2, linearDamping=0)
        return body


def _run(seconds: float) -> None:
    for _ in range(round(seconds * _STEPS_A_SECOND)):
        pybullet.stepSimulation()


def turn_about_z(angle: float) -> Array:
    return np.array([(np.cos(angle), -np.sin(angle), 0), (np.sin(angle), np.cos(angle), 0), (0, 0, 1)])


def _bodies(names: dict[int, str]) -> list[Body]:
    poses = {body: pybullet.getBasePositionAndOrientation(body) for body in names}
    return [
        Body(names[body], np.array(at), np.reshape(pybullet.getMatrixFromQuaternion(turn), (3, 3)))
        for body, (at, turn) in poses.items()
    ]


def _solid(shape: Shape) -> int:
    """Bullet takes a shape of several convex parts only from a file, with one object for each."""
    lines, first = [], 1
    for number, hull in enumerate(shape.hulls):
        lines += [f"o part{number}", *(f"v {x} {y} {z}" for x, y, z in hull)]
        lines += [f"f {first} {first + index} {first + index + 1}" for index in range(1, len(hull) - 1)]
        first += len(hull)
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "shape.obj"
        file.write_text("\n".join(lines))
        return int(pybullet.createCollisionShape(pybullet.GEOM_MESH, fileName=str(file)))
