"""A restore adds, and never replaces."""

import errno
import json
import shutil
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from calibration.profile import save_profile
from core.nenuphar.rules import RULES
from server.backup import restore, write_backup
from server.errors import Refusal
from server.play import game_files
from server.play.game_files import export_game, import_game
from server.storage import database as database_module
from tests.core.nenuphar_table import setup


@pytest.fixture
def backup(app, tmp_path):
    def write():
        write_backup(app, tmp_path / "backup.zip")
        return tmp_path / "backup.zip"

    return write


def retaken(profile, name=None):
    """Another calibration: a JPEG may have any bytes after its end."""
    pictures = profile.pictures | {"frogs": profile.pictures["frogs"] + b"again"}
    return replace(profile, name=name or profile.name, pictures=pictures)


def test_a_backup_restores_everything_and_replaces_nothing(app, played, elsewhere, tmp_path):
    app.editions.enter(RULES, {"name.k2": "Tuba", "name.k3": "Harp"})
    app.pictures.keep(played, 1, "end", "", b"picture")
    app.settings.put("camera", "a stream with a secret")
    elsewhere.editions.enter(RULES, {"name.k3": "Organ"})
    write_backup(app, tmp_path / "backup.zip")
    assert restore(elsewhere, tmp_path / "backup.zip") == "Added 1 game, 0 tables and 1 box detail."
    assert restore(elsewhere, tmp_path / "backup.zip") == "Added 0 games, 0 tables and 0 box details."
    assert export_game(elsewhere.games, played) == export_game(app.games, played)
    assert [elsewhere.editions.get(RULES)[key].value for key in ("name.k2", "name.k3")] == ["Tuba", "Organ"]
    assert elsewhere.pictures.get(played, 1, "end") == b"picture"
    assert b"secret" not in zipfile.ZipFile(tmp_path / "backup.zip").read("swampside.db")


def test_half_a_backup_is_refused(app, played, elsewhere, tmp_path):
    path = tmp_path / "backup.zip"
    write_backup(app, path)
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(Refusal, match="not a whole backup"):
        restore(elsewhere, path)


@pytest.mark.parametrize("way", ["restore", "import"])
def test_an_older_calibration_comes_in_beside_the_newer_and_only_once(app, profile, backup, tmp_path, way):
    id = app.profiles.save(profile)
    saved, file = backup(), shutil.copy(app.profiles.path(id), tmp_path / "old.profile")
    app.profiles.save(retaken(profile), id)
    if way == "restore":
        assert ["1 table " in restore(app, saved) for _ in range(2)] == [True, False]
    else:
        assert app.profiles.add_file(file) == app.profiles.add_file(file) != id
    kept = {table.name: app.profiles.load(table.id).pictures for table in app.profiles.all()}
    assert kept == {"Kitchen": retaken(profile).pictures, "Kitchen (imported)": profile.pictures}


@pytest.mark.parametrize("version", [1, 2])
def test_a_restore_into_an_empty_folder_takes_up_the_table_that_was_in_use(
    app, played, profile, backup, elsewhere, tmp_path, version
):
    app.profiles.save(retaken(profile, "Attic"))
    app.devices.use_profile(in_use := app.profiles.save(profile))
    path = backup()
    if version == 1:
        app.pictures.keep(played, 1, "end", in_use, b"picture")
        path = rezipped(backup(), tmp_path / "folder", manifest={"format": "swampside-backup", "version": 1})
    restore(elsewhere, path)
    assert elsewhere.devices.profile.name == "Kitchen"


def rezipped(path, folder, manifest=None):
    shutil.unpack_archive(path, folder / "My backup")
    if manifest:
        (folder / "My backup/backup.json").write_text(json.dumps(manifest))
    for junk in ("__MACOSX/My backup/._backup.json", "My backup/tables/.DS_Store"):
        (folder / junk).parent.mkdir(parents=True, exist_ok=True)
        (folder / junk).write_bytes(b"\0")
    return type(path)(shutil.make_archive(str(folder), "zip", folder))


def test_a_backup_that_was_zipped_again_in_a_folder_restores(app, played, profile, backup, elsewhere, tmp_path):
    app.profiles.save(profile)
    assert restore(elsewhere, rezipped(backup(), tmp_path / "folder")) == "Added 1 game, 1 table and 0 box details."


