"""Humans' moves and points, refusals, corrections, and the end of the journey."""

import pytest

from core.errors import Malformed, MissingValue, RuleError
from core.game import begin
from core.namiji.rules import RULES
from tests.core.namiji_tables import (
    ANN,
    ANN_FIRST,
    BLUE,
    PINK,
    alone,
    do,
    flip,
    learn,
    scores,
    sheet,
    solo,
    with_boats,
    with_markers,
)

RACK = {"rack.3.colour": 2, "rack.3.species": 3, "rack.4.colour": 4, "rack.4.species": 6, "rack.net": 1}


def midway():
    game = solo("rock whirlpool dolphin net rock", order=ANN_FIRST)
    return with_markers(with_boats(game, {ANN: 2, PINK: 4, BLUE: "dock"}), ANN, dolphin=3)


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ({"type": "sail", "who": ANN, "to": 1}, "must sail forward"),
        ({"type": "sail", "who": ANN, "to": 2}, "must sail forward"),
        ({"type": "sail", "who": ANN, "to": 3}, "finished the Dolphin panorama"),
        ({"type": "sail", "who": ANN, "to": 4}, "Pink Automa's boat is on that station"),
        ({"type": "sail", "who": BLUE, "to": 5}, "waits there until every boat has arrived"),
        ({"type": "automa_turn", "who": PINK, "range": 1}, "it is Ann's turn"),
        ({"type": "adjust", "who": PINK, "points": -2}, "scores only from the mat"),
        ({"type": "shuffle"}, "only at a Dock"),
        ({"type": "sail", "who": ANN, "to": "dock", "slot": 1}, "not free"),
    ],
)
def test_an_illegal_move_is_refused_with_its_rule_and_can_be_overruled(command, rule):
    with pytest.raises(RuleError, match=rule) as refusal:
        midway().decide(command)
    assert refusal.value.can_overrule
    assert any(event.type == "overruled" for event in midway().decide(command | {"overrule": True}))


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ({"type": "sail", "who": ANN, "to": 9}, "past the next Dock"),
        ({"type": "sail", "who": ANN, "to": "port"}, "past the next Dock"),
        ({"type": "sail", "who": ANN, "to": "rock"}, "by its number"),
        ({"type": "sail", "who": ANN, "to": "dock", "slot": 9}, "not free"),
        ({"type": "sail", "who": -1, "to": 5}, "no player -1"),
        ({"type": "automa_turn", "range": 2}, "Ann is not an Automa"),
        ({"type": "automa_turn", "who": BLUE, "range": 2}, "waits there"),
        ({"type": "points", "points": 2}, "Ann: where do you sail"),
        ({"type": "final", "who": ANN}, "waiting for something else"),
        ({"type": "take_fish", "fish": 1}, "not in the Fish Queue"),
        ({"type": "marker", "who": PINK, "station": "net", "height": 4}, "has 3 numbers"),
        ({"type": "marker", "who": ANN, "station": "whale", "height": 6}, "has 5 parts"),
        ({"type": "marker", "who": ANN, "station": "net", "height": 1}, "Only an Automa has a mat"),
        ({"type": "adjust", "who": ANN, "points": 0}, "Give the points"),
        ({"type": "adjust", "who": ANN, "points": 2, "category": "early_bird"}, "at the end"),
    ],
)
def test_what_cannot_be_done_is_refused_even_when_overruled(command, cause):
    with pytest.raises(RuleError, match=cause):
        midway().decide(command | {"overrule": True})


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({"players": ["Ann", "Ben"]}, "one player"),
        ({"players": ["Ann"], "mode": "two_player"}, "two players"),
        ({"players": ["Ann"], "mode": "sheet"}, "2 to 5"),
        ({"players": ["Ann", "ann"], "mode": "sheet"}, "Two players are called"),
        ({"players": ["pink automa"]}, "an Automa's name"),
        ({"players": ["Ann"], "order": [0, 0, 1]}, "each boat once"),
    ],
)
def test_a_wrong_setup_is_explained(setup, cause):
    with pytest.raises(Malformed, match=cause):
        begin(RULES, setup)


def test_the_starting_order_is_random():
    openers = {begin(RULES, {"players": ["Ann"]}, RULES.sample_edition(), seed).prompt.who for seed in range(12)}
    assert openers == {ANN, PINK, BLUE}


