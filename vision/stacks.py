"""Frogs that lie right under another frog have no peak of their own. A rim of another colour, or bulk, shows them."""

from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array
from vision.colours import Palette
from vision.network import FROG_AREA
from vision.pieces import Piece, colours_of, mask_of
from vision.reading import Image

_UNLIKELY = -7.0
_BY_BULK = 0.3
"""The best odds of a frog whose own colour does not show: enough to count it, and never enough to be sure."""
_EYES = 0.1
"""So much of a frog of any colour may be white or black."""


def covered_pieces(picture: Image, reference: Image, palette: Palette, pieces: list[Piece]) -> list[Piece]:
    """At most one guess under each piece."""
    firm = [piece for piece in pieces if piece.odds > -1]
    if not firm:
        return []
    own = palette.costs(colours_of(firm)).argmin(1)
    paint = _paint(picture, reference, palette, mask_of(firm, picture.shape, grow=1))
    strays = _strays(paint, firm, own, len(palette.names))
    guesses = []
    for piece, colour, shares in zip(firm, own, strays, strict=True):
        shares = np.maximum(shares - _EYES * palette.greys, 0)
        odds = stack_odds(piece, float(shares.max()))
        if odds > _UNLIKELY:
            shows = shares.max() > 0.04
            under, odds = palette.colours[shares.argmax() if shows else colour], odds if shows else min(odds, _BY_BULK)
            guesses.append(replace(piece, odds=odds, colour=under, covers=0.0, beneath=True))
    return guesses


def stack_odds(piece: Piece, stray: float = 0.0) -> float:
    """The log odds of another frog under the piece. `stray` is how much of another colour shows, in frogs."""
    covers = np.log((piece.covers + 0.01) / (1.01 - piece.covers))
    return float(-3.2 + 10 * (max(piece.size, 0.9) - 1.2) + 0.4 * covers + 30 * min(stray, 0.2))


def _paint(picture: Image, reference: Image, palette: Palette, mask: Array) -> Array:
    """For each pixel under the mask that has changed, the colour that it plainly has. Elsewhere -1."""
    at = np.divmod(np.flatnonzero(mask > 0), mask.shape[1])
    pixels = picture[at].astype(np.float32)
    costs = palette.costs(pixels)
    plain = (costs.min(1) < 3) & (np.abs(pixels - reference[at]).max(1) > 30)
    paint = np.full(mask.shape, -1, np.int8)
    paint[at] = np.where(plain, costs.argmin(1), -1)
    return paint


def _strays(paint: Array, pieces: list[Piece], own: Array, colours: int) -> Array:
    """Pieces x colours: the area at each piece of patches that belong to no piece of their own colour."""
    areas = np.zeros((len(pieces), colours))
    centres = np.array([piece.xy for piece in pieces])
    for colour in range(colours):
        solid = cv2.morphologyEx((paint == colour).astype(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
        rows, columns = np.divmod(np.flatnonzero(solid > 0), solid.shape[1])
        gaps = np.hypot(columns[:, None] - centres[:, 0], rows[:, None] - centres[:, 1])
        unclaimed = (gaps[:, own == colour] > 17).all(1)
        areas[:, colour] = np.bincount(gaps[unclaimed].argmin(1), minlength=len(pieces)) / FROG_AREA
    return areas
