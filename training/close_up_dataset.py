"""What the close-up network trains on: the pieces that the frog network finds in heaped patches, and the loss."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from training.camera import Camera
from training.frog_dataset import photographed
from training.networks import CloseUpNet
from training.scenes.patch import SIZE
from training.scenes.shots import AREA, COLOUR, ON_PAD, Shot, frogs_of_pieces, load_shard
from vision.reading import Image
from vision.segmentation.close_up import MASK_SIDE, SIDE, Verdict, cropped, first_look_masks, network_input
from vision.segmentation.network import FROG_RADIUS, Maps, Plane, segment
from vision.segmentation.pieces import Piece, find_pieces

_BATCH = 32
_SHOWINGS_IF_COVERING = 5
_SHOWINGS_IF_SLIVER = 3
_SHOWINGS_IF_ON_EDGE = 2
"""How often such a piece is shown, for each time that a plain one is."""
_PLAIN_LOG_ODDS = 3.5
_SLIVER_SIZES = (0.08, 0.55)
"""Smaller pieces are hardly ever frogs, and larger ones nearly always."""


@dataclass(frozen=True, eq=False)
class _Crop:
    shot: Shot
    corner: np.ndarray
    masks: np.ndarray
    frogs: list[int]
    """The numbers of those that the piece stands for, its own first."""
    showings: int


def photographed_closely(rng: Generator, picture: np.ndarray, camera: Camera) -> Image:
    """Most pictures have fewer pixels than the close view, and are enlarged to it."""
    size = picture.shape[1::-1]
    smaller = round(size[0] * min(1, rng.uniform(0.5, 1.15)))
    taken = camera.photograph(
        rng, cv2.resize(cv2.GaussianBlur(picture, (3, 3), 0.55), (smaller,) * 2, interpolation=cv2.INTER_AREA)
    )
    return np.asarray(cv2.resize(taken, size, interpolation=cv2.INTER_CUBIC), np.uint8)


class CloseUpDataset:
    rate = 0.012

    def __init__(self, folder: Path, shards: list[int]) -> None:
        self.network = CloseUpNet(len(Verdict))
        rng = np.random.default_rng(0)
        crops = [crop for seed in shards for shot in load_shard(folder, seed) for crop in _crops_of(rng, shot)]
        self._crops = [crop for crop in crops for _ in range(crop.showings)]

    def batch(self, rng: Generator, step: int) -> tuple[Tensor, Tensor]:
        examples = [_example(rng, self._crops[index]) for index in rng.integers(len(self._crops), size=_BATCH)]
        planes, targets = (torch.from_numpy(np.stack(part)) for part in zip(*examples, strict=True))
        return planes.contiguous(memory_format=torch.channels_last), targets

    def losses(self, maps: Tensor, targets: Tensor) -> Tensor:
        loss = (
            cross_entropy(maps, targets, reduction="none")
            - torch.special.entr(targets)
            - torch.special.entr(1 - targets)
        )
        weights = torch.ones(len(maps), len(Verdict))
        weights[:, Verdict.ON_PAD] = targets[:, Verdict.FROG]
        masks = loss[:, len(Verdict) :].reshape(len(maps), 2, -1).mean((0, 2))
        return torch.cat([(loss[:, : len(Verdict)] * weights).mean(0), masks * torch.tensor([6, 25])])

    def shipped(self, network: nn.Module) -> tuple[nn.Module, Tensor]:
        return network, torch.zeros(1, 6, SIDE, SIDE)


def _crops_of(rng: Generator, shot: Shot) -> Iterator[_Crop]:
    picture, reference = photographed(rng, shot["pictures"], Camera.random(rng), needs_reference=True)
    maps = segment(picture, reference)
    if not (pieces := find_pieces(picture, maps)):
        return
    found = _crops(shot, pieces, maps)
    yield from found
    known = [crop.frogs for crop in found]
    more = _crops(shot, _with_lower_frogs_overlooked(rng, shot, pieces), maps)
    yield from (
        replace(crop, showings=_SHOWINGS_IF_ON_EDGE) for crop in more if crop.frogs[1:] and crop.frogs not in known
    )


def _crops(shot: Shot, pieces: list[Piece], maps: Maps) -> list[_Crop]:
    crops = []
    for piece, masks, frogs in zip(pieces, first_look_masks(pieces, maps), frogs_of_pieces(pieces, shot), strict=True):
        on_edge = frogs and abs(piece.outputs[:, Plane.ON_PAD].mean()) < _PLAIN_LOG_ODDS
        showings = max(
            _SHOWINGS_IF_COVERING if frogs[1:] else 1,
            _SHOWINGS_IF_SLIVER if _SLIVER_SIZES[0] < piece.size < _SLIVER_SIZES[1] else 1,
            _SHOWINGS_IF_ON_EDGE if on_edge else 1,
        )
        if np.abs(piece.xy - SIZE / 2).max() < SIZE / 2 - FROG_RADIUS:
            crops.append(_Crop(shot, *masks, frogs, showings))
    return crops


def _with_lower_frogs_overlooked(rng: Generator, shot: Shot, pieces: list[Piece]) -> list[Piece]:
    """As a worse first look would have them: a frog that mostly hides is missed, or taken for part of the one above.

    The frog network does that too seldom on the patches that it was trained on.
    """
    frogs, kept = frogs_of_pieces(pieces, shot), list(pieces)
    for lower, own in zip(pieces, frogs, strict=True):
        above = (each for each in kept if each.size > lower.size and np.linalg.norm(each.xy - lower.xy) < FROG_RADIUS)
        if own and shot["facts"][own[0], AREA] < 0.6 and lower in kept and (upper := next(above, None)):
            kept.remove(lower)
            if rng.random() < 0.6:
                kept[kept.index(upper)] = replace(upper, cells=np.vstack([upper.cells, lower.cells]))
    return kept


def _example(rng: Generator, crop: _Crop) -> tuple[np.ndarray, np.ndarray]:
    quarters, mirror = int(rng.integers(4)), rng.choice([1, -1])

    def turned(plane: np.ndarray) -> np.ndarray:
        return np.ascontiguousarray(np.rot90(plane, quarters)[::mirror])

    close, facts = turned(cropped(crop.shot["close_up"], crop.corner)), crop.shot["facts"][crop.frogs]
    picture = photographed_closely(rng, np.ascontiguousarray(close[..., :3]), Camera.random(rng))
    shown = np.dstack([np.isin(close[..., 3], numbers) for numbers in (crop.frogs[:1], crop.frogs[1:])])
    masks = cv2.resize(shown.astype(np.float32), (MASK_SIDE,) * 2, interpolation=cv2.INTER_AREA).transpose(2, 0, 1)
    verdicts = len(facts) > 0, facts[:1, ON_PAD].sum(), len(facts) > 1, (facts[1:, COLOUR] == facts[:1, COLOUR]).any()
    return network_input(picture, turned(crop.masks)), np.append(verdicts, masks).astype(np.float32)
