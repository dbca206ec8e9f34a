"""Trains the network on the shards in a folder, for a given time, and writes it as ONNX every few minutes.

python -m training.train FOLDER OUT.onnx --minutes 90
"""

import argparse
import copy
import time
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from training.examples import example
from training.network import FrogNet

BATCH = 12
PEAK_RATE = 4e-3
SAVE_SECONDS = 150


def losses(maps: Tensor, targets: Tensor) -> Tensor:
    frog = (targets[:, 1] > 0.7).float()

    def on_frogs(loss: Tensor) -> Tensor:
        return (loss * frog).sum() / (frog.sum() + 1)

    centre = targets[:, 0]
    # Less its own entropy, so that the log shows what is left to learn.
    floor = cross_entropy(torch.logit(centre, 1e-6), centre)
    return torch.stack([
        40 * (cross_entropy(maps[:, 0], centre) - floor),
        2 * cross_entropy(maps[:, 1], targets[:, 1]),
        on_frogs((maps[:, 2:4] - targets[:, 2:4]).abs().sum(1)),
        1.2 * on_frogs(cross_entropy(maps[:, 4], targets[:, 4], reduction="none")),
        0.7 * on_frogs(cross_entropy(maps[:, 5], targets[:, 5], reduction="none")),
        cross_entropy(maps[:, 6], targets[:, 6]),
    ])  # fmt: skip


def export(network: FrogNet, path: Path) -> None:
    draft = path.with_suffix(".part")
    free = {"pair": {2: "height", 3: "width"}, "maps": {2: "rows", 3: "columns"}}
    torch.onnx.export(
        copy.deepcopy(network).eval(), (torch.zeros(1, 6, 96, 96),), draft,
        input_names=["pair"], output_names=["maps"], dynamic_axes=free, opset_version=13, dynamo=False,
    )  # fmt: skip
    draft.replace(path)


def refresh_shards(folder: Path, shards: dict[Path, list[np.ndarray]]) -> None:
    """Shards may come and go while the network trains."""
    paths = set(folder.glob("*.npz"))
    for path in set(shards) - paths:
        del shards[path]
    for path in paths - set(shards):
        with np.load(path) as shard:
            shards[path] = [shard[key] for key in ("pictures", "numbers", "pads", "facts")]


def batch(rng: np.random.Generator, shards: list[list[np.ndarray]]) -> tuple[Tensor, Tensor]:
    examples = []
    for index in rng.integers(len(shards), size=BATCH):
        patch = rng.integers(len(shards[index][0]))
        examples.append(example(rng, *(array[patch] for array in shards[index])))
    pairs, targets = (torch.from_numpy(np.stack(part)) for part in zip(*examples, strict=True))
    return pairs.permute(0, 3, 1, 2), targets


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--minutes", type=float, default=90)
    parser.add_argument("--resume", type=Path, help="a .pt file, as written beside the ONNX file")
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    network = FrogNet().to(memory_format=torch.channels_last)
    if args.resume:
        network.load_state_dict(torch.load(args.resume))
    average = torch.optim.swa_utils.AveragedModel(
        network, multi_avg_fn=torch.optim.swa_utils.get_ema_multi_avg_fn(0.995), use_buffers=True
    )
    optimiser = torch.optim.AdamW(network.parameters(), PEAK_RATE, (0.9, 0.98), weight_decay=0.03, fused=True)
    shards: dict[Path, list[np.ndarray]] = {}
    rng, history = np.random.default_rng(), []
    refresh_shards(args.folder, shards)
    began = saved = time.monotonic()
    step, progress = 0, 0.0
    while progress < 1:
        step, progress = step + 1, (time.monotonic() - began) / (60 * args.minutes)
        optimiser.param_groups[0]["lr"] = PEAK_RATE * max(0.0, min(step / 150, 1, (1 - progress) / 0.85))
        pairs, targets = batch(rng, list(shards.values()))
        parts = losses(network(pairs), targets)
        optimiser.zero_grad()
        parts.sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step()
        average.update_parameters(network)
        history.append(parts.detach().numpy())
        if time.monotonic() - saved > SAVE_SECONDS or progress >= 1:
            print(f"{progress:.2f} step {step}, {len(shards)} shards: {np.mean(history, 0).round(3)}", flush=True)
            torch.save(network.state_dict(), args.out.with_suffix(".pt"))
            export(average.module, args.out)
            refresh_shards(args.folder, shards)
            saved, history = time.monotonic(), []


if __name__ == "__main__":
    main()
