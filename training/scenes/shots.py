"""Renders shards of patches: the picture, a reference picture without frogs, and the answers."""

import argparse
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from training.scenes import art, raster
from training.scenes.patch import FINE, MARGIN, MAX_FROGS, NO_SURFACE, SIZE, UP, Patch, slant
from training.scenes.raster import Mesh, join
from training.scenes.shapes import rotation
from vision.segmentation.network import STRIDE
from vision.segmentation.pieces import Piece

SHARD = 500
AREA, ON_PAD, COVERS, COLOUR, X, Y, ROUND = range(7)
"""The columns of a shot's `facts`, which has a row for each frog's number. AREA is what shows, in whole frogs."""
PAD_EDGE, PAD_CORE = 1, 2
OBSTACLE = 4
"""In a shot's `kinds`, beside those of `raster`."""
_EDGE_WIDTH = 4
_JITTER = np.random.default_rng(0).normal(0, 0.7, (64, 2))

Shot = dict[str, np.ndarray]


@dataclass(frozen=True)
class Lamp:
    shear: np.ndarray
    share: float
    softness: float

    @classmethod
    def random(cls, rng: Generator) -> "Lamp":
        return cls(slant(rng, 1.3), rng.uniform(0.1, 0.88), rng.uniform(0.4, 3.5))


def _render(patch: Patch, meshes: list[Mesh], shear: np.ndarray, lamp: Lamp) -> tuple[np.ndarray, np.ndarray]:
    """Linear light, and what `raster.draw` knows of the surface, both at FINE samples for each pixel."""
    depth = np.zeros((SIZE * FINE,) * 2, np.float32)
    lamp_depth = np.zeros((SIZE + 2 * MARGIN,) * 2, np.float32)
    surface = np.zeros((*depth.shape, 9), np.float32)
    surface[..., :3], surface[..., 5] = patch.floor, 1
    if meshes:
        world = join(meshes)
        triangles = (world.corners, world.paint, patch.textures)
        raster.draw(*triangles, shear, float(FINE), 0.0, depth, surface)
        raster.draw(*triangles, lamp.shear, 1.0, float(MARGIN), lamp_depth, NO_SURFACE)
    light = raster.shade(depth, surface, shear, FINE, lamp.shear, lamp_depth, MARGIN, lamp.softness, _JITTER)
    light, albedo = cv2.blur(light, (3, 3)), np.ascontiguousarray(surface[..., :3])
    direct, sky, shine = light[..., :1], light[..., 1:2], light[..., 2:]
    # What hides the sky lends its own colour.
    sky = sky + (1 - sky) * 0.7 * cv2.blur(albedo, (15 * FINE,) * 2)
    return albedo * (direct * lamp.share + sky * (1 - lamp.share)) + shine * lamp.share, surface


def _reference(patch: Patch, lamp: Lamp) -> np.ndarray:
    """The round's start, or else the empty box of calibration, which has another light and viewpoint."""
    rng = patch.rng
    if rng.random() < 0.62:
        shear = patch.shear + slant(rng, 0.25) if rng.random() < 0.35 else slant(rng, 1.3)
        return _render(patch, patch.walls if rng.random() < 0.8 else [], shear, Lamp.random(rng))[0]
    pads = []
    for pad in patch.pads:
        nudge = rng.choice([0, 1, 6, 30], p=[0.5, 0.27, 0.19, 0.04])
        centre, turn = np.array([*pad.centre, 0]), rotation(UP, rng.normal(0, 0.05 * nudge))
        pads.append(pad.mesh.moved(turn, centre - turn @ centre + (*rng.normal(0, nudge, 2), 0)))
    return _render(patch, pads + patch.walls, patch.shear, Lamp.random(rng) if rng.random() < 0.15 else lamp)[0]


def _pad_zones(patch: Patch) -> np.ndarray:
    zones = np.zeros((SIZE, SIZE), np.uint8)
    for pad in patch.pads:
        notched = pad.centre + (pad.outline - pad.centre) * patch.build.notch[:, None]
        outline = [np.rint((notched + patch.build.top * patch.shear - 0.5) * 16).astype(np.int32)]
        own = cv2.fillPoly(np.zeros_like(zones), outline, [PAD_CORE], shift=4)
        edged = cv2.polylines(own.copy(), outline, True, [PAD_EDGE], 2 * _EDGE_WIDTH, shift=4)
        zones[own > 0] = edged[own > 0]
    return zones


