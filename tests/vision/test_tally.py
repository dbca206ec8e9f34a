from collections import Counter
from itertools import product
from math import factorial, gamma, prod

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vision.verdict.tally import SURPLUS, USUAL_COUNT, each_alone, exactly, tally

RATE = 0.07
PRIORS = st.lists(
    st.sampled_from([[1.0], exactly(1), exactly(2), [0.7, 0.2, 0.1], [0.1, 0.0, 0.9]]), min_size=1, max_size=3
)


def weight_of(seen, thrown, prior, clumping):
    """That so many of a colour were thrown and so many show. The gamma variable is integrated out."""
    unseen, shape = thrown - seen, 1 / clumping
    hidden = RATE**unseen / factorial(unseen) * gamma(shape + unseen) / (shape + RATE) ** unseen
    return hidden * prior[thrown] * factorial(thrown) / USUAL_COUNT**thrown


@settings(max_examples=40)
@given(PRIORS, st.integers(0, 4), st.integers(0, 999), st.floats(0.1, 3))
def test_it_equals_trying_every_answer(priors, pieces, seed, clumping):
    colours, odds = len(priors), np.exp(np.random.default_rng(seed).uniform(-6, 9, (pieces, len(priors))))
    possible, probabilities = Counter(), np.zeros((pieces, colours + 1))
    total, unseen, surplus, thrown = 0, np.zeros(colours), np.zeros(colours), [np.zeros(len(each)) for each in priors]
    for answer in product(range(colours + 1), repeat=pieces):
        shown = np.array([answer.count(colour) for colour in range(colours)])
        seen = np.minimum(shown, [len(prior) - 1 for prior in priors])
        for counts in product(*(range(least, len(prior)) for least, prior in zip(seen, priors, strict=True))):
            weight = prod(odds[piece, colour] for piece, colour in enumerate(answer) if colour < colours)
            weight *= prod(weight_of(*each, clumping) for each in zip(seen, counts, priors, strict=True))
            possible[answer] += weight * (shown == seen).all()
            weight *= SURPLUS ** (shown - seen).sum()
            total, unseen, surplus = (
                total + weight,
                unseen + weight * (counts - seen),
                surplus + weight * (shown - seen),
            )
            probabilities[range(pieces), answer] += weight
            for each, count in zip(thrown, counts, strict=True):
                each[count] += weight
    result = tally(odds, priors, RATE, clumping)
    assert result.probabilities == pytest.approx(probabilities / total)
    assert result.unseen == pytest.approx(unseen / total)
    assert result.surplus == pytest.approx(surplus / total, abs=1e-9)
    assert np.concatenate(result.thrown) == pytest.approx(np.concatenate(thrown) / total)
    assert tuple(result.best) == max(possible, key=possible.get)


def test_the_count_settles_a_close_colour():
    odds = np.array([[5000.0, 1], [3000, 2000]])
    assert each_alone(odds).argmax(1).tolist() == [0, 0]
    assert tally(odds, [exactly(1), exactly(1)], RATE).best == [0, 1]
