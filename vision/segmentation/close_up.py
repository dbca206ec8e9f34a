"""A second look at each piece, at twice the top view's scale. Training uses the same input and output.

At ten pixels' radius, the sliver of a frog that lies under another is lost, as is the line between two of a colour.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array
from vision.inference import run_network, sigmoid
from vision.reading import Image
from vision.segmentation.network import STRIDE, Maps, Plane
from vision.segmentation.pieces import Piece

ZOOM = 2
"""Pixels of the close view for one of the top view."""
CELLS = 20
"""The side of a crop, in cells of the first look. That is two frogs wide."""
SIDE = CELLS * STRIDE * ZOOM
MASK_SIDE = SIDE // 2
WEIGHTS = Path(__file__).with_name("close_up.onnx")


class Verdict(IntEnum):
    """The network's first outputs, as log odds. Two masks follow them: of the piece's own frog, and of a lower one."""

    FROG = 0
    ON_PAD = 1
    COVERS = 2
    """One more frog, which has no piece of its own, lies under the piece or is taken for part of it."""
    COVERS_ITS_LIKE = 3
    """The same, and that frog has the piece's own colour."""


@dataclass(frozen=True, eq=False)
class CloseUp:
    verdicts: Array
    """Log odds, for each `Verdict`."""
    pixels: Array
    """The colours of the crop, MASK_SIDE squared of them."""
    own: Array
    lower: Array
    """For each of those, the probability that it shows the piece's own frog, and that it shows a lower one."""


def look_closer(close_view: Image, pieces: Sequence[Piece], maps: Maps) -> list[CloseUp]:
    looks = []
    for corner, masks in first_look_masks(pieces, maps):
        picture = cropped(close_view, corner)
        output = run_network(WEIGHTS, network_input(picture, masks))
        own, lower = sigmoid(output[len(Verdict) :]).reshape(2, -1)
        pixels = cv2.resize(picture, (MASK_SIDE,) * 2, interpolation=cv2.INTER_AREA).reshape(-1, 3).astype(np.float32)
        looks.append(CloseUp(output[: len(Verdict)], pixels, own, lower))
    return looks


def first_look_masks(pieces: Sequence[Piece], maps: Maps) -> Iterator[tuple[Array, Array]]:
    """For each piece: the cell at its crop's top left, and masks of the piece, of the others and of the pads."""
    numbers = np.zeros(maps.raw.shape[1:], np.float32)
    for number, piece in enumerate(pieces, 1):
        numbers[piece.cells[:, 1], piece.cells[:, 0]] = number
    planes = np.dstack([numbers, maps.probability(Plane.PAD)])
    for number, piece in enumerate(pieces, 1):
        corner = np.rint((piece.xy + 0.5) / STRIDE - CELLS / 2).astype(int)
        owners, pads = cv2.split(_window(planes, corner, CELLS, cv2.BORDER_CONSTANT))
        yield corner, np.dstack([owners == number, (owners > 0) & (owners != number), pads]).astype(np.float32)


def cropped(close_view: Array, corner: Array) -> Array:
    return _window(close_view, corner * STRIDE * ZOOM, SIDE, cv2.BORDER_REPLICATE)


def network_input(picture: Image, masks: Array) -> Array:
    """Six planes. Each crop has its own exposure, so a frog in a corner's shade shows as well as any."""
    gain = np.float32(4 / max(np.quantile(picture[::4, ::4], 0.98), 60))
    return np.dstack([picture * gain - np.float32(2), cv2.resize(masks, (SIDE, SIDE))]).transpose(2, 0, 1)


def _window(image: Array, corner: Array, side: int, border: int) -> Array:
    shift = np.column_stack([np.eye(2), -corner])
    return cv2.warpAffine(image, shift, (side, side), flags=cv2.INTER_NEAREST, borderMode=border)
