"""A random patch of a straightened box: walls, pads, and frogs thrown at them."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from benchmarks.artwork import stamp
from training.scenes import art, dropping, raster, shapes
from training.scenes.pads import LaidPad, PadBuild, random_outline
from training.scenes.raster import Mesh
from training.scenes.shapes import FrogSet, rotation

SIZE = 128
FINE = 2
"""Samples for each pixel, each way."""
MARGIN = 48
MAX_FROGS = 23
COLOURS = 5
UP = (0.0, 0.0, 1.0)
NO_SURFACE = np.zeros((0, 0, 9), np.float32)
_FROG_RADIUS = 10.0
_SKY = 1000.0
_PROPPED = 0.04
"""The share of frogs that stay steeply tilted, as against a cup's wall. `dropping.settle` would lay them flat."""


@dataclass(frozen=True)
class ThrownFrog:
    mesh: Mesh
    centre: np.ndarray
    colour: int
    on_pad: float
    """From 0 to 1. It is in between only when the centre is right over the edge."""
    is_round: bool


def slant(rng: Generator, most: float) -> np.ndarray:
    return np.asarray(most * rng.random() * _direction(rng))


def _direction(rng: Generator) -> np.ndarray:
    angle = rng.uniform(0, 2 * np.pi)
    return np.array([np.cos(angle), np.sin(angle)])


