"""From the model's maps to separate pieces, each with its own pixels."""

import math
from dataclasses import dataclass, replace
from itertools import combinations

import cv2
import numpy as np

from vision.arrays import Array
from vision.colours import main_colour, tint
from vision.network import FROG_AREA, FROG_RADIUS, STRIDE, Maps, to_pixels
from vision.reading import Image

MAX_PIECES = 200
_FAINTEST_PEAK = 0.06
_VOTE_REACH = 4.5
_CELLS_IN_A_FROG = FROG_AREA / STRIDE**2


@dataclass(frozen=True, eq=False)
class Piece:
    """Something that may be a frog."""

    xy: Array
    odds: float
    """The log odds that it is one."""
    size: float
    """What shows of it, as a share of a whole frog."""
    colour: Array
    on_pad: float
    covers: float
    group: int
    """Pieces that touch have the same number."""
    cells: Array
    beneath: bool = False
    """A guess at a frog under the piece that has these cells."""

    def pixels_in(self, picture: Image) -> Array:
        """One for each of its cells."""
        return np.asarray(picture[STRIDE * self.cells[:, 1], STRIDE * self.cells[:, 0]], np.float32)


def find_pieces(picture: Image, maps: Maps) -> list[Piece]:
    """Each cell of a frog votes for the peak that it points to. The strongest piece comes first."""
    peaks, heights = _peaks(maps.centre)
    rows, columns = np.nonzero(maps.frog > 0.4)
    if not len(peaks) or not len(rows):
        return []
    cells = np.column_stack([columns, rows])
    votes = (cells + maps.to_centre[:, rows, columns].T).astype(np.float32)
    misses = np.hypot(votes[:, :1] - peaks[:, 0], votes[:, 1:] - peaks[:, 1])
    owners, miss = misses.argmin(1), misses.min(1)
    groups = cv2.connectedComponents((maps.frog > 0.4).astype(np.uint8))[1]
    small = cv2.resize(picture, maps.frog.shape[::-1], interpolation=cv2.INTER_AREA)
    pieces = []
    for index, height in enumerate(heights):
        own = (owners == index) & (miss < _VOTE_REACH)
        if own.sum() < 4:
            continue
        at = rows[own], columns[own]
        shares, squares = maps.frog[at], miss[own] ** 2
        weights = shares**4 * np.exp(-squares / 8)
        weights /= weights.sum()
        pieces.append(
            Piece(
                xy=to_pixels(shares @ cells[own] / shares.sum()),
                odds=_odds(float(height), float(shares @ np.exp(-squares / 4.5)) / _CELLS_IN_A_FROG),
                size=float(shares.sum()) / _CELLS_IN_A_FROG,
                colour=main_colour(small[at], weights),
                on_pad=float(weights @ maps.on_pad[at]),
                covers=float(weights @ maps.covers[at]),
                group=int(groups[at][weights.argmax()]),
                cells=cells[own],
            )
        )
    return _halves_joined(pieces)


def mask_of(pieces: list[Piece], shape: tuple[int, ...], grow: int = 2) -> Array:
    """The pixels of the pieces, and `grow` more all round."""
    cells = np.zeros((shape[0] // STRIDE, shape[1] // STRIDE), np.uint8)
    for piece in pieces:
        cells[piece.cells[:, 1], piece.cells[:, 0]] = 1
    mask = cv2.resize(cells, (shape[1], shape[0]), interpolation=cv2.INTER_NEAREST)
    return cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * grow + 1,) * 2))


def colours_of(pieces: list[Piece]) -> Array:
    return np.array([piece.colour for piece in pieces]).reshape(-1, 3)


def _peaks(centre: Array) -> tuple[Array, Array]:
    highest = cv2.dilate(centre, np.ones((3, 3), np.uint8))
    rows, columns = np.nonzero((centre >= highest) & (centre > _FAINTEST_PEAK))
    order = np.argsort(-centre[rows, columns])[:MAX_PIECES]
    peaks = np.column_stack([columns, rows])[order].astype(np.float32)
    gaps = np.linalg.norm(peaks[:, None] - peaks, axis=2)
    keep = ~np.tril(gaps < 2.5, -1).any(1)
    return peaks[keep], centre[rows, columns][order][keep]


def _halves_joined(pieces: list[Piece]) -> list[Piece]:
    """A frog on its edge is long and has a waist, and may get a peak at each end. The weaker stays as a guess."""
    for first, second in combinations(range(len(pieces)), 2):
        one, other = pieces[first], pieces[second]
        size = one.size + other.size
        if one.group != other.group or size > 1.1 or one.odds < 0 or math.dist(one.xy, other.xy) > 1.6 * FROG_RADIUS:
            continue
        if math.dist(tint(one.colour), tint(other.colour)) < 0.13:
            share = other.size / size
            xy, on_pad = one.xy + share * (other.xy - one.xy), one.on_pad + share * (other.on_pad - one.on_pad)
            pieces[first] = replace(one, xy=xy, size=size, on_pad=on_pad, cells=np.vstack([one.cells, other.cells]))
            pieces[second] = replace(other, odds=min(other.odds, other.odds / 4 - 4.5 + 8 * (size - 0.9), -0.5))
    return pieces


def _odds(height: float, agreed: float) -> float:
    return float(np.clip(16 * (height - 0.3) + 5 * (min(agreed, 0.7) - 0.2), -8, 12))
