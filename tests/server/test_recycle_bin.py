"""What is deleted can be brought back for 30 days, unless the host empties the bin."""

import time

import pytest

from server import recycle_bin
from server.play.game_files import export_game
from tests.core.nenuphar_table import setup


@pytest.fixture
def deleted(site, guest, profile):
    """A game with a picture, and the table in use. A guest has deleted both."""
    app, game = site.app, guest.start()
    app.devices.use_profile(table := app.profiles.save(profile))
    for edge in ("start", "end"):
        app.pictures.keep(game, 1, edge, table, b"picture")
    whole = export_game(app.games, game)
    assert guest.post(f"/api/games/{game}/delete").status_code == 200
    assert guest.post("/api/tables/delete", json={"table": table}).status_code == 200
    return whole, table


def test_a_guests_deletions_are_out_of_sight_and_come_back_whole(site, guest, deleted):
    app, (whole, table), contents = site.app, deleted, guest.get("/api/bin").json()
    assert (app.games.rows.count(), app.games.rows.players(9), app.profiles.all()) == (0, [], [])
    assert (app.pictures.rounds_of(table), guest.get(f"/games/{contents['games'][0]['id']}").status_code) == ([], 404)
    assert guest.get("/bin").text.count("Bring back") == 2
    for what in ("game", "table"):
        body = {"what": what, "id": contents[f"{what}s"][0]["id"]}
        assert [guest.post("/api/bin/restore", json=body).status_code for _ in range(2)] == [200, 404]
    assert export_game(app.games, whole["id"]) == whole
    assert (app.devices.profile_id, app.pictures.rounds_of(table)) == (table, [(whole["id"], 1)])
    assert (len(app.games.rows.players(9)), guest.get("/api/bin").json()) == (2, {"games": [], "tables": []})


def test_only_the_host_empties_the_bin(site, host, guest, deleted):
    assert guest.post("/api/bin/empty").json()["code"] == "host_only"
    assert ["Empty the bin</button>" in each.get("/bin").text for each in (guest, host)] == [False, True]
    host.post("/api/bin/empty")
    assert (host.get("/api/bin").json(), site.app.pictures.size()) == ({"games": [], "tables": []}, 0)


@pytest.mark.parametrize(("days", "kept"), [(29.9, 1), (30.1, 0)])
def test_the_bin_keeps_things_for_30_days(site, deleted, monkeypatch, days, kept):
    later = time.time() + days * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    contents = recycle_bin.contents(site.app, 9)
    assert (len(contents.games), len(contents.tables)) == (kept, kept)


def test_a_deleted_games_id_is_free_and_it_comes_back_beside_the_new_one(app):
    for players in (2, 3):
        app.games.delete("friday")
        app.games.start("nenuphar", setup(players), "friday")
    back = recycle_bin.bring_back_game(app, app.games.rows.binned(9)[0].id)
    assert [len(app.games.timeline(game).position.summary.standings) for game in (back, "friday")] == [2, 3]
    assert app.games.rows.binned(9) == []


def test_a_table_comes_back_beside_a_new_one_of_its_name(app, profile):
    app.profiles.delete(app.profiles.save(profile))
    other = type(profile)(**vars(profile) | {"pictures": profile.pictures | {"empty": profile.pictures["pads"]}})
    app.profiles.save(other)
    recycle_bin.bring_back_table(app, app.profiles.binned()[0].id)
    assert ([table.name for table in app.profiles.all()], app.profiles.binned()) == (
        ["Kitchen", "Kitchen (imported)"],
        [],
    )
