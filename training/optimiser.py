"""Muon for convolutions that a normalisation follows.

torch.optim.Muon takes only matrices, and works in bfloat16, which is slow on most CPUs.
"""

import torch
from torch import Tensor
from torch.nn import functional

_MOMENTUM = 0.92
_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)


class Muon(torch.optim.Optimizer):
    """Each filter keeps a length of 1, so the rate is the angle that it turns by in one step."""

    def __init__(self, filters: list[Tensor], rate: float) -> None:
        super().__init__(filters, {"lr": rate})

    @torch.no_grad()
    def step(self) -> None:
        for weight in self.param_groups[0]["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            momentum.lerp_(weight.grad, 1 - _MOMENTUM)
            turn = _orthogonal(weight.grad.lerp(momentum, _MOMENTUM).flatten(1))
            turned = functional.normalize(weight.flatten(1)) - self.param_groups[0]["lr"] * turn
            weight.copy_(turned.view(weight.shape))


def _orthogonal(matrix: Tensor) -> Tensor:
    a, b, c = _NEWTON_SCHULZ
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = a * matrix + (b * gram + c * gram @ gram) @ matrix
    return matrix
