"""Printed values have one home, which open games follow."""

from contextlib import closing

import pytest

from server.errors import Refusal
from server.services import Services
from tests.core.nenuphar_table import setup

COLUMN = "mat.pink.normal.rock"
SOLO, SHEET = {"players": ["Ann"]}, {"players": ["Ann", "Ben"], "mode": "sheet"}


def learn(app, game, values):
    return app.games.submit(game, {"type": "learn", "values": values})


def in_game(app, game, key):
    return app.games.timeline(game).position.state.known(key)


def at_home(app, key, kind="namiji"):
    entry = app.editions.get(app.games.rules(kind)).get(key)
    return entry and entry.value


def result(summary):
    return [(each.score, each.won) for each in summary.standings]


@pytest.fixture
def contest(app):
    """Ann has a contract of 3 points fulfilled, and Ben has 4 points."""
    app.games.enter_values("nenuphar", {"contract.1.instruments": ["k1", "k2"], "contract.1.points": 3})
    game = app.games.start("nenuphar", setup(2, way="real"))
    app.games.submit(game, {"type": "enter_contract", "player": 0, "card": 1})
    for kind in ("k1", "k2"):
        app.games.submit(game, {"type": "set_instrument", "player": 0, "kind": kind, "to": "purple", "overrule": True})
    ann = app.games.timeline(game).position.summary.standings[0].score
    app.games.submit(game, {"type": "adjust", "player": 1, "points": ann + 1})
    return game


def test_a_value_mended_at_home_reaches_the_open_game_and_stays(app):
    game = app.games.start("namiji", SOLO)
    learn(app, game, {COLUMN: [7]})
    (said,) = app.games.enter_values("namiji", {COLUMN: [1, 2, 3]})
    assert "now 1, 2, 3, not 7" in said
    assert said in [event.say for event in app.games.timeline(game).news]
    for command in ({"type": "adjust", "who": 0, "points": 1}, {"type": "undo"}, {"type": "undo"}, {"type": "redo"}):
        app.games.submit(game, command)
        assert in_game(app, game, COLUMN) == at_home(app, COLUMN) == [1, 2, 3]


def test_a_value_goes_with_undo_and_comes_back_with_redo_even_after_a_restart(tmp_path):
    with closing(Services(tmp_path)) as app:
        game = app.games.start("namiji", SOLO)
        learn(app, game, {COLUMN: [7]})
        app.games.submit(game, {"type": "undo"})
    with closing(Services(tmp_path)) as app:
        assert COLUMN not in {
            **app.games.timeline(game).position.state.edition,
            **app.editions.get(app.games.rules("namiji")),
        }
        app.games.submit(game, {"type": "redo"})
        assert in_game(app, game, COLUMN) == at_home(app, COLUMN) == [7]


def test_undo_brings_back_the_value_that_the_step_replaced(app):
    game = app.games.start("namiji", SOLO)
    app.games.enter_values("namiji", {COLUMN: [1, 2]})
    learn(app, game, {COLUMN: [7]})
    app.games.submit(game, {"type": "undo"})
    assert in_game(app, game, COLUMN) == at_home(app, COLUMN) == [1, 2]


def test_an_older_game_overwrites_no_contract(app):
    game = app.games.start("nenuphar", setup(2, way="real"))
    app.games.enter_values("nenuphar", {"contract.1.instruments": ["k3", "k4"], "contract.1.points": 5})
    app.games.submit(game, {"type": "enter_contract", "player": 0, "instruments": ["k8", "k9"]})
    assert [at_home(app, f"contract.{n}.instruments", "nenuphar") for n in (1, 2)] == [["k3", "k4"], ["k8", "k9"]]


def test_a_value_entered_or_blanked_in_one_game_reaches_another(app):
    one, other = app.games.start("namiji", SOLO), app.games.start("namiji", SOLO)
    learn(app, one, {COLUMN: [7]})
    assert in_game(app, other, COLUMN) == [7]
    app.games.submit(other, {"type": "adjust", "who": 0, "points": 1})
    learn(app, one, {COLUMN: None})
    assert in_game(app, other, COLUMN) is at_home(app, COLUMN) is None


def test_amending_an_answer_mends_the_value_and_keeps_the_answers_after_it(app):
    game = app.games.start("namiji", SOLO)
    learn(app, game, {COLUMN: [7]})
    learn(app, game, {COLUMN: [7, 2]})
    app.games.submit(game, {"type": "amend", "step": 2, "command": {"type": "learn", "values": {COLUMN: [1]}}})
    assert in_game(app, game, COLUMN) == at_home(app, COLUMN) == [1, 2]


def test_the_scores_of_an_open_game_follow_in_history_too(app, contest):
    before = app.games.rows.listing(contest).summary.standings[0].score
    said = app.games.enter_values("nenuphar", {"contract.1.points": 5})
    assert said[-1] == f"Ann now has {before + 2}, not {before}."
    assert app.games.rows.listing(contest).summary.standings[0].score == before + 2


def test_a_finished_game_stays_until_the_players_ask(app, contest):
    as_played = result(app.games.submit(contest, {"type": "finish"}).position.summary)
    assert app.games.enter_values("nenuphar", {"contract.1.points": 5}) == []
    assert result(app.games.timeline(contest).position.summary) == as_played
    assert "Ann now wins." in app.games.newer_values(contest)[-1]

    app.games.submit(contest, {"type": "follow_values"})
    assert [won for _, won in result(app.games.rows.listing(contest).summary)] == [True, False]
    assert app.games.newer_values(contest) == []
    with pytest.raises(Refusal, match="already"):
        app.games.submit(contest, {"type": "follow_values"})
    assert result(app.games.submit(contest, {"type": "undo"}).position.summary) == as_played
