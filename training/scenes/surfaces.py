"""Textures for the rooms of the box network: table tops, ponds, and whatever is printed on a game's parts.

All are red-green-blue bytes.
"""

import cv2
import numpy as np
from numpy.random import Generator

from benchmarks.artwork import artwork, stamp
from training.scenes import art

PRINT = 128


def levels(light: np.ndarray) -> np.ndarray:
    return np.asarray(255 * np.clip(light, 0, 1) ** (1 / 2.2), np.uint8)


def material(rng: Generator) -> np.ndarray:
    """The colour of a box, a tray or a table: white or brown card, wood, black, or a dye."""
    kind = rng.random()
    if kind < 0.3:
        return levels(art.colour(rng, saturation=(0, 0.12), value=(0.6, 0.97)))
    if kind < 0.5:
        return levels(art.colour(rng, (0.04, 0.12), (0.15, 0.6), (0.45, 0.95)))
    return levels(art.colour(rng, saturation=(0, 0.5), value=(0.04, 0.25)) if kind < 0.65 else art.colour(rng))


def table_top(rng: Generator) -> np.ndarray:
    size, kind = 3 * PRINT, rng.random()
    rows, columns = np.indices((size, size))
    if kind < 0.14:
        period = rng.integers(5, 40)
        dye = (rows // period % 2 + columns // period % 2 * (rng.random() < 0.85)) / 2
        cloth = art.colour(rng, saturation=(0, 0.2), value=(0.7, 1))
        return levels(cloth ** (1 - dye[..., None]) * art.colour(rng) ** dye[..., None])
    if kind < 0.42:
        return artwork("training").photo(rng, size)
    wood = kind < 0.68
    paint = art.colour(rng, (0.03, 0.12), (0.3, 0.85), (0.25, 0.9)) if wood else art.linear(material(rng))
    grain = rng.uniform(0, 0.35 if wood else 0.05) * art.clouds(rng, size, int(rng.integers(20, 160)), 6)
    joints = (columns % rng.integers(20, 190) == 0) * (rng.random() < 0.3)
    return levels(np.exp(grain - joints + rng.uniform(0, 0.3) * art.clouds(rng, size, 5))[..., None] * paint)


def pond(rng: Generator) -> np.ndarray:
    floor = art.floor(rng, PRINT, rng.uniform(3.5, 8), [art.bright(rng)], art.leafy(rng))
    art.add_drawings(rng, floor, rng.choice([0, 4, 20]), (8, 24))
    return levels(floor)


def game_part(rng: Generator) -> np.ndarray:
    """The face of a board, a booklet, a card or a tray's lid."""
    canvas, kind = np.full((PRINT, PRINT, 3), material(rng), np.uint8), rng.random()
    ink = (material(rng) if rng.random() < 0.6 else levels(art.bright(rng))).tolist()
    if kind < 0.22:
        canvas = artwork("training").photo(rng, PRINT)
    elif kind < 0.45:
        _lattice(rng, canvas, ink)
    elif kind < 0.56:
        canvas[(np.indices((PRINT, PRINT)) * rng.integers(4, 14) // PRINT).sum(0) % 2 == 0] = ink
    if kind < 0.85:
        for _ in range(rng.integers(0, 3)):
            drawing, at = artwork("training").drawing(rng), rng.uniform(20, PRINT - 20, 2)
            stamp(canvas, drawing[..., :3], drawing[..., 3] / 255, at, rng.uniform(20, 90), 0)
        for row in rng.integers(10, PRINT, rng.choice([0, 1, 2, 9])).tolist():
            word = "".join(map(chr, rng.integers(48, 123, 9)))
            cv2.putText(canvas, word, (int(rng.integers(40)), row), 2, rng.uniform(0.3, 0.9), ink, 1)
    if rng.random() < 0.45:
        cv2.rectangle(canvas, (0, 0), (PRINT - 1,) * 2, material(rng).tolist(), int(rng.integers(3, 26)))
    return canvas


def _lattice(rng: Generator, canvas: np.ndarray, ink: list[int]) -> None:
    """Rows of holes, tiles or studs."""
    pitch, corners, share = int(rng.choice([6, 9, 14, 22, 32, 44])), rng.choice([4, 6, 16]), rng.uniform(0.28, 0.52)
    angles = (np.arange(corners) + 0.5) * 2 * np.pi / corners
    outline = share * pitch * np.column_stack([np.cos(angles), np.sin(angles)])
    for row, y in enumerate(range(pitch // 2, PRINT, pitch)):
        for x in range(pitch // 2 * (1 - row % 2 * (corners == 6)), PRINT, pitch):
            cv2.fillPoly(canvas, [np.rint(outline + (x, y)).astype(np.int32)], ink)
