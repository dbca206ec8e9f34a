from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vision.tally import SURPLUS, UNSEEN, regrets


@settings(max_examples=40)
@given(st.lists(st.integers(0, 2), min_size=1, max_size=3), st.integers(1, 4), st.integers(0, 999))
def test_regrets_equal_those_of_trying_every_answer(thrown, pieces, seed):
    costs = np.random.default_rng(seed).uniform(-3, 9, (pieces, len(thrown) + 1))
    best = np.full(costs.shape, np.inf)
    for answer in product(range(len(thrown) + 1), repeat=pieces):
        used, chosen = Counter(answer), (range(pieces), answer)
        gaps = [count - used[colour] for colour, count in enumerate(thrown)]
        total = costs[chosen].sum() + sum(UNSEEN * gap if gap > 0 else -SURPLUS * gap for gap in gaps)
        best[chosen] = np.minimum(best[chosen], total)
    assert regrets(costs, thrown) == pytest.approx(best - best.min())


def test_the_count_settles_a_close_colour():
    costs = np.array([[0.0, 9, 9], [1, 1.5, 9]])
    assert regrets(costs, None).argmin(1).tolist() == [0, 0]
    assert regrets(costs, [1, 1]).argmin(1).tolist() == [0, 1]
