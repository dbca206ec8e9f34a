"""A floor under the reader's accuracy, on path-traced stills.

They were made by `python -m benchmarks.traced tests/vision/traced 9 10 11 21`, with another renderer than training's.
"""

from pathlib import Path

import pytest

from benchmarks.score.marks import Marks
from benchmarks.score.tables import score_table
from benchmarks.score.truth import tables_in


@pytest.fixture(scope="module")
def marks():
    return sum(map(score_table, tables_in(Path(__file__).with_name("traced"))), Marks())


def test_the_reader_keeps_above_its_floor(marks):
    figures, mistakes = marks.figures(), "\n".join(marks.mistakes)
    assert marks.tally["rounds"] == 40
    assert figures["refused"] == 0, mistakes
    assert figures["clear_right"] >= 0.9, mistakes
    assert figures["picks_right"] >= 0.8, mistakes
    assert figures["unasked_wrong"] <= 0.05, mistakes
    assert figures["questions"] <= 1.0
