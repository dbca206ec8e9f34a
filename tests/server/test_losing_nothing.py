"""Many mends, a full disk, and a server that is killed half-way through a write."""

import json
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from calibration.profile import SAVING_PREFIX
from hardware.simulated.table import SimulatedTable
from server.errors import DiskFull, Refusal
from server.play import game_files, merging
from server.play.game_files import export_game, import_game
from server.play.timeline import Timeline
from server.services import Services
from server.storage.scratch import scratch_folder
from server.storage.settings import Settings
from tests.core.nenuphar_table import setup
from tests.server.calibrating import mark

FIXTURES = Path(__file__).parent.parent / "fixtures"


def long_game(app, steps):
    """Its second step gives Ann a point, and every later score of hers counts on from that."""
    game, random = app.games.start("nenuphar", setup(4, way="referee")), Random(1)
    app.games.submit(game, {"type": "adjust", "player": 0, "points": 1})
    while (timeline := app.games.timeline(game)).revision < steps:
        frogs = [{"type": "add_frog", "player": seat, "place": random.choice(["bass", "alto"])} for seat in range(4)]
        points = [{"type": "adjust", "player": 0, "points": each} for each in (1, -1)]
        for command in [*frogs, {"type": "score"}, *points, {"type": "next_round"}]:
            app.games.submit(game, command)
    return game, timeline


def stored_bytes(app):
    return app.database.rows("SELECT total(length(command) + length(events)) + total(length(rewrite)) FROM steps")[0][0]


def test_early_mends_add_only_what_they_change(app, elsewhere):
    game, _ = long_game(app, 100)
    before = stored_bytes(app)
    for number in range(20):
        command = {"type": "adjust", "player": 0, "points": 2 + number % 3}
        mended = app.games.submit(game, {"type": "amend", "step": 2, "command": command})
    assert stored_bytes(app) < 1.8 * before  # At this rate, 50 mends leave it at most three times its size.
    reopened = Timeline.replay(mended.position.rules, app.games.rows.steps(game))
    assert (reopened.position.document, [*reopened.log()]) == (mended.position.document, [*mended.log()])
    import_game(elsewhere.games, json.dumps(export_game(app.games, game)).encode())
    for each in (app, elsewhere):
        assert each.games.submit(game, {"type": "undo"}).position.summary.standings[0].score == 2


def test_the_whole_mends_of_the_second_release_are_exported_as_differences(app, elsewhere):
    released = (FIXTURES / "namiji-game-2.json").read_bytes()
    import_game(app.games, released)
    exported = export_game(app.games, "namiji-2")
    assert [(bool(each["differences"]), each["steps"]) for step in exported["steps"] if (each := step["rewrite"])] == [
        (True, [])
    ] * 3
    import_game(elsewhere.games, json.dumps(exported).encode())
    assert [*elsewhere.games.timeline("namiji-2").log()] == [*app.games.timeline("namiji-2").log()]
    assert import_game(elsewhere.games, released).outcome == "already_here"


@pytest.mark.parametrize("differences", ["no base 64", "bm90IHpsaWI=", "eJyLjgUAARUAuQ=="])
def test_a_file_with_a_damaged_mend_is_refused(app, elsewhere, differences):
    game, _ = long_game(app, 5)
    app.games.submit(game, {"type": "amend", "step": 2, "command": None})
    exported = export_game(app.games, game)
    exported["steps"][-1]["rewrite"]["differences"] = differences
    with pytest.raises(Refusal, match="damaged or was edited"):
        import_game(elsewhere.games, json.dumps(exported).encode())


def test_a_game_that_could_not_be_imported_is_not_exported(app, monkeypatch):
    game, _ = long_game(app, 20)
    monkeypatch.setattr(game_files, "LARGEST_FILE", 5000)
    with pytest.raises(Refusal, match="Move it with a backup"):
        export_game(app.games, game)


def test_a_game_that_is_here_already_is_not_checked_state_by_state(app, played, monkeypatch):
    monkeypatch.setattr(merging, "_check", lambda rules, steps: pytest.fail("it was checked"))
    assert import_game(app.games, json.dumps(export_game(app.games, played)).encode()).outcome == "already_here"


def test_deleting_the_table_in_use_on_a_full_disk_changes_nothing(site, host, profile, monkeypatch):
    app = site.app
    app.devices.use_profile(table := app.profiles.save(profile))

    def full(*_):
        raise DiskFull("The disk is full.")

    monkeypatch.setattr(Settings, "put", full)
    assert host.post("/api/tables/delete", json={"table": table}).status_code == 507
    assert ([each.id for each in app.profiles.all()], app.profiles.binned(), app.devices.profile_id) == (
        [table],
        [],
        table,
    )


def test_a_kill_just_after_the_wizard_has_saved_leaves_one_table(tmp_path, monkeypatch):
    world = SimulatedTable(seed=3)
    with closing(Services(tmp_path)) as app:
        app.wizard.begin("Kitchen")
        for step in ("empty", "pads", "frogs"):
            mark(app, world, step)
        monkeypatch.setattr(app.wizard, "discard", lambda: None)
        app.wizard.finish()
    with closing(Services(tmp_path)) as app:
        app.wizard.learn()
        app.wizard.finish()
        assert [table.name for table in app.profiles.all()] == ["Kitchen"]


def test_a_start_clears_away_what_its_own_killed_server_left(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    half_saved = tmp_path / "data" / "tables" / f"{SAVING_PREFIX}x"
    half_saved.mkdir(parents=True)
    with scratch_folder(tmp_path / "data") as upload, scratch_folder(tmp_path / "other") as anothers:
        Services(tmp_path / "data").close()
        assert [path.exists() for path in (half_saved, Path(upload), Path(anothers))] == [False, False, True]
