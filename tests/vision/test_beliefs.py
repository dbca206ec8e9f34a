"""Candidates with made-up odds, for the cases that the flat simulator cannot draw."""

import numpy as np
import pytest

from vision.belief import WORTH_A_TAP, updated, worth_asking
from vision.odds import fitted
from vision.pads.naming import PlacedPad
from vision.reading import PADS
from vision.verdict.beliefs import weigh
from vision.verdict.blind_spots import BlindSpot
from vision.verdict.candidates import Candidate
from vision.verdict.doubts import about_frog, about_pad_names
from vision.verdict.tally import exactly

COLOURS = ("red", "blue")
SURE = 1e5
TRACELESS = fitted().unseen_on_bottom
A_TEAM = [0.01, 0.03, 0.15, 0.16, 0.65]


def candidate(pad="bass", on_pad=1.0, names=None, red=0.0, blue=0.0, **details):
    names = np.eye(3)[PADS.index(pad)] if names is None else np.array(names)
    return Candidate(np.zeros(2), np.array([red, blue]), pad, on_pad, names, **details)


def verdict(candidates, thrown, spots=()):
    counts = thrown and [thrown.get(colour, 0) for colour in COLOURS]
    priors = counts and [exactly(count) if isinstance(count, int) else count for count in counts]
    findings = weigh(candidates, list(spots), COLOURS, priors)
    doubts = [doubt for finding in findings if (doubt := about_frog(finding, 1, None))]
    return [each.answer for each in findings if each.answer[1]], [(each.reason, each.could_be[:1]) for each in doubts]


def test_a_team_with_all_four_in_sight_has_no_frog_beneath_another():
    heap = candidate(beneath=True, red=0.3)
    assert verdict([candidate(red=SURE)] * 4 + [heap], {"red": A_TEAM}) == ([("red", "bass")] * 4, [])
    assert verdict([candidate(red=SURE)] * 2 + [heap], {"red": A_TEAM})[1] == [("covered", (("red", "bass"),))]


def test_a_faint_fourth_frog_is_counted_since_most_teams_throw_four():
    seen = [candidate(red=SURE)] * 3 + [candidate("alto", red=0.5)]
    assert ("red", "alto") in verdict(seen, {"red": A_TEAM})[0]
    assert ("red", "alto") not in verdict(seen, None)[0]


def test_a_fifth_red_thing_is_a_doubt_and_never_a_frog():
    counted, doubts = verdict([candidate(red=SURE)] * 3 + [candidate("alto", red=SURE)] * 2, {"red": A_TEAM})
    assert len(counted) == 4
    assert [reason for reason, _ in doubts] == ["count"] * 5


def test_of_five_red_things_the_one_of_another_shape_is_left_out():
    seen = [candidate("alto", red=SURE, stranger=0.5)] + [candidate(red=SURE)] * 4
    assert verdict(seen, {"red": A_TEAM})[0] == [("red", "bass")] * 4


def test_a_hand_over_a_pad_may_hide_a_frog_of_a_team_that_is_short():
    hand = BlindSpot("alto", np.zeros(2), 0.2, "hand")
    seen = [candidate(red=SURE)] * 4 + [candidate(blue=SURE)] * 2
    assert verdict(seen, {"red": A_TEAM, "blue": A_TEAM}, [hand])[1] == [("covered", (("blue", "alto"),))]


def test_a_missing_frog_is_looked_for_under_the_frog_that_may_cover_it():
    seen = [candidate(red=SURE), candidate(beneath=True, blue=TRACELESS / 3)]
    assert verdict(seen, {"red": 1, "blue": 1}) == (
        [("red", "bass"), ("blue", "bottom")],
        [("count", (("blue", "bass"),))],
    )
    assert verdict(seen, {"red": 1}) == ([("red", "bass")], [])


def test_several_slight_chances_on_one_pad_add_up():
    hosts = [candidate(beneath=True, blue=0.6 * TRACELESS)] * 3
    assert verdict(hosts, {"blue": 1}) == ([("blue", "bass")], [("count", (("blue", "bottom"),))])


def test_two_missing_frogs_make_one_question():
    counted, doubts = verdict([candidate(beneath=True, blue=TRACELESS / 6)], {"blue": 2})
    assert (counted, doubts) == ([("blue", "bottom")] * 2, [("count", (("blue", "bass"),))])


def test_a_faint_piece_on_the_bottom_does_not_settle_the_count():
    seen = [candidate(on_pad=0, blue=0.6), candidate(beneath=True, blue=0.2)]
    assert verdict(seen, {"blue": 1}) == ([("blue", "bottom")], [("count", (("blue", "bass"),))])


def test_it_does_not_ask_which_of_two_pieces_on_one_pad_is_the_frog():
    assert verdict([candidate(red=9), candidate(red=6)], {"red": 1}) == ([("red", "bass")], [])


def test_it_asks_if_two_unmistakable_frogs_are_one_more_than_was_thrown():
    counted, doubts = verdict([candidate(red=300), candidate(red=200)], {"red": 1})
    assert (counted, doubts) == ([("red", "bass")], [("count", (("red", None),)), ("count", (("red", "bass"),))])


def test_colours_on_the_bottom_are_asked_about_only_if_the_throws_are_unknown():
    seen = [candidate(on_pad=0, red=SURE, blue=SURE / 2), candidate(on_pad=0, red=SURE / 2, blue=SURE)]
    assert verdict(seen, {"red": 1, "blue": 1})[1] == []
    assert verdict(seen, None)[1] == [("colour", (("blue", "bottom"),)), ("colour", (("red", "bottom"),))]


def test_two_pads_that_may_have_each_others_names_make_one_doubt():
    chances = {"treble": (1, 0, 0), "bass": (0, 0.7, 0.3), "alto": (0, 0.3, 0.7)}
    pads = [
        PlacedPad(name, np.zeros(2), np.zeros((3, 2)), np.array(each), np.zeros(3)) for name, each in chances.items()
    ]
    assert [(doubt.pads, doubt.probabilities) for doubt in about_pad_names(pads)] == [(("bass", "alto"), (0.3,))]


def test_a_pad_behind_a_wall_may_hide_a_missing_frog():
    wall = BlindSpot("alto", np.zeros(2), TRACELESS / 2, "slanted")
    counted, ((reason, could_be),) = verdict([], {"red": 1}, [wall])
    assert (counted, reason, could_be[0]) == ([("red", "bottom")], "count", ("red", "alto"))


@pytest.mark.parametrize(("factor", "asked"), [(0.9, False), (1.1, True)])
def test_one_threshold_decides_whether_to_ask(factor, asked):
    wrong = factor * WORTH_A_TAP
    belief = {("red", "bass"): 1 - wrong, ("red", "bottom"): wrong}
    assert bool(worth_asking(belief, ("red", "bass"))) == asked


def test_evidence_multiplies_the_odds():
    belief = updated({("red", "bass"): 0.5, ("red", None): 0.5}, lambda answer: 3 if answer[1] else 1)
    assert belief == {("red", "bass"): 0.75, ("red", None): 0.25}


@pytest.mark.parametrize(("swapped", "questions"), [(0.02, 0), (0.2, 1)])
def test_pads_names_are_asked_about_only_if_a_swap_is_worth_a_tap(swapped, questions):
    names = np.array([[1 - swapped, swapped, 0], [swapped, 1 - swapped, 0], [0, 0, 1]])
    pads = [PlacedPad(name, None, None, row, None) for name, row in zip(PADS, names, strict=True)]
    assert len(about_pad_names(pads)) == questions