class Patch:
    def __init__(self, rng: Generator, open_floor: bool = False, heaps: bool = False, typical: bool = False) -> None:
        """A patch is centred on a pad, unless it is of `open_floor`: then any pad is at its edge.

        With `heaps`, far more frogs land squarely on one another than do in play. A `typical` patch is as a
        published game most likely is: green pads, frog-shaped pieces in toy colours, and a camera well above them.
        """
        self.rng, self._open_floor, self._heaps, self._typical = rng, open_floor, heaps, typical
        self.unit = _FROG_RADIUS * float(np.exp(np.clip(rng.normal(-0.01, 0.06 if typical else 0.085), -0.3, 0.3)))
        self.shear = slant(rng, 1.4 if rng.random() < (0.25 if typical else 0.45) else 0.8)
        green = art.leafy(rng) if typical or rng.random() < 0.8 else art.colour(rng, value=(0.3, 1))
        self.colours = art.toy_colours(rng, COLOURS) if typical else art.teams(rng, COLOURS, green)
        self.floor = art.floor(rng, SIZE * FINE, self.unit * FINE, self.colours, green)
        if not typical and rng.random() < 0.15:
            self.colours[1] = art.near(rng, self.floor[0, 0] * rng.uniform(0.7, 2), 0.5)
        textures: list[np.ndarray] = []
        self.frog_set = FrogSet(rng, self.unit, self.colours, textures, typical=typical)
        self._sweets = FrogSet(rng, self.unit * rng.uniform(0.8, 1.1), self.colours, textures, sweets=True)
        self.build = PadBuild.random(rng, self.unit)
        self.fences = np.zeros((0, 3))
        """For each wall: the outward direction, and how far that way its foot is."""
        self.walls = self._build_walls(textures)
        shape, pad_radius = random_outline(rng), self.unit * (3.0 + 4.4 * rng.random() ** 2)
        self.pads = self._lay_pads(green, shape, pad_radius, textures)
        self.has_lookalikes = bool(rng.random() < 0.4)
        """Pads or frogs are printed on the floor, and only a picture of the bare box tells them from real ones."""
        if self.has_lookalikes:
            self._print_lookalikes(green, shape, pad_radius)
        if self.has_lookalikes or rng.random() < 0.25:
            art.add_drawings(rng, self.floor, int(rng.integers(2, 14)), (1.5 * self.unit * FINE, 5 * self.unit * FINE))
        self.textures = np.stack(textures)
        self.frogs: list[ThrownFrog] = []
        self._throw_frogs()

    def _build_walls(self, textures: list[np.ndarray]) -> list[Mesh]:
        rng = self.rng
        card = art.near(rng, self.floor[0, 0], 0.2) if rng.random() < 0.6 else art.colour(rng)
        table = art.plain(rng, art.colour(rng, saturation=(0, 0.7)), rng.uniform(0, 0.3))
        textures += [art.wall_print(rng, card, self.colours), table]
        height, thickness = (
            self.unit * rng.uniform(2.5, 11 if self._open_floor else 6.5),
            self.unit * rng.uniform(0.15, 0.5),
        )
        angle, walls = rng.uniform(0, 2 * np.pi), []
        for quarter in range(rng.choice(3, p=[0.2, 0.35, 0.45] if self._open_floor else [0.5, 0.35, 0.15])):
            turn = rotation(UP, angle + quarter * np.pi / 2)
            # A wall on the camera's side leans over the patch, and must leave some of it in sight.
            leaning = max(0.0, -height * float(self.shear @ turn[:2, 0]))
            # Through a wide lens, a far wall can fill most of a patch, and a green one looks much like a pad.
            nearest = -35 if self._open_floor and not quarter else 18
            reach = float(turn[:2, 0].sum() * SIZE / 2 + rng.uniform(nearest, 55) + 0.7 * leaning)
            self.fences = np.vstack([self.fences, (*turn[:2, 0], reach)])
            mesh = shapes.wall(height, thickness, len(textures) - 2, len(textures) - 1)
            walls.append(mesh.moved(turn, turn[:, 0] * reach + turn[:, 1] * turn[:2, 1].sum() * SIZE / 2))
        return walls

    def _print_lookalikes(self, green: np.ndarray, shape: np.ndarray, pad_radius: float) -> None:
        rng, outline = self.rng, shape * self.build.notch[:, None]
        alpha = np.zeros((raster.TEXTURE,) * 2, np.float32)
        cv2.fillPoly(alpha, [np.rint(raster.TEXTURE / 2 * (1 + outline)).astype(np.int32)], [1])
        for _ in range(rng.integers(0, 4)):
            face = art.pad_face(rng, art.near(rng, green, 0.12), None, outline, self.build.border, self._typical)
            at, width = rng.uniform(0, SIZE * FINE, 2), 2 * FINE * pad_radius * rng.uniform(0.55, 1.15)
            stamp(self.floor, face[..., :3], alpha, at, width, rng.uniform(0, 360))
        faces = self.frog_set.faces or FrogSet(rng, self.unit, self.colours, []).faces
        for _ in range(rng.integers(0, 5) if faces else 0):
            face, at = faces[rng.integers(COLOURS)], rng.uniform(0, SIZE * FINE, 2)
            width = 3 * FINE * self.unit * rng.uniform(0.8, 1.7)
            stamp(self.floor, face[..., :3], face[..., 3] > 0, at, width, rng.uniform(0, 360))

    def _lay_pads(
        self, green: np.ndarray, shape: np.ndarray, usual: float, textures: list[np.ndarray]
    ) -> list[LaidPad]:
        rng, pads = self.rng, list[LaidPad]()
        inks = [art.colour(rng, value=(0.05, 0.25)), art.colour(rng, (0, 1), (0, 0.2), (0.85, 1)), art.bright(rng)]
        ink, plain_walls = inks[rng.choice(3, p=[0.5, 0.4, 0.1])], rng.random() < 0.4
        attempts = rng.choice([0, 1, 2]) if self._open_floor else 0 if rng.random() < 0.05 else 7
        for attempt in range(attempts):
            radius = usual * rng.uniform(0.85, 1.2)
            if attempt and rng.random() < 0.5:
                centre = pads[0].centre + _direction(rng) * (pads[0].radius + radius) * rng.uniform(0.85, 1.1)
            else:
                centre = rng.uniform(-25, SIZE + 25, 2) if attempt else rng.uniform(35, SIZE - 35, 2)
                centre -= self.build.top * self.shear
                if self._open_floor:
                    centre = SIZE / 2 + _direction(rng) * (radius + rng.uniform(0, 50))
            turn = rotation(UP, rng.uniform(0, 7))
            outline = radius * shape @ turn[:2, :2].T
            for *outward, reach in self.fences:
                centre = centre - np.array(outward) * max(0.0, ((outline + centre) @ outward).max() - reach)
            if len(pads) == 3 or any(pad.depth_inside(xy) > 0 for pad in pads for xy in (centre, *(outline + centre))):
                continue
            colour = art.near(rng, green, 0.2)
            notched = shape * self.build.notch[:, None]
            textures.append(art.pad_face(rng, colour, ink, notched, self.build.border, self._typical))
            mesh = self.build.mesh(shape, radius, colour, len(textures) - 1, plain_walls)
            pads.append(LaidPad(mesh.moved(turn, np.array([*centre, 0])), centre, radius, outline + centre))
        return pads

    def _raise(self, heights: np.ndarray, mesh: Mesh) -> None:
        raster.draw(mesh.corners, mesh.paint, self.textures, np.zeros(2), 1.0, float(MARGIN), heights, NO_SURFACE)

    def _aim(self) -> tuple[np.ndarray, int, bool]:
        """A spot, a colour, and whether the frog comes along the floor. Heaps and rims get more than chance."""
        rng, kind, colour = self.rng, self.rng.random(), int(self.rng.integers(COLOURS))
        if self._heaps and self.frogs and rng.random() < 0.3:
            other = self.frogs[-1]
            spot = other.centre[:2] + _direction(rng) * self.unit * rng.uniform(0, 1.1)
            return spot, other.colour if rng.random() < 0.35 else colour, other.on_pad < 0.5
        if kind < 0.16 and self.frogs:
            other = self.frogs[rng.integers(len(self.frogs))]
            spot = other.centre[:2] + _direction(rng) * self.unit * rng.uniform(0.1, 2)
            return spot, other.colour if rng.random() < 0.2 else colour, other.on_pad < 0.5
        if kind < 0.78 and self.pads and not (self._open_floor and kind < 0.6):
            pad = self.pads[0 if rng.random() < 0.6 else rng.integers(len(self.pads))]
            ray = pad.outline[rng.integers(len(pad.outline))] - pad.centre
            length = float(np.hypot(*ray))
            if kind < 0.5:
                room = 1 - self.build.hollow * 0.8 * self.unit / length
                return pad.centre + ray * room * np.sqrt(rng.random()), colour, False
            low = self.build.top > 0.5 * self.unit and rng.random() < 0.55
            beyond = rng.uniform(-1.3, 1.3) if low else rng.uniform(-0.6, 1.1)
            return pad.centre + ray * (1 + beyond * self.unit / length), colour, low
        return rng.uniform(0, SIZE, 2), colour, bool(rng.random() < 0.7)

    def _throw_frogs(self) -> None:
        rng, build = self.rng, self.build
        floor, tops, undersides = np.zeros((3, SIZE + 2 * MARGIN, SIZE + 2 * MARGIN), np.float32)
        undersides -= _SKY
        for pad in self.pads:
            self._raise(tops, pad.mesh)
            self._raise(undersides, pad.mesh.moved(np.diag([1, 1, -1]), np.zeros(3)))
        roof, sky = -undersides, np.full_like(floor, _SKY)
        for _ in range(
            rng.integers(0, 14) if self._open_floor else rng.integers(7, 19 if self._typical else MAX_FROGS)
        ):
            aim, colour, low = self._aim()
            frog_set = self._sweets if rng.random() < 0.02 else self.frog_set
            turn = rotation((1, 0, 0), np.pi * (rng.random() < 0.4))
            if rng.random() < frog_set.on_edge:
                turn = rotation((1, 0, 0), np.pi / 2) @ rotation(UP, rng.uniform(0, 7))
            vigour = rng.random((dropping.TRIES, 2)).repeat(2, 1) ** (2, 2, 3, 3)
            vigour[:, 2:] *= rng.choice([0.15, 1]) if self._heaps else 1
            jolts = rng.normal(0, (0.4, 0.4, 0.5 * self.unit, 0.5 * self.unit), (dropping.TRIES, 4)) * vigour
            if rng.random() < _PROPPED:
                turn, jolts = rotation((1, 0, 0), rng.uniform(0.9, 1.6)) @ rotation(UP, rng.uniform(0, 7)), 0 * jolts
            turn = (rotation(UP, rng.uniform(0, 7)) @ turn).astype(float)
            heights = (floor, roof) if low else (tops, sky)
            turn, centre = dropping.settle(frog_set.points, turn, aim, jolts, self.fences, *heights, float(MARGIN))
            inside = max((pad.depth_inside(centre) for pad in self.pads), default=-99.0) / self.unit
            carried = not low and centre[2] > build.face
            ground = build.face if carried and inside > 0 else 0
            balanced = not build.hollow and ground == 0 and centre[2] > build.top + 0.7 * self.unit
            too_high = centre[2] > max(ground + 2.2 * self.unit, build.top + 0.6 * self.unit)
            piled = centre[2] > ground + frog_set.thickness and abs(turn[2, 2]) > 0.5
            # A real throw has the force to knock some piles apart, and nothing balances on a raised edge.
            if (
                too_high
                or (piled and not self._heaps and rng.random() < 0.35)
                or (balanced and build.top > 0.5 * self.unit)
            ):
                continue
            mesh = frog_set.mesh(colour, len(self.frogs) + 1).moved(turn, centre)
            for plane in (tops,) if ground else (tops, floor):
                self._raise(plane, mesh)
            on_pad = carried * float(np.clip(0.5 + inside / 0.2, 0, 1))
            self.frogs.append(ThrownFrog(mesh, centre, colour, on_pad, frog_set.is_round))
