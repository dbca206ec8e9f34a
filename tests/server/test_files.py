"""Games and editions, out and in."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from core.errors import RuleError
from core.nenuphar.rules import RULES
from server.errors import Refusal
from server.games import COMPANIONS
from server.play import file_formats, game_files
from server.play.edition_files import export_edition, import_edition
from server.play.game_files import export_game, import_game
from server.services import Services
from server.storage.pictures import Pictures, RoundPicture
from tests.core.nenuphar_table import setup

FIXTURES = Path(__file__).parent.parent / "fixtures"
JPEG = b"\xff\xd8 a picture"


def edition_file(**values):
    return json.dumps(
        {"format": "swampside-edition", "version": 1, "game": "nenuphar", "values": values}, ensure_ascii=False
    )


def test_an_exported_game_comes_back_whole_and_only_once(app, played, elsewhere):
    data = json.dumps(export_game(app.games, played)).encode()
    assert [import_game(elsewhere.games, data)[:2] for _ in range(2)] == [(played, "added"), (played, "already_here")]
    assert export_game(elsewhere.games, played) == export_game(app.games, played)


def test_a_game_that_went_another_way_is_kept_beside_its_namesake(app, played, elsewhere):
    import_game(elsewhere.games, json.dumps(export_game(app.games, played)).encode())
    elsewhere.games.submit(played, {"type": "finish"})
    app.games.submit(played, {"type": "skip"})
    other, outcome, _ = import_game(elsewhere.games, json.dumps(export_game(app.games, played)).encode())
    assert outcome == "added"
    assert [elsewhere.games.timeline(game).position.summary.over for game in (played, other)] == [True, False]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": file_formats.GAME.version + 1}, "newer Swampside"),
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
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
        ({"name.k0": "x"}, "no box detail"),
        ({"contract.1.points": 99}, "from 1 to 8"),
        ({"name.k2": "drums"}, "Two instruments"),
        ({"name.k3": {"valeu": "Harp"}}, "“name.k3” has “valeu”"),
        ({"name.k2": True}, "must be a name"),
        ({"name.k2": "\u3164"}, "must be a name"),
    ],
)
def test_a_bad_edition_file_names_the_value(values, message):
    with pytest.raises((Refusal, RuleError), match=message):
        import_edition(RULES, RULES.defaults(), edition_file(**values).encode())


def exported(app, game):
    return json.dumps(export_game(app.games, game)).encode()


def test_a_game_that_only_goes_further_continues_its_copy(app, played, elsewhere):
    earlier = exported(app, played)
    import_game(elsewhere.games, earlier)
    assert not elsewhere.games.timeline(played).position.summary.over
    app.games.submit(played, {"type": "finish"})
    assert import_game(elsewhere.games, exported(app, played))[:2] == (played, "continued")
    assert import_game(elsewhere.games, earlier)[:2] == (played, "already_here")
    assert elsewhere.games.timeline(played).position.summary.over
    assert [(player.games, player.finished) for player in elsewhere.games.rows.players(9)] == [(1, 1)] * 4


def test_another_game_with_the_same_ids_comes_in_beside_and_is_continued_there(app, elsewhere):
    for each, points in ((app, 1), (elsewhere, 2)):
        each.games.start("nenuphar", setup(), "friday")
        each.games.submit("friday", {"type": "adjust", "player": 0, "points": points}, "a1")
    beside, outcome, _ = import_game(elsewhere.games, exported(app, "friday"))
    assert (outcome, [elsewhere.games.timeline(id).last.scores[0] for id in ("friday", beside)]) == ("added", [2, 1])
    app.games.submit("friday", {"type": "skip"})
    assert import_game(elsewhere.games, exported(app, "friday"))[:2] == (beside, "continued")
    assert import_game(app.games, exported(elsewhere, beside))[:2] == ("friday", "already_here")


def test_a_games_pictures_travel_with_it(app, played, elsewhere):
    app.pictures.keep(played, 1, "end", "kitchen", JPEG)
    import_game(elsewhere.games, exported(app, played))
    assert elsewhere.pictures.of_game(played) == app.pictures.of_game(played) != []


def test_pictures_that_would_make_the_file_too_large_are_left_out_with_a_word(app, played, site, host, monkeypatch):
    limit = len(exported(app, played)) + 20_000
    monkeypatch.setattr(game_files, "LARGEST_FILE", limit)
    for round in (1, 2, 3):
        app.pictures.keep(played, round, "end", "", JPEG + bytes(10_000))
    assert len(exported(app, played)) <= limit
    reply = host.post("/api/games/import", content=exported(app, played)).json()
    assert "2 round pictures did not fit" in reply["message"]
    assert [picture.round for picture in site.app.pictures.of_game(played)] == [3]


def test_imported_pictures_push_out_none_that_are_here(app, played):
    pictures = Pictures(app.database, budget=150)
    pictures.keep(played, 1, "end", "", bytes(100))
    assert pictures.add_missing(played, [RoundPicture(2, "end", "", 2e9, bytes(100))]) == 1
    assert [picture.round for picture in pictures.of_game(played)] == [1]


def test_imports_at_once_count_once(app, played, elsewhere, monkeypatch):
    data, exists = exported(app, played), elsewhere.games.rows.exists
    # The pause gives the others time to find the id free too.
    monkeypatch.setattr(elsewhere.games.rows, "exists", lambda id: (exists(id), time.sleep(0.05))[0])
    with ThreadPoolExecutor(4) as pool:
        outcomes = pool.map(lambda _: import_game(elsewhere.games, data).outcome, range(4))
    assert sorted(outcomes) == ["added", "already_here", "already_here", "already_here"]


def test_a_game_that_ended_under_the_first_release_keeps_its_scores_as_played(app, played, tmp_path):
    app.games.submit(played, {"type": "finish"})
    content = export_game(app.games, played)
    for event in content["steps"][-1]["events"]:
        event["changes"] = [change for change in event["changes"] if change[0][0] != "final_standings"]
    scores = content["steps"][-1]["scores"] = [7, 3, 9, 1]  # Today's rules give others.
    with closing(Services(tmp_path)) as app:
        game = import_game(app.games, json.dumps(content).encode()).game
    with closing(Services(tmp_path)) as app:
        for summary in (app.games.timeline(game).position.summary, app.games.rows.listing(game).summary):
            assert [(each.score, each.won) for each in summary.standings] == [(s, s == max(scores)) for s in scores]


def test_another_programs_large_file_is_refused_unparsed(app, monkeypatch):
    monkeypatch.delattr(file_formats, "read_object")
    with pytest.raises(Refusal, match="not a game from Swampside"):
        import_game(app.games, b'{"rows": [' + b"[1]," * 1_000_000 + b"[1]]}")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_large_file_of_ours_is_read_wherever_its_format_stands(app, played, elsewhere, encoding):
    content = {"padding": " " * 1_200_000} | export_game(app.games, played)
    assert import_game(elsewhere.games, json.dumps(content).encode(encoding)).outcome == "added"


@pytest.mark.parametrize(
    ("file", "route", "message"),
    [
        ("backup-1.zip", "/api/games/import", "This is a backup"),
        ("backup-1.zip", "/api/editions/nippon/import", "This is a backup"),
        ("table-1.profile", "/api/games/import", "table's file"),
        ("table-1.profile", "/api/backup/restore", "table's file"),
        ("nippon-game-1.json", "/api/backup/restore", "This is one game"),
        ("nippon-game-1.json", "/api/editions/nippon/import", "This is one game"),
        ("nippon-edition-1.json", "/api/games/import", "file of box details"),
    ],
)
def test_a_file_given_in_the_wrong_place_is_named(host, file, route, message):
    reply = host.post(route, content=(FIXTURES / file).read_bytes())
    assert (reply.status_code, message in reply.json()["message"]) == (400, True), reply.json()


@pytest.mark.parametrize(
    "data",
    [
        edition_file(**{"name.k2": "Скрипка"}).encode("cp1251"),
        edition_file(**{"name.k2": "Dvořák"}).encode("cp1250"),
        edition_file(**{"name.k2": "Flûte"}).encode("cp1252"),
        edition_file(**{"name.k2": "Flûte", "name.k3": "Cor d?or"}).encode().replace(b"?", "’".encode("cp1252")),
    ],
    ids=["cp1251", "cp1250", "cp1252", "mixed"],
)
def test_an_edition_in_another_encoding_is_refused(data):
    with pytest.raises(Refusal, match="Save it as UTF-8"):
        import_edition(RULES, RULES.defaults(), data)


def test_an_entrys_keys_may_be_in_any_case_and_a_space_is_a_blank():
    values = {"name.k2": {"Value ": "Tuba", "note": "checked"}, "name.k3": " ", "name.k4": {"value": "\u00a0"}}
    edition = import_edition(RULES, RULES.defaults(), edition_file(**values).encode())
    assert {key: entry.value for key, entry in edition.items() if entry.source == "owner"} == {"name.k2": "Tuba"}
