"""Nothing is lost, and nothing damaged is written over."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from server.errors import Refusal, StorageFault
from server.services import Services
from server.storage import database, schema
from server.storage.database import FILE_NAME
from server.storage.pictures import Pictures
from tests.core.nenuphar_table import setup
from tests.site import until

POINT = {"type": "adjust", "player": 0, "points": 1}


def test_a_restart_resumes_with_undo_redo_and_the_once_only_rule(tmp_path):
    with closing(Services(tmp_path)) as app:
        game = app.games.start("nenuphar", setup())
        app.games.submit(game, POINT, "first")
        ahead = app.games.submit(game, {"type": "add_frog", "player": 1, "place": "bass"}).position.document
        app.games.submit(game, {"type": "undo"})
    with closing(Services(tmp_path)) as app:
        assert app.games.submit(game, POINT, "first").revision == 4
        assert app.games.submit(game, {"type": "redo"}).position.document == ahead


def test_a_full_disk_is_explained_and_play_goes_on_once_there_is_room(app):
    game = app.games.start("nenuphar", setup())
    app.database.rows(f"PRAGMA max_page_count = {app.database.rows('PRAGMA page_count')[0][0]}")
    acknowledged = 1
    with pytest.raises(StorageFault, match="disk is full"):
        for _ in range(500):
            acknowledged = app.games.submit(game, {"type": "pause"}).revision
    assert app.games.timeline(game).revision == len(app.games.rows.steps(game)) == acknowledged
    app.database.rows("PRAGMA max_page_count = 100000")
    assert app.games.submit(game, POINT).revision == acknowledged + 1


def spoil_header(path):
    path.write_bytes(b"spoilt" + path.read_bytes()[6:])


def cut_short(path):
    path.write_bytes(path.read_bytes()[:5000])


def run(sql):
    def change(path):
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute(sql)

    return change


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (spoil_header, "damaged"),
        (cut_short, "damaged"),
        (run("PRAGMA user_version = 99"), "newer Swampside"),
        (run("PRAGMA application_id = 7"), "not Swampside's"),
    ],
)
def test_a_file_that_cannot_be_opened_is_left_as_it_is(tmp_path, harm, message):
    Services(tmp_path).close()
    harm(tmp_path / FILE_NAME)
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StorageFault, match=message):
        Services(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


@pytest.mark.parametrize("events", ["{", '[{"type": "", "say": "", "changes": [[["players", 9, "x"], 1]]}]'])
def test_one_damaged_game_does_not_harm_the_others(tmp_path, events):
    with closing(Services(tmp_path)) as app:
        bad, good = (app.games.start("nenuphar", setup(), name) for name in ("bad", "good"))
    run(f"UPDATE steps SET events = '{events}' WHERE game = 'bad'")(tmp_path / FILE_NAME)
    with closing(Services(tmp_path)) as app:
        with pytest.raises(StorageFault, match="This game .* is damaged"):
            app.games.submit(bad, POINT)
        assert app.games.submit(good, POINT).revision == 2


def test_a_second_server_cannot_use_the_same_folder(app):
    with pytest.raises(Refusal, match="already running"):
        Services(app.folder)


def test_the_oldest_pictures_make_room(app):
    game, pictures = app.games.start("nenuphar", setup()), Pictures(app.database, budget=250)
    for round in (1, 2, 3):
        pictures.keep(game, round, "end", "", bytes(100))
    assert [pictures.get(game, round, "end") is not None for round in (1, 2, 3)] == [False, True, True]


@pytest.mark.parametrize(
    "harm", [lambda path: path.write_bytes(b""), lambda path: path.unlink()], ids=["empty", "gone"]
)
def test_an_emptied_database_beside_its_log_is_named_and_left_as_it_is(app, tmp_path, harm):
    app.games.start("nenuphar", setup())
    folder = shutil.copytree(app.folder, tmp_path / "crashed", ignore=shutil.ignore_patterns("lock"))
    harm(folder / FILE_NAME)
    before = {path.name: path.read_bytes() for path in folder.glob(f"{FILE_NAME}*")}
    assert before[f"{FILE_NAME}-wal"]
    with pytest.raises(StorageFault, match=f"{FILE_NAME} is empty or missing"):
        Services(folder)
    assert {path.name: path.read_bytes() for path in folder.glob(f"{FILE_NAME}*")} == before


def test_a_broken_constraint_is_not_called_damage(app):
    game = app.games.start("nenuphar", setup())
    with pytest.raises(sqlite3.IntegrityError):
        app.games.rows.add(game, "nenuphar", 1, 0)


def test_the_main_file_has_every_game_once_play_pauses(monkeypatch, app):
    monkeypatch.setattr(database, "CHECKPOINT_AFTER_SECONDS", 0.05)
    app.games.start("nenuphar", setup(), "a-game-to-look-for")
    until(lambda: b"a-game-to-look-for" in app.database.path.read_bytes())


def test_writes_reach_the_drive_itself(app):
    assert [app.database.rows(f"PRAGMA {name}")[0][0] for name in ("synchronous", "fullfsync")] == [2, 1]


def test_an_upgrade_that_fails_changes_nothing(tmp_path, monkeypatch):
    def half_an_upgrade(connection):
        connection.execute("DROP TABLE seats")
        raise KeyboardInterrupt

    Services(tmp_path).close()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(schema, "UPGRADES", (*schema.UPGRADES, half_an_upgrade))
        patch.setattr(schema, "VERSION", schema.VERSION + 1)
        Services(tmp_path)
    with closing(Services(tmp_path)) as app:
        assert app.games.rows.players(9) == []
