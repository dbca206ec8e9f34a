"""Playing over HTTP: once only, in step, and undoable."""

import html
import json
from concurrent.futures import ThreadPoolExecutor
from gettext import NullTranslations

import pytest

from core.messages import Language
from server.web import pages, wording
from tests.core.nenuphar_table import setup
from tests.server.client import Client


def test_a_retried_command_applies_once(host):
    game = host.start()
    replies = [host.command(game, "adjust", id="tap", seen=1, player=0, points=1) for _ in range(2)]
    assert ([reply.status_code for reply in replies], host.scores(game)) == ([200, 200], [1, 0])


def test_of_many_screens_answering_one_prompt_one_counts_and_the_rest_see_the_new_state(site, host):
    game = host.start()

    def tap(_):
        with Client(site.url) as screen:
            return screen.command(game, "adjust", seen=1, player=0, points=1).json()

    with ThreadPoolExecutor(6) as pool:
        late = [reply for reply in pool.map(tap, range(6)) if reply.get("code") == "stale"]
    assert ([reply["game"]["revision"] for reply in late], host.scores(game)) == ([2] * 5, [1, 0])


def test_a_retried_start_makes_one_game(host):
    for _ in range(2):
        host.post("/api/games", json={"id": "once", "kind": "nenuphar", "setup": setup()})
    assert [game["id"] for game in host.get("/api/games").json()["games"]] == ["once"]


def test_undo_and_redo_reach_every_step_and_a_new_move_ends_the_redo(host):
    game, seen = host.start(), []
    for type in ("adjust", "adjust", "undo", "undo", "redo", "adjust"):
        host.command(game, type, **({"player": 1, "points": 2} if type == "adjust" else {}))
        seen.append(host.scores(game)[1])
    assert seen == [2, 4, 2, 0, 2, 4]
    assert host.command(game, "redo").json()["message"] == "There is nothing to redo."


def test_an_undone_draw_comes_out_the_same(host):
    game, dealt = host.start(way="drawn"), []
    for _ in range(2):
        host.command(game, "deal")
        dealt.append(host.game(game)["state"]["players"])
        host.command(game, "undo")
    assert dealt[0] == dealt[1]


def test_a_contract_is_remembered_for_the_next_game_unless_it_is_undone(host):
    def remembered():
        return host.game(host.start(way="real"))["state"]["edition"]["contract.1.instruments"]

    game = host.start(way="real")
    host.command(game, "enter_contract", player=0, instruments=["k9", "k1"])
    assert remembered() == {"value": ["k1", "k9"], "source": "owner"}
    host.command(game, "undo")
    assert remembered()["source"] == "sample"
    host.command(game, "redo")
    assert remembered() == {"value": ["k1", "k9"], "source": "owner"}


def test_a_change_reaches_the_stream(site, host):
    game = host.start()
    with Client(site.url) as screen, screen.stream("GET", "/api/stream") as stream:
        messages = (json.loads(line[5:]) for line in stream.iter_lines() if line)
        assert next(messages) == ["all"]
        host.command(game, "skip")
        assert f"game:{game}" in next(filter(None, messages))


def test_a_rematch_has_the_same_table_and_a_deleted_game_is_gone(host):
    game = host.start(3, way="real")
    host.command(game, "finish")
    again = host.game(host.post(f"/api/games/{game}/rematch").json()["id"])
    assert (again["state"]["way"], len(again["state"]["players"]), again["summary"]["over"]) == ("real", 3, False)
    host.post(f"/api/games/{game}/delete")
    assert host.get(f"/games/{game}").status_code == 404


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (b"{", "not valid JSON"),
        (b"[]", "JSON object"),
        (b'{"id": "a", "seen": 1}', "command"),
        (b'{"id": "a", "seen": 1, "command": {"type": "fly"}}', "no command"),
        (b'{"id": "a", "seen": 1, "command": {"type": "adjust", "player": 9, "points": 1}}', "no such player"),
        (b'{"id": "a", "seen": 1, "command": {"type": "adjust", "player": -1, "points": 1}}', "no such player"),
        (b'{"id": "a", "seen": 1, "command": {"type": "adjust", "player": 0, "points": NaN}}', "not a number"),
        (b'{"id": "a", "seen": 1, "command": {"type": "\\ud800"}}', "cannot be used"),
        (b'{"a":' * 100 + b"1" + b"}" * 100, "nested"),
        (b" " * 300_000, "larger than 256 kB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_explained_and_changes_nothing(host, body, message):
    game = host.start()
    reply = host.post(f"/api/games/{game}/commands", content=body)
    assert (reply.status_code // 100, host.game(game)["revision"]) == (4, 1)
    assert message in reply.json()["message"]


def test_players_wins_and_hit_rate(host):
    game = host.start()
    for place in ("bass", "alto", "bottom"):
        host.command(game, "add_frog", player=0, place=place)
    host.command(game, "score")
    host.command(game, "adjust", player=0, points=8)
    page = host.get("/player", params={"name": "ANN"}).text
    assert "1 win" in page
    assert "2 of 4 throws" in page
    assert '<option value="Ann">' in host.get("/new/nenuphar").text


def test_refusals_replies_and_pages_are_worded_at_the_edge_from_what_was_stored(site, host, monkeypatch):
    class Marked(NullTranslations):
        def gettext(self, template):
            return f"«{template}»"

    game = host.start()
    plain = host.command(game, "redo").json()
    assert (plain["reason"], plain["wording"]) == ("refused", {"template": "There is nothing to redo."})
    monkeypatch.setattr(wording, "language_of", lambda request: Language(Marked()))
    monkeypatch.setattr(pages, "language_of", wording.language_of)
    assert host.command(game, "redo").json()["message"] == "«There is nothing to redo.»"
    now, (listed,) = host.game(game), host.get("/api/games").json()["games"]
    assert [text[0] for text in (now["prompt"]["text"], now["log"][0], listed["summary"]["stage"])] == ["«"] * 3
    assert now["log"][0] in html.unescape(host.get(f"/games/{game}/log").text)
