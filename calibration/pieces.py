"""From one tap on each colour to the pieces' size and colours. Nothing here needs a box."""

from collections.abc import Mapping, Sequence

import numpy as np

from calibration.errors import CalibrationError
from vision.arrays import Array
from vision.colours import SAME_COLOUR, Palette, colour_gap, main_colour
from vision.reading import Image
from vision.segmentation.network import FROG_RADIUS, Maps, Plane, segment, to_pixels
from vision.segmentation.pieces import Piece, cell_colours, find_pieces
from vision.verdict.candidates import frog_probabilities
from vision.view import warp
from vision.wording import Wording

_PATCH = 80
_TAP_SLACK = 1.6 * FROG_RADIUS
_SPOT = FROG_RADIUS / 2
_SURELY_NO_FROG = -4
"""In log odds."""
_SIDE_SHARE = 0.5
"""Seen at 45 degrees, a frog's side adds about this much to its top."""


def piece_radius(
    picture: Image, reference: Image | None, taps: Sequence[Array], least: float, most: float
) -> float | None:
    """Looks at the tapped pieces at many scales, and believes those at which they look whole and of the right size."""
    radii, weights = [], []
    for guess in np.geomspace(least, most, 2 + int(np.log(most / least) / np.log(1.25))):
        zoom = FROG_RADIUS / guess
        for xy in taps:
            matrix = np.diag([zoom, zoom, 1])
            matrix[:2, 2] = _PATCH / 2 - zoom * xy
            patch = warp(picture, matrix, (_PATCH, _PATCH))
            bare = None if reference is None else warp(reference, matrix, (_PATCH, _PATCH))
            maps = segment(patch, bare)
            pieces = find_pieces(patch, maps)
            chances = dict(zip(pieces, frog_probabilities(pieces, maps, bare), strict=True))
            if piece := _piece_at([each for each in pieces if chances[each] > 0.5], np.full(2, _PATCH / 2)):
                certainty = -np.log(1.0001 - chances[piece])
                radii.append(np.log(guess * np.sqrt(piece.size)))
                weights.append(certainty**2 * np.exp(-(np.log(piece.size) ** 2) / 0.3))
    if not radii:
        return None
    agreement = np.exp(-(np.subtract.outer(radii, radii) ** 2) / 0.03) * weights
    return float(np.exp(np.average(radii, weights=agreement[agreement.sum(1).argmax()])))


def best_zoom(frogs: list[Piece], tilt: float = 0.0) -> float:
    """By how much to enlarge their picture, for whole frogs to have the size that the network expects."""
    if not frogs:
        return 1.0
    expected = 1 + _SIDE_SHARE * np.tan(tilt)
    return float(np.clip(np.sqrt(expected / np.quantile([frog.size for frog in frogs], 0.6)), 0.75, 1.35))


def piece_by_the_tap(picture: Image, reference: Image | None, maps: Maps, xy: Array) -> list[Piece]:
    """The spot under a tap as a small piece, unless it is bare floor or pad.

    The player vouches for a frog there, so one that the network has missed still gives its colour.
    """
    y, x = to_pixels(np.indices(maps.raw.shape[1:]))
    rows, columns = np.nonzero(np.hypot(x - xy[0], y - xy[1]) < _SPOT)
    if not len(rows):
        return []
    cells, outputs = np.column_stack([columns, rows]), maps.raw[:, rows, columns].T
    pixels, said = cell_colours(picture, cells), outputs.mean(0)
    is_floor = reference is not None and np.median(colour_gap(pixels, cell_colours(reference, cells))) < SAME_COLOUR
    is_pad = reference is not None and said[Plane.PAD] > 0 and said[Plane.FROG] < _SURELY_NO_FROG
    paint = np.ones(len(cells))
    return (
        []
        if is_floor or is_pad
        else [Piece(xy, cells, outputs, outputs[:, :0], pixels, paint, main_colour(pixels, paint))]
    )


def learn_palette(taps: Mapping[str, tuple[list[Piece], Array]]) -> Palette:
    """For each colour: the frogs of a picture, and a tap on one of them."""
    named: dict[Piece, str] = {}
    for name, (pieces, xy) in taps.items():
        piece = _piece_at(pieces, xy)
        if piece is None:
            raise CalibrationError(
                Wording(
                    "I see no frog at the mark for {colour}. Put it on one that lies apart from the others.",
                    colour=name,
                ),
                "frogs",
            )
        if piece in named:
            raise CalibrationError(
                Wording(
                    "The marks for {colour} and {other_colour} are on the same frog. Mark one frog of each colour.",
                    colour=named[piece],
                    other_colour=name,
                ),
                "frogs",
            )
        named[piece] = name
    everything = dict.fromkeys(piece for pieces, _ in taps.values() for piece in pieces)
    others = [piece.colour for piece in everything if piece not in named and piece.size > 0.5]
    return Palette.learn({name: piece.colour for piece, name in named.items()}, others)


def _piece_at(pieces: list[Piece], xy: Array) -> Piece | None:
    """A scrap counts as further away, or a frog's printed eyes could give a team its colour."""
    misses = {piece: float(np.linalg.norm(piece.xy - xy)) for piece in pieces}
    near = (piece for piece in pieces if misses[piece] < _TAP_SLACK)
    return min(near, key=lambda piece: misses[piece] - _TAP_SLACK * min(piece.size, 1), default=None)
