"""The network that marks the opening of any box, from any viewpoint. Training uses the same input and output."""

from pathlib import Path

import numpy as np

from vision.arrays import Array
from vision.inference import run_network
from vision.reading import Image

SIDE = 128
"""Of the pictures that it was trained on. The box spans a quarter to nine tenths of that."""
STRIDE = 2
BLANK = (128, 128, 128)
"""Stands for what lies beyond the picture's edge."""
WEIGHTS = Path(__file__).with_name("box.onnx")


def network_input(picture: Image) -> Array:
    """Logarithms about their mean, so that exposure drops out and a dark wall keeps its edges."""
    logs = np.log(picture.astype(np.float32).transpose(2, 0, 1) + 16)
    return np.asarray(2 * (logs - logs.mean()))


def opening_odds(picture: Image, passes: int = 1) -> Array:
    """For each cell, the log odds that it lies within a rim. The picture's sides must be multiples of 32."""
    planes = network_input(picture)
    mirrors = ((1, 1), (-1, -1), (1, -1), (-1, 1))[:passes]
    return np.asarray(np.mean([run_network(WEIGHTS, planes[:, ::y, ::x])[0, ::y, ::x] for x, y in mirrors], axis=0))
