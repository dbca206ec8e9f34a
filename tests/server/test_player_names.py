"""Who counts as a player, and renaming and merging them."""

import pytest

from core.errors import RuleError
from server.backup import restore, write_backup
from server.errors import Refusal


def play(app, *names, points=1):
    teams = [
        {"colour": colour} | ({"name": name} if name else {})
        for name, colour in zip(names, ("red", "blue"), strict=True)
    ]
    game = app.games.start("nenuphar", {"players": teams})
    app.games.submit(game, {"type": "adjust", "player": 0, "points": points})
    app.games.submit(game, {"type": "finish"})
    return game


def records(app):
    return {each.name: (each.games, each.wins) for each in app.games.rows.players(99)}


def test_an_unnamed_team_is_nobody_and_no_points_is_no_win(app):
    play(app, "Ann", "", points=0)
    assert records(app) == {"Ann": (1, 0)}


def test_a_merge_outlasts_a_mend_and_a_backup(app, elsewhere, tmp_path):
    misspelt = play(app, "Anm", "Ben")
    play(app, "Ann", "Ben")
    app.games.rows.rename_player("anm", "Ann")
    app.games.rows.rename_player("Ann", "Anna")
    app.games.submit(misspelt, {"type": "amend", "step": 2, "command": {"type": "adjust", "player": 0, "points": 2}})
    write_backup(app, tmp_path / "backup.zip")
    restore(elsewhere, tmp_path / "backup.zip")
    assert records(app) == records(elsewhere) == {"Anna": (2, 2), "Ben": (2, 0)}
    assert [seat for seat, _ in app.games.earlier("nenuphar")("ANNA")] == [0, 0]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("Anna", "ben", "same game"), ("Cy", "Di", "Nobody"), ("Ben", "Ann", "earlier name"), ("Ben", "\u3164", "empty")],
)
def test_a_rename_that_cannot_be_right_is_refused(app, old, new, cause):
    play(app, "Ann", "Ben")
    app.games.rows.rename_player("Ann", "Anna")
    with pytest.raises((Refusal, RuleError), match=cause):
        app.games.rows.rename_player(old, new)
    assert records(app).keys() == {"Anna", "Ben"}


def test_a_break_is_no_part_of_a_games_duration(app):
    game = play(app, "Ann", "Ben")
    for revision, at in ((1, 0), (2, 86_400), (3, 86_490)):
        app.database.rows("UPDATE steps SET at = ? WHERE revision = ?", at, revision)
    assert app.games.rows.seconds_played(game) == 90
