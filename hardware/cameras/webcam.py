"""A camera that is plugged into this computer."""

import os
import re
import threading
import time

import cv2

from hardware.cameras import Frame, devices
from hardware.cameras.capture import Capture
from hardware.errors import DeviceError
from hardware.notice import Notice

SIZE = (1280, 720)
_FPS = 30
_DIRECTSHOW = "dshow:"
_FIRST_FRAME_TRIES = 3


def is_webcam(source: str) -> bool:
    """Whether the text has the form of a camera's number or device, plugged in or not."""
    device = re.escape(devices.DEVICES.as_posix()) + r"/(video\d{1,3}|v4l/by-(id|path)/[^/.][^/]*)"
    return re.fullmatch(rf"({_DIRECTSHOW})?\d{{1,3}}|{device}", source, re.ASCII) is not None


def ask_permission() -> None:
    """macOS shows its question about the camera only for a request from the main thread."""
    if devices.SYSTEM == "darwin" and threading.current_thread() is threading.main_thread():
        cv2.VideoCapture(0).release()


class Webcam(Capture):
    """Exposure, focus and white balance stay automatic: locks differ by driver, and the vision needs none."""

    can_freeze = True

    def __init__(self, source: str) -> None:
        super().__init__()
        self._directshow = source.startswith(_DIRECTSHOW)
        self._source = source.removeprefix(_DIRECTSHOW)
        self.name = devices.name_of(self._source)

    def check(self) -> None:
        """What can be told without opening it, which can take seconds."""
        if devices.SYSTEM != "linux":
            return
        path = devices.device_path(self._source)
        if not path.exists():
            raise DeviceError(
                "{camera} is not plugged in. Plug it in, or list the cameras with `swampside doctor`.", camera=self.name
            )
        if not os.access(path, os.R_OK | os.W_OK):
            raise DeviceError(
                "You may not use {camera}. Run `sudo usermod -aG video $USER`, then log in again.", camera=self.name
            )

    def open(self) -> None:
        self.check()
        capture = self._connect()
        if not self._adopt(capture):
            raise DeviceError("{camera} does not open. {advice}", camera=self.name, advice=_advice())
        # The format goes first: raw frames are the default, and USB carries only about 10 of those a second.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
        capture.set(cv2.CAP_PROP_FPS, _FPS)
        if self._gives_a_frame():
            return
        # Some cameras accept a format that they cannot deliver.
        self.close()
        if not (self._adopt(self._connect()) and self._gives_a_frame()):
            self.close()
            raise DeviceError("{camera} opens but gives no picture. {advice}", camera=self.name, advice=_advice())

    def read(self) -> Frame:
        # One bad frame is common on a busy USB port.
        for _ in range(2):
            if (image := self._next_image()) is not None:
                return Frame(image, time.monotonic())
        raise DeviceError("{camera} has stopped. Check its cable.", camera=self.name)

    def _connect(self) -> cv2.VideoCapture:
        if devices.SYSTEM == "linux":
            return cv2.VideoCapture(str(devices.device_path(self._source)), cv2.CAP_V4L2)
        if not self._source.isdecimal():
            raise DeviceError(
                "{source} is a Linux camera. Choose a camera of this computer by its number.", source=self._source
            )
        return cv2.VideoCapture(int(self._source), cv2.CAP_DSHOW if self._directshow else cv2.CAP_ANY)

    def _gives_a_frame(self) -> bool:
        return any(self._next_image() is not None for _ in range(_FIRST_FRAME_TRIES))


def _advice() -> Notice:
    on_this_system = {
        "darwin": Notice("Allow your terminal in System Settings > Privacy & Security > Camera."),
        "win32": Notice("Allow desktop apps in Settings > Privacy > Camera, or try dshow: before its number."),
        "linux": Notice("A Raspberry Pi's ribbon camera works only as a stream: use a USB webcam, or stream it."),
    }
    if devices.SYSTEM not in on_this_system:
        return Notice("Check its cable, and close other programs that use it.")
    return Notice("Check its cable, and close other programs that use it. {more}", more=on_this_system[devices.SYSTEM])
