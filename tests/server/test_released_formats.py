"""What users have stored opens, whole, in every later version. Add files to tests/fixtures; never change one."""

import json
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from calibration import profile as profiles
from hardware.photos import decode_photo
from server.backup import restore
from server.play.edition_files import import_edition
from server.play.game_files import import_game
from server.services import Services
from vision.reader import read

FIXTURES = Path(__file__).parent.parent / "fixtures"
STORED = json.loads((FIXTURES / "expected-1.json").read_text(encoding="utf-8"))


def assert_whole(app, kind):
    timeline, expected = app.games.timeline(kind), STORED["games"][kind]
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
