"""Random patches of a table: the picture, a reference picture without frogs, and the answers.

python -m training.scenes FOLDER FIRST_SEED SHARDS
"""

import sys
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from training import art, raster, shapes
from training.raster import Mesh, join
from training.shapes import FrogSet, PadSet, rotation

SIZE = 128
FROG_RADIUS = 10.0
MAX_FROGS = 24
SHARD = 500
_FINE = 2
_MARGIN = 48
_UP = (0.0, 0.0, 1.0)
_NO_SURFACE = np.zeros((0, 0, 8), np.float32)
_JITTER = np.random.default_rng(0).normal(0, 0.7, (64, 2))


@dataclass(frozen=True)
class Lamp:
    shear: np.ndarray
    share: float
    softness: float
    tint: np.ndarray

    @classmethod
    def random(cls, rng: Generator) -> "Lamp":
        return cls(_slant(rng, 1.3), rng.uniform(0.1, 0.88), rng.uniform(0.4, 3.5), np.exp(rng.normal(0, 0.08, 3)))


def _slant(rng: Generator, most: float) -> np.ndarray:
    angle = rng.uniform(0, 2 * np.pi)
    return np.asarray(most * rng.random() * np.array([np.cos(angle), np.sin(angle)]))


class Patch:
    def __init__(self, rng: Generator) -> None:
        self.rng = rng
        self.unit = FROG_RADIUS * float(np.exp(np.clip(rng.normal(-0.02, 0.09), -0.3, 0.3)))
        self.shear = _slant(rng, 0.8)
        green = art.leafy(rng) if rng.random() < 0.8 else art.colour(rng, value=(0.3, 1))
        colours = [art.bright(rng) for _ in range(rng.integers(3, 7))]
        if rng.random() < 0.35:
            colours[0] = art.near(rng, green * rng.uniform(0.4, 1), 0.35)
        self.floor = art.floor(rng, SIZE * _FINE, self.unit * _FINE, colours, green)
        if rng.random() < 0.15:
            colours[1] = art.near(rng, self.floor[0, 0] * rng.uniform(0.7, 2), 0.5)
        textures: list[np.ndarray] = []
        self.frog_set = FrogSet(rng, self.unit, colours, textures)
        self.pad_set = PadSet(rng, self.unit)
        self.fences: list[tuple[np.ndarray, float]] = []
        self.walls = self._build_walls(textures)
        self.pad_spots: list[np.ndarray] = []
        self.pads = self._place_pads(green, textures)
        self.textures = np.stack(textures)
        self.frogs: list[Mesh] = []
        self.centres: list[np.ndarray] = []
        self.on_pad: list[float] = []
        self._throw_frogs()

    def _build_walls(self, textures: list[np.ndarray]) -> list[Mesh]:
        rng = self.rng
        card = art.near(rng, self.floor[0, 0], 0.2) if rng.random() < 0.6 else art.colour(rng)
        print_ = art.plain(rng, card, rng.uniform(0, 0.2))
        for column in rng.integers(0, 96, rng.integers(0, 5)):
            print_[:, column : column + rng.integers(1, 9), :3] = art.bright(rng)
        textures += [print_, art.plain(rng, art.colour(rng, saturation=(0, 0.7)), rng.uniform(0, 0.3))]
        height, thickness = self.unit * rng.uniform(2.5, 7), self.unit * rng.uniform(0.15, 0.5)
        angle, walls = rng.uniform(0, 2 * np.pi), []
        for quarter in range(rng.choice(3, p=[0.45, 0.35, 0.2])):
            turn = rotation(_UP, angle + quarter * np.pi / 2)
            reach = float(turn[:2, 0].sum() * SIZE / 2 + rng.uniform(22, 60))
            self.fences.append((turn[:2, 0], reach))
            mesh = shapes.wall(height, thickness, len(textures) - 2, len(textures) - 1)
            walls.append(mesh.moved(turn, turn[:, 0] * reach + turn[:, 1] * turn[:2, 1].sum() * SIZE / 2))
        return walls

    def _fenced(self, spot: np.ndarray, room: float) -> np.ndarray:
        for outward, reach in self.fences:
            spot = spot - outward * max(0.0, spot @ outward - reach + room)
        return spot

    def _place_pads(self, green: np.ndarray, textures: list[np.ndarray]) -> list[Mesh]:
        rng, design, pads = self.rng, self.pad_set, list[Mesh]()
        inks = [
            art.colour(rng, value=(0.05, 0.25)),
            art.colour(rng, saturation=(0, 0.2), value=(0.85, 1)),
            art.bright(rng),
        ]
        ink = inks[rng.choice(3, p=[0.45, 0.43, 0.12])]
        for attempt in range(0 if rng.random() < 0.07 else 9):
            spot = rng.uniform(-25, SIZE + 25, 2) if attempt else rng.uniform(35, SIZE - 35, 2)
            spot = self._fenced(spot, design.radius)
            if len(pads) < 3 and all(np.hypot(*(spot - other)) > 2.02 * design.radius for other in self.pad_spots):
                colour = art.near(rng, green, 0.2)
                textures.append(art.pad_face(rng, colour, ink, design.notch, design.ring))
                turn = rotation(_UP, rng.uniform(0, 7))
                pads.append(design.mesh(colour, len(textures) - 1).moved(turn, np.array([*spot, 0])))
                self.pad_spots.append(spot)
        return pads

    def _raise(self, heights: np.ndarray, mesh: Mesh) -> None:
        raster.draw(mesh.corners, mesh.paint, self.textures, np.zeros(2), 1.0, float(_MARGIN), heights, _NO_SURFACE)

    def _aim(self) -> tuple[np.ndarray, int, bool]:
        """A spot, a colour, and whether the frog may slide under a raised pad. Crowds and rims get more than chance."""
        rng, radius, kind = self.rng, self.pad_set.radius, self.rng.random()
        colour, way = int(rng.integers(len(self.frog_set.colours))), _slant(rng, 1)
        way /= np.hypot(*way)
        if kind < 0.24 and self.frogs:
            other = rng.integers(len(self.frogs))
            spot = self.centres[other][:2] + way * self.unit * rng.uniform(0.15, 2.2)
            return spot, self._teams[other] if rng.random() < 0.45 else colour, self.on_pad[other] < 0.5
        if kind < 0.74 and self.pads:
            pad = self.pad_spots[0 if rng.random() < 0.6 else rng.integers(len(self.pads))]
            if kind < 0.54:
                room = radius * self.pad_set.foot - self.unit if self.pad_set.kind == "cup" else radius
                return pad + way * room * np.sqrt(rng.random()), colour, False
            return pad + way * (radius + self.unit * rng.uniform(-0.5, 1.4)), colour, True
        return rng.uniform(0, SIZE, 2), colour, True

    def _throw_frogs(self) -> None:
        rng, design, frog_set = self.rng, self.pad_set, self.frog_set
        self._teams: list[int] = []
        low, high = np.zeros((2, SIZE + 2 * _MARGIN, SIZE + 2 * _MARGIN), np.float32)
        for pad in self.pads:
            self._raise(high, pad)
        for _ in range(rng.integers(4, 21)):
            aim, colour, slides = self._aim()
            turns, spots = self._poses(aim)
            rest = raster.resting_heights(frog_set.points, turns, spots, low, _MARGIN)
            best = rest.argmin()
            under = slides and rest[best] + (frog_set.points @ turns[best][2]).max() < design.underside
            if not under:
                rest = raster.resting_heights(frog_set.points, turns, spots, high, _MARGIN)
                best = rest.argmin()
            inside = max((design.radius - np.hypot(*(spots[best] - pad)) for pad in self.pad_spots), default=-99)
            perched = design.kind != "flat" and not under and rest[best] > design.top
            if perched and (-1.2 if design.kind == "raised" else -0.9) < inside / self.unit < 0.12:
                continue  # It would topple.
            ground = design.face if inside > 0 and not under else 0
            lift = rest[best] + (frog_set.points @ turns[best][2]).mean() - ground - frog_set.thickness / 2
            piled = lift > 0.7 * frog_set.thickness and abs(turns[best][2, 2]) > 0.5
            if lift > max(1.2 * frog_set.thickness, 0.9 * self.unit) or (piled and rng.random() < 0.4):
                continue  # Tall piles fall apart.
            centre = np.array([*spots[best], rest[best]], np.float32)
            mesh = frog_set.mesh(colour, len(self.frogs) + 1).moved(turns[best], centre)
            for heights in (high, low) if under else (high,):
                self._raise(heights, mesh)
            self.frogs.append(mesh)
            self.centres.append(centre)
            self._teams.append(colour)
            self.on_pad.append(0.0 if under else float(np.clip(0.5 + inside / (0.3 * self.unit), 0, 1)))

    def _poses(self, aim: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Poses to choose the lowest from, which stands in for physics."""
        rng = self.rng
        lying = rotation((1, 0, 0), np.pi * (rng.random() < 0.35))
        lean = 1.0
        if rng.random() < self.frog_set.on_edge:
            lying = rotation((1, 0, 0), np.pi / 2) @ rotation(_UP, rng.uniform(0, 7))
            lean = rng.choice([0.0, 0.3, 1.0], p=[0.6, 0.2, 0.2])
        lying = rotation(_UP, rng.uniform(0, 7)) @ lying
        tilts = [rotation((*_slant(rng, lean), 0), index >= 4) for index in range(20)]
        spots = aim + rng.normal(0, self.unit * rng.uniform(0.05, 0.5), (20, 2))
        return np.stack(tilts) @ lying, np.array([self._fenced(spot, 0.9 * self.unit) for spot in spots])

    def render(self, meshes: list[Mesh], shear: np.ndarray, lamp: Lamp) -> tuple[np.ndarray, np.ndarray]:
        """Linear light, and the number of the frog at each pixel."""
        depth = np.zeros((SIZE * _FINE,) * 2, np.float32)
        lamp_depth = np.zeros((SIZE + 2 * _MARGIN,) * 2, np.float32)
        surface = np.zeros((*depth.shape, 8), np.float32)
        surface[..., :3], surface[..., 5] = self.floor, 1
        if meshes:
            world = join(meshes)
            triangles = (world.corners, world.paint, self.textures)
            raster.draw(*triangles, shear, float(_FINE), 0.0, depth, surface)
            raster.draw(*triangles, lamp.shear, 1.0, float(_MARGIN), lamp_depth, _NO_SURFACE)
        light = raster.shade(depth, surface, shear, _FINE, lamp.shear, lamp_depth, _MARGIN, lamp.softness, _JITTER)
        albedo = np.ascontiguousarray(surface[..., :3])
        direct, sky, shine = (cv2.merge([cv2.blur(plane, (3, 3))] * 3) for plane in cv2.split(light))
        # What hides the sky lends its own colour.
        sky += (1 - sky) * 0.6 * cv2.blur(albedo, (21, 21))
        lit = albedo * (direct * lamp.share + sky * (1 - lamp.share)) + shine * lamp.share
        picture = cv2.resize(lit, (SIZE, SIZE), interpolation=cv2.INTER_AREA) * lamp.tint
        return picture, surface[::_FINE, ::_FINE, 6].astype(np.uint8)

    def reference(self, lamp: Lamp) -> np.ndarray:
        """The round's start, or else what calibration knows of the place, which has other light and other walls."""
        rng, pads, shear = self.rng, [], self.shear
        from_start = rng.random() < 0.55
        if not from_start:
            shear = shear + _slant(rng, 0.25) if rng.random() < 0.6 else _slant(rng, 0.6)
        if not from_start or rng.random() < 0.15:
            lamp = Lamp.random(rng)
        if from_start or rng.random() < 0.45:
            for pad, spot in zip(self.pads, self.pad_spots, strict=True):
                nudge = rng.choice([0, 1, 6], p=[0.5, 0.3, 0.2])
                centre, turn = (
                    np.array([*spot, 0]),
                    rotation(_UP, rng.normal(0, 0.05 * nudge if rng.random() < 0.92 else 2)),
                )
                to = centre - turn @ centre + (*rng.normal(0, nudge, 2), 0)
                pads.append(pad.moved(turn, to))
        return self.render(pads + (self.walls if from_start or rng.random() < 0.7 else []), shear, lamp)[0]

    def sample(self) -> dict[str, np.ndarray]:
        lamp = Lamp.random(self.rng)
        picture, numbers = self.render(self.walls + self.pads + self.frogs, self.shear, lamp)
        pair = np.dstack([picture, self.reference(lamp)]) / max(0.25, np.quantile(picture[::4, ::4], 0.98))
        pad_mask = np.zeros((SIZE, SIZE), np.uint8)
        for spot in self.pad_spots:
            centre = (spot + self.pad_set.top * self.shear - 0.5) * 16
            cv2.circle(pad_mask, centre.astype(int).tolist(), int(16 * 0.98 * self.pad_set.radius), 1, -1, shift=4)
        facts = np.zeros((MAX_FROGS, 3), np.float32)
        seen = np.bincount(numbers.ravel(), minlength=MAX_FROGS) / (np.pi * self.unit**2)
        facts[:, 0] = seen
        for number, centre in enumerate(self.centres, 1):
            facts[number, 1] = self.on_pad[number - 1]
            x, y = (centre[:2] + centre[2] * self.shear).astype(int)
            if seen[number] < 0.75 and min(x, y) >= 0 and max(x, y) < SIZE and numbers[y, x] != number:
                facts[numbers[y, x], 2] = 1
        pictures = (np.clip(pair / 1.5, 0, 1) ** (1 / 2.2) * 255 + 0.5).astype(np.uint8)
        return {"pictures": pictures, "numbers": numbers, "pads": pad_mask, "facts": facts}


def main() -> None:
    folder, first, count = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    folder.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    for seed in range(first, first + count):
        rng = np.random.default_rng(seed)
        samples = [Patch(rng).sample() for _ in range(SHARD)]
        with (folder / f"{seed}.part").open("wb") as file:
            np.savez(
                file, allow_pickle=False, **{key: np.stack([sample[key] for sample in samples]) for key in samples[0]}
            )
        (folder / f"{seed}.part").rename(folder / f"{seed}.npz")


if __name__ == "__main__":
    main()
