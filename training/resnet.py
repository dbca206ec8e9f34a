"""The first layers of a ResNet-18 pretrained on photographs. They are frozen, so they stay true to real pictures."""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

MODEL = "timm/resnet18.a1_in1k"
_BLOCKS = (("layer1.0", "layer1.1"), ("layer2.0", "layer2.1"), ("layer3.0",))


class PretrainedFeatures(nn.Module):
    """Gives 64 planes at a stride of 4 pixels, 128 at 8, and 256 at 16, as far as its `stages` go."""

    def __init__(self, stages: int = len(_BLOCKS)) -> None:
        super().__init__()
        weights = load_file(hf_hub_download(MODEL, "model.safetensors"))
        self.stem = _folded(weights, "conv1", "bn1", 2)
        blocks = ((_Block(weights, name) for name in names) for names in _BLOCKS[:stages])
        self.stages = nn.ModuleList(nn.Sequential(*each) for each in blocks)
        self.requires_grad_(False)

    def forward(self, planes: Tensor) -> list[Tensor]:
        features = [functional.max_pool2d(self.stem(planes), 3, 2, 1).relu()]
        for stage in self.stages:
            features.append(stage(features[-1]))
        return features[1:]


class _Block(nn.Module):
    def __init__(self, weights: dict[str, Tensor], name: str) -> None:
        super().__init__()
        halves = f"{name}.downsample.0.weight" in weights
        self.first = _folded(weights, f"{name}.conv1", f"{name}.bn1", 2 if halves else 1)
        self.second = _folded(weights, f"{name}.conv2", f"{name}.bn2", 1)
        self.shortcut = _folded(weights, f"{name}.downsample.0", f"{name}.downsample.1", 2) if halves else nn.Identity()

    def forward(self, planes: Tensor) -> Tensor:
        return (self.second(self.first(planes).relu()) + self.shortcut(planes)).relu()


def _folded(weights: dict[str, Tensor], convolution: str, norm: str, stride: int) -> nn.Conv2d:
    """One convolution that does the work of a convolution and the batch normalisation after it."""
    weight = weights[f"{convolution}.weight"]
    gain = weights[f"{norm}.weight"] / torch.sqrt(weights[f"{norm}.running_var"] + 1e-5)
    layer = nn.Conv2d(weight.shape[1], weight.shape[0], weight.shape[2], stride, weight.shape[2] // 2)
    bias = weights[f"{norm}.bias"] - gain * weights[f"{norm}.running_mean"]
    layer.load_state_dict({"weight": weight * gain[:, None, None, None], "bias": bias})
    return layer
