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
from vision.verdict.doubts import about_frog

COLOURS = ("red", "blue")
SURE = 1e5
TRACELESS = fitted().unseen_on_bottom


def candidate(pad="bass", on_pad=1.0, names=None, beneath=False, red=0.0, blue=0.0):
    names = np.eye(3)[PADS.index(pad)] if names is None else np.array(names)
    placed = PlacedPad(pad, np.zeros(2), np.zeros((3, 2)), names)
    return Candidate(np.zeros(2), np.array([red, blue]), placed, on_pad, names, beneath)


def verdict(candidates, thrown, spots=()):
    findings = weigh(candidates, list(spots), COLOURS, thrown)
    doubts = [doubt for finding in findings if (doubt := about_frog(finding, 1, None))]
    return [each.answer for each in findings if each.answer[1]], [(each.reason, each.could_be[:1]) for each in doubts]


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


def test_colours_on_the_bottom_are_asked_about_only_if_the_throws_are_unknown():
    seen = [candidate(on_pad=0, red=SURE, blue=SURE / 2), candidate(on_pad=0, red=SURE / 2, blue=SURE)]
    assert verdict(seen, {"red": 1, "blue": 1})[1] == []
    assert verdict(seen, None)[1] == [("colour", (("blue", "bottom"),)), ("colour", (("red", "bottom"),))]


def test_a_doubt_about_a_pads_name_reaches_its_frogs():
    assert verdict([candidate(red=SURE, names=(0, 0.7, 0.3))], {"red": 1})[1] == [("covered", (("red", "alto"),))]


def test_a_pad_behind_a_wall_may_hide_a_missing_frog():
    wall = BlindSpot("alto", np.zeros(2), TRACELESS / 2, covered=False)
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
