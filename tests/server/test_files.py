"""Games, editions and backups, out and in."""

import json
import zipfile
from contextlib import closing

import pytest

from core.errors import RuleError
from core.nenuphar.rules import RULES
from server.backup import restore, write_backup
from server.errors import Refusal
from server.games import COMPANIONS
from server.play.edition_files import export_edition, import_edition
from server.play.game_files import export_game, import_game
from server.services import Services
from tests.core.nenuphar_table import setup


@pytest.fixture
def elsewhere(tmp_path):
    with closing(Services(tmp_path / "elsewhere")) as other:
        yield other


@pytest.fixture
def played(app):
    game = app.games.start("nenuphar", setup(way="drawn"))
    for type in ("deal", "landed", "skip", "undo"):
        app.games.submit(game, {"type": type})
    return game


def edition_file(**values):
    return json.dumps(
        {"format": "swampside-edition", "version": 1, "game": "nenuphar", "values": values}, ensure_ascii=False
    )


def test_an_exported_game_comes_back_whole_and_only_once(app, played, elsewhere):
    data = json.dumps(export_game(app.games, played)).encode()
    assert [import_game(elsewhere.games, data) for _ in range(2)] == [(played, True), (played, False)]
    assert export_game(elsewhere.games, played) == export_game(app.games, played)


def test_a_game_that_went_another_way_is_kept_beside_its_namesake(app, played, elsewhere):
    import_game(elsewhere.games, json.dumps(export_game(app.games, played)).encode())
    elsewhere.games.submit(played, {"type": "finish"})
    app.games.submit(played, {"type": "skip"})
    other, is_new = import_game(elsewhere.games, json.dumps(export_game(app.games, played)).encode())
    assert is_new
    assert [elsewhere.games.timeline(game).position.summary.over for game in (played, other)] == [True, False]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "newer Swampside"),
        ({"game_format": 99}, "newer Swampside"),
        ({"format": "other"}, "not a game"),
        ({"game": "chess"}, "no game called"),
        ({"id": "../x"}, "damaged"),
        ({"steps": []}, "damaged"),
        ({"steps": [{"id": "a", "at": 1, "command": {}}]}, "damaged"),
    ],
)
def test_a_bad_game_file_imports_nothing(app, played, elsewhere, change, message):
    with pytest.raises(Refusal, match=message):
        import_game(elsewhere.games, json.dumps(export_game(app.games, played) | change).encode())
    assert elsewhere.games.rows.count() == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_an_edition_file_reads_the_same_however_it_was_saved(encoding):
    text = edition_file(**{"Name.K2": " Flûte ", "contract.1.points": "4", "contract.1.instruments": "flûte; DRUMS"})
    edition = import_edition(RULES, RULES.defaults(), f"\r\n{text}\r\n".encode(encoding))
    values = [edition[key].value for key in ("name.k2", "contract.1.points", "contract.1.instruments")]
    assert values == ["Flûte", 4, ["k2", "k1"]]


@pytest.mark.parametrize("version", ["1", 1.0])
def test_a_version_that_an_editor_respelt_is_understood(version):
    content = json.loads(edition_file(**{"name.k2": "Tuba"})) | {"version": version}
    assert import_edition(RULES, RULES.defaults(), json.dumps(content).encode())["name.k2"].value == "Tuba"


@pytest.mark.parametrize("kind", COMPANIONS)
def test_stand_ins_are_still_labelled_after_export_and_import(kind):
    rules = COMPANIONS[kind].rules
    data = json.dumps(export_edition(rules, rules.sample_edition())).encode()
    imported = import_edition(rules, rules.defaults(), data)
    assert {key: entry.source for key, entry in imported.items()} == {
        key: entry.source for key, entry in rules.sample_edition().items()
    }


def test_a_stand_in_never_replaces_what_the_owner_entered():
    own = RULES.edited(RULES.defaults(), {"name.k2": "Tuba"})
    assert import_edition(RULES, own, json.dumps(export_edition(RULES, RULES.defaults())).encode()) == own


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"name.k0": "x"}, "no printed value"),
        ({"contract.1.points": 99}, "from 1 to 8"),
        ({"name.k2": "drums"}, "Two instruments"),
    ],
)
def test_a_bad_edition_file_names_the_value(values, message):
    with pytest.raises((Refusal, RuleError), match=message):
        import_edition(RULES, RULES.defaults(), edition_file(**values).encode())


def test_a_backup_restores_everything_and_replaces_nothing(app, played, elsewhere, tmp_path):
    app.editions.enter(RULES, {"name.k2": "Tuba", "name.k3": "Harp"})
    app.pictures.keep(played, 1, "end", "", b"picture")
    app.settings.put("camera", "a stream with a secret")
    elsewhere.editions.enter(RULES, {"name.k3": "Organ"})
    write_backup(app, tmp_path / "backup.zip")
    assert restore(elsewhere, tmp_path / "backup.zip") == "Added 1 game, 0 tables and 1 printed value."
    assert restore(elsewhere, tmp_path / "backup.zip") == "Added 0 games, 0 tables and 0 printed values."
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
