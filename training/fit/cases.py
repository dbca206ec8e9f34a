"""Runs the reader's first stages on pictures with known answers, and pairs each piece's features with its truth."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from training.camera import Camera
from training.close_up_dataset import photographed_closely
from training.frog_dataset import photographed
from training.scenes.patch import COLOURS, SIZE
from training.scenes.shots import COLOUR, ON_PAD, frogs_of_pieces, load_shard
from vision.colours import Palette
from vision.segmentation.close_up import look_closer
from vision.segmentation.network import FROG_RADIUS, STRIDE, segment
from vision.segmentation.pieces import find_pieces
from vision.verdict.features import Features, measure, piece_features

NO_FROG = -1
_STRANGE_COLOUR = 0.01
"""The share of patches in which one of the frogs' colours is left out of the palette."""


@dataclass(frozen=True, eq=False)
class Cases:
    """A row for each piece."""

    features: Features
    colour: np.ndarray
    """Of the frog that it is, or NO_FROG."""
    beneath: np.ndarray
    """Of one more frog that has no piece of its own, or NO_FROG."""
    on_pad: np.ndarray

    @classmethod
    def of(cls, features: Features, frogs: list[list[tuple[int, float]]], kept: np.ndarray) -> "Cases":
        """`frogs` has, for each piece, the colour and on-pad label of those that it stands for, its own first."""
        own, other = (np.array([[*each, (NO_FROG, 0), (NO_FROG, 0)][rank] for each in frogs])[kept] for rank in (0, 1))
        features = Features(*(each[kept] for each in vars(features).values()))
        return cls(features, own[:, 0].astype(int), other[:, 0].astype(int), own[:, 1])

    @classmethod
    def joined(cls, parts: "list[Cases]") -> "Cases":
        features = Features(
            *(np.concatenate([vars(part.features)[key] for part in parts]) for key in vars(parts[0].features))
        )
        return cls(
            features, *(np.concatenate([vars(part)[key] for part in parts]) for key in ("colour", "beneath", "on_pad"))
        )


def patch_cases(folder: Path, seed: int) -> Iterator[Cases]:
    rng = np.random.default_rng(seed)
    for shot in load_shard(folder, seed):
        camera = Camera.random(rng)
        picture, reference = photographed(rng, shot["pictures"], camera, bool(shot["has_lookalikes"]))
        maps = segment(picture, reference)
        if not (pieces := find_pieces(picture, maps)):
            continue
        # Calibration measured the colours in another light, and the correction for that is rough.
        paints = camera.colours(shot["palette"]) * np.exp(rng.normal(0, 0.04, 3) + rng.normal(0, 0.12))
        paints *= np.exp(rng.normal(0, 0.03, paints.shape) + rng.normal(0, 0.05, (COLOURS, 1)))
        colours = list(range(COLOURS))
        if rng.random() < _STRANGE_COLOUR:
            paints[0], colours[0] = rng.uniform(20, 255, 3), NO_FROG
        of_pieces = piece_features(pieces, maps, reference, _roughly(rng, shot["labels"][..., 2] > 0))
        close_view = photographed_closely(rng, np.ascontiguousarray(shot["close_up"][..., :3]), camera)
        features = measure(
            pieces, of_pieces, look_closer(close_view, pieces, maps), Palette(("",) * COLOURS, paints.clip(0, 255))
        )
        labels = [(colours[int(row[COLOUR])], row[ON_PAD]) for row in shot["facts"]]
        frogs = [[labels[n] for n in each] for each in frogs_of_pieces(pieces, shot)]
        whole = np.array([np.abs(piece.xy - SIZE / 2).max() < SIZE / 2 - FROG_RADIUS for piece in pieces])
        yield Cases.of(features, frogs, whole)


def _roughly(rng: Generator, pads: np.ndarray) -> np.ndarray:
    """The pads' cells, a pixel or so off, as when their outlines are laid on a picture."""
    matrix = np.column_stack([np.eye(2), rng.normal(-0.5, 0.8, 2)]) / STRIDE
    mask = cv2.GaussianBlur(pads.astype(np.float32), (0, 0), 1)
    return cv2.warpAffine(mask, matrix, (SIZE // STRIDE,) * 2, borderMode=cv2.BORDER_REPLICATE) > rng.uniform(0.2, 0.6)
