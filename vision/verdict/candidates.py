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
from vision.reading import PADS, Image
from vision.segmentation.close_up import CloseUp
from vision.segmentation.network import FROG_RADIUS, STRIDE, Maps, Plane, to_pixels
from vision.segmentation.pieces import WHOLE_SIZE, Piece
from vision.verdict.features import colour_features, measure, outline_features, piece_features
from vision.view import depth_inside

LEFT_IN_ODDS = 30.0
"""The odds that it takes to believe in a frog in the start picture. Later pictures cannot raise them, since it may be
print that was painted out by mistake."""
_SUREST = 12.0
"""No log odds count for more. The fit has met too few frogs to vouch for them."""
_STRANGER = 0.001
_ROUND_STRANGER = 0.5
"""The same odds, for a piece that is plain and round among frogs that are not."""
_NEGLIGIBLE = 2e-5
_EDGE_PIXELS = 1.5
"""How well a frog's place is known, when it lies between two pads."""


@dataclass(frozen=True, eq=False)
class Candidate:
    xy: Array
    odds: Array
    """For each colour, of being such a frog against being none."""
    pad: str
    """The nearest."""
    on_pad: float
    names: Array
    """If a pad carries it, the probability of each of PADS."""
    beneath: bool = False
    """It has no piece of its own, and would lie under the one at `xy`."""
    stranger: float = _STRANGER
    """The odds that it is some other thing that looks like a frog."""
    paint: Array | None = None
    """Its colour in the picture, if most of it shows."""

    @property
    def capped_odds(self) -> Array:
        """However plainly a piece shows, it may be a sweet or a button. That decides only when there are too many."""
        return np.asarray(self.odds / (1 + self.odds.sum() * self.stranger))

    @property
    def places(self) -> Array:
        """The probability of each of PADS, and lastly of the bottom."""
        return np.append(self.on_pad * self.names, 1 - self.on_pad)


def frog_odds(pieces: list[Piece], maps: Maps, reference: Image | None, palette: Palette) -> Array:
    """Pieces x colours: the odds of being such a frog against being none."""
    if not pieces:
        return np.zeros((0, len(palette.names)))
    return _own_odds(fitted().frog(piece_features(pieces, maps, reference)), colour_features(pieces, palette))


def frog_probabilities(pieces: list[Piece], maps: Maps, reference: Image | None) -> Array:
    """For use before the colours are known: each piece is judged as if its own colour were a team's."""
    if not pieces:
        return np.zeros(0)
    own = colour_features(pieces, Palette(("",) * len(pieces), np.array([piece.colour for piece in pieces])))
    return sigmoid(fitted().frog(piece_features(pieces, maps, reference)) + np.diagonal(fitted().colour(own)))


def find_candidates(
    pieces: list[Piece],
    close_ups: list[CloseUp],
    maps: Maps,
    reference: Image,
    palette: Palette,
    pads: Sequence[PlacedPad],
    left: Sequence[Array],
    camera: Array,
) -> list[Candidate]:
    """`left` is where frogs lay at the round's start."""
    features = measure(pieces, piece_features(pieces, maps, reference, pad_cells(pads, maps)), close_ups, palette)
    own = _own_odds(fitted().frog_closely(features.closely), features.colour)
    beneath = np.exp(fitted().beneath(features.beneath))
    looks = fitted().on_pad(features.closely)
    on_pad = looks + fitted().place(np.column_stack([looks, outline_features(pieces, close_ups, pads, camera)]))
    for row, piece in zip(own, pieces, strict=True):
        if any(np.linalg.norm(piece.xy - xy) < FROG_RADIUS / 2 for xy in left):
            row /= max(1, row.sum() / LEFT_IN_ODDS)
    depths = np.array([[depth_inside(pad.outline, piece.xy) for pad in pads] for piece in pieces])
    names, on_pad, strangers = softmax(depths / _EDGE_PIXELS), sigmoid(on_pad), _stranger_odds(pieces)
    candidates = []
    for n, piece in enumerate(pieces):
        where = PADS[depths[n].argmax()], float(on_pad[n]), names[n]
        paint = piece.colour if piece.size > WHOLE_SIZE else None
        candidates += [Candidate(piece.xy, own[n], *where, stranger=strangers[n], paint=paint)]
        candidates += [Candidate(piece.xy, beneath[n], *where, beneath=True)]
    return sorted((each for each in candidates if each.odds.sum() > _NEGLIGIBLE), key=lambda each: each.beneath)


def _stranger_odds(pieces: list[Piece]) -> Array:
    whole = np.array([piece.size > WHOLE_SIZE for piece in pieces])
    roundness = np.array([sigmoid(piece.outputs[:, Plane.ROUND]).mean() for piece in pieces])
    usual = np.median(roundness[whole]) if whole.any() else 1
    return np.asarray(_STRANGER + _ROUND_STRANGER * whole * np.maximum(roundness - usual, 0) ** 3)


def pad_cells(pads: Sequence[PlacedPad], maps: Maps) -> Array:
    outlines = [np.rint(16 * (pad.outline - to_pixels(np.zeros(2))) / STRIDE).astype(np.int32) for pad in pads]
    masks = [cv2.fillPoly(np.zeros(maps.raw.shape[1:], np.uint8), [outline], [1], shift=4) for outline in outlines]
    return np.asarray(np.max(masks, axis=0))


def _own_odds(is_frog: Array, of_colours: Array) -> Array:
    log_odds = is_frog[:, None] + fitted().colour(of_colours)
    return np.asarray(np.exp(log_odds - np.maximum(log_odds.max(1, keepdims=True) - _SUREST, 0)))
