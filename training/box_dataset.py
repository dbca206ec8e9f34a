"""What the box network trains on: the pretrained features of freshly drawn rooms, and the loss."""

from collections import deque

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from training.camera import Camera
from training.networks import BoxHead
from training.resnet import PretrainedFeatures
from training.scenes.rooms import Room, Textures
from vision.box.network import SIDE, STRIDE, network_input

_TEXTURES = 400
_BATCH = 14
_NEW_ROOMS = 6
"""Drawing a room and taking its features costs three times as much as learning from it, so rooms are used again."""
_KEPT_ROOMS = 3000


class BoxDataset:
    rate = 0.012

    def __init__(self) -> None:
        self.network = BoxHead()
        self._features = PretrainedFeatures().to(memory_format=torch.channels_last)
        self._textures = Textures.random(np.random.default_rng(0), _TEXTURES)
        self._kept = deque[list[Tensor]](maxlen=_KEPT_ROOMS)

    def batch(self, rng: Generator, step: int) -> tuple[list[Tensor], Tensor]:
        planes, targets = map(
            torch.from_numpy, map(np.stack, zip(*(self._room(rng) for _ in range(_NEW_ROOMS)), strict=True))
        )
        parts = [*self._features(planes.contiguous(memory_format=torch.channels_last)), targets]
        new = [[part[index].half() for part in parts] for index in range(_NEW_ROOMS)]
        self._kept += new
        rooms = new + [self._kept[index] for index in rng.integers(len(self._kept), size=_BATCH - _NEW_ROOMS)]
        *features, targets = (torch.stack(part).float() for part in zip(*rooms, strict=True))
        return [each.contiguous(memory_format=torch.channels_last) for each in features], targets

    def _room(self, rng: Generator) -> tuple[np.ndarray, np.ndarray]:
        room = Room(rng, self._textures)
        small = cv2.resize(room.picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
        marks = [
            cv2.resize(each, (SIDE // STRIDE,) * 2, interpolation=cv2.INTER_AREA) for each in (room.opening, room.rim)
        ]
        picture = Camera.random(rng).photograph(rng, small, steady=True)
        return network_input(picture), np.array(marks, np.float32) / 255

    def losses(self, maps: Tensor, targets: Tensor) -> Tensor:
        loss = functional.binary_cross_entropy_with_logits(maps, targets, reduction="none")
        loss = loss - torch.special.entr(targets) - torch.special.entr(1 - targets)
        return loss.mean((0, 2, 3)) * torch.tensor([1, 3])

    def shipped(self, network: nn.Module) -> tuple[nn.Module, Tensor]:
        return nn.Sequential(self._features, network), torch.zeros(1, 3, SIDE, SIDE)
