"""A Fish or a Net is scored from where its fish are put on the rack."""

import pytest

from core.errors import MissingValue, RuleError
from tests.core.namiji_tables import do, learn, scores, sheet

RACK = {"rack.3.colour": 2, "rack.3.species": 3, "rack.4.colour": 5, "rack.4.species": 7, "rack.both": True}
PLACING = {"rack.angling": 0, "rack.net": 0}


def fish(*placed):
    """Each is a cell, a species and a colour."""
    return [dict(zip(("cell", "species", "colour"), each, strict=True)) for each in placed]


def gain(game, *placed, **more):
    game = do(game, "sail", who=0, to="net" if len(placed) == 2 else "angling")
    return do(game, "place_fish", fish=fish(*placed), **more)


def racked(*placed, values=RACK | PLACING):
    game = sheet("Ann", "Ben", values=values)
    for each in placed:
        game = gain(game, each)
    return game


@pytest.mark.parametrize(
    ("placed", "points"),
    [
        ([(0, 1, 1), (4, 2, 1), (8, 3, 1)], 2),
        ([(0, 1, 1), (4, 1, 2), (8, 1, 3)], 3),
        ([(0, 1, 1), (4, 1, 1), (8, 1, 1)], 2 + 3),
        ([(0, 1, 1), (4, 1, 2), (8, 2, 2)], 0),
        ([(0, 1, 1), (1, 1, 1), (2, 1, 1)], 0),
        ([(2, 1, 1), (3, 1, 1), (4, 1, 1), (5, 1, 1)], 0),
        ([(4, 1, 1), (5, 2, 1), (6, 3, 1), (7, 1, 1)], 5),
        ([(1, 1, 1), (2, 1, 2), (3, 1, 3), (4, 2, 2), (8, 3, 2), (0, 1, 2)], 7 + 2),
        ([(0, 1, 1), (4, 2, 1), (8, 3, 1), (1, 1, 1)], 2),
    ],
)
def test_a_full_line_of_one_colour_or_species_scores_once(placed, points):
    assert scores(racked(*placed)) == [points, 0]


def test_a_net_can_fill_three_lines_at_once():
    game = racked((0, 1, 1), (1, 1, 2), (6, 2, 3), (10, 3, 3), (7, 2, 3), (11, 3, 3))
    assert scores(gain(game, (2, 1, 3), (3, 1, 3))) == [7 + 2 + 2, 0]


def test_only_the_values_that_a_placing_needs_are_asked_for():
    game = racked((0, 1, 1), (4, 2, 1), values=PLACING)
    with pytest.raises(MissingValue) as missing:
        gain(game, (8, 3, 1))
    assert missing.value.keys == ("rack.3.colour",)


@pytest.mark.parametrize(
    ("placed", "rule", "can_overrule"),
    [([(0, 2, 2)], "already holds a fish", False), ([(3, 1, 1), (4, 1, 1)], "side by side", True)],
)
def test_a_fish_that_cannot_lie_there_is_refused(placed, rule, can_overrule):
    with pytest.raises(RuleError, match=rule) as refused:
        gain(racked((0, 1, 1)), *placed)
    assert refused.value.can_overrule == can_overrule


def test_a_fish_that_was_scored_by_number_can_be_drawn_later_and_then_counts():
    game = do(do(racked((0, 1, 1)), "sail", who=0, to="angling"), "points", points=0)
    assert game.state.players[0].rack_has_gaps
    game = do(game, "rack_cell", who=0, cell=4, fish={"species": 2, "colour": 1})
    assert scores(gain(game, (8, 3, 1))) == [2, 0]


def test_a_mended_rack_value_rescores_the_lines_filled():
    game = racked((0, 1, 1), (4, 1, 1), (8, 1, 1))
    assert scores(learn(game, {"rack.both": False, "rack.angling": 1})) == [3 + 3, 0]
