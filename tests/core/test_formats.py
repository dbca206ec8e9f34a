"""A stored state opens after its shape or its rules have changed."""

import copy
from dataclasses import replace

import pytest
from pydantic import ValidationError, create_model

from core.changes import patch
from core.game import Position, begin
from core.namiji.rules import RULES as NAMIJI
from core.nenuphar import flow, rules
from core.nenuphar.rules import RULES
from core.nenuphar.state import State
from server.games import COMPANIONS
from tests.core.nenuphar_table import setup
from tests.core.state_shapes import shape_of
from tests.server.test_released_api import GAMES, without_new_keys


def released(name):
    """Each reply to `GET /api/games/ID` in a game played with the first release."""
    game = {}
    for exchange in GAMES[name]:
        if "changes" in exchange:
            game = patch(game, exchange["changes"])
            yield game, exchange["body"].get("command")


@pytest.mark.parametrize("name", GAMES)
def test_a_released_state_plays_on_and_stores_its_upgrade_with_the_next_step(name):
    replies = list(released(name))
    steps = [pair for pair in zip(replies, replies[1:], strict=False) if pair[1][1]["type"] not in ("undo", "redo")]
    for (before, _), (after, command) in steps[::8] + steps[-1:]:
        game, stored = COMPANIONS[before["kind"]].rules, copy.deepcopy(before["state"])
        played = Position(game, before["state"]).play(command)
        assert played.document["state_format"] == game.format
        assert without_new_keys(played.document, after["state"]) == after["state"]
        assert before["state"] == stored


@pytest.mark.parametrize("name", [name for name in GAMES if name.startswith("nenuphar")])
def test_a_game_finished_with_the_first_release_keeps_its_result_when_the_scoring_changes(monkeypatch, name):
    *_, (last, _) = released(name)
    for module in (rules, flow):
        monkeypatch.setattr(module, "score", lambda state, player: 99)
    position = Position(RULES, last["state"])
    assert [vars(each) for each in position.summary.standings] == last["summary"]["standings"]
    assert position.prompt.text == last["prompt"]["text"]


def test_a_renamed_field_is_an_error_until_it_has_an_upgrade():
    old = begin(RULES, setup()).document
    old = {key: value for key, value in old.items() if key != "paused"} | {"resting": True}
    with pytest.raises(ValidationError, match="resting"):
        _ = Position(RULES, old).state

    def rename(state):
        state["paused"] = state.pop("resting")

    newer = replace(RULES, format=RULES.format + 1, upgrades={**RULES.upgrades, RULES.format: rename})
    assert Position(newer, old).prompt.kind == "paused"
    assert "resting" not in Position(newer, old).play({"type": "pause", "on": False}).document


def test_a_state_from_a_newer_release_is_not_guessed_at():
    with pytest.raises(ValueError, match="format 99"):
        _ = Position(RULES, begin(RULES, setup()).document | {"state_format": 99}).state


def test_the_shape_follows_fields_and_types_but_not_class_names():
    assert shape_of(create_model("Renamed", __base__=State)) == shape_of(State)
    for change in ({"added": (int, 0)}, {"round": (str, "1")}, {"winners": (list[str], [])}):
        assert shape_of(create_model("Changed", __base__=State, **change)) != shape_of(State)


def test_namiji_reads_player_as_who_and_stores_who():
    for key in ("who", "player"):
        command = NAMIJI.read_command({"type": "adjust", key: 1, "points": 2})
        assert command.as_json() == {"type": "adjust", "who": 1, "points": 2}
