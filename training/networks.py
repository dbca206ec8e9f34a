"""The trained layers of the three networks, all U-Nets. Their modules in vision/ say what goes in and comes out."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.resnet import PretrainedFeatures


def _layer(before: int, after: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


def _double(maps: Tensor) -> Tensor:
    return functional.interpolate(maps, scale_factor=2.0)


class FrogNet(nn.Module):
    def __init__(self, outputs: int) -> None:
        super().__init__()
        self.down2 = nn.Sequential(_layer(6, 24, 2, 4), _layer(24, 24))
        self.down4, self.more4 = _layer(24, 48, 2), nn.Sequential(_layer(48, 48), _layer(48, 48))
        self.down8, self.more8 = _layer(48, 64, 2), nn.Sequential(_layer(64, 64), _layer(64, 64))
        self.down16 = nn.Sequential(_layer(64, 64, 2), _layer(64, 64), _layer(64, 64))
        self.up8 = nn.Sequential(_layer(64, 64), _layer(64, 48, kernel=1))
        self.up4 = nn.Sequential(_layer(48, 48), _layer(48, 48), _layer(48, 24, kernel=1))
        self.up2 = _layer(24, 40)
        self.head = nn.Conv2d(40, outputs, 1)

    def forward(self, planes: Tensor) -> Tensor:
        at2 = self.down2(planes)
        at4 = self.down4(at2)
        at4 = at4 + self.more4(at4)
        at8 = self.down8(at4)
        at8 = at8 + self.more8(at8)
        at8 = self.up8(at8 + _double(self.down16(at8)))
        return self.head(self.up2(at2 + _double(self.up4(at4 + _double(at8)))))


class CloseUpNet(nn.Module):
    def __init__(self, verdicts: int) -> None:
        super().__init__()
        self.pretrained = PretrainedFeatures(stages=2)
        self.pretrained.stem.weight.copy_(self.pretrained.stem.weight.flip(1))  # Our pictures are blue-green-red.
        self.take4, self.take8 = _layer(64, 64, kernel=1), _layer(128, 96, kernel=1)
        self.down2, self.more2 = _layer(6, 32, 2, 4), _layer(32, 32)
        self.down4, self.more4 = _layer(32, 64, 2), nn.Sequential(_layer(64, 64), _layer(64, 64))
        self.down8, self.more8 = _layer(64, 96, 2), nn.Sequential(_layer(96, 96), _layer(96, 96))
        self.down16 = nn.Sequential(_layer(96, 96, 2), _layer(96, 96))
        self.up8, self.up4 = _layer(96, 64), _layer(64, 32)
        self.mask_head = nn.Conv2d(32, 2, 1)
        # The verdicts are taken from the decoder, which the masks teach far more from each crop than they could.
        self.summary = nn.Sequential(_layer(32, 48, 2), _layer(48, 64, 2), _layer(64, 64))
        self.verdict_head = nn.Conv2d(64, verdicts, 5)

    def forward(self, planes: Tensor) -> Tensor:
        at2, features = self.down2(planes), self.pretrained(planes[:, :3])
        at2 = at2 + self.more2(at2)
        at4 = self.down4(at2) + self.take4(features[0])
        at4 = at4 + self.more4(at4)
        at8 = self.down8(at4) + self.take8(features[1])
        at8 = at8 + self.more8(at8)
        at4 = self.up4(at4 + _double(self.up8(at8 + _double(self.down16(at8)))))
        masks = self.mask_head(at2 + _double(at4))
        return torch.cat([self.verdict_head(self.summary(at4)).flatten(1), masks.flatten(1)], 1)


class BoxHead(nn.Module):
    """Takes the features of `training.resnet.PretrainedFeatures`."""

    def __init__(self) -> None:
        super().__init__()
        self.take4, self.take8 = _layer(64, 32, kernel=1), _layer(128, 56, kernel=1)
        self.take16 = nn.Sequential(_layer(256, 96, kernel=1), _layer(96, 96))
        self.down32 = nn.Sequential(_layer(96, 96, 2), _layer(96, 96), _layer(96, 96))
        self.up16 = nn.Sequential(_layer(96, 96), _layer(96, 56, kernel=1))
        self.up8 = nn.Sequential(_layer(56, 56), _layer(56, 56), _layer(56, 32, kernel=1))
        self.up4 = _layer(32, 32)
        self.head = nn.Conv2d(32, 8, 1)

    def forward(self, features: list[Tensor]) -> Tensor:
        at16 = self.take16(features[2])
        at16 = self.up16(at16 + _double(self.down32(at16)))
        at8 = self.up8(self.take8(features[1]) + _double(at16))
        return functional.pixel_shuffle(self.head(self.up4(self.take4(features[0]) + _double(at8))), 2)


@torch.no_grad()
def start_from(network: nn.Module, convolutions: list[tuple[Tensor, Tensor]], sample: Tensor) -> None:
    """Takes over the weights and biases of an exported network, as far as their shapes reach.

    Export folds each normalisation into its convolution. `sample`, a batch of input, serves to part them again.
    """
    layers = [module for module in network.modules() if isinstance(module, nn.Conv2d)]
    norms = [module for module in network.modules() if isinstance(module, nn.BatchNorm2d)]
    layers[-1].weight.mul_(0.3)
    for layer, (weight, _) in zip(layers, convolutions, strict=True):
        layer.weight[: len(weight)] = 0
        layer.weight[: len(weight), : weight.shape[1]] = weight
    layers[-1].bias[: len(convolutions[-1][1])] = convolutions[-1][1]
    biases = {norm: bias for norm, (_, bias) in zip(norms, convolutions, strict=False)}

    def undo_normalising(norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
        known = inputs[0][:, : len(biases[norm])]
        norm.weight[: known.shape[1]] = known.std((0, 2, 3))
        norm.bias[: known.shape[1]] = known.mean((0, 2, 3)) + biases[norm]

    hooks = [norm.register_forward_pre_hook(undo_normalising) for norm in norms]
    network.train()(sample)
    for hook in hooks:
        hook.remove()
