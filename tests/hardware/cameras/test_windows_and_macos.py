"""Against stand-ins that behave as OpenCV's cap_dshow.cpp and cv2-enumerate-cameras do."""

import sys
from contextlib import closing
from types import SimpleNamespace

import cv2
import pytest

from hardware.cameras import devices
from hardware.cameras.discover import ask_permission, list_cameras, preview, same_camera, source_for
from hardware.errors import DeviceError
from tests.hardware.cameras.helpers import numbered

LAPTOP, C270, TWIN = ("Integrated Camera", "usb#1"), ("Logi C270", "usb#2"), ("Logi C270", "usb#3")


@pytest.fixture
def pc(monkeypatch):
    pc = SimpleNamespace(cameras=[C270, LAPTOP], busy=[], opened=[], running={})

    class DirectShow:
        """The process has one device for each number, which forgets its format when the size or the rate is set."""

        def __init__(self, number, backend=None):
            self.number, self.camera = number, pc.cameras[number]
            pc.opened.append(self.camera)
            if self.isOpened():
                pc.running.setdefault(number, cv2.VideoWriter.fourcc(*"YUY2"))

        def isOpened(self):
            return self.camera not in pc.busy

        def set(self, key, value):
            pc.running[self.number] = value if key == cv2.CAP_PROP_FOURCC else cv2.VideoWriter.fourcc(*"YUY2")

        def get(self, key):
            return pc.running[self.number]

        def read(self):
            return (True, numbered(5)) if self.number in pc.running and self.camera in pc.cameras else (False, None)

        def release(self):
            pc.running.pop(self.number, None)

    def enumerate_cameras(backend):
        assert backend == {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}[devices.SYSTEM]
        return [SimpleNamespace(index=index, name=name, path=path) for index, (name, path) in enumerate(pc.cameras)]

    monkeypatch.setattr(devices, "SYSTEM", "win32")
    monkeypatch.setattr(cv2, "VideoCapture", DirectShow)
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", SimpleNamespace(enumerate_cameras=enumerate_cameras))
    return pc


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_cameras_are_listed_by_name_unopened_and_a_busy_one_hides_none(pc, monkeypatch, system):
    monkeypatch.setattr(devices, "SYSTEM", system)
    pc.busy = [C270]
    assert [camera.source for camera in list_cameras()] == ["camera:Logi C270", "camera:Integrated Camera"]
    assert source_for("c270").name == source_for("0").name == "Logi C270"
    assert same_camera("0", "camera:Logi C270") and not same_camera("1", "camera:Logi C270")
    assert pc.opened == []
    with pytest.raises(DeviceError, match="close other programs.*Privacy"):
        preview("0")


def test_the_camera_in_use_outlives_a_listing_and_previews_and_sends_mjpg(pc):
    with closing(source_for("0")) as live:
        live.open()
        in_use, other = list_cameras()
        with pytest.raises(DeviceError, match="already using Logi C270"):
            preview(in_use.source)
        preview(other.source)
        assert live.read().image.any() and live.codec == "MJPG"
    assert preview(in_use.source).any()


def test_a_lost_camera_is_sought_by_identity_and_not_by_its_number(pc):
    with closing(source_for("0")) as live:
        live.open()
        pc.cameras = [LAPTOP]
        with pytest.raises(DeviceError, match="Logi C270 is not plugged in"):
            live.open()
        pc.cameras = [LAPTOP, in_another_socket := ("Logi C270", "usb#9")]
        live.open()
    assert pc.opened == [C270, in_another_socket]


def test_twins_are_told_apart(pc):
    pc.cameras = [C270, TWIN]
    second = list_cameras()[1].source
    pc.cameras = [TWIN, LAPTOP, C270]
    preview(second)
    assert pc.opened == [TWIN]


def test_macos_is_asked_only_about_a_webcam_that_was_chosen(pc, monkeypatch):
    monkeypatch.setattr(devices, "SYSTEM", "darwin")
    for source in (None, "phone", "http://127.0.0.1:9/video"):
        ask_permission(source)
    assert pc.opened == []
    ask_permission("1")
    assert pc.opened == [LAPTOP]
