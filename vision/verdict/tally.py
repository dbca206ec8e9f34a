"""Weighs all the pieces together: only so many frogs of each colour were thrown."""

from dataclasses import dataclass
from math import factorial, prod

import numpy as np

from vision.arrays import Array

SURPLUS = 0.005
"""The odds of one frog more than were said to be thrown."""
_MOST_STATES = 20_000


@dataclass(frozen=True, eq=False)
class Tally:
    probabilities: Array
    """For each piece, of each colour and lastly of being no frog."""
    best: list[int]
    """Each piece's column in the likeliest whole answer."""
    unseen: Array
    """For each colour, the expected number of thrown frogs that are none of the pieces."""


def tally(odds: Array, thrown: list[int] | None, unseen_rate: float, clumping: float = 0.0) -> Tally:
    """`odds` has a row for each piece: for each colour, the odds of being such a frog against being none.

    The number of a colour that leave no trace has the mean `unseen_rate`. It follows a Poisson law if `clumping` is 0.
    But pads that hide one frog tend to hide more, so the rate is times a gamma variable with the variance `clumping`.

    The search is exact: it runs backwards and forwards over the pieces, and its state is how many of each colour have
    been used.
    """
    alone = np.column_stack([odds, np.ones(len(odds))])
    alone /= alone.sum(1, keepdims=True)
    if thrown is None or prod(count + 1 for count in thrown) > _MOST_STATES:
        unseen = np.zeros(odds.shape[1]) if thrown is None else np.maximum(thrown - alone[:, :-1].sum(0), 0)
        return Tally(alone, alone.argmax(1).tolist(), unseen)
    shape = tuple(count + 1 for count in thrown)
    left = np.array(thrown)[:, None] - np.indices(shape).reshape(len(shape), -1)
    states, strides = np.arange(left.shape[1]), np.array([prod(shape[axis + 1 :]) for axis in range(len(shape))])
    following = np.vstack([states + (left > 0) * strides[:, None], states])
    allowed = np.vstack([np.where(left > 0, 1, SURPLUS), np.ones(len(states))])
    rate = unseen_rate / (1 + clumping * unseen_rate * np.count_nonzero(thrown))
    ending = np.array([rate**count / factorial(count) for count in range(max(shape))])[left].prod(0)
    ending *= np.cumprod([1, *(1 + clumping * np.arange(sum(thrown)))])[left.sum(0)]

    sums, bests = [ending], [ending]
    for row in alone[:0:-1]:
        step = row[:, None] * allowed
        sums.append(_scaled((step * sums[-1][following]).sum(0)))
        bests.append(_scaled((step * bests[-1][following]).max(0)))
    so_far, state, best, probabilities = (states == 0) * 1.0, 0, [], np.empty_like(alone)
    for index, row in enumerate(alone):
        steps = so_far * row[:, None] * allowed
        probabilities[index] = _scaled((steps * sums.pop()[following]).sum(1))
        so_far = _scaled(np.bincount(following.ravel(), steps.ravel(), len(states)))
        best.append(int((row * allowed[:, state] * bests.pop()[following[:, state]]).argmax()))
        state = following[best[-1], state]
    return Tally(probabilities, best, left @ _scaled(so_far * ending))


def _scaled(weights: Array) -> Array:
    return np.asarray(weights / weights.sum())
