"""Everything in one zip file, and its restoring beside what is already here."""

import json
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from contextlib import closing
from pathlib import Path

from calibration.errors import CalibrationError
from core.errors import RuleError
from core.words import counted
from server.errors import Refusal
from server.games import COMPANIONS
from server.play.edition_files import export_edition, import_edition
from server.play.editions import Editions
from server.play.game_files import take_in
from server.play.json_files import check_format, read_object
from server.services import Services
from server.storage.database import FILE_NAME, Database, StorageFault
from server.storage.folder import TABLES
from server.storage.games import GameRows
from server.storage.pictures import Pictures
from server.storage.settings import Settings

FORMAT, VERSION = "swampside-backup", 1
LARGEST_BACKUP = 2_000_000_000
_LARGEST_UNPACKED = 8_000_000_000
_MOST_FILES = 500
_MANIFEST = "backup.json"


def write_backup(app: Services, path: Path) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        copy = Path(folder) / FILE_NAME
        app.database.copy_to(copy)
        with closing(sqlite3.connect(copy)) as database, database:
            # The other settings belong to this machine, and a stream's address can hold a password.
            database.execute("PRAGMA secure_delete = ON")
            database.execute("DELETE FROM settings WHERE key NOT LIKE 'edition/%'")
        archive.writestr(_MANIFEST, json.dumps({"format": FORMAT, "version": VERSION}))
        archive.write(copy, FILE_NAME)
        for table in app.profiles.all():
            archive.write(app.profiles.path(table.id), f"{TABLES}/{table.id}")


def restore(app: Services, path: Path) -> str:
    """Adds what is missing here, and says what that was. One damaged part does not keep out the rest."""
    with tempfile.TemporaryDirectory() as scratch:
        database, profiles = _unpack(path, Path(scratch))
        ids: dict[str, str] = {}
        skipped, tables_before = 0, len(app.profiles.all())
        with closing(database):
            for name, file in profiles.items():
                try:
                    ids[name] = app.profiles.add_file(file)
                except CalibrationError:
                    skipped += 1
            games, damaged = _restore_games(app, database, ids)
            values = _restore_editions(app, Editions(Settings(database)))
    if ids and not app.devices.profile:
        app.devices.use_profile(next(iter(ids.values())))
    app.changes.announce("history", "edition", "table")
    tables, skipped = len(app.profiles.all()) - tables_before, skipped + damaged
    added = f"Added {counted(games, 'game')}, {counted(tables, 'table')} and {counted(values, 'printed value')}."
    return f"{added} Left out as damaged: {skipped}." if skipped else added


def _unpack(path: Path, folder: Path) -> tuple[Database, dict[str, Path]]:
    """Members are written under names of our own, so that none can land outside the folder."""
    not_ours = Refusal("This is not a whole backup from Swampside. Choose the zip file that History saved.")
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            if len(members) > _MOST_FILES or sum(member.file_size for member in members) > _LARGEST_UNPACKED:
                raise Refusal(f"A backup can hold at most {_MOST_FILES} files and {_LARGEST_UNPACKED // 10**9} GB.")
            with archive.open(_MANIFEST) as manifest:
                check_format(read_object(manifest.read(10_000), "The backup"), FORMAT, VERSION, "a backup")
            wanted = [FILE_NAME, *(name for name in archive.namelist() if name.startswith(f"{TABLES}/"))]
            files = {name.removeprefix(f"{TABLES}/"): folder / str(number) for number, name in enumerate(wanted)}
            for name in wanted:
                with archive.open(name) as source, files[name.removeprefix(f"{TABLES}/")].open("wb") as copy:
                    shutil.copyfileobj(source, copy)
        return Database(files.pop(FILE_NAME)), files
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, StorageFault):
        raise not_ours from None


def _restore_games(app: Services, database: Database, profile_ids: dict[str, str]) -> tuple[int, int]:
    """How many were new, and how many damaged."""
    rows, pictures, new, damaged = GameRows(database), Pictures(database), 0, 0
    for listing in rows.everything():
        try:
            steps = rows.steps(listing.id)
        except StorageFault:
            steps = []
        try:
            game, is_new = take_in(app.games, listing.id, listing.kind, listing.format, steps)
        except StorageFault:
            raise
        except Refusal:
            damaged += 1
            continue
        new += is_new
        for round, moment, profile, jpeg in pictures.of_game(listing.id):
            if not app.pictures.taken(game, round, moment):
                app.pictures.keep(game, round, moment, profile_ids.get(profile, profile), jpeg)
    return new, damaged


def _restore_editions(app: Services, saved: Editions) -> int:
    added = 0
    for rules in (companion.rules for companion in COMPANIONS.values()):
        here = app.editions.get(rules)
        own = {key for key, entry in here.items() if entry.source == "owner"}
        missing = {key: entry for key, entry in saved.get(rules).items() if entry.source == "owner" and key not in own}
        try:
            merged = import_edition(rules, here, json.dumps(export_edition(rules, missing)).encode())
        except RuleError as fault:
            raise Refusal(f"The games were restored, but not the printed values of {rules.title}: {fault}") from None
        app.editions.put(rules, merged)
        added += len(missing)
    return added
