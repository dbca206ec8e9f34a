"""Groups the cells that the network marked as frog into pieces."""

import math
from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.colours import SAME_COLOUR, colour_gap, main_colour
from vision.inference import sigmoid
from vision.reading import Image
from vision.segmentation.network import (
    EMBEDDING_UNIT,
    FROG_AREA,
    OFFSET_UNIT,
    SAME_FROG,
    STRIDE,
    Maps,
    Plane,
    to_pixels,
)

MAX_PIECES = 200
WHOLE_SIZE = 0.6
"""The `Piece.size` above which most of a frog shows."""
_FAINTEST = -0.8
"""The log odds from which a cell takes part."""
_FEWEST_CELLS = 3
_MOST_SEEDS = 500


@dataclass(frozen=True, eq=False)
class Piece:
    """Something that may be a frog."""

    xy: Array
    """The middle of the whole frog, even if only an edge of it shows."""
    cells: Array
    """Columns and rows."""
    outputs: Array
    """For each cell, what the network said."""
    embedding: Array
    pixels: Array
    paint: Array
    """For each cell, the probability that it shows a frog's own colour."""
    colour: Array

    @property
    def size(self) -> float:
        """What shows of it, as a share of a whole frog."""
        return len(self.cells) * STRIDE**2 / FROG_AREA


def cell_colours(picture: Image, cells: Array) -> Array:
    x, y = STRIDE * cells.T
    return np.asarray(np.mean([picture[y + dy, x + dx] for dy in range(STRIDE) for dx in range(STRIDE)], axis=0))


def find_pieces(picture: Image, maps: Maps, within: Array | None = None) -> list[Piece]:
    """`within` masks the pixels to consider."""
    marked = maps.raw[Plane.FROG] > _FAINTEST
    rows, columns = np.nonzero(marked if within is None else marked & (within[::STRIDE, ::STRIDE] > 0))
    if not len(rows):
        return []
    cells, outputs = np.column_stack([columns, rows]), maps.raw[:, rows, columns].T
    votes = to_pixels(cells) + OFFSET_UNIT * outputs[:, [Plane.TO_CENTRE_X, Plane.TO_CENTRE_Y]]
    embedding = np.column_stack([votes / EMBEDDING_UNIT, outputs[:, Plane.IDENTITY :]]).astype(np.float32)
    frog, pixels = sigmoid(outputs[:, Plane.FROG]), cell_colours(picture, cells)
    paint = frog**2 * sigmoid(outputs[:, Plane.PAINT]) ** 2 + 1e-6
    gaps = _squared_gaps(embedding, _centres(embedding, frog))
    owners, nearness = gaps.argmin(1), np.exp(-gaps.min(1) / SAME_FROG) * frog + 1e-9

    def piece_of(own: Array) -> Piece:
        xy, colour = nearness[own] @ votes[own] / nearness[own].sum(), main_colour(pixels[own], (paint * nearness)[own])
        return Piece(xy, cells[own], outputs[own], embedding[own], pixels[own], paint[own], colour)

    pieces: dict[int, Piece] = {}
    for owner in np.flatnonzero(np.bincount(owners) >= _FEWEST_CELLS).tolist():
        piece = piece_of(owners == owner)
        if (twin := next((other for other in pieces if _are_one_frog(pieces[other], piece)), None)) is None:
            pieces[owner] = piece
        else:
            owners[owners == owner] = twin
            pieces[twin] = piece_of(owners == twin)
    return list(pieces.values())


def _are_one_frog(one: Piece, other: Piece) -> bool:
    """Two halves of a frog would each pass for a frog. Whether another lies beneath the whole is judged later."""
    return math.dist(one.xy, other.xy) < EMBEDDING_UNIT and bool(colour_gap(one.colour, other.colour) < SAME_COLOUR)


def _centres(embedding: Array, weights: Array) -> Array:
    """Takes the densest spot of the embedding, sets aside the cells around it, and goes on with the rest."""
    seeds = np.arange(0, len(embedding), 1 + len(embedding) // _MOST_SEEDS)
    close = (_squared_gaps(embedding[seeds], embedding) < SAME_FROG / 4).astype(np.float32)
    free, density, centres = weights.copy(), close @ weights, list[Array]()
    while len(centres) < MAX_PIECES and (not centres or density.max() > _FEWEST_CELLS / 2):
        best = density.argmax()
        centre = embedding[seeds[best]]
        for _ in range(2):
            near = free * (np.square(embedding - centre).sum(1) < SAME_FROG / 2) + 1e-12
            centre = near @ embedding / near.sum()
        taken = np.flatnonzero(np.square(embedding - centre).sum(1) < SAME_FROG)
        density -= close[:, taken] @ free[taken]
        free[taken], density[best] = 0, 0
        density[free[seeds] == 0] = 0
        centres.append(centre)
    return np.array(centres)


def _squared_gaps(some: Array, others: Array) -> Array:
    return np.asarray(np.square(some).sum(1)[:, None] - 2 * some @ others.T + np.square(others).sum(1))
