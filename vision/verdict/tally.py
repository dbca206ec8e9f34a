"""Weighs all the pieces together: only so many frogs of each colour were thrown."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import factorial, prod

import numpy as np

from vision.arrays import Array

CountPrior = Sequence[float] | Sequence[Sequence[float]]
"""For one colour, the probability that 0, 1, 2 and so on frogs were thrown. It ends at the most that there can be.

Where the colours' counts depend on each other, each prior has a row of weights for each of the same hypotheses.
"""

SURPLUS = 0.002
"""The odds of one frog more than there can be."""
USUAL_COUNT = 3.0
"""The pieces' odds were fitted on pictures with about this many frogs of each colour. A prior replaces that."""
_MOST_STATES = 20_000


@dataclass(frozen=True, eq=False)
class Tally:
    probabilities: Array
    """For each piece, of each colour and lastly of being no frog."""
    best: list[int]
    """Each piece's column in the likeliest whole answer. That answer has no more frogs than there can be."""
    thrown: list[Array]
    """For each colour, its `CountPrior` as updated by the picture."""
    unseen: Array
    """For each colour, the expected number of thrown frogs that are none of the pieces."""
    surplus: Array
    """For each colour, the expected number of pieces that are frogs beyond the most that there can be."""


def exactly(count: int) -> CountPrior:
    return [0.0] * count + [1.0]


def each_alone(odds: Array) -> Array:
    """Each piece's probabilities, with no regard to the others."""
    weights = np.column_stack([odds, np.ones(len(odds))])
    return np.asarray(weights / weights.sum(1, keepdims=True))


def tally(odds: Array, priors: Sequence[CountPrior], unseen_rate: float, clumping: float = 0.0) -> Tally:
    """`odds` has a row for each piece: for each colour, the odds of being such a frog against being none.

    The number of a colour that leave no trace has the mean `unseen_rate`. It follows a Poisson law if `clumping` is 0.
    But a place that hides one frog tends to hide more, so the rate is times a gamma variable of variance `clumping`.

    The search is exact: it runs backwards and forwards over the pieces, and its state is how many of each colour have
    been used. With more states than a game can have, each piece is judged alone instead.
    """
    rows = [np.atleast_2d(prior) for prior in priors]
    alone, shape = each_alone(odds), tuple(each.shape[1] for each in rows)
    seen_and_thrown = [_seen_and_thrown(each, unseen_rate, clumping) for each in rows]
    if prod(shape) > _MOST_STATES:
        unseen = np.maximum(np.array(shape) - 1 - alone[:, :-1].sum(0), 0)
        return Tally(
            alone, alone.argmax(1).tolist(), [_scaled(each.sum(0)) for each in rows], unseen, np.zeros(len(shape))
        )
    used = np.indices(shape).reshape(len(shape), -1)
    has_room = used < np.array(shape)[:, None] - 1
    states, strides = np.arange(used.shape[1]), np.array([prod(shape[axis + 1 :]) for axis in range(len(shape))])
    following = np.vstack([states + has_room * strides[:, None], states])
    possible = np.vstack([has_room, np.ones(len(states))])
    allowed = np.maximum(possible, SURPLUS)
    endings = np.prod([table.sum(2)[:, seen] for table, seen in zip(seen_and_thrown, used, strict=True)], axis=0)

    sums, bests = [endings.sum(0)], [endings.sum(0)]
    for row in alone[:0:-1]:
        sums.append(_scaled((row[:, None] * allowed * sums[-1][following]).sum(0)))
        bests.append(_scaled((row[:, None] * possible * bests[-1][following]).max(0)))
    so_far, state, best, probabilities = (states == 0) * 1.0, 0, [], np.empty_like(alone)
    for index, row in enumerate(alone):
        steps = so_far * row[:, None] * allowed
        probabilities[index] = _scaled((steps * sums.pop()[following]).sum(1))
        so_far = _scaled(np.bincount(following.ravel(), steps.ravel(), len(states)))
        best.append(int((row * possible[:, state] * bests.pop()[following[:, state]]).argmax()))
        state = following[best[-1], state]
    final = _scaled(so_far * endings)
    thrown = [
        np.einsum("hs,hst->t", final @ np.eye(table.shape[1])[seen], table / (table.sum(2, keepdims=True) + 1e-300))
        for table, seen in zip(seen_and_thrown, used, strict=True)
    ]
    mean_thrown, mean_seen = np.array([each @ np.arange(len(each)) for each in thrown]), used @ final.sum(0)
    return Tally(probabilities, best, thrown, mean_thrown - mean_seen, probabilities[:, :-1].sum(0) - mean_seen)


def _seen_and_thrown(prior: Array, unseen_rate: float, clumping: float) -> Array:
    """Hypotheses x numbers seen x numbers thrown: the weight of each."""
    counts, rate = np.arange(prior.shape[1]), unseen_rate / (1 + clumping * unseen_rate)
    of_unseen = np.cumprod([1, *(rate * (1 + clumping * counts[:-1]) / counts[1:])])
    of_thrown = prior[:, None] * [factorial(count) / USUAL_COUNT**count for count in range(len(counts))]
    return np.asarray(np.triu(of_unseen[counts - counts[:, None]] * of_thrown))


def _scaled(weights: Array) -> Array:
    return np.asarray(weights / weights.sum())
