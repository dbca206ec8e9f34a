"""A floor under the reader's accuracy, on path-traced stills.

They were made by `benchmarks.traced`, which has another renderer than training's, and took no part in the fit.
"""

from pathlib import Path

import pytest

from benchmarks.score.marks import Marks
from benchmarks.score.tables import score_table
from benchmarks.score.truth import tables_in


@pytest.fixture(scope="module")
def marks():
    return sum(map(score_table, tables_in(Path(__file__).with_name("traced"))), Marks())


def test_the_default_game_keeps_above_its_floor(marks):
    """The floors stand a round or two from today's figures, since another processor rounds differently."""
    tally, mistakes = marks.tally, "\n".join(marks.mistakes)
    assert (tally["games"], tally["games_refused"]) == (40, 0), mistakes
    assert tally["at_once"] >= 18, mistakes
    assert tally["wrong"] <= 2, mistakes
    assert tally["silent"] <= 1, mistakes
    assert tally["game_questions"] <= 28


def test_the_reader_that_is_told_the_counts_keeps_above_its_floor(marks):
    tally, mistakes = marks.tally, "\n".join(marks.mistakes)
    assert (tally["rounds"], tally["refused"]) == (40, 0), mistakes
    assert marks.figures()["clear_right"] >= 0.9, mistakes
    assert tally["picks_right"] >= 36, mistakes
    assert tally["unasked_wrong"] <= 1, mistakes
    assert tally["questions"] <= 21
