"""From one tap on each colour to the pieces' size and colours. Nothing here needs a box."""

from collections.abc import Mapping, Sequence

import numpy as np

from calibration.errors import CalibrationError
from vision.arrays import Array
from vision.colours import Palette
from vision.network import FROG_RADIUS, look
from vision.pieces import Piece, find_pieces
from vision.reading import Image
from vision.view import warp

_PATCH = 80


def _piece_at(pieces: list[Piece], xy: Array) -> Piece | None:
    """The piece under a tap, which may be a little off."""

    def miss(piece: Piece) -> float:
        return float(np.linalg.norm(piece.xy - xy))

    return min(
        (piece for piece in pieces if piece.odds > -1 and miss(piece) < 1.6 * FROG_RADIUS), key=miss, default=None
    )


def piece_radius(
    picture: Image, reference: Image | None, taps: Sequence[Array], least: float, most: float
) -> float | None:
    """Looks at the tapped pieces at many scales, and believes those at which they look whole and of the right size."""
    radii, weights = [], []
    for guess in np.geomspace(least, most, 2 + int(np.log(most / least) / np.log(1.2))):
        zoom = FROG_RADIUS / guess
        for xy in taps:
            matrix = np.diag([zoom, zoom, 1])
            matrix[:2, 2] = _PATCH / 2 - zoom * xy
            patch = warp(picture, matrix, (_PATCH, _PATCH))
            bare = None if reference is None else warp(reference, matrix, (_PATCH, _PATCH))
            piece = _piece_at(find_pieces(patch, look(patch, bare)), np.full(2, _PATCH / 2))
            if piece and piece.odds > 0:
                radii.append(np.log(guess * np.sqrt(piece.size)))
                weights.append(piece.odds**2 * np.exp(-(np.log(piece.size) ** 2) / 0.3))
    if not radii:
        return None
    agreement = np.exp(-(np.subtract.outer(radii, radii) ** 2) / 0.03) * weights
    return float(np.exp(np.average(radii, weights=agreement[agreement.sum(1).argmax()])))


def best_zoom(pieces: list[Piece]) -> float:
    """By how much to enlarge their picture, for whole pieces to have the size that the model expects."""
    sizes = [piece.size for piece in pieces if piece.odds > 3]
    return float(np.clip(1 / np.sqrt(np.quantile(sizes, 0.6)), 0.8, 1.25)) if sizes else 1.0


def learn_palette(taps: Mapping[str, tuple[list[Piece], Array]]) -> Palette:
    """For each colour: the pieces of a picture, and a tap on one of them."""
    named: dict[Piece, str] = {}
    for name, (pieces, xy) in taps.items():
        piece = _piece_at(pieces, xy)
        if piece is None:
            raise CalibrationError(
                f"I see no frog where you tapped {name}. Tap the middle of one that lies apart from others.", "frogs"
            )
        if piece in named:
            raise CalibrationError(
                f"The taps for {named[piece]} and {name} are on the same frog. Tap one frog of each colour.", "frogs"
            )
        named[piece] = name
    everything = dict.fromkeys(piece for pieces, _ in taps.values() for piece in pieces)
    others = [piece.colour for piece in everything if piece not in named and piece.odds > 3 and piece.size > 0.5]
    return Palette.learn({name: piece.colour for piece, name in named.items()}, others)
