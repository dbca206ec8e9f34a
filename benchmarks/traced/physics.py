"""Frogs thrown at pads, in the box's own coordinates."""

import tempfile
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import numpy as np
import pybullet
from numpy.random import Generator

from benchmarks.traced.design import Design
from benchmarks.traced.shapes import SHEET, Shape
from hardware.simulated.look import PADS
from vision.arrays import Array

_GRAVITY = 981
_STEPS_A_SECOND = 600
_ON_EDGE = 0.25
"""In frogs' radii."""


@dataclass(frozen=True, eq=False)
class Body:
    name: str
    """A pad's name or a frog's colour."""
    at: Array
    turn: Array


class Box:
    def __init__(self, design: Design, frog: Shape, pad: Shape, walls: Shape, rng: Generator) -> None:
        self._design, self._rng = design, rng
        if not pybullet.isConnected():
            pybullet.connect(pybullet.DIRECT)
        pybullet.resetSimulation()
        pybullet.setGravity(0, 0, -_GRAVITY)
        pybullet.setPhysicsEngineParameter(fixedTimeStep=1 / _STEPS_A_SECOND, numSolverIterations=20)
        for fixed in (pybullet.createCollisionShape(pybullet.GEOM_PLANE), _solid(walls)):
            pybullet.changeDynamics(pybullet.createMultiBody(0, fixed), -1, lateralFriction=0.8, restitution=0.5)
        self._frog_solid, self._pad_solid = _solid(frog), _solid(pad)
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
        self._pads = {self._add(self._pad_solid, 25, pad.at, (0, 0, angles[pad.name])): pad.name for pad in pads}

    def place_pads(self) -> None:
        radius = self._design.pad_radius
        spots = self._spots(3, radius + 0.3)
        while any(np.linalg.norm(one - other) < 2.05 * radius for one, other in combinations(spots, 2)):
            spots = self._spots(3, radius + 0.3)
        turns = [turn_about_z(self._rng.uniform(0, 7)) for _ in PADS]
        self.set_up([Body(name, np.append(xy, 0), turn) for name, xy, turn in zip(PADS, spots, turns, strict=True)])

    def spread(self, colours: list[str]) -> None:
        """Lays frogs apart from each other, and from the pads' edges."""
        design, taken, room = self._design, list[Array](), 3.0
        while len(taken) < len(colours):
            xy, room = self._spots(1, 2 * design.frog_radius)[0], max(2.1, room - 0.001)
            gaps = [float(np.linalg.norm(xy - pad.at[:2])) - design.pad_radius for pad in self.pads]
            apart = all(np.linalg.norm(xy - other) > room * design.frog_radius for other in taken)
            if apart and min(map(abs, gaps)) > 1.2 * design.frog_radius:
                at = np.append(xy, design.frog_height + (design.pad_height if min(gaps) < 0 else 0))
                self._frogs[self._add(self._frog_solid, 2, at, (0, 0, self._rng.uniform(0, 7)))] = colours[len(taken)]
                taken.append(xy)
        self._settle()

    def throw(self, colour: str) -> None:
        rng, design = self._rng, self._design
        aim = self.pads[rng.integers(3)].at[:2] + rng.normal(0, 0.55 * design.pad_radius, 2)
        speed, room = rng.normal(0, 14, 2), np.array(design.box) / 2 - 1.5 * design.frog_radius
        at = np.append((aim - 0.05 * speed).clip(-room, room), design.pad_height + 4)
        body = self._add(self._frog_solid, 2, at, tuple(rng.uniform(0, 7, 3)))
        pybullet.resetBaseVelocity(body, [*speed, -70], rng.normal(0, 8, 3).tolist())
        self._frogs[body] = colour
        self._settle()

    def place_of(self, frog: Body) -> tuple[str | None, bool]:
        """The pad that carries it, if any, and whether it lies on that pad's edge."""
        design = self._design
        pad = min(self.pads, key=lambda pad: float(np.linalg.norm(pad.at[:2] - frog.at[:2])))
        inside = design.pad_radius * np.cos(np.pi / design.pad_sides / 1.5) - np.linalg.norm(pad.at[:2] - frog.at[:2])
        # A thin flat pad settles below the height that it was laid at.
        if frog.at[2] - pad.at[2] < (SHEET if design.pad_kind == "cup" else design.pad_height):
            return None, False
        return pad.name if inside > 0 else None, bool(abs(inside) < _ON_EDGE * design.frog_radius)

    def _spots(self, count: int, margin: float) -> Array:
        return np.asarray(self._rng.uniform(-1, 1, (count, 2)) * (np.array(self._design.box) / 2 - margin))

    def _add(self, solid: int, grams: float, at: Array, angles: tuple[float, ...]) -> int:
        body: int = pybullet.createMultiBody(grams, solid, -1, at.tolist(), pybullet.getQuaternionFromEuler(angles))
        pybullet.changeDynamics(body, -1, lateralFriction=0.55, restitution=0.4, angularDamping=0.2, linearDamping=0)
        return body

    def _settle(self) -> None:
        for _ in range(12):
            for _ in range(_STEPS_A_SECOND // 10):
                pybullet.stepSimulation()
            if all(np.abs(pybullet.getBaseVelocity(body)[0]).max() < 1 for body in self._frogs):
                return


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
