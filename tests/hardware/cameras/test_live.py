import base64
import threading
import time

import cv2
import numpy as np
import pytest

from hardware.cameras import Frame, live, stream
from hardware.cameras.live import LiveCamera
from hardware.cameras.replay import KEPT_SECONDS, Replay
from hardware.errors import DeviceError
from tests.hardware.cameras.helpers import MjpegServer, eventually, numbered, write_video


class FakeSource:
    name = "Fake"
    can_freeze = True

    def __init__(self):
        self.fault = None
        self.frozen = False
        self.flowing = threading.Event()
        self.flowing.set()
        self.opened = self.closed = self.number = 0

    def open(self):
        self.opened += 1
        self.frozen = False

    def read(self):
        time.sleep(0.005)
        self.flowing.wait()
        if self.fault:
            raise self.fault
        self.number += not self.frozen
        return Frame(numbered(self.number), time.monotonic())

    def close(self):
        self.closed += 1


@pytest.fixture
def started(monkeypatch):
    monkeypatch.setattr(live, "LOST_AFTER", 0.3)
    monkeypatch.setattr(live, "REOPEN_FROZEN_AFTER", 0.9)
    monkeypatch.setattr(live, "RETRY_AFTER", 0.05)
    monkeypatch.setattr(stream, "_READ_SECONDS", 0.8)
    cameras = []

    def start(source, **options):
        cameras.append(LiveCamera(source, **options))
        cameras[-1].start()
        return cameras[-1]

    yield start
    for camera in cameras:
        camera.stop()


def becomes(camera, state):
    return eventually(lambda: (status := camera.status).state == state and status)


def test_a_loss_is_noticed_within_three_seconds():
    assert live.LOST_AFTER * 1.1 < 3


def test_a_slow_reader_gets_the_newest_frame_and_never_the_same_twice(started):
    source = FakeSource()
    camera = started(source)
    first = camera.wait(None, 10)
    eventually(lambda: source.number > 10)
    source.flowing.clear()
    second = camera.wait(first, 10)
    assert second.t - first.t > 0.03
    eventually(lambda: camera.wait(camera.newest(), 0.05) is None)
    source.flowing.set()


def test_an_unplugged_camera_is_lost_and_comes_back(started):
    source, heard = FakeSource(), []
    camera = started(source, on_status=heard.append)
    becomes(camera, "live")
    source.fault = DeviceError("Check its cable.")
    eventually(lambda: camera.status.message == "Check its cable.")
    assert camera.newest() is None
    source.fault = None
    eventually(lambda: heard[-1].state == "live")
    assert [status.message for status in heard].count("Check its cable.") == 1


def test_a_frozen_camera_is_lost_and_opened_again(started):
    source, heard = FakeSource(), []
    camera = started(source, on_status=heard.append)
    becomes(camera, "live")
    source.frozen = True
    eventually(lambda: source.opened == 2 and heard[-1].state == "live")
    assert any(status.state == "lost" and "frozen" in status.message for status in heard)


def test_a_still_scene_in_compressed_video_is_not_a_freeze(started):
    source = FakeSource()
    source.can_freeze = False
    camera = started(source)
    becomes(camera, "live")
    source.frozen = True
    since = time.monotonic()
    eventually(lambda: (frame := camera.newest()) and frame.t > since + 1)
    assert source.opened == 1


def test_a_read_that_hangs_is_a_loss_and_does_not_hold_up_stop(started):
    source = FakeSource()
    camera = started(source)
    becomes(camera, "live")
    source.flowing.clear()
    becomes(camera, "lost")
    camera.stop()
    assert (camera.status.state, source.closed) == ("ended", 0)
    source.flowing.set()
    eventually(lambda: source.closed == 1)


def test_a_drivers_own_error_and_a_failing_listener_do_not_end_the_capture(started):
    source = FakeSource()
    source.fault = cv2.error("inside the driver")
    camera = started(source, on_status=lambda status: 1 / 0)
    assert "plug it in again" in becomes(camera, "lost").message
    source.fault = None
    becomes(camera, "live")


@pytest.mark.parametrize("trouble", ["frozen", "silent", "off"])
def test_a_stream_in_trouble_is_lost_and_comes_back(started, trouble):
    with MjpegServer() as server:
        camera = started(server.url)
        assert camera.wait(None, 20).image.shape == (120, 160, 3)
        eventually(lambda: camera.status.fps > 0)
        server.mode = trouble
        assert server.url in becomes(camera, "lost").message
        server.mode = "live"
        becomes(camera, "live")


def test_a_streams_password_is_sent_but_never_shown(started):
    with MjpegServer() as server:
        server.authorization = "Basic " + base64.b64encode(b"ann:secret").decode()
        wrong = started(server.url.replace("//", "//ann:hunter2@"))
        message = becomes(wrong, "lost").message
        assert "password" in message and "hunter2" not in message
        right = started(server.url.replace("//", "//ann:secret@"))
        becomes(right, "live")
        assert right.name == server.url


def test_a_video_plays_at_its_own_speed_and_ends(started, tmp_path):
    began = time.monotonic()
    camera = started(str(write_video(tmp_path / "clip.avi", map(numbered, range(11)), fps=20)))
    becomes(camera, "ended")
    assert time.monotonic() - began >= 0.5
    assert abs(camera.newest().image.mean() - 80) < 3


def test_a_looped_video_starts_again(started, tmp_path):
    camera = started(str(write_video(tmp_path / "clip.avi", map(numbered, range(3)), fps=50)), loop=True)
    eventually(lambda: len(camera.recent(10)) > 5)
    assert camera.status.state != "ended"


def test_the_replay_is_small_and_bounded():
    replay = Replay()
    for number in range(300):
        replay.add(Frame(numbered(number, (960, 540)), number / 10))
    assert [t for t, _ in replay.last(0.25)] == [29.7, 29.8, 29.9]
    assert replay.last(1000)[0][0] == pytest.approx(29.9 - KEPT_SECONDS, abs=0.11)
    assert cv2.imdecode(np.frombuffer(replay.last(0)[0][1], np.uint8), cv2.IMREAD_COLOR).shape == (270, 480, 3)
