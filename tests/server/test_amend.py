"""The `amend` command, over the API."""

import json
from pathlib import Path

import pytest

from server.errors import Refusal
from server.play.game_files import export_game, import_game
from tests.core.nenuphar_table import setup

FIXTURES = Path(__file__).parent.parent / "fixtures"


def frog(player, place):
    return {"type": "add_frog", "player": player, "place": place}


def points(player, points):
    return {"type": "adjust", "player": player, "points": points}


def give(host, game, *commands):
    for command in commands:
        answer = host.command(game, **command)
        assert answer.status_code == 200, answer.text


def places(host, game):
    return [(each["owner"], each["place"]) for each in host.game(game)["state"]["frogs"]]


def test_a_mend_is_one_new_step_that_rewrites_no_row(site, host):
    game = host.start(way="referee")
    give(host, game, frog(0, "bass"), frog(1, "alto"))
    rows = site.app.games.rows.steps(game)
    assert host.command(game, "amend", step=2, command=frog(0, "treble")).json() == {"revision": 4}
    assert places(host, game) == [(0, "treble"), (1, "alto")]
    assert site.app.games.rows.steps(game)[:3] == rows
    assert all(pad in host.game(game)["news"][0] for pad in ("bass", "treble"))
    give(host, game, {"type": "undo"})
    assert places(host, game) == [(0, "bass"), (1, "alto")]


def test_a_struck_step_stays_in_the_log_and_can_be_put_back(host):
    game = host.start()
    give(host, game, points(0, 3), points(1, 2), {"type": "amend", "step": 2, "command": None})
    steps = host.get(f"/api/games/{game}/steps").json()["steps"]
    assert [(each["step"], each["kind"]) for each in steps] == [
        (1, "played"),
        (2, "struck"),
        (3, "played"),
        (4, "mend"),
    ]
    assert host.scores(game) == [0, 2]
    assert steps[1]["lines"][0] not in host.game(game)["log"]
    give(host, game, {"type": "amend", "step": 2, "command": steps[1]["command"]})
    assert host.scores(game) == [3, 2]


def test_a_step_that_a_mend_added_can_be_mended(host):
    game = host.start()
    give(host, game, points(0, 3), {"type": "amend", "step": 2, "add_before": [points(1, 1)]})
    assert host.scores(game) == [3, 1]
    give(host, game, {"type": "amend", "step": -1, "command": points(1, 2)})
    assert host.scores(game) == [3, 2]


@pytest.mark.parametrize(
    ("remedy", "frogs"),
    [({"command": None}, [4, 0]), ({"overrule": True}, [5, 0]), ({"command": frog(1, "alto")}, [4, 1])],
)
def test_a_later_step_that_no_longer_fits_is_dropped_overruled_or_entered_again(host, remedy, frogs):
    game = host.start(way="referee")
    give(host, game, frog(1, "bass"), *[frog(0, "bass")] * 4)
    answer = host.command(game, "amend", step=2, command=frog(0, "bass"))
    refused = answer.json()
    assert (answer.status_code, refused["code"], host.game(game)["revision"]) == (409, "misfit", 6)
    assert [(each["step"], each["reason"], each["can_overrule"]) for each in refused["misfits"]] == [
        (6, "illegal.none_to_throw", True)
    ]
    give(host, game, refused["amend"] | {"later": [{"step": 6, **remedy}]})
    assert [sum(owner == seat for owner, _ in places(host, game)) for seat in (0, 1)] == frogs


def test_after_the_end_a_preview_names_the_new_winner_and_the_mend_reaches_history(site, host):
    game = host.start()
    give(host, game, points(0, 3), points(1, 2), {"type": "finish"})
    amend = {"type": "amend", "step": 2, "command": points(0, 1)}
    preview = host.post(f"/api/games/{game}/preview", json={"command": amend}).json()
    assert preview["differences"] == ["Ann now has 1, not 3.", "Ben now wins."]
    assert host.scores(game) == [3, 2]
    give(host, game, amend)
    summary = site.app.games.rows.listing(game).summary
    assert (summary.over, [each.won for each in summary.standings]) == (True, [False, True])


def test_the_set_up_can_be_changed_and_what_was_drawn_stays(host):
    game = host.start(way="drawn")
    give(host, game, {"type": "deal"})
    before = host.game(game)["state"]
    renamed = setup(2, way="drawn")
    renamed["players"][0]["name"] = "Anna"
    give(host, game, {"type": "amend", "step": 1, "command": renamed})
    before["players"][0]["name"] = "Anna"
    after = host.game(game)["state"]
    assert (after["players"], after["stock"]) == (before["players"], before["stock"])


@pytest.mark.parametrize(
    ("fields", "status", "reason"),
    [
        ({"step": 2}, 400, "malformed.no_change"),
        ({"step": True, "command": None}, 400, "malformed.field"),
        ({"step": 9, "command": None}, 409, "illegal.no_step"),
        ({"step": 1, "command": None}, 409, "illegal.setup_stays"),
        ({"step": 2, "command": {"type": "undo"}}, 400, "malformed.unknown_command"),
        ({"step": 2, "command": points(0, True)}, 400, "malformed.field"),
        ({"step": 2, "command": None, "later": [{"step": 2, "command": None}]}, 400, "malformed.step_twice"),
    ],
)
def test_a_bad_mend_is_refused_and_changes_nothing(host, fields, status, reason):
    game = host.start()
    give(host, game, points(0, 1))
    answer = host.command(game, "amend", **fields)
    assert (answer.status_code, answer.json()["reason"], host.game(game)["revision"]) == (status, reason, 2)


@pytest.mark.parametrize("kind", ["nenuphar", "namiji", "nippon"])
def test_a_game_of_the_first_release_is_mended_from_its_start(app, kind):
    import_game(app.games, (FIXTURES / f"{kind}-game-1.json").read_bytes())
    before = app.games.timeline(kind)
    fields = {"what": "vp", "by": 1} if kind == "nippon" else {"points": 1}
    forgotten = {"type": "adjust", "player": 0, **fields}
    after = app.games.submit(
        kind, {"type": "amend", "step": before.played_steps()[1].revision, "add_before": [forgotten]}
    )
    first, *others = [each.score for each in before.position.summary.standings]
    assert [each.score for each in after.position.summary.standings] == [first + 1, *others]
    assert after.position.prompt.kind == before.position.prompt.kind


def test_a_file_whose_mend_was_edited_is_refused(app, elsewhere):
    game = app.games.start("nenuphar", setup())
    for command in (points(0, 1), {"type": "amend", "step": 2, "command": None}):
        app.games.submit(game, command)
    content = export_game(app.games, game)
    content["steps"][-1]["rewrite"]["kept"] = 7
    with pytest.raises(Refusal, match="damaged"):
        import_game(elsewhere.games, json.dumps(content).encode())
