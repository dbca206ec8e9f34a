import sys

import pytest

from hardware.cameras import discover
from hardware.scales import ports
from hardware.simulated.table import SimulatedTable
from server.cli.commands import doctor as doctor_module
from server.cli.main import main
from tests.hardware.cameras.helpers import MjpegServer, numbered, write_video
from tests.vision.watch.rig import LOOK, save_the_profile


@pytest.fixture
def doctor(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(discover, "list_cameras", list)
    monkeypatch.setattr(ports, "list_ports", list)
    monkeypatch.setattr(doctor_module, "MEASURE_SECONDS", 1.0)

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["swampside", "doctor", "--data", str(tmp_path), *map(str, words)])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, capsys.readouterr().out

    return run


@pytest.fixture
def profile(tmp_path):
    return save_the_profile(tmp_path / "table.profile")


def test_with_no_devices_it_says_what_to_do(doctor, profile):
    code, out = doctor()
    assert code == 0 and "Plug in a webcam" in out and "A scale is optional" in out
    assert "no camera to check" in doctor("--table", profile)[0]


def test_it_lists_devices_and_examines_the_first_camera(doctor, profile, tmp_path, monkeypatch):
    video = write_video(tmp_path / "table.avi", [SimulatedTable(look=LOOK).render(0)] * 4, fps=20)
    monkeypatch.setattr(discover, "list_cameras", lambda: [discover.CameraInfo(str(video), "Overhead")])
    monkeypatch.setattr(ports, "list_ports", lambda: [ports.PortInfo("COM3", "Scale")])
    code, out = doctor("--table", profile)
    assert code == 0
    for fact in ("(Overhead)", "COM3  (Scale)", "640 x 480", "20.0 frames a second", "The profile fits"):
        assert fact in out


def test_a_small_slow_dark_picture_of_no_box_has_each_fault_named(doctor, profile, tmp_path):
    video = write_video(tmp_path / "dark.avi", [numbered(1)] * 3, fps=5)
    code, out = doctor("--camera", video, "--table", profile)
    assert code == 1
    for advice in ("at least 640 x 480", "Throws may be missed", "too dark", "does not fit"):
        assert advice in out


def test_a_frozen_stream_is_named(doctor):
    with MjpegServer() as server:
        server.mode = "frozen"
        code, out = doctor("--camera", server.url)
    assert code == 1 and "frozen" in out
