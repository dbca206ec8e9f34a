"""Everything that might be a frog, with the odds of its colours and the probabilities of its places."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.colours import Palette
from vision.inference import sigmoid
from vision.odds import fitted, softmax
from vision.pads.naming import PlacedPad
from vision.pads.regions import depth_in
from vision.reading import PADS, Image
from vision.segmentation.network import FROG_RADIUS, STRIDE, Maps, to_pixels
from vision.segmentation.pieces import Piece
from vision.verdict.clues import Clues, measure, outline_clues, piece_clues

LEFT_IN_ODDS = 30.0
"""The odds that it takes to believe in a frog in the start picture. Later pictures cannot raise them, since it may be
print that was painted out by mistake."""
_SUREST = 12.0
"""No log odds count for more. The fit has met too few frogs to vouch for them."""
_NEGLIGIBLE = 2e-5
_EDGE_PIXELS = 1.5
"""How well a frog's place is known, when it lies between two pads."""


@dataclass(frozen=True, eq=False)
class Candidate:
    xy: Array
    odds: Array
    """For each colour, of being such a frog against being none."""
    pad: PlacedPad
    """The nearest."""
    on_pad: float
    names: Array
    """If a pad carries it, the probability of each of PADS."""
    beneath: bool = False
    """It has no piece of its own, and would lie under the one at `xy`."""

    @property
    def places(self) -> Array:
        """The probability of each of PADS, and lastly of the bottom."""
        return np.append(self.on_pad * self.names, 1 - self.on_pad)


def frog_odds(pieces: list[Piece], maps: Maps, reference: Image | None, palette: Palette) -> Array:
    """Pieces x colours: the odds of being such a frog against being none."""
    if not pieces:
        return np.zeros((0, len(palette.names)))
    return _own_odds(measure(pieces, piece_clues(pieces, maps, reference), palette))


def frog_probabilities(pieces: list[Piece], maps: Maps, reference: Image | None) -> Array:
    """For use before the colours are known: each piece is judged as if its own colour were a team's."""
    if not pieces:
        return np.zeros(0)
    colours = np.array([piece.colour for piece in pieces])
    own = Palette(("",) * len(pieces), colours).clues(colours, np.array([piece.size for piece in pieces]))
    return sigmoid(fitted().frog(piece_clues(pieces, maps, reference)) + np.diagonal(fitted().colour(own)))


def find_candidates(
    pieces: list[Piece],
    maps: Maps,
    reference: Image,
    palette: Palette,
    pads: Sequence[PlacedPad],
    left: Sequence[Array],
    camera: Array,
) -> list[Candidate]:
    """`left` is where frogs lay at the round's start."""
    if not pieces:
        return []
    clues = measure(pieces, piece_clues(pieces, maps, reference, pad_cells(pads, maps)), palette)
    own, beneath = _own_odds(clues), np.exp(fitted().beneath(clues.beneath))
    looks = fitted().on_pad(clues.piece)
    on_pad = looks + fitted().place(np.column_stack([looks, outline_clues(pieces, pads, camera)]))
    for row, piece in zip(own, pieces, strict=True):
        if any(np.linalg.norm(piece.xy - xy) < FROG_RADIUS / 2 for xy in left):
            row /= max(1, row.sum() / LEFT_IN_ODDS)
    depths = np.array([[depth_in(pad.outline, piece.xy) for pad in pads] for piece in pieces])
    names = softmax(depths / _EDGE_PIXELS) @ np.array([pad.names for pad in pads]).reshape(-1, len(PADS))
    return [
        Candidate(piece.xy, odds[n], pads[depths[n].argmax()], float(sigmoid(on_pad[n])), names[n], odds is beneath)
        for odds in (own, beneath)
        for n, piece in enumerate(pieces)
        if odds[n].sum() > _NEGLIGIBLE
    ]


def pad_cells(pads: Sequence[PlacedPad], maps: Maps) -> Array:
    outlines = [np.rint(16 * (pad.outline - to_pixels(np.zeros(2))) / STRIDE).astype(np.int32) for pad in pads]
    masks = [cv2.fillPoly(np.zeros(maps.raw.shape[1:], np.uint8), [outline], [1], shift=4) for outline in outlines]
    return np.asarray(np.max(masks, axis=0))


def _own_odds(clues: Clues) -> Array:
    log_odds = fitted().frog(clues.piece)[:, None] + fitted().colour(clues.colour)
    return np.asarray(np.exp(log_odds - np.maximum(log_odds.max(1, keepdims=True) - _SUREST, 0)))
