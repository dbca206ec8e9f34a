"""Everything in one zip file, and its restoring beside what is already here."""

import json
import shutil
import threading
import zipfile
import zlib
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from typing import Literal

from pydantic import BaseModel

from calibration.errors import CalibrationError
from core.errors import RuleError
from core.messages import msg, plural, sentences
from hardware.errors import DeviceError
from server.errors import DiskFull, NewerFormat, Refusal, StorageFault
from server.games import COMPANIONS
from server.play.edition_files import export_edition, import_edition
from server.play.editions import Editions
from server.play.file_formats import BACKUP, BACKUP_MANIFEST
from server.play.merging import merge_game
from server.services import Services
from server.storage.database import FILE_NAME, Database
from server.storage.folder import TABLES
from server.storage.games import GameRows
from server.storage.pictures import Pictures
from server.storage.scratch import scratch_folder, writing_scratch
from server.storage.settings import Settings

LARGEST_BACKUP = 2_000_000_000
_LARGEST_UNPACKED = 8_000_000_000
_MOST_FILES = 500
_LARGEST_MANIFEST = 10_000
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    LZMAError,
    OSError,
    KeyError,
    EOFError,
    RuntimeError,
    ValueError,
    StorageFault,
)
_one_restore_at_a_time = threading.Lock()


class Manifest(BaseModel):
    format: Literal["swampside-backup"]
    version: int
    table: str | None
    """The id of the calibrated table that was in use."""
    damaged_tables: int = 0
    """How many were left out. They could not be restored, and nothing can say what their pictures hold."""


@dataclass(frozen=True)
class _Unpacked:
    manifest: Manifest
    database: Database
    profiles: dict[str, Path]
    """By the id that each had."""


def write_backup(app: Services, path: Path) -> None:
    """`path` is in the temporary folder."""
    manifest = Manifest(**BACKUP.header, table=app.settings.get("table"))
    with (
        scratch_folder(app.folder) as folder,
        writing_scratch(),
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive,
    ):
        copy = Path(folder) / FILE_NAME
        app.database.copy_to(copy)
        with closing(Database(copy)) as database:
            database.rows("PRAGMA secure_delete = ON")
            # The other settings belong to this machine, and a stream's address can hold a password.
            database.rows("DELETE FROM settings WHERE key NOT LIKE 'edition/%'")
            GameRows(database).purge(deleted_before=float("inf"))
        archive.write(copy, FILE_NAME)
        for table in app.profiles.all():
            try:
                archive.writestr(f"{TABLES}/{table.id}", app.profiles.for_sharing(table.id))
            except (CalibrationError, DeviceError):
                manifest.damaged_tables += 1
        archive.writestr(BACKUP_MANIFEST, manifest.model_dump_json())


def restore(app: Services, path: Path) -> str:
    """Adds what is missing here, and says what that was. One damaged part does not keep out the rest."""
    counts = Counter[str]()
    with _one_restore_at_a_time, scratch_folder(app.folder) as scratch:
        backup = _unpack(path, Path(scratch))
        counts["damaged"] = backup.manifest.damaged_tables
        with closing(backup.database):
            table_ids = _restore_tables(app, backup.profiles, counts)
            _restore_games(app, backup.database, table_ids, counts)
            _restore_editions(app, Editions(Settings(backup.database)), counts)
            # An old backup does not name the table in use. The latest round's is the best guess.
            likeliest = (backup.manifest.table, Pictures(backup.database).latest_profile(), *table_ids)
        if table := next((table_ids[id] for id in likeliest if id in table_ids), None):
            use_table_if_none(app, table)
    app.changes.announce("history", "edition", "table")
    return _report(counts)


def use_table_if_none(app: Services, id: str) -> None:
    if not app.devices.profile:
        app.devices.use_profile(id)


