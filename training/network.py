"""The network: a small U-Net. vision/network.py says what goes in and what comes out."""

import torch
from torch import Tensor, nn
from torch.nn import functional

MAPS = 7


def _layer(before: int, after: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


def _double(maps: Tensor) -> Tensor:
    return functional.interpolate(maps, scale_factor=2.0)


class FrogNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.down2 = nn.Sequential(_layer(6, 24, 2, 4), _layer(24, 24))
        self.down4, self.more4 = _layer(24, 48, 2), nn.Sequential(_layer(48, 48), _layer(48, 48))
        self.down8, self.more8 = _layer(48, 64, 2), nn.Sequential(_layer(64, 64), _layer(64, 64))
        self.down16 = nn.Sequential(_layer(64, 64, 2), _layer(64, 64), _layer(64, 64))
        self.up8 = nn.Sequential(_layer(64, 64), _layer(64, 48, kernel=1))
        self.up4 = nn.Sequential(_layer(48, 48), _layer(48, 48), _layer(48, 24, kernel=1))
        self.up2 = _layer(24, 24)
        self.head = nn.Conv2d(24, MAPS, 1)
        with torch.no_grad():
            self.head.bias.copy_(torch.tensor([-4.0, -2, 0, 0, 0, -3, -1]))

    def forward(self, pair: Tensor) -> Tensor:
        at2 = self.down2(pair)
        at4 = self.down4(at2)
        at4 = at4 + self.more4(at4)
        at8 = self.down8(at4)
        at8 = at8 + self.more8(at8)
        at8 = self.up8(at8 + _double(self.down16(at8)))
        return self.head(self.up2(at2 + _double(self.up4(at4 + _double(at8)))))
