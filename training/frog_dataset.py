"""What the frog network trains on: a shot in another crop and by another camera each time, and the loss."""

from pathlib import Path

import cv2
import numpy as np
import torch
from numba import njit
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from training.camera import Camera
from training.networks import FrogNet
from training.scenes.patch import MAX_FROGS, SIZE
from training.scenes.raster import INK, NOT_PAINT
from training.scenes.shots import AREA, COVERS, OBSTACLE, ON_PAD, PAD_CORE, ROUND, X, Y, load_shard
from vision.segmentation.network import (
    EMBEDDING_UNIT,
    OFFSET_UNIT,
    PLANES,
    SAME_FROG,
    STRIDE,
    Plane,
    exposure_gain,
    network_input,
)

_CROP = 96
_NUMBER = int(Plane.IDENTITY)
"""The plane of the targets that holds each cell's frog, or 0."""


def photographed(
    rng: Generator, pictures: np.ndarray, camera: Camera, needs_reference: bool
) -> tuple[np.ndarray, np.ndarray | None]:
    """A shot's picture and reference, as the reader would get them."""
    picture = camera.photograph(rng, pictures[..., :3])
    if not needs_reference and rng.random() < 0.22:
        return picture, None
    reference = camera.at_another_time(rng).photograph(rng, pictures[..., 3:], steady=True)
    shift = np.column_stack([np.eye(2), rng.normal(0, rng.choice([0.2, 0.7, 2], p=[0.5, 0.37, 0.13]), 2)])
    return picture, cv2.warpAffine(reference, shift, reference.shape[1::-1], borderMode=cv2.BORDER_REFLECT)


class FrogDataset:
    rate = 0.004

    def __init__(self, folder: Path, shards: list[int]) -> None:
        self.network = FrogNet(PLANES)
        self._shots = [shot for seed in shards for shot in load_shard(folder, seed)]

    def batch(self, rng: Generator, step: int) -> tuple[Tensor, Tensor]:
        # In a small crop the border is always near, which it is not in a whole box.
        count, crop = (8, SIZE) if step % 2 else (14, _CROP)
        examples = [self._example(rng, crop) for _ in range(count)]
        planes, targets = (torch.from_numpy(np.stack(part)) for part in zip(*examples, strict=True))
        return planes.contiguous(memory_format=torch.channels_last), targets

    def shipped(self, network: nn.Module) -> tuple[nn.Module, Tensor]:
        return network, torch.zeros(1, 6, SIZE, SIZE)

    def _example(self, rng: Generator, crop: int) -> tuple[np.ndarray, np.ndarray]:
        shot = self._shots[rng.integers(len(self._shots))]
        left, top = rng.integers(2, SIZE - crop - 1, 2) if crop < SIZE else (0, 0)
        pictures, labels = (shot[key][top : top + crop, left : left + crop] for key in ("pictures", "labels"))
        facts = shot["facts"].copy()
        facts[:, [X, Y]] -= left, top
        for move in range(rng.integers(8)):
            # Transposing and flipping by turns goes through all eight symmetries of a square.
            if move % 2:
                pictures, labels, facts[:, Y] = pictures[::-1], labels[::-1], crop - 1 - facts[:, Y]
            else:
                pictures, labels, facts[:, [X, Y]] = pictures.swapaxes(0, 1), labels.swapaxes(0, 1), facts[:, [Y, X]]
        picture, reference = photographed(
            rng, np.ascontiguousarray(pictures), Camera.random(rng), bool(shot["has_lookalikes"])
        )
        gain = exposure_gain(picture) ** rng.uniform(0.4, 1)
        return network_input(picture, reference, gain), _targets(np.ascontiguousarray(labels), facts)

    def losses(self, maps: Tensor, targets: Tensor) -> Tensor:
        def everywhere(*planes: Plane) -> Tensor:
            return _excess(maps[:, list(planes)], targets[:, list(planes)]).mean((0, 2, 3))

        shot, row, column = torch.nonzero(targets[:, _NUMBER], as_tuple=True)
        said, true = maps[shot, :, row, column], targets[shot, :, row, column]
        # A frog that mostly hides matters as much as a whole one, but is less certain.
        weights = (true[:, Plane.AREA] + 0.02) ** -0.5
        weights /= weights.sum()

        def on_frogs(*planes: Plane) -> Tensor:
            return weights @ _excess(said[:, list(planes)], true[:, list(planes)])

        offsets = slice(Plane.TO_CENTRE_X, Plane.TO_CENTRE_Y + 1)
        votes = (STRIDE * torch.stack([column, row], 1) + OFFSET_UNIT * said[:, offsets]) / EMBEDDING_UNIT
        embedding = torch.cat([votes, said[:, Plane.IDENTITY :]], 1)
        dense = everywhere(Plane.CENTRE, Plane.FROG, Plane.PAD, Plane.PAD_CORE, Plane.INK, Plane.OBSTACLE)
        of_frogs = on_frogs(Plane.ON_PAD, Plane.COVERS, Plane.PAINT, Plane.AREA, Plane.ROUND)
        return torch.cat([
            dense * torch.tensor([20, 4, 2, 0.8, 2, 1]),
            of_frogs * torch.tensor([1.6, 0.7, 0.3, 3, 0.2]),
            0.7 * (weights @ (said[:, offsets] - true[:, offsets]).abs().sum(1))[None],
            0.8 * (weights @ _grouping_loss(embedding, shot, true[:, _NUMBER].long()))[None],
        ])  # fmt: skip


