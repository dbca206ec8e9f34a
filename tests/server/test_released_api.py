"""Whole games, as the HTTP API of the first release answered them.

A reply may gain keys, and its sentences for players may be reworded. It may change in no other way.
The recording holds random play with refusals, asks, overrules, undo and redo. Never record it again.
"""

import json
import lzma
from pathlib import Path

import pytest

from core.changes import patch
from core.nenuphar.pieces import KINDS

RECORDING = Path(__file__).parent.parent / "fixtures" / "api-games-1.json.xz"
PROSE = {"chores", "label", "log", "message", "reason", "stage", "text", "vp_sum", "wage_lines"}
GAMES = {game["name"]: game["exchanges"] for game in json.loads(lzma.decompress(RECORDING.read_bytes()))}
NOW_NEED_AN_OVERRULE = {("nippon-typed", "s38"): "ships.not_built", ("nippon-typed", "s117"): "ships.not_built"}
"""The release accepted these by mistake. Each is now refused for this reason, and does the same once overruled."""


def without_new_keys(reply, recorded, key=None):
    """Sentences count as the recorded ones, however they are worded now."""
    if isinstance(reply, dict) and isinstance(recorded, dict):
        return {key: without_new_keys(value, recorded[key], key) for key, value in reply.items() if key in recorded}
    if isinstance(reply, list) and isinstance(recorded, list) and len(reply) == len(recorded):
        return [without_new_keys(*pair, key) for pair in zip(reply, recorded, strict=True)]
    is_prose = key in PROSE and isinstance(reply, str) and isinstance(recorded, str)
    return recorded if is_prose and bool(reply) == bool(recorded) else reply


@pytest.fixture(autouse=True)
def stand_ins_of_that_release(monkeypatch):
    patterns = [((0, 1, 2, 4, 7), range(9)), ((0, 1, 3, 5, 8), (0, 1, 3, 4, 6, 7))]
    cards = [sorted(KINDS[(start + step) % 9] for step in steps) for steps, starts in patterns for start in starts]
    monkeypatch.setattr("core.nenuphar.edition._STAND_IN_CONTRACTS", cards)


@pytest.mark.parametrize("name", GAMES)
def test_a_recorded_game_gets_the_same_replies(host, name):
    game = {}
    for exchange in GAMES[name]:
        body, recorded = exchange["body"], exchange["reply"]
        answer = host.post(exchange["path"], json=body)
        if reason := NOW_NEED_AN_OVERRULE.get((name, body.get("id"))):
            assert (answer.status_code, answer.json()["reason"], answer.json()["can_overrule"]) == (409, reason, True)
            answer = host.post(exchange["path"], json=body | {"command": body["command"] | {"overrule": True}})
        got = (answer.status_code, without_new_keys(answer.json(), recorded))
        assert got == (exchange["status"], recorded), exchange["body"]
        if "changes" in exchange:
            game = patch(game, exchange["changes"])
            assert without_new_keys(host.game("g"), game) == game, exchange["body"]
    assert game["summary"]["over"]