def _facts(patch: Patch, numbers: np.ndarray) -> np.ndarray:
    facts = np.zeros((MAX_FROGS + 1, ROUND + 1), np.float32)
    facts[:, AREA] = np.bincount(numbers.ravel(), minlength=len(facts)) / (np.pi * patch.unit**2)
    for number, frog in enumerate(patch.frogs, 1):
        x, y = frog.centre[:2] + frog.centre[2] * patch.shear - 0.5
        facts[number, [ON_PAD, COLOUR, X, Y, ROUND]] = frog.on_pad, frog.colour, x, y, frog.is_round
        if facts[number, AREA] < 0.4 and min(x, y) >= 0 and max(x, y) < SIZE - 1:
            above = numbers[round(y), round(x)]
            facts[above, COVERS] += above != number
    facts[:, COVERS] = facts[:, COVERS] > 0
    return facts


def shoot(patch: Patch) -> Shot:
    rng, lamp = patch.rng, Lamp.random(patch.rng)
    meshes = patch.walls + [pad.mesh for pad in patch.pads] + [frog.mesh for frog in patch.frogs]
    picture, surface = _render(patch, meshes, patch.shear, lamp)
    numbers, kinds, reference = (
        surface[..., 6].astype(np.uint8),
        surface[..., 8].astype(np.uint8),
        _reference(patch, lamp),
    )
    if (chance := rng.random()) < 0.11:
        paint, mask = art.obstacle(rng, FINE * SIZE, FINE * patch.unit)
        covered = picture if chance < 0.095 else reference
        covered += cv2.GaussianBlur(mask.astype(np.float32), (0, 0), rng.uniform(1, 2.4))[..., None] * (paint - covered)
        if covered is picture:
            numbers[mask > 0], kinds[mask > 0] = 0, OBSTACLE
    white = 1.5 * max(0.25, np.quantile(picture[::4, ::4], 0.98))

    def levels(light: np.ndarray) -> np.ndarray:
        return np.asarray(np.clip(light / white, 0, 1).astype(np.float32) ** np.float32(1 / 2.2) * 255 + 0.5, np.uint8)

    return {
        "pictures": levels(np.dstack([cv2.resize(each, (SIZE, SIZE)) for each in (picture, reference)])),
        "close_up": np.dstack([levels(picture), numbers]),
        "labels": np.dstack([numbers[::FINE, ::FINE], kinds[::FINE, ::FINE], _pad_zones(patch)]),
        "facts": _facts(patch, numbers[::FINE, ::FINE]),
        "palette": levels(0.85 * np.array(patch.colours)),
        "has_lookalikes": np.array(patch.has_lookalikes),
    }


def frogs_of_pieces(pieces: list[Piece], shot: Shot) -> list[list[int]]:
    """The numbers of the frogs that each piece stands for, its own first.

    A frog goes to the piece that has most of its pixels, or else to the piece of the frog that hides its middle.
    """
    numbers = shot["labels"][..., 0]
    blocks = numbers.reshape(SIZE // STRIDE, STRIDE, -1, STRIDE)
    shares = [Counter(blocks[piece.cells[:, 1], :, piece.cells[:, 0]].ravel().tolist()) for piece in pieces]
    owned: list[list[int]] = [[] for _ in pieces]
    for number, (x, y) in enumerate(shot["facts"][:, [X, Y]].round().astype(int)):
        if not number or min(x, y) <= 0 or max(x, y) >= SIZE:
            continue
        for shown in (number, numbers[y, x]):
            counts = [share[shown] for share in shares]
            if shown and max(counts) >= STRIDE**2:
                owned[int(np.argmax(counts))].append(number)
                break
    return [sorted(frogs, key=lambda number: -share[number]) for frogs, share in zip(owned, shares, strict=True)]


def load_shard(folder: Path, seed: int) -> list[Shot]:
    with np.load(folder / f"{seed}.npz") as shard:
        arrays = {key: shard[key] for key in shard.files}
    return [{key: array[index] for key, array in arrays.items()} for index in range(SHARD)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.scenes.shots", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("seeds", type=int, nargs="+", help="one shard for each")
    parser.add_argument("--open-floor", action="store_true", help="half the patches show floor and walls, not a pad")
    parser.add_argument("--heaps", action="store_true", help="far more frogs land on one another, for the close-up")
    parser.add_argument("--typical", action="store_true", help="tables as a published game most likely has them")
    args = parser.parse_args()
    folder = args.folder
    folder.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    for seed in args.seeds:
        rng = np.random.default_rng(seed)
        patches = (Patch(rng, args.open_floor and index % 2 == 0, args.heaps, args.typical) for index in range(SHARD))
        shots = [shoot(patch) for patch in patches]
        with (folder / f"{seed}.part").open("wb") as file:
            np.savez(file, allow_pickle=False, **{key: np.stack([shot[key] for shot in shots]) for key in shots[0]})
        (folder / f"{seed}.part").rename(folder / f"{seed}.npz")


if __name__ == "__main__":
    main()