def test_the_boat_furthest_back_sails_again_and_the_one_furthest_out_goes_first():
    game = do(with_boats(solo("rock rock rock rock", order=ANN_FIRST), {PINK: 3, BLUE: 4}), "sail", who=ANN, to=1)
    assert game.prompt.who == ANN
    game = do(game, "place", who=ANN, to=3, overrule=True)
    assert game.prompt.who == ANN
    assert with_boats(game, {PINK: "start", BLUE: "start"}).prompt.who == BLUE


def test_sailing_anticlockwise_starts_with_the_last_leg_backwards():
    game = solo("rock", values={"route.4": "net, whale"}, direction="anticlockwise")
    assert game.state.course == ["whale", "net"]


def test_correcting_the_route_keeps_each_boat_on_its_station():
    game = with_boats(solo("rock net whale"), {ANN: 1, PINK: 3, BLUE: "dock"})
    game = learn(game, {"route.1": "rock, dolphin, net, whale"})
    assert [boat.at for boat in game.state.players[:2]] == [1, 4]


def test_correcting_a_black_number_corrects_her_score():
    game = flip(solo("rock", {"rock": "7"}), 1)
    assert scores(learn(game, {"mat.pink.normal.rock": "2"}))[PINK] == 2
    assert scores(learn(game, {"mat.pink.normal.rock": ""}))[PINK] == 7


def test_a_humans_angling_turns_up_a_fish_and_may_take_one():
    game = do(do(alone(solo("angling"), ANN), "reveal_fish"), "sail", who=ANN, to=1)
    assert game.state.fish.queue == [2, 1]
    game = do(game, "points", points=3, took=1)
    assert (game.state.fish.queue, game.state.players[ANN].ledger) == ([2], {"rack": 3})


def test_a_catch_scores_by_the_editable_limits():
    game = do(sheet("Ann", "Ben", values={"crustacean.points": 2}), "sail", who=0, to="crustacean")
    assert scores(do(game, "catch", tokens=4)) == [8, 0]
    with pytest.raises(RuleError, match="At most 5 tokens"):
        do(game, "catch", tokens=6)
    assert scores(do(learn(game, {"crustacean.draws": 6}), "catch", tokens=6)) == [12, 0]


@pytest.mark.parametrize(("both", "points"), [(True, 1 + 2 + 4 + 6), (False, 1 + 2 + 6)])
def test_rack_points_are_worked_out_once_their_values_are_entered(both, points):
    game = do(sheet("Ann", "Ben"), "sail", who=0, to="net")
    with pytest.raises(MissingValue) as missing:
        do(game, "rack", lines=["3.colour", "4.both"])
    assert set(missing.value.keys) == {"rack.net", "rack.3.colour", "rack.4.colour", "rack.4.species", "rack.both"}
    assert scores(do(learn(game, RACK | {"rack.both": both}), "rack", lines=["3.colour", "4.both"])) == [points, 0]


@pytest.mark.parametrize(("panorama", "parts", "total"), [("dolphin", 3, 6), ("octopus", 4, 10), ("whale", 5, 15)])
def test_a_whole_panorama(panorama, parts, total):
    game = sheet("Ann", "Ben")
    for _ in range(parts):
        game = do(game, "sail", who=1, to=panorama)
    assert game.state.players[1].ledger == {"panoramas": total, "bonus": 3}
    assert scores(do(game, "bonus_card", panorama=panorama, who=0)) == [3, total]


def test_the_end_asks_once_for_what_is_printed_and_shows_a_tie_as_a_tie():
    game = do(do(sheet("Ann", "Ben"), "sail", who=0, to="whirlpool"), "sail", who=1, to="dock")
    game = do(do(do(game, "points", points=2), "sail", who=0, to="port"), "sail", who=1, to="port")
    with pytest.raises(MissingValue) as missing:
        do(game, "final", who=0)
    assert missing.value.keys == ("offerings.3", "early_bird.2.1", "early_bird.2.2")
    game = learn(game, {"offerings.3": 2, "early_bird.2.1": 5, "early_bird.2.2": 1})
    game = do(do(game, "final", who=0), "final", who=1, offerings=0)
    assert (game.summary.over, game.prompt.text) == (True, "Ann and Ben tie with 3.")
    assert do(game, "adjust", who=1, points=1, category="early_bird").prompt.text == "Ben wins with 4."
