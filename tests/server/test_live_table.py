"""The whole way from a camera's frames to a stored game, with the simulated table as the camera."""

import json
from contextlib import closing

import pytest

from hardware.errors import DeviceError
from hardware.simulated.camera import SimulatedCamera
from hardware.simulated.table import SimulatedTable
from server.devices.camera_feed import CameraFeed
from server.devices.devices import SetupChanged
from server.services import Services
from server.table.game_link import GameLink
from server.table.inputs import CountLeftOver
from tests.core.nenuphar_table import setup
from tests.server.calibrating import calibrate
from tests.server.client import Client, swampside
from tests.site import serving, until
from vision.watch.round import Round
from vision.watch.watcher import Watcher


class Unpluggable(SimulatedCamera):
    plugged_in = True

    def read(self):
        if not self.plugged_in:
            raise DeviceError("The camera is unplugged.")
        return super().read()


def start(app, camera):
    app.devices.open(camera, None, None)
    app.table.start()


def frogs(app):
    return [(frog.colour, frog.place) for frog in app.games.timeline("game").position.state.frogs]


def throw(app, world, colour, pad):
    before = len(frogs(app))
    world.throw(colour, world.taps()["pads"][pad])
    until(lambda: len(frogs(app)) > before)


@pytest.fixture
def world():
    return SimulatedTable(seed=3)


def test_a_restart_in_mid_round_goes_on_and_the_round_can_be_exported(tmp_path, world):
    with closing(Services(tmp_path / "data")) as app:
        calibrate(app, world)
        start(app, SimulatedCamera(world))
        app.games.start("nenuphar", setup(2), "game")
        until(lambda: app.table.status.layout)
        throw(app, world, "red", "bass")
        app.games.submit("game", {"type": "move_frog", "frog": 1, "place": "bottom"})
    with closing(Services(tmp_path / "data")) as app:
        start(app, SimulatedCamera(world))
        throw(app, world, "blue", "alto")
        assert frogs(app) == [("red", "bottom"), ("blue", "alto")]
        app.games.submit("game", {"type": "score"})
        assert "1 checked round" in swampside("export-table", "--data", app.folder, "--out", tmp_path / "out").stdout
    (group,) = json.loads((tmp_path / "out/truth.json").read_text())
    (answer,) = group["rounds"]
    assert (answer["pads"], answer["corrected"]) == ({"treble": {}, "bass": {}, "alto": {"blue": 1}}, True)
    swampside("calibrate", "--from", tmp_path / "out/calibration", "--out", tmp_path / "again")
    pictures = ("--start", tmp_path / "out" / group["start"], tmp_path / "out" / answer["image"])
    read = json.loads(swampside("read", "--table", tmp_path / "again", "--json", *pictures).stdout)
    assert read["pads"] == {"treble": {}, "bass": {"red": 1}, "alto": {"blue": 1}}


def test_play_goes_on_by_hand_while_the_camera_is_unplugged_and_one_game_has_it(tmp_path, world):
    app, camera = Services(tmp_path), Unpluggable(world)
    calibrate(app, world)
    start(app, camera)
    with serving(app) as site, Client(site.url) as host:
        other = host.start(3)
        app.games.start("nenuphar", setup(2), "game")
        assert "are with the game of Ann and Ben" in host.get(f"/games/{other}").text
        until(lambda: app.table.status.layout)
        throw(app, world, "red", "bass")
        camera.plugged_in = False
        until(lambda: "The camera is unplugged." in host.get("/games/game").text and not app.table.status.sees)
        world.throw("blue", world.taps()["pads"]["alto"])
        host.command("game", "add_frog", player=1, place="alto")
        camera.plugged_in = True
        until(lambda: app.games.timeline("game").position.state.frogs[1].xy)
        throw(app, world, "red", "treble")
        assert frogs(app) == [("red", "bass"), ("blue", "alto"), ("red", "treble")]
        assert host.game(other)["state"]["frogs"] == []


def test_an_update_from_before_a_restart_of_the_watcher_is_out_of_date(app, world):
    calibrate(app, world)
    updates = []
    feed = CameraFeed(SimulatedCamera(world), updates.append, lambda: None)
    feed.watch_with(Watcher(app.devices.profile.model))
    feed.start()
    try:
        first = until(lambda: updates)[0]
        assert feed.is_current(first)
        feed.restart_watcher()
        assert not feed.is_current(first)
    finally:
        feed.stop()


def test_a_round_goes_on_after_the_watcher_has_failed_on_it(tmp_path, world, monkeypatch):
    with closing(Services(tmp_path)) as app:
        calibrate(app, world)
        app.games.start("nenuphar", setup(2), "game")
        start(app, SimulatedCamera(world))
        until(lambda: app.table.status.layout)
        throw(app, world, "red", "bass")
        broken, after = app.devices.feed.watcher._round.start_picture, Round.after
        monkeypatch.setattr(
            Round, "after", lambda own, *rest: 1 / 0 if own.start_picture is broken else after(own, *rest)
        )
        world.throw("blue", world.taps()["pads"]["alto"])
        until(lambda: app.table.status.left_over)
        app.table.tell(CountLeftOver())
        until(lambda: frogs(app) == [("red", "bass"), ("blue", "alto")])
        throw(app, world, "red", "treble")
        assert frogs(app) == [("red", "bass"), ("blue", "alto"), ("red", "treble")]


def test_each_new_watcher_is_told_the_throwing_order(tmp_path, world, monkeypatch):
    told = {}
    monkeypatch.setattr(Watcher, "expect", lambda watcher, order: told.update({watcher: order}))
    with closing(Services(tmp_path)) as app:
        calibrate(app, world)
        app.games.start("nenuphar", setup(2))
        start(app, SimulatedCamera(world))
        until(lambda: told)
        app.table.tell(SetupChanged())
        until(lambda: len(told) > 1)
        assert told[app.devices.feed.watcher] == ["red", "blue"] * 4


def test_a_fault_stays_on_the_screens_after_the_table_has_recovered(app, monkeypatch):
    ticks = []

    def settle(link, now):
        ticks.append(now)
        if len(ticks) == 1:
            raise KeyError

    monkeypatch.setattr(GameLink, "settle", settle)
    app.table.start()
    until(lambda: len(ticks) > 3)
    assert "could not be used" in app.table.status.fault


def test_a_frame_source_can_be_chosen_by_a_word_and_is_remembered(tmp_path, world):
    for word in ("painted", None):
        with closing(Services(tmp_path)) as app:
            app.devices.named_sources["painted"] = lambda: SimulatedCamera(world)
            start(app, word)
            assert until(lambda app=app: app.table_snapshot().camera.height) > 0


def test_only_a_game_with_throws_can_have_the_camera(site, host):
    game = host.start()
    other = site.app.games.start("nippon", {"players": [{"name": "Ann"}, {"name": "Ben"}]})
    assert "no throws" in host.post("/api/table/take", json={"game": other}).json()["message"]
    assert site.app.table.holder == game
