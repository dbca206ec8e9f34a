"""What users have stored opens, whole, in every later version. Add files to tests/fixtures; never change one."""

import io
import json
import zipfile
from contextlib import closing
from pathlib import Path

import PIL.Image
import pytest

from calibration import profile as profiles
from hardware.photos import decode_photo
from server.backup import restore, write_backup
from server.play.edition_files import import_edition
from server.play.game_files import import_game
from server.services import Services
from server.table.export import table_files
from vision.reader import read

FIXTURES = Path(__file__).parent.parent / "fixtures"
STORED = json.loads((FIXTURES / "expected-1.json").read_text(encoding="utf-8"))
STORED_2 = json.loads((FIXTURES / "expected-2.json").read_text(encoding="utf-8"))["games"]
GPS_TAGS = 0x8825


def assert_whole(app, kind):
    timeline, expected = app.games.timeline(kind), (STORED["games"] | STORED_2)[kind]
    assert timeline.revision == expected["steps"]
    assert [[each.name, each.score] for each in timeline.position.summary.standings] == expected["scores"]
    assert timeline.position.prompt.kind == expected["prompt"]


@pytest.mark.parametrize("kind", STORED["games"])
def test_an_exported_game_opens_shows_and_plays_on(site, host, kind):
    import_game(site.app.games, (FIXTURES / f"{kind}-game-1.json").read_bytes())
    assert_whole(site.app, kind)
    assert [host.get(f"/games/{kind}{page}").status_code for page in ("", "/log", "/replay?replay=9")] == [200] * 3
    assert host.command(kind, **host.game(kind)["prompt"]["choices"][0]["command"]).status_code == 200


def test_a_data_folder_opens(tmp_path):
    with zipfile.ZipFile(FIXTURES / "backup-1.zip") as backup:
        backup.extractall(tmp_path)
    with closing(Services(tmp_path)) as app:
        for kind in STORED["games"]:
            assert_whole(app, kind)
        assert app.editions.get(app.games.rules("nenuphar"))["name.k2"].value == "Flûte"
        assert decode_photo(app.pictures.get("nenuphar", 1, "end")).size


def test_a_backup_restores(app):
    assert restore(app, FIXTURES / "backup-1.zip").startswith("Added 3 games")
    for kind in STORED["games"]:
        assert_whole(app, kind)


@pytest.mark.parametrize("kind", STORED["games"])
def test_an_edition_file_opens_with_every_value(app, kind):
    rules, data = app.games.rules(kind), (FIXTURES / f"{kind}-edition-1.json").read_bytes()
    edition, values = import_edition(rules, rules.defaults(), data), json.loads(data)["values"]
    assert {key: edition[key].value for key in values} == {key: entry["value"] for key, entry in values.items()}


@pytest.mark.parametrize("vision_is_newer", [False, True])
def test_a_profile_opens_and_reads_its_own_table(monkeypatch, vision_is_newer):
    monkeypatch.setattr(profiles, "MODEL_VERSION", profiles.MODEL_VERSION + vision_is_newer)
    profile = profiles.load_profile(FIXTURES / "table-1.profile", decode_photo)
    reading = read(profile.model, decode_photo(profile.pictures["frogs"]))
    assert {pad: reading.counts(pad) for pad in STORED["pads"]} == STORED["pads"]


@pytest.mark.parametrize("kind", ["nenuphar", "namiji", "nippon", "drills"])
def test_a_mended_game_of_the_second_release_opens_and_can_be_mended_again(site, host, kind):
    game = f"{kind}-2"
    import_game(site.app.games, (FIXTURES / f"{kind}-game-2.json").read_bytes())
    assert_whole(site.app, game)
    assert [host.get(f"/games/{game}{page}").status_code for page in ("", "/log", "/replay?replay=9")] == [200] * 3
    assert host.command(game, "undo").status_code == 200
    last = [played for played in site.app.games.timeline(game).played_steps() if played.kind == "played"][-1]
    assert host.command(game, "amend", step=last.revision, command=None).status_code == 200


@pytest.fixture
def second_release(tmp_path):
    with zipfile.ZipFile(FIXTURES / "data-folder-2.zip") as folder:
        folder.extractall(tmp_path / "second")
    with closing(Services(tmp_path / "second")) as app:
        yield app


def test_a_data_folder_of_the_second_release_opens(second_release):
    for game in STORED_2:
        assert_whole(second_release, game)
    assert second_release.wizard.draft.name == "Unfinished"
    assert decode_photo(second_release.round_picture("photos-2", 1, "end")).size
    (table,) = second_release.profiles.all()
    profile = second_release.profiles.load(table.id)
    assert len(read(profile.model, decode_photo(profile.pictures["frogs"])).frogs) == 18


def test_history_shows_the_throws_of_a_race_that_the_second_release_stored(second_release):
    games = second_release.games
    races = [each for each in games.rows.newest(9, kind="drills") if games.timeline(each.id).position.summary.throws]
    assert races
    assert all(each.summary.throws == games.timeline(each.id).position.summary.throws for each in races)


def test_a_question_that_the_second_release_left_open_can_be_answered(second_release):
    position = second_release.games.timeline("photos-2").position
    for _ in range(3):
        assert position.prompt.kind == "question"
        position = position.play(position.prompt.choices[0].command)
    assert position.prompt.kind == "result"


def test_a_backup_of_the_second_release_restores_and_its_table_only_once(app):
    assert restore(app, FIXTURES / "backup-2.zip").startswith("Added 5 games, 1 table")
    assert restore(app, FIXTURES / "backup-2.zip").startswith("Added 0 games, 0 tables")
    for game in STORED_2:
        assert_whole(app, game)


def positions_in(profile_file):
    with zipfile.ZipFile(io.BytesIO(profile_file)) as archive:
        pictures = [archive.read(name) for name in archive.namelist() if name.startswith("pictures/")]
    return [bool(PIL.Image.open(io.BytesIO(each)).getexif().get_ifd(GPS_TAGS)) for each in pictures]


def test_the_position_in_an_old_profile_stays_out_of_backups_and_exports(second_release, tmp_path):
    profiles, (table,) = second_release.profiles, second_release.profiles.all()
    assert positions_in(profiles.path(table.id).read_bytes()) == [True] * 3
    write_backup(second_release, tmp_path / "backup.zip")
    with zipfile.ZipFile(tmp_path / "backup.zip") as backup:
        assert positions_in(backup.read(f"tables/{table.id}")) == [False] * 3
    assert positions_in(profiles.for_sharing(table.id)) == [False] * 3
    exported = table_files(table.id, profiles.load(table.id), second_release.pictures, second_release.games.rows)
    assert not any(b"Exif" in content for _, content in exported)
