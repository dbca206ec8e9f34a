"""The network that marks frogs and pads of any colour and shape. Training uses the same input and output."""

from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array
from vision.inference import run_network, sigmoid
from vision.reading import Image

FROG_RADIUS = 10.0
"""The network expects a frog to cover as much as a disc of this many pixels' radius, give or take a fifth."""
FROG_AREA = np.pi * FROG_RADIUS**2
STRIDE = 2
"""Pixels for each cell of the output, each way."""
OFFSET_UNIT = 8
"""Pixels for each unit of the output planes TO_CENTRE_X and TO_CENTRE_Y."""
EMBEDDING_UNIT = 3.5
"""Pixels between two votes for a centre that count as a distance of 1 in the embedding."""
SAME_FROG = 4.0
"""The squared distance in the embedding at which a cell is as likely as not to belong to a frog."""

WEIGHTS = Path(__file__).with_name("frogs.onnx")
_MIRRORS = ((1, 1), (-1, -1), (1, -1), (-1, 1))
_NO_REFERENCE = np.float32(-1)
"""Darker than black, so that a black piece does not pass for part of an unchanged floor."""


class Plane(IntEnum):
    CENTRE = 0
    """Peaks at the middle of each frog, even where another covers it."""
    FROG = 1
    TO_CENTRE_X = 2
    TO_CENTRE_Y = 3
    ON_PAD = 4
    COVERS = 5
    """The frog here hides most of another."""
    PAD = 6
    """Within the outline of a pad's top, under frogs too."""
    PAD_CORE = 7
    """The same, less a strip along the edge. It parts pads that touch."""
    INK = 8
    PAINT = 9
    """The frog shows its team's colour here, not an eye or a bare edge."""
    AREA = 10
    """How much of the frog here shows, as a share of twice a whole one."""
    OBSTACLE = 11
    """A hand, a card or the like."""
    ROUND = 12
    """The piece here is plain and round, like a sweet or a counter."""
    IDENTITY = 13
    """The first of the planes that have no meaning, except to differ between frogs that lie on one another."""


PLANES = Plane.IDENTITY + 4


@dataclass(frozen=True, eq=False)
class Maps:
    raw: Array
    """PLANES x rows x columns."""

    def probability(self, plane: Plane) -> Array:
        return sigmoid(self.raw[plane])


def to_pixels(cells: Array) -> Array:
    return np.asarray(cells * STRIDE + (STRIDE - 1) / 2)


def exposure_gain(picture: Image) -> float:
    return float(np.clip(230 / max(np.quantile(picture[::6, ::6], 0.98), 1), 0.95, 3.0))


def network_input(picture: Image, reference: Image | None, gain: float) -> Array:
    """Six planes: the picture, and its difference from the reference."""

    def planes(image: Image) -> Array:
        return cv2.convertScaleAbs(image, alpha=gain).astype(np.float32).transpose(2, 0, 1) * np.float32(4 / 255)

    shown, before = planes(picture), _NO_REFERENCE if reference is None else planes(reference)
    return np.concatenate([shown - np.float32(1.8), shown - before])


def segment(picture: Image, reference: Image | None, passes: int = 1, gain: float | None = None) -> Maps:
    """`reference` is the same place without frogs. Up to 4 `passes` over mirror images are averaged."""
    height, width = picture.shape[:2]
    planes = network_input(picture, reference, gain or exposure_gain(picture))
    if height % 16 or width % 16:
        planes = np.pad(planes, ((0, 0), (0, -height % 16), (0, -width % 16)), "edge")
    outputs = [
        _mirrored_pass(planes, *mirror)[:, : height // STRIDE, : width // STRIDE] for mirror in _MIRRORS[:passes]
    ]
    # Each pass tells frogs apart in its own way, so those planes are set side by side, not averaged.
    identities = [output[Plane.IDENTITY :] * np.float32(passes**-0.5) for output in outputs]
    return Maps(np.concatenate([np.mean([output[: Plane.IDENTITY] for output in outputs], axis=0), *identities]))


def _mirrored_pass(planes: Array, across: int, down: int) -> Array:
    output = run_network(WEIGHTS, planes[:, ::down, ::across])[:, ::down, ::across]
    output[Plane.TO_CENTRE_X] *= across
    output[Plane.TO_CENTRE_Y] *= down
    return output
