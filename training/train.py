"""Trains a network for a number of steps. The same seed and shards give the same run; a stopped one resumes.

python -m training.train frogs OUT.onnx --steps 6000 --patches FOLDER --shards 0 1 2
python -m training.train box OUT.onnx --steps 4000
"""

import argparse
import copy
import time
from pathlib import Path
from typing import Any, Protocol

import cv2
import numpy as np
import onnx
import torch
from numpy.random import Generator
from torch import Tensor, nn

from training.box_dataset import BoxDataset
from training.close_up_dataset import CloseUpDataset
from training.frog_dataset import FrogDataset
from training.networks import start_from
from training.optimiser import Muon

_SAVE_STEPS = 250
_WARM_UP_STEPS = 100
_ADAM_RATE = 4e-3
_HALF = ".half"


class Dataset(Protocol):
    rate: float

    @property
    def network(self) -> nn.Module: ...

    def batch(self, rng: Generator, step: int) -> tuple[Any, Tensor]:
        """The network's input, and the targets."""

    def losses(self, maps: Tensor, targets: Tensor) -> Tensor: ...

    def shipped(self, network: nn.Module) -> tuple[nn.Module, Tensor]:
        """The whole network that the product runs, and an input for it."""


def _export(network: nn.Module, sample: Tensor, path: Path) -> None:
    draft = path.with_suffix(".part")
    free = {"planes": {2: "height", 3: "width"}}
    torch.onnx.export(
        copy.deepcopy(network).eval(), (sample,), draft,
        input_names=["planes"], output_names=["maps"], dynamic_axes=free, opset_version=13, dynamo=False,
    )  # fmt: skip
    onnx.save(with_half_floats(onnx.load(draft)), draft)
    draft.replace(path)


def with_half_floats(model: onnx.ModelProto) -> onnx.ModelProto:
    """Stores the filters in 16 bits, which halves the file. They are cast back when the network is loaded."""
    for filters in (each for each in model.graph.initializer if len(each.dims) == 4):
        name, halved = filters.name, onnx.numpy_helper.to_array(filters).astype(np.float16)
        filters.CopyFrom(onnx.numpy_helper.from_array(halved, name + _HALF))
        model.graph.node.insert(0, onnx.helper.make_node("Cast", [name + _HALF], [name], to=onnx.TensorProto.FLOAT))
    return model


def _convolutions(path: Path) -> list[tuple[Tensor, Tensor]]:
    graph = onnx.load(path).graph
    arrays = {
        each.name.removesuffix(_HALF): torch.tensor(onnx.numpy_helper.to_array(each)).float()
        for each in graph.initializer
    }
    return [(arrays[node.input[1]], arrays[node.input[2]]) for node in graph.node if node.op_type == "Conv"]


def train(dataset: Dataset, out: Path, steps: int, seed: int, earlier: Path | None, bfloat16: bool) -> None:
    network = dataset.network.to(memory_format=torch.channels_last)
    if earlier:
        start_from(network, _convolutions(earlier), dataset.batch(np.random.default_rng(seed), 0)[0])
    trained = [(name, weight) for name, weight in network.named_parameters() if weight.requires_grad]
    filters = [weight for name, weight in trained if weight.ndim == 4 and "head" not in name]
    others = [weight for name, weight in trained if weight.ndim < 4 or "head" in name]
    muon, adam = Muon(filters, dataset.rate), torch.optim.Adam(others, _ADAM_RATE, (0.9, 0.98), fused=True)
    average = torch.optim.swa_utils.AveragedModel(
        network, multi_avg_fn=torch.optim.swa_utils.get_ema_multi_avg_fn(0.99), use_buffers=True
    )
    parts, checkpoint, done = (network, muon, adam, average), out.with_suffix(".pt"), 0
    if checkpoint.exists():
        done, *states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    history = []
    for step in range(done + 1, steps + 1):
        pace = min(step / _WARM_UP_STEPS, 1, (1 - step / steps) / 0.8)
        muon.param_groups[0]["lr"], adam.param_groups[0]["lr"] = pace * dataset.rate, pace * _ADAM_RATE
        planes, targets = dataset.batch(np.random.default_rng([seed, step]), step)
        with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
            maps = network(planes)
        losses = dataset.losses(maps.float(), targets)
        network.zero_grad()
        losses.sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 3.0)
        muon.step()
        adam.step()
        if step % 2 == 0:
            average.update_parameters(network)
        history.append(losses.detach().numpy())
        if step % _SAVE_STEPS == 0 or step == steps:
            print(time.strftime("%X"), step, np.mean(history, 0, float).round(3).tolist(), flush=True)
            torch.save([step, *(part.state_dict() for part in parts)], checkpoint)
            _export(*dataset.shipped(average.module), out)
            history = []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("network", choices=("frogs", "close-up", "box"))
    parser.add_argument("out", type=Path)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rate", type=float, help="a lower one than the default suits a run with --start-from")
    parser.add_argument("--start-from", type=Path, help="an earlier ONNX file of the frog network")
    parser.add_argument("--bfloat16", action="store_true", help="a third quicker on a CPU with AVX-512 BF16")
    parser.add_argument("--patches", type=Path, default=Path("patches"), help="but for the box: the folder of shards")
    parser.add_argument("--shards", type=int, nargs="+", default=[0], help="but for the box: the seeds of the shards")
    args = parser.parse_args()
    torch.manual_seed(args.seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    of_patches = FrogDataset if args.network == "frogs" else CloseUpDataset
    dataset: Dataset = BoxDataset() if args.network == "box" else of_patches(args.patches, args.shards)
    dataset.rate = args.rate or dataset.rate
    train(dataset, args.out, args.steps, args.seed, args.start_from, args.bfloat16)


if __name__ == "__main__":
    main()
