"""Adds two games to a copy of the source, and plays them: the manual's, and one of the first release, upgraded."""

import re
import shutil
from contextlib import chdir
from pathlib import Path

import pytest

from tests.server.client import Client, running

ROOT = Path(__file__).parent.parent.parent
_LISTING = re.compile(r"^`((?:core|server)/\S+)`\n\n```\w+\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    copy = tmp_path_factory.mktemp("source")
    for package in ("core", "server", "vision", "calibration", "hardware"):
        shutil.copytree(ROOT / package, copy / package)
    shutil.copytree(ROOT / "tests/server/pig", copy, dirs_exist_ok=True)
    for path, text in _LISTING.findall((ROOT / "docs/adding-a-game.md").read_text(encoding="utf-8")):
        (copy / path).parent.mkdir(parents=True, exist_ok=True)
        (copy / path).write_text(text, encoding="utf-8")
    register = copy / "server/games/__init__.py"
    register.write_text(register.read_text().replace('"nippon",', '"nippon", "pig", "matches",'))
    with chdir(copy), running("serve", "--data", copy / "data") as (_, url), Client(url) as client:
        yield client


def refusal(answer):
    return answer.status_code, answer.json()["code"], answer.json()["message"]


def test_the_worked_game_of_the_manual(host):
    assert host.get("/new/matches").status_code == 200
    host.post("/api/games", json={"id": "m", "kind": "matches", "setup": {"players": ["Ann", "Ben"]}})
    assert host.command("m", "take", count=1).json()["keys"] == ["matches"]
    host.command("m", "learn", values={"matches": 6})
    assert refusal(host.command("m", "take", count=4)) == (409, "too_many", "Take at most 3.")
    assert refusal(host.command("m", "take", count=7)) == (409, "too_few_left", "The box holds only 6 matches.")
    assert host.command("m", "take", count=5, overrule=True).status_code == 200
    assert "Ben, take some matches." in host.get("/games/m").text
    host.command("m", **host.game("m")["prompt"]["choices"][0]["command"])
    game = host.game("m")
    assert (game["prompt"]["text"], game["log"][:2]) == ("Ben wins.", ["Ben takes 1 match.", "Ann takes 5 matches."])
    assert [each["won"] for each in game["summary"]["standings"]] == [False, True]


def test_a_game_of_the_first_release_after_its_upgrade(host):
    setup = {"players": [{"name": "Ann"}, {"name": "Ben"}]}
    assert host.post("/api/games", json={"kind": "pig", "setup": {"players": []}}).status_code in (400, 409)
    host.post("/api/games", json={"id": "p", "kind": "pig", "setup": setup})
    assert refusal(host.command("p", "hold")) == (409, "empty_pot", "Roll first.")
    assert host.command("p", "hold", overrule=True).status_code == 200
    assert host.command("p", "roll").json()["keys"] == ["sides"]
    host.command("p", "learn", values={"sides": 1})
    host.command("p", "roll")
    assert "Pot +1, 2 players" in host.get("/games/p").text
    for command in ("hold", "undo", "redo"):
        assert host.command("p", command).status_code == 200
    assert refusal(host.command("p", "roll")) == (409, "over", "The game is over.")
    assert host.scores("p") == [0, 1]
    assert host.game("p")["log"][-3:] == ["Held.", "The players overruled this: Roll first.", "Ann and Ben play {Pig}."]
    for page in ("/", "/new/pig", "/tools/pig/odds", "/games/p/log", "/games/p/replay", "/games/p/edition"):
        assert host.get(page).status_code == 200, page
    exported = host.get("/api/games/p/export").content
    assert host.post("/api/games/import", content=exported).json()["id"] == "p"
