"""Small fitted models that turn measurements into log odds. `python -m training.fit` writes their numbers."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from vision.arrays import Array

FILE = Path(__file__).with_name("odds.json")


@dataclass(frozen=True, eq=False)
class Perceptron:
    layers: list[tuple[Array, Array]]
    """Weights and biases. A single layer makes it a logistic regression."""

    def __call__(self, features: Array) -> Array:
        """Log odds, in place of the last axis."""
        for weights, biases in self.layers[:-1]:
            features = np.maximum(features @ weights + biases, 0)
        weights, biases = self.layers[-1]
        return np.asarray((features @ weights + biases)[..., 0])


@dataclass(frozen=True, eq=False)
class Odds:
    frog: Perceptron
    """That a piece is a frog. Added to `colour`, the odds of a frog of that colour against none."""
    frog_closely: Perceptron
    """The same, after the second look."""
    colour: Perceptron
    beneath: Perceptron
    """That one more frog, of a given colour, lies under a piece or is taken for part of it."""
    on_pad: Perceptron
    """From the look of a piece."""
    place: Perceptron
    """Added to `on_pad`, for where it lies against the pad's outline."""
    pad_name: Perceptron
    change: Perceptron
    """That a frog has come or gone at a spot between two rests, as a ratio of likelihoods."""
    unseen_on_bottom: float
    """How many frogs of one colour, in a round, lie on the bottom and leave no trace in the picture."""
    unseen_behind_things: float
    """How many more do, for each unit of the squared tangent of the camera's tilt."""
    unseen_in_a_heap: float
    """How many do on a pad, for each unit of the square of the number that show there."""
    unseen_clumping: float
    """The variance of these rates from picture to picture, over their square."""


@cache
def fitted() -> Odds:
    numbers = json.loads(FILE.read_bytes())
    models: dict[str, Any] = {
        name: Perceptron([(np.array(weights), np.array(biases)) for weights, biases in layers])
        for name, layers in numbers["models"].items()
    }
    return Odds(**models, **numbers["rates"])


def softmax(log_odds: Array) -> Array:
    weights = np.exp(log_odds - log_odds.max(-1, keepdims=True))
    return np.asarray(weights / weights.sum(-1, keepdims=True))