def _excess(log_odds: Tensor, truth: Tensor) -> Tensor:
    """Cross entropy less the truth's own, so that the log shows what is left to learn."""
    return cross_entropy(log_odds, truth, reduction="none") - torch.special.entr(truth) - torch.special.entr(1 - truth)


def _grouping_loss(embedding: Tensor, shot: Tensor, number: Tensor) -> Tensor:
    """Each cell should lie within SAME_FROG of the mean of its own frog, and of no other in its shot."""
    slots, slot = (int(shot.max()) + 1) * (MAX_FROGS + 1), shot * (MAX_FROGS + 1) + number
    counts = torch.bincount(slot, minlength=slots)
    means = embedding.new_zeros(slots, embedding.shape[1]).index_add(0, slot, embedding) / counts.clamp(min=1)[:, None]
    gaps = (
        (embedding[:, None] - means.view(-1, MAX_FROGS + 1, embedding.shape[1]).index_select(0, shot)).square().sum(2)
    )
    own = torch.nn.functional.one_hot(number, MAX_FROGS + 1).float()
    # By distance, not its square, so that a few cells on the wrong side of an edge do not rule the gradient.
    log_odds = 3 * (SAME_FROG**0.5 - (gaps + 0.05).sqrt())
    return (cross_entropy(log_odds, own, reduction="none") * (counts.view(-1, MAX_FROGS + 1) > 3)[shot]).sum(1)


@njit(cache=True)
def _targets(labels: np.ndarray, facts: np.ndarray) -> np.ndarray:
    cells = len(labels) // STRIDE
    maps = np.zeros((_NUMBER + 1, cells, cells), np.float32)
    for row in range(cells):
        for column in range(cells):
            cell = maps[:, row, column]
            block = labels[2 * row : 2 * row + 2, 2 * column : 2 * column + 2]
            for y, x in ((0, 0), (0, 1), (1, 0), (1, 1)):
                number, kind, zone = block[y, x, 0], block[y, x, 1], block[y, x, 2]
                cell[Plane.FROG.value] += (number > 0) / 4
                cell[Plane.PAD.value] += (zone > 0) / 4
                cell[Plane.PAD_CORE.value] += (zone == PAD_CORE) / 4
                cell[Plane.INK.value] += (kind == INK) / 4
                cell[Plane.OBSTACLE.value] += (kind == OBSTACLE) / 4
                cell[Plane.PAINT.value] += (number > 0 and kind != NOT_PAINT) / 4
                alike = 0
                for other in (block[0, 0, 0], block[0, 1, 0], block[1, 0, 0], block[1, 1, 0]):
                    alike += other == number
                if number and alike >= 3:
                    cell[_NUMBER] = number
                    cell[Plane.TO_CENTRE_X.value] = (facts[number, X] - 2 * column - 0.5) / OFFSET_UNIT
                    cell[Plane.TO_CENTRE_Y.value] = (facts[number, Y] - 2 * row - 0.5) / OFFSET_UNIT
                    cell[Plane.ON_PAD.value] = facts[number, ON_PAD]
                    cell[Plane.COVERS.value] = facts[number, COVERS]
                    cell[Plane.ROUND.value] = facts[number, ROUND]
                    cell[Plane.AREA.value] = min(1, facts[number, AREA] / 2)
    peaks = maps[Plane.CENTRE.value]
    for number in range(1, len(facts)):
        cx, cy = (facts[number, X] - 0.5) / 2, (facts[number, Y] - 0.5) / 2
        for row in range(max(0, int(cy) - 4), min(cells, int(cy) + 6) * (facts[number, AREA] > 0.1)):
            for column in range(max(0, int(cx) - 4), min(cells, int(cx) + 6)):
                peak = np.exp(-((row - cy) ** 2 + (column - cx) ** 2) / (2 * 1.25**2))
                peaks[row, column] = min(1, peaks[row, column] + peak)
    return maps
