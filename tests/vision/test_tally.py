from collections import Counter
from itertools import product
from math import factorial, gamma, prod

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vision.verdict.tally import SURPLUS, tally

RATE = 0.07


@settings(max_examples=40)
@given(st.lists(st.integers(0, 2), min_size=1, max_size=3), st.integers(0, 4), st.integers(0, 999), st.floats(0.1, 3))
def test_it_equals_trying_every_answer(thrown, pieces, seed, clumping):
    odds = np.exp(np.random.default_rng(seed).uniform(-6, 9, (pieces, len(thrown))))
    weights, probabilities, unseen = {}, np.zeros((pieces, len(thrown) + 1)), np.zeros(len(thrown))
    for answer in product(range(len(thrown) + 1), repeat=pieces):
        gaps = [count - Counter(answer)[colour] for colour, count in enumerate(thrown)]
        weight = prod(odds[piece, colour] for piece, colour in enumerate(answer) if colour < len(thrown))
        weights[answer] = weight * prod(RATE**gap / factorial(gap) if gap > 0 else SURPLUS**-gap for gap in gaps)
        # The gamma variable is integrated out.
        shape = 1 / clumping + sum(np.maximum(gaps, 0))
        weights[answer] *= gamma(shape) / (1 / clumping + RATE * np.count_nonzero(thrown)) ** shape
        probabilities[range(pieces), answer] += weights[answer]
        unseen += weights[answer] * np.maximum(gaps, 0)
    result, total = tally(odds, thrown, RATE, clumping), sum(weights.values())
    assert result.probabilities == pytest.approx(probabilities / total)
    assert result.unseen == pytest.approx(unseen / total)
    assert tuple(result.best) == max(weights, key=weights.get)


def test_the_count_settles_a_close_colour():
    odds = np.array([[5000.0, 1], [3000, 2000]])
    assert tally(odds, None, RATE).best == [0, 0]
    assert tally(odds, [1, 1], RATE).best == [0, 1]
