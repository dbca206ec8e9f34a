"""A stored shape changes only together with its version and an upgrade. The games' states are checked in tests/core.

`tests/fixtures/stored-shapes.json` has the shape of every version. Run this file to add a new version's, or a new
optional key. It never changes a line that is there.
"""

import json
import sqlite3
import tempfile
import zipfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from pydantic import BaseModel, TypeAdapter, create_model

from calibration import profile as profiles
from core.edition import Edition
from core.journal import Event
from hardware.photos import decode_photo
from server.access import Guest
from server.backup import Manifest
from server.play.edition_files import EditionFile
from server.play.file_formats import BACKUP, EDITION, GAME
from server.play.game_files import GameFile
from server.storage import schema
from server.storage.database import FILE_NAME, Database
from server.storage.games import Rewrite, StoredSummary
from server.table.filling import FillingRecord
from server.wizard.draft_store import StoredDraft

FIXTURES = Path(__file__).parent.parent / "fixtures"
RECORD = FIXTURES / "stored-shapes.json"
OPTIONAL = "optional "


def json_shape(model, name=""):
    """A line for each key at any depth, such as `.steps[].at: number`."""
    root = TypeAdapter(model).json_schema()

    def lines(node, path, optional):
        node = root["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node
        if "anyOf" not in node:
            yield f"{OPTIONAL * optional}{path}: {node.get('enum') or node.get('const') or node.get('type', 'any')}"
        for option in node.get("anyOf", ()):
            yield from lines(option, path, optional)
        for key, child in node.get("properties", {}).items():
            yield from lines(child, f"{path}.{key}", key not in node.get("required", ()))
        for keyword, step in (("items", "[]"), ("additionalProperties", ".*")):
            if isinstance(node.get(keyword), dict):
                yield from lines(node[keyword], path + step, False)

    return set(lines(root, name, False))


def sql_shape(connection):
    shape = set()
    for kind, name, table in connection.execute("SELECT type, name, tbl_name FROM sqlite_master").fetchall():
        if kind == "table":
            shape |= {f"{name}/column {row[:]}" for row in connection.execute(f"PRAGMA table_info({name})")}
            shape |= {f"{name}/reference {row[2:]}" for row in connection.execute(f"PRAGMA foreign_key_list({name})")}
        else:
            shape.add(f"{table}/{kind} {name} {[row[2] for row in connection.execute(f'PRAGMA index_info({name})')]}")
    return shape


def schema_shape(version):
    with closing(sqlite3.connect(":memory:")) as connection:
        for upgrade in schema.UPGRADES[:version]:
            upgrade(connection)
        return sql_shape(connection)


def profile_shape():
    """The learnt model is left out: one of another version is learnt again from the rest."""
    with tempfile.TemporaryDirectory() as folder:
        profiles.save_profile(profiles.load_profile(FIXTURES / "table-1.profile", decode_photo), f"{folder}/file")
        with zipfile.ZipFile(f"{folder}/file") as archive:
            header, members = json.loads(archive.read("profile.json")), archive.namelist()
    keys = header | {f"taps.{key}": value for key, value in header["taps"].items()}
    shape = {f"{OPTIONAL}.{key}: {type(value).__name__}" for key, value in keys.items()}
    return shape | {f"{OPTIONAL}{name}: file" for name in members if not name.startswith("model/")}


def database_shape():
    columns = {"events": list[Event], "summary": StoredSummary, "edition": Edition, "guests": list[Guest]}
    columns["rewrite"] = Rewrite
    return schema_shape(schema.VERSION).union(*(json_shape(model, name) for name, model in columns.items()))


SHAPES = {
    f"database {schema.VERSION}": database_shape,
    f"{GAME.name} {GAME.version}": lambda: json_shape(GameFile),
    f"{EDITION.name} {EDITION.version}": lambda: json_shape(EditionFile),
    f"{BACKUP.name} {BACKUP.version}": lambda: json_shape(Manifest),
    f"{profiles.FORMAT} {profiles.VERSION}": profile_shape,
    f"filling in database {schema.VERSION}": lambda: json_shape(FillingRecord),
    f"calibration draft {StoredDraft.model_fields['version'].default}": lambda: json_shape(StoredDraft),
}


def breaking_changes(recorded, now):
    """All but a new optional key, and what is inside it: old files still open, and so do new ones in an old reader."""
    added = now - recorded
    known = {line.removeprefix(OPTIONAL).partition(":")[0] for line in recorded}
    optional = {line.removeprefix(OPTIONAL).partition(":")[0] for line in added if line.startswith(OPTIONAL)} - known
    inside = tuple(path + mark for path in optional for mark in ":.[")
    return sorted((recorded - now) | {line for line in added if not line.removeprefix(OPTIONAL).startswith(inside)})


@pytest.mark.parametrize("version", SHAPES)
def test_a_shape_changes_only_with_an_upgrade(version):
    record = json.loads(RECORD.read_text(encoding="utf-8"))
    assert version in record, "Record the new version: python -m tests.server.test_stored_shapes"
    assert breaking_changes(set(record[version]), SHAPES[version]()) == [], "Add an upgrade, which raises the version."


def test_a_rename_a_new_type_or_a_new_required_key_is_noticed_and_an_optional_key_is_not():
    def changes(**fields):
        return breaking_changes(json_shape(Old), json_shape(create_model("New", **fields)))

    class Old(BaseModel):
        points: int = 0

    assert changes(score=(int, 0)) == ["optional .points: integer"]
    assert changes(points=(str, "")) == ["optional .points: integer", "optional .points: string"]
    assert changes(points=(int, 0), player=(int, ...)) == [".player: integer"]
    assert changes(points=(int, 0), guests=(list[Guest], [])) == []


def test_the_released_database_upgrades_to_the_shape_of_a_new_one(tmp_path):
    with zipfile.ZipFile(FIXTURES / "backup-1.zip") as backup:
        path = Path(backup.extract(FILE_NAME, tmp_path))
    with closing(sqlite3.connect(path)) as connection:
        assert sql_shape(connection) == schema_shape(1)
    Database(path).close()
    with closing(sqlite3.connect(path)) as connection:
        assert sql_shape(connection) == schema_shape(schema.VERSION)
        assert connection.execute("PRAGMA user_version").fetchone() == (schema.VERSION,)


def test_a_file_passes_through_each_upgrade_that_it_lacks():
    upgrades = (lambda content: content | {"seen": [2]}, lambda content: content | {"seen": [*content["seen"], 3]})
    third = replace(GAME, upgrades=upgrades)
    files = (json.dumps({"format": GAME.name, "version": version, "seen": []}).encode() for version in (1, 2, 3))
    assert [(content["version"], content["seen"]) for content in map(third.read, files)] == [
        (3, [2, 3]),
        (3, [3]),
        (3, []),
    ]


if __name__ == "__main__":
    record = json.loads(RECORD.read_text(encoding="utf-8")) if RECORD.exists() else {}
    for version, shape in SHAPES.items():
        if version not in record or not breaking_changes(set(record[version]), shape()):
            record[version] = sorted(shape(), key=lambda line: line.removeprefix(OPTIONAL))
    RECORD.write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")
