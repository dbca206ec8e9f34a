"""The network that marks the opening and the rim of any open box. Training uses the same input and output."""

from pathlib import Path

import numpy as np

from vision.arrays import Array
from vision.inference import run_network, sigmoid
from vision.reading import Image

SIDE = 160
"""The side of the pictures that the network was trained on, of which a box spans three tenths or more."""
STRIDE = 2
"""Pixels for each cell of the output, each way."""
MULTIPLE = 32
"""A picture's width and height must be multiples of this."""
WEIGHTS = Path(__file__).with_name("box.onnx")
_IMAGENET_MEAN, _IMAGENET_SPREAD = np.array([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]], np.float32)


def network_input(picture: Image) -> Array:
    """The picture as ResNet's pretrained layers expect it, with a dim one brightened."""
    white = max(float(np.quantile(picture[::4, ::4], 0.99)), 60)
    return np.asarray(((picture[..., ::-1] / np.float32(white) - _IMAGENET_MEAN) / _IMAGENET_SPREAD).transpose(2, 0, 1))


def mark_boxes(picture: Image, passes: int = 1) -> Array:
    """Two planes of probabilities: that a cell lies within a box's rim, and that it lies on the rim.

    With 2 `passes`, the answer for the picture's mirror image is averaged in.
    """
    planes = network_input(picture)
    return sigmoid(np.mean([run_network(WEIGHTS, planes[..., ::x])[..., ::x] for x in (1, -1)[:passes]], axis=0))
