"""What the box network trains on: a room drawn anew each time, and the loss."""

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from training.camera import Camera
from training.networks import BoxNet
from training.scenes.rooms import Room, pond, table_top
from vision.box.network import SIDE, STRIDE, network_input

_PRINTS = 500
_BATCH = 16


class BoxLessons:
    rate = 0.012

    def __init__(self) -> None:
        self.network = BoxNet(1)
        rng = np.random.default_rng(0)
        self._tables = [table_top(rng) for _ in range(_PRINTS)]
        self._ponds = [pond(rng) for _ in range(2 * _PRINTS)]

    def examples(self, rng: Generator, step: int) -> list[tuple[np.ndarray, np.ndarray]]:
        return [self._example(rng) for _ in range(_BATCH)]

    def _example(self, rng: Generator) -> tuple[np.ndarray, np.ndarray]:
        floor, card = (self._ponds[index] for index in rng.integers(len(self._ponds), size=2))
        room = Room(rng, self._tables[rng.integers(len(self._tables))], floor, card)
        picture = Camera.random(rng).photograph(
            rng, cv2.resize(room.picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
        )
        opening = cv2.resize(room.opening, (SIDE // STRIDE,) * 2, interpolation=cv2.INTER_AREA)
        return network_input(picture), opening[None].astype(np.float32) / 255

    def losses(self, maps: Tensor, targets: Tensor) -> Tensor:
        loss = functional.binary_cross_entropy_with_logits(maps, targets, reduction="none")
        loss = loss - torch.special.entr(targets) - torch.special.entr(1 - targets)
        near_rim = functional.max_pool2d(targets, 5, 1, 2) + functional.max_pool2d(-targets, 5, 1, 2)
        return torch.stack([loss.mean(), 3 * (loss * near_rim).mean()])
