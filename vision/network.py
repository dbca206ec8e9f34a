"""Runs the learnt model, which marks frogs and pads of any colour and shape. training/ makes it."""

import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array
from vision.reading import Image

FROG_RADIUS = 10.3
"""The model expects a frog to cover as much as a disc of this many pixels' radius, give or take a fifth."""
FROG_AREA = np.pi * FROG_RADIUS**2
STRIDE = 2

_WEIGHTS = Path(__file__).with_name("frogs.onnx")
_lock = threading.Lock()


@dataclass(frozen=True, eq=False)
class Maps:
    """One cell for each STRIDE x STRIDE pixels. All but `to_centre` are probabilities."""

    centre: Array
    """Peaks in the middle of what shows of each frog."""
    frog: Array
    to_centre: Array
    """From a frog's cell to its peak: x and y, in cells."""
    on_pad: Array
    covers: Array
    """That the frog here hides most of another."""
    pad: Array
    """The tops of the pads, under frogs too."""


def to_pixels(cells: Array) -> Array:
    return np.asarray(cells * STRIDE + (STRIDE - 1) / 2)


def look(picture: Image, reference: Image | None, glances: int = 1) -> Maps:
    """`reference` is the same place without frogs. Up to 4 `glances` at mirror images are averaged."""
    height, width = picture.shape[:2]
    bright = float(np.quantile(picture[::6, ::6], 0.98))
    gain = float(np.clip(230 / max(bright, 1), 0.95, 3.0))
    shown = cv2.convertScaleAbs(picture, alpha=gain).astype(np.float32) * np.float32(4 / 255)
    change = shown
    if reference is not None:
        change = shown - cv2.convertScaleAbs(reference, alpha=gain).astype(np.float32) * np.float32(4 / 255)
    pair = np.concatenate([shown.transpose(2, 0, 1) - np.float32(1.8), change.transpose(2, 0, 1)])
    if height % 16 or width % 16:
        pair = np.pad(pair, ((0, 0), (0, -height % 16), (0, -width % 16)), "edge")
    mirrors = ((1, 1), (-1, -1), (1, -1), (-1, 1))[:glances]
    raw = np.mean([_glance(pair, across, down) for across, down in mirrors], axis=0)
    raw = raw[:, : height // STRIDE, : width // STRIDE]
    centre, frog, on_pad, covers, pad = 1 / (1 + np.exp(-raw[[0, 1, 4, 5, 6]].clip(-20, 20)))
    return Maps(centre, frog, raw[2:4] * (8 / STRIDE), on_pad, covers, pad)


def _glance(pair: Array, across: int, down: int) -> Array:
    with _lock:
        network = _network()
        network.setInput(np.ascontiguousarray(pair[None, :, ::down, ::across]))
        raw: Array = network.forward()[0, :, ::down, ::across].copy()
    raw[2] *= across
    raw[3] *= down
    return raw


@cache
def _network() -> cv2.dnn.Net:
    # From bytes, since OpenCV cannot open every path on Windows.
    return cv2.dnn.readNetFromONNX(np.frombuffer(_WEIGHTS.read_bytes(), np.uint8))
