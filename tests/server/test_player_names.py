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
    app.games.rows.names.rename("anm", "Ann")
    app.games.rows.names.rename("Ann", "Anna")
    app.games.submit(misspelt, {"type": "amend", "step": 2, "command": {"type": "adjust", "player": 0, "points": 2}})
    write_backup(app, tmp_path / "backup.zip")
    restore(elsewhere, tmp_path / "backup.zip")
    assert records(app) == records(elsewhere) == {"Anna": (2, 2), "Ben": (2, 0)}
    assert [seat for seat, _ in app.games.earlier("nenuphar")("ANNA")] == [0, 0]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("Anna", "ben", "same game"), ("Cy", "Di", "Nobody"), ("Ben", "\u3164", "empty")],
)
def test_a_rename_that_cannot_be_right_is_refused(app, old, new, cause):
    play(app, "Ann", "Ben")
    app.games.rows.names.rename("Ann", "Anna")
    with pytest.raises((Refusal, RuleError), match=cause):
        app.games.rows.names.rename(old, new)
    assert records(app).keys() == {"Anna", "Ben"}


def test_a_rename_frees_the_old_name(app):
    old = play(app, "Sam", "Ben")
    app.games.rows.names.rename("Sam", "Samuel")
    play(app, "Sam", "Samuel")
    app.games.submit(old, {"type": "undo"})
    app.games.submit(old, {"type": "redo"})
    assert records(app) == {"Samuel": (2, 1), "Sam": (1, 1), "Ben": (1, 0)}
    again = app.games.timeline(app.games.rematch(old))
    assert [each.name for each in again.position.summary.standings] == ["Samuel", "Ben"]


def test_either_apostrophe_spells_one_name(app):
    play(app, "D’Arcy", "Ben")
    play(app, "d'arcy", "Ben")
    assert records(app)["D’Arcy"] == (2, 2)


def test_a_merge_can_be_undone_also_from_a_backup(app, elsewhere, tmp_path):
    play(app, "Anne", "Ben")
    play(app, "Ben", "Ann")
    app.games.rows.names.rename("Anne", "Ann")
    write_backup(app, tmp_path / "backup.zip")
    restore(elsewhere, tmp_path / "backup.zip")
    for home in (app, elsewhere):
        assert records(home) == {"Ann": (2, 1), "Ben": (2, 1)}
        [anne] = home.games.rows.names.merged_into("Ann")
        home.games.rows.names.split(anne.id)
        assert records(home) == {"Anne": (1, 1), "Ann": (1, 0), "Ben": (2, 1)}


def test_a_game_that_is_deleted_for_good_takes_its_names_along(app):
    app.games.delete(play(app, "Ann", "Ben"))
    app.games.rows.purge(deleted_before=float("inf"))
    assert app.database.rows("SELECT name FROM players") == []


def test_a_break_is_no_part_of_a_games_duration(app):
    game = play(app, "Ann", "Ben")
    for revision, at in ((1, 0), (2, 86_400), (3, 86_490)):
        app.database.rows("UPDATE steps SET at = ? WHERE revision = ?", at, revision)
    assert app.games.rows.seconds_played(game) == 90
