"""The models in a form that can be fitted, and the likelihood that is maximised."""

from collections.abc import Callable, Iterable

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.fit.cases import NO_FROG, Cases

_HIDDEN = 32
_STEPS = 2500
_BATCH = 384

Layers = list[tuple[list[list[float]], list[float]]]


class Perceptron(nn.Module):
    def __init__(self, examples: np.ndarray, hidden: tuple[int, ...] = (_HIDDEN, _HIDDEN // 2)) -> None:
        super().__init__()
        rows = torch.tensor(examples, dtype=torch.float32).flatten(0, -2)
        self.mean, self.spread = rows.mean(0), rows.std(0) + 1e-3
        sizes = (rows.shape[1], *hidden, 1)
        self.layers = nn.ModuleList(map(nn.Linear, sizes, sizes[1:]))
        self.adjustment = nn.Parameter(torch.zeros(2), requires_grad=False)
        """The logarithm of a factor on the log odds, and a term added to them."""

    def forward(self, features: np.ndarray) -> Tensor:
        values = (torch.tensor(features, dtype=torch.float32) - self.mean) / self.spread
        for layer in self.layers[:-1]:
            values = layer(values).relu()
        return self.layers[-1](values)[..., 0] * self.adjustment[0].exp() + self.adjustment[1]

    @torch.no_grad()
    def exported(self) -> Layers:
        """With the scaling of input and output folded into the weights."""
        layers = [[layer.weight.T.double(), layer.bias.double()] for layer in self.layers]
        layers[0][0] = layers[0][0] / self.spread[:, None]
        layers[0][1] = layers[0][1] - self.mean.double() @ layers[0][0]
        factor = self.adjustment[0].exp()
        layers[-1] = [layers[-1][0] * factor, layers[-1][1] * factor + self.adjustment[1]]
        return [(weights.round(decimals=4).tolist(), biases.round(decimals=4).tolist()) for weights, biases in layers]


class PieceModels(nn.Module):
    def __init__(self, cases: Cases) -> None:
        super().__init__()
        self.frog = Perceptron(cases.features.piece)
        self.frog_closely, self.on_pad = Perceptron(cases.features.closely), Perceptron(cases.features.closely)
        self.colour, self.beneath = Perceptron(cases.features.colour), Perceptron(cases.features.beneath)

    def losses(self, cases: Cases, rows: np.ndarray | slice = slice(None)) -> Tensor:
        """Summed over the pieces: of colours after each look, of frogs beneath, and of places."""
        closely, is_frog = cases.features.closely[rows], cases.colour[rows] != NO_FROG
        on_pad = torch.tensor(cases.on_pad[rows][is_frog], dtype=torch.float32)
        colour = self.colour(cases.features.colour[rows])
        return torch.stack([
            _choice_loss(self.frog(cases.features.piece[rows])[:, None] + colour, cases.colour[rows]),
            _choice_loss(self.frog_closely(closely)[:, None] + colour, cases.colour[rows]),
            _choice_loss(self.beneath(cases.features.beneath[rows]), cases.beneath[rows]),
            functional.binary_cross_entropy_with_logits(self.on_pad(closely[is_frog]), on_pad, reduction="sum"),
        ])  # fmt: skip

    def fit(self, patches: Cases, traced: Cases | None, rng: np.random.Generator) -> None:
        """Places are learnt from the patches alone. Traced frogs on an edge are so few that it would memorise them."""
        optimiser = torch.optim.AdamW([each for each in self.parameters() if each.requires_grad], weight_decay=0.5)

        def batch(cases: Cases) -> Tensor:
            return self.losses(cases, rng.integers(len(cases.colour), size=_BATCH)) / _BATCH

        for step in range(_STEPS):
            optimiser.param_groups[0]["lr"] = 8e-3 * (1 - step / _STEPS)
            optimiser.zero_grad()
            (batch(patches).sum() + (batch(traced)[:-1].sum() if traced else 0)).backward()
            optimiser.step()

    def adjust(self, cases: Cases) -> None:
        """Patches have more heaps and edge cases than play has. Two numbers for each model correct for that."""
        adjustments = [model.adjustment for model in self.children()]
        self.requires_grad_(False)
        for each in adjustments:
            each.requires_grad_()
        usual = torch.tensor([0.15, 1.0])
        minimise(adjustments, lambda: self.losses(cases).sum() + (torch.stack(adjustments) / usual).square().sum() / 2)


def fit_pad_names(matches: list[np.ndarray]) -> Perceptron:
    """Each has the right match first. Every feature counts against a match, so its weight is kept negative."""
    features = np.concatenate(matches)
    model, weights = Perceptron(features, hidden=()), torch.zeros(features.shape[-1], requires_grad=True)
    standard = (torch.tensor(features, dtype=torch.float32) - model.mean) / model.spread

    def loss() -> Tensor:
        odds = (standard @ -weights.exp()).split([len(each) for each in matches])
        padded = nn.utils.rnn.pad_sequence(list(odds), batch_first=True, padding_value=-1e3)
        return weights.square().sum() - padded.log_softmax(1)[:, 0].sum()

    minimise([weights], loss)
    model.layers[0].load_state_dict({"weight": -weights.detach().exp()[None], "bias": torch.zeros(1)})
    return model


def fit_place(looks: Tensor, outline_features: np.ndarray, on_pad: np.ndarray) -> Perceptron:
    """A correction of the log odds from the frogs' `looks`. Edge cases are few, so its weights are held small."""
    features, truth = np.column_stack([looks.detach(), outline_features]), torch.tensor(on_pad, dtype=torch.float32)
    model = Perceptron(features, hidden=(_HIDDEN // 2,))

    def loss() -> Tensor:
        surprise = functional.binary_cross_entropy_with_logits(looks.detach() + model(features), truth, reduction="sum")
        return surprise + sum(layer.weight.square().sum() for layer in model.layers)

    minimise(model.layers.parameters(), loss)
    return model


def fit_change(cases: list[tuple[np.ndarray, bool]]) -> Perceptron:
    """A logistic regression with the prior odds as its offset, so that the model itself is the ratio of likelihoods."""
    features, truth = np.array([each for each, _ in cases]), torch.tensor([float(came) for _, came in cases])
    model, prior = Perceptron(features, hidden=()), truth.mean().logit()

    def loss() -> Tensor:
        surprise = functional.binary_cross_entropy_with_logits(prior + model(features), truth, reduction="sum")
        return surprise + model.layers[0].weight.square().sum() / 20

    minimise(model.layers.parameters(), loss)
    return model


def fit_unseen(rounds: list[tuple[int, float, int, int, int]]) -> dict[str, float]:
    """Negative binomial rates for `TableCases.unseen`. Each counts a little more than was met, so that none is zero."""
    teams, tilts, on_bottom, on_pads, crowding = torch.tensor(rounds, dtype=torch.float32).T
    exposures, logs = torch.stack([teams, teams * tilts.tan() ** 2], 1), torch.full((3,), -2.0, requires_grad=True)

    def loss() -> Tensor:
        expected, clumping = exposures @ logs[:2].exp(), logs[2].exp()
        law = torch.distributions.NegativeBinomial(1 / clumping, logits=(expected * clumping).log())
        return -law.log_prob(on_bottom).sum() - logs.sum()

    minimise([logs], loss)
    rates = *logs.exp().tolist(), float((on_pads.sum() + 0.2) / (teams * crowding).sum())
    names = "unseen_on_bottom", "unseen_behind_things", "unseen_clumping", "unseen_in_a_heap"
    return {name: round(rate, 6) for name, rate in zip(names, rates, strict=True)}


def minimise(parameters: Iterable[Tensor], loss: Callable[[], Tensor]) -> None:
    optimiser = torch.optim.LBFGS(parameters, max_iter=100, line_search_fn="strong_wolfe")

    def evaluate() -> Tensor:
        optimiser.zero_grad()
        value = loss()
        value.backward()
        return value

    optimiser.step(evaluate)


def _choice_loss(log_odds: Tensor, truth: np.ndarray) -> Tensor:
    """Against a last choice, no frog, whose log odds are 0."""
    choices = functional.pad(log_odds, (0, 1))
    return functional.cross_entropy(choices, torch.tensor(truth % choices.shape[1]), reduction="sum")
