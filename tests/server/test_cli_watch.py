import json
import shutil
import sys
import threading

import pytest

from hardware.cameras.live import LiveCamera
from hardware.simulated.world import Piece
from server.cli.main import main
from tests.hardware.cameras.helpers import MjpegServer, numbered, write_video
from tests.manual import run_example
from tests.vision.watch.rig import FLOOR, FPS, Rig, on, save_the_profile


@pytest.fixture(scope="module")
def profile(tmp_path_factory):
    return save_the_profile(tmp_path_factory.mktemp("watch") / "table.profile")


@pytest.fixture(scope="module")
def video(profile):
    def film(moves):
        for frog in (Piece("red", on("bass")), Piece("blue", FLOOR[0])):
            yield from moves.pause(0.7)
            yield from moves.fly([frog])
        yield from moves.pause(0.7)
        yield from moves.lift_pad("bass")
        yield from moves.pause(0.7)

    table = Rig(begin=False).table
    table.play(film)
    return write_video(profile.with_name("round.avi"), (table.render(n / FPS) for n in range(5 * FPS)), FPS)


@pytest.fixture
def watch(profile, monkeypatch, capsys):
    def run(*words):
        monkeypatch.setattr(sys, "argv", ["swampside", "watch", "--table", str(profile), *map(str, words)])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, capsys.readouterr().out

    return run


def test_json_has_a_line_for_each_state(watch, video):
    code, out = watch("--order", " Red, BLUE,", "--json", video)
    lines = [json.loads(line) for line in out.splitlines()]
    assert code == 0
    assert [(line["kind"], line["pads"]["bass"], line["bottom"], line["sure"]) for line in lines] == [
        ("ready", {}, {}, True),
        ("changed", {"red": 1}, {}, True),
        ("changed", {"red": 1}, {"blue": 1}, True),
        ("lifted", {"red": 1}, {"blue": 1}, True),
        ("blind", {}, {}, False),
    ]
    assert 1.15 < lines[1]["t"] < 1.65 and "bass" in lines[-1]["message"]


def test_the_manuals_example_follows_a_clip(profile, video, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(profile, "kitchen.profile")
    shutil.copy(video, "round.mp4")
    run_example("watching.md")
    assert "changed {'red': 1}" in capsys.readouterr().out


def test_people_get_words(watch, video):
    _, out = watch(video)
    assert "A round starts" in out and "1 red" in out and "The round is over" in out and "{" not in out


def test_an_unknown_colour_is_refused_with_the_known_ones(watch, video):
    message, out = watch("--order", "red,mauve", video)
    assert "mauve" in message and "purple" in message and not out


def test_a_video_of_something_else_says_so(watch, tmp_path):
    message, _ = watch(write_video(tmp_path / "wall.avi", [numbered(15, (320, 240))] * 20))
    assert "No round was seen" in message and "box" in message


def test_a_missing_video_or_a_dead_stream_gets_advice(watch, tmp_path):
    assert "There is no video" in watch(tmp_path / "gone.mp4")[0]
    with MjpegServer() as server:
        server.mode = "off"
        assert "The camera answers, but has nothing at" in watch(server.url)[0]


def test_ctrl_c_ends_a_stream_quietly_and_frees_the_camera(watch, monkeypatch):
    wait, frames = LiveCamera.wait, []

    def until_ctrl_c(camera, after, timeout):
        if sum(map(bool, frames)) == 3:
            raise KeyboardInterrupt
        frames.append(wait(camera, after, timeout))
        return frames[-1]

    monkeypatch.setattr(LiveCamera, "wait", until_ctrl_c)
    others = set(threading.enumerate())
    with MjpegServer() as server:
        assert watch(server.url)[0] == 0
        for thread in set(threading.enumerate()) - others:
            if thread.name == "camera":
                thread.join(10)
                assert not thread.is_alive()
