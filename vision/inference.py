"""Runs the learnt networks with OpenCV. training/ makes them."""

import threading
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array

_lock = threading.Lock()
_ENGINE = {"engine": cv2.dnn.ENGINE_CLASSIC} if hasattr(cv2.dnn, "ENGINE_CLASSIC") else {}
"""OpenCV 5.0 has two engines, and its older one runs these networks a third quicker. Other versions have no choice."""


def run_network(weights: Path, planes: Array) -> Array:
    """Planes x height x width, in and out."""
    with _lock:
        network = _load(weights)
        network.setInput(np.ascontiguousarray(planes[None]))
        return np.array(network.forward()[0])


def sigmoid(log_odds: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.clip(log_odds, -30, 30))))


@cache
def _load(weights: Path) -> cv2.dnn.Net:
    # From bytes, since OpenCV cannot open every path on Windows.
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights.read_bytes(), np.uint8), **_ENGINE)
