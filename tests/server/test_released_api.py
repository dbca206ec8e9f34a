"""Whole games, as the HTTP API of the first release answered them.

A reply may gain keys, and its sentences for players may be reworded. It may change in no other way.
The recording holds random play with refusals, asks, overrules, undo and redo. Never record it again.
"""

import json
import lzma
from pathlib import Path

import pytest

from core.changes import patch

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


def forget_as_released(host, before, after):
    """That release's Undo forgot printed values, which was a fault. The recording goes on from there."""
    old, new = before["state"]["edition"], after["state"]["edition"]
    owned = {key: entry["value"] for key, entry in new.items() if entry["source"] == "owner"}
    if values := {key: owned.get(key) for key in old.keys() | new.keys() if old.get(key) != new.get(key)}:
        assert host.post(f"/api/editions/{after['kind']}", json={"values": values}).is_success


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
            before, game = game, patch(game, exchange["changes"])
            if exchange["body"].get("command", {}).get("type") in ("undo", "redo"):
                forget_as_released(host, before, game)
            assert without_new_keys(host.game("g"), game) == game, exchange["body"]
    assert game["summary"]["over"]
