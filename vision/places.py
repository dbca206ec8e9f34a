"""Whether a pad carries a frog."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.colours import tint
from vision.network import FROG_RADIUS
from vision.pads import PlacedPad
from vision.pieces import Piece
from vision.reading import BOTTOM
from vision.scene import CIRCLE, Scene

_CLOSE_CALL = 2.6
_FROG_HEIGHT = 0.42
"""Of the middle of a frog above what it lies on, in frog radii."""


@dataclass(frozen=True)
class Placing:
    pad: PlacedPad
    """The nearest."""
    odds: float
    """The log odds that it carries the frog."""

    @property
    def place(self) -> str:
        return self.pad.name if self.odds > 0 else BOTTOM

    @property
    def other_place(self) -> str:
        return BOTTOM if self.odds > 0 else self.pad.name

    @property
    def on_edge(self) -> bool:
        return abs(self.odds) < _CLOSE_CALL


def place_pieces(scene: Scene, pieces: list[Piece]) -> list[Placing]:
    camera = scene.view.camera(scene.picture_size)
    groups = Counter(piece.group for piece in pieces if piece.size > 0.3)
    return [_place(scene, camera, piece, alone=not groups[piece.group]) for piece in pieces]


def _place(scene: Scene, camera: Array, piece: Piece, alone: bool) -> Placing:
    """The model sees who overlaps whom, which settles a frog that peeps from behind a pad. Distance does the rest."""
    pad = min(scene.placed, key=lambda pad: math.dist(pad.xy, piece.xy))
    whole = min(max((piece.size - 0.25) / 0.5, 0.2), 1)
    middle = _middle(scene, piece)
    foot = middle - (middle - camera[:2]) * (whole * _FROG_HEIGHT * FROG_RADIUS / camera[2])
    inside = (1.01 * scene.pad_radius - math.dist(foot, pad.xy)) / FROG_RADIUS
    seen = math.log((piece.on_pad + 1e-3) / (1 - piece.on_pad + 1e-3))
    # Further than this from the edge, even a sliver's distance tells.
    beyond = inside - min(max(inside, -0.4), 0.4)
    # Something hides the rest of a sliver. If no frog does, it is most likely the pad, as seen through its notch.
    peeping = 10 * max(0.35 - piece.size, 0) * alone
    odds = 0.85 * seen - peeping + 11 * (whole * (inside - beyond) + beyond)
    if odds > 0 and _in_notch(scene, pad, piece):
        # A frog that fell through is partly hidden by the pad; one that bridges the notch is whole. Both need a look.
        odds = min(odds, 1.0 if piece.size > 0.8 else -1.0)
    return Placing(pad, odds)


def _middle(scene: Scene, piece: Piece) -> Array:
    """A wall that hides part of a frog makes its middle seem further into the box than it is."""
    low, high = scene.view.rim[0] + FROG_RADIUS, scene.view.rim[2] - FROG_RADIUS
    return np.asarray(2 * piece.xy - piece.xy.clip(low, high))


def _in_notch(scene: Scene, pad: PlacedPad, piece: Piece) -> bool:
    """Whether a piece lies clear of the clef, and almost wholly where the bare pad does not have its own colour."""
    if math.dist(piece.xy, pad.xy) < 0.7 * scene.pad_radius:
        return False
    ring = np.rint(pad.xy + 0.75 * scene.pad_radius * CIRCLE).astype(int).clip(0, np.array(scene.view.size) - 1)
    leaf = np.median(scene.bare[ring[:, 1], ring[:, 0]], axis=0)
    under = piece.pixels_in(scene.bare)
    return bool((np.linalg.norm(tint(under) - tint(leaf), axis=1) > 0.2).mean() > 0.75)