def test_restores_at_once_count_once(app, played, profile, backup, elsewhere):
    app.profiles.save(profile)
    with ThreadPoolExecutor(3) as pool:
        reports = sorted(pool.map(restore, [elsewhere] * 3, [backup()] * 3))
    assert [report.partition(" and")[0] for report in reports] == [
        *["Added 0 games, 0 tables"] * 2,
        "Added 1 game, 1 table",
    ]


def test_a_restore_brings_a_game_up_to_date(app, played, backup, elsewhere):
    restore(elsewhere, backup())
    app.games.submit(played, {"type": "finish"})
    assert restore(elsewhere, backup()).endswith("Brought 1 game up to date.")
    assert (elsewhere.games.rows.count(), elsewhere.games.rows.listing(played).summary.over) == (1, True)


def test_a_game_too_long_to_import_is_restored(app, played, backup, elsewhere, monkeypatch):
    monkeypatch.setattr(game_files, "MOST_STEPS", 3)
    with pytest.raises(Refusal, match="Move it with a backup"):
        import_game(elsewhere.games, json.dumps(export_game(app.games, played)).encode())
    restore(elsewhere, backup())
    assert elsewhere.games.timeline(played).revision == 5


def test_a_game_of_over_20_000_steps_is_restored(app, backup, elsewhere):
    game = app.games.start("nenuphar", setup())
    step = app.games.submit(game, {"type": "skip"}).last
    with app.database.transaction():
        for revision in range(3, 20_003):
            command = {"type": "undo" if revision % 2 else "redo"}
            app.games.rows.append(game, revision, step.model_copy(update={"command": command, "events": []}))
    assert restore(elsewhere, backup()) == "Added 1 game, 0 tables and 0 box details."
    assert len(elsewhere.games.rows.steps(game)) == 20_002


def test_a_damaged_or_newer_game_is_counted_and_keeps_out_no_other(app, played, backup, elsewhere):
    for id in ("damaged", "newer"):
        app.games.start("nenuphar", setup(), id)
    app.database.rows("UPDATE steps SET events = '{' WHERE game = 'damaged'")
    app.database.rows("UPDATE games SET format = 99 WHERE id = 'newer'")
    assert restore(elsewhere, backup()).endswith("Left out as damaged: 1. Left out until Swampside is updated: 1.")
    assert [listing.id for listing in elsewhere.games.rows.everything()] == [played]


def test_a_table_that_was_damaged_when_the_backup_was_made_is_counted(app, played, backup, elsewhere):
    app.profiles.path(app.profiles.add_file(Path(__file__).parent.parent / "fixtures/table-1.profile")).write_bytes(
        b"PK"
    )
    assert restore(elsewhere, backup()).endswith("Left out as damaged: 1.")


@pytest.mark.parametrize("stage", ["folder", "database", "unpacking"])
def test_a_full_temporary_folder_is_named(site, host, monkeypatch, stage):
    saved, connect = host.get("/api/backup").content, database_module.sqlite3.connect

    def no_space(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    def cramped(path, **options):
        connection = connect(path, **options)
        if path != site.app.database.path:
            connection.execute("PRAGMA max_page_count = 2")
        return connection

    target = {"folder": (tempfile, "mkdtemp", no_space), "unpacking": (shutil, "copyfileobj", no_space)}
    monkeypatch.setattr(*target.get(stage, (database_module.sqlite3, "connect", cramped)))
    reply = host.get("/api/backup") if stage == "database" else host.post("/api/backup/restore", content=saved)
    assert reply.status_code == 507
    assert reply.json()["message"].startswith(f"The temporary folder, {tempfile.gettempdir()}, is full")


def test_an_imported_tables_name_is_tidied_and_downloads_under_it(site, host, profile, tmp_path):
    save_profile(replace(profile, name="\x1bКухня\n2\u202e"), tmp_path / "file")
    assert host.post("/api/tables/import", content=(tmp_path / "file").read_bytes()).status_code == 200
    (table,) = site.app.profiles.all()
    assert (table.name, site.app.devices.profile.name) == ("Кухня 2", "Кухня 2")
    header = host.get("/api/tables/profile", params={"table": table.id}).headers["content-disposition"]
    assert header.endswith("filename*=UTF-8''%D0%9A%D1%83%D1%85%D0%BD%D1%8F-2.profile")
