"""From the model's maps to separate pieces, each with its own pixels."""

from dataclasses import dataclass, replace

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
    return [_unless_a_half(piece, pieces[:index]) for index, piece in enumerate(pieces)]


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


def _unless_a_half(piece: Piece, stronger: list[Piece]) -> Piece:
    """A frog on its edge is long and has a waist, and may get a peak at each end."""
    for other in stronger:
        together = piece.size + other.size
        near = other.group == piece.group and together < 1.1 and np.hypot(*(other.xy - piece.xy)) < 1.6 * FROG_RADIUS
        if near and np.hypot(*(tint(other.colour) - tint(piece.colour))) < 0.13:
            return replace(piece, odds=min(piece.odds, piece.odds / 4 - 3 + 8 * (together - 0.9)))
    return piece


def _odds(height: float, agreed: float) -> float:
    return float(np.clip(16 * (height - 0.3) + 5 * (min(agreed, 0.7) - 0.2), -8, 12))