def _unpack(path: Path, folder: Path) -> _Unpacked:
    """Members are written under names of our own, so that none can land outside the folder."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = _members(archive)
            with archive.open(members[BACKUP_MANIFEST]) as file:
                manifest = Manifest.model_validate(BACKUP.read(file.read(_LARGEST_MANIFEST)))
            wanted = [FILE_NAME, *(name for name in members if name.startswith(f"{TABLES}/"))]
            files = {name: folder / str(number) for number, name in enumerate(wanted)}
            for name, copy_path in files.items():
                with archive.open(members[name]) as source, writing_scratch(), copy_path.open("wb") as copy:
                    shutil.copyfileobj(source, copy)
        with writing_scratch():
            database = Database(files.pop(FILE_NAME))
        return _Unpacked(manifest, database, {name.removeprefix(f"{TABLES}/"): file for name, file in files.items()})
    except DiskFull:
        raise
    except _DAMAGE:
        with path.open("rb") as file:
            raise BACKUP.refusal_of(file) from None


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """The files by their path from the manifest. One that was zipped again has a folder above, and hidden files."""
    files = {PurePosixPath(each.filename.replace("\\", "/")): each for each in archive.infolist() if not each.is_dir()}
    files = {name: each for name, each in files.items() if not name.name.startswith(".") and name.name != "Thumbs.db"}
    if len(files) > _MOST_FILES or sum(each.file_size for each in files.values()) > _LARGEST_UNPACKED:
        raise Refusal(
            msg(
                "A backup can hold at most {files} files and {size} GB.",
                files=_MOST_FILES,
                size=_LARGEST_UNPACKED // 10**9,
            )
        )
    roots = (name.parent for name in files if name.name == BACKUP_MANIFEST)
    root = min(roots, key=lambda folder: len(folder.parts), default=PurePosixPath())
    return {str(name.relative_to(root)): each for name, each in files.items() if name.is_relative_to(root)}


def _restore_tables(app: Services, files: dict[str, Path], counts: Counter[str]) -> dict[str, str]:
    """Returns each table's id here, by its id in the backup."""
    ids, before = {}, {table.id for table in app.profiles.all()}
    for id, file in files.items():
        try:
            ids[id] = app.profiles.add_file(file)
        except CalibrationError:
            counts["damaged"] += 1
    counts["tables"] = len(set(ids.values()) - before)
    return ids


def _restore_games(app: Services, database: Database, table_ids: dict[str, str], counts: Counter[str]) -> None:
    rows, kept_pictures = GameRows(database), Pictures(database)
    for listing in rows.everything():
        try:
            steps, pictures = rows.steps(listing.id), kept_pictures.of_game(listing.id)
        except StorageFault:
            counts["damaged"] += 1
            continue
        pictures = [each._replace(profile=table_ids.get(each.profile, each.profile)) for each in pictures]
        try:
            merged = merge_game(app.games, listing.id, listing.kind, listing.format, steps, pictures)
        except StorageFault:
            raise
        except Refusal as refusal:
            counts["newer" if isinstance(refusal, NewerFormat) or listing.kind not in COMPANIONS else "damaged"] += 1
        else:
            if merged.outcome == "added":
                app.games.rows.names.copy_game(rows.names, listing.id, merged.game)
            counts[merged.outcome] += 1
            counts["pictures_left_out"] += merged.pictures_left_out


def _restore_editions(app: Services, saved: Editions, counts: Counter[str]) -> None:
    for rules in (companion.rules for companion in COMPANIONS.values()):
        theirs = {key: entry for key, entry in saved.get(rules).items() if entry.source == "owner"}
        with app.database.transaction():
            here = app.editions.get(rules)
            missing = {key: entry for key, entry in theirs.items() if key not in here or here[key].source != "owner"}
            try:
                merged = import_edition(rules, here, json.dumps(export_edition(rules, missing)).encode())
            except RuleError as fault:
                raise Refusal(
                    msg(
                        "The games were restored, but not the box details of {game}: {problem}",
                        game=rules.title,
                        problem=fault.message,
                    )
                ) from None
            app.editions.put(rules, merged)
        counts["values"] += len(missing)


def _report(counts: Counter[str]) -> str:
    added = [
        plural("{n:,} game", "{n:,} games", counts["added"]),
        plural("{n:,} table", "{n:,} tables", counts["tables"]),
        plural("{n:,} box detail", "{n:,} box details", counts["values"]),
    ]
    remarks = {
        "continued": plural("Brought {n:,} game up to date.", "Brought {n:,} games up to date.", counts["continued"]),
        "damaged": msg("Left out as damaged: {n}.", n=counts["damaged"]),
        "newer": msg("Left out until Swampside is updated: {n}.", n=counts["newer"]),
        "pictures_left_out": msg("Round pictures for which there is no room: {n}.", n=counts["pictures_left_out"]),
    }
    return sentences(msg("Added {things:and}.", things=added), *(text for key, text in remarks.items() if counts[key]))
