"""A camera that is plugged into this computer."""

import os
import re
import threading
import time
from contextlib import suppress
from weakref import WeakKeyDictionary

import cv2

from hardware.cameras import Frame, devices
from hardware.cameras.capture import Capture
from hardware.cameras.devices import CameraInfo
from hardware.errors import DeviceError
from hardware.notice import Notice

SIZE = (1280, 720)
_FPS = 30
_MJPG = cv2.VideoWriter.fourcc(*"MJPG")
_FIRST_FRAME_TRIES = 3

_in_use: "WeakKeyDictionary[Webcam, CameraInfo]" = WeakKeyDictionary()
_in_use_lock = threading.Lock()


def is_webcam(source: str) -> bool:
    """Whether the text has the form of a camera's number, device or lasting name, plugged in or not."""
    device = re.escape(devices.DEVICES.as_posix()) + r"/(video\d{1,3}|v4l/by-(id|path)/[^/.][^/]*)"
    return re.fullmatch(rf"\d{{1,3}}|{device}|{devices.BY_NAME}.+", source, re.ASCII) is not None


class Webcam(Capture):
    """Exposure, focus and white balance stay automatic: locks differ by driver, and the vision needs none."""

    can_freeze = True

    def __init__(self, source: str) -> None:
        super().__init__()
        self._source = source
        self.name = devices.name_of(self._source)

    @property
    def device(self) -> CameraInfo | None:
        """The device to open. None while the camera is not plugged in."""
        return devices.plugged_in(self._source)

    def check(self) -> CameraInfo:
        """What can be told without opening it, which can take seconds."""
        device = self.device
        if device is None and devices.SYSTEM == "darwin":
            # macOS may not tell a running program of a camera that has come back.
            raise DeviceError(
                "{camera} is not plugged in. Plug it in, and if it is still not found, start Swampside again.",
                camera=self.name,
            )
        if device is None:
            raise DeviceError("{camera} is not plugged in. Plug it in, or choose another camera.", camera=self.name)
        if devices.SYSTEM == "linux" and not os.access(device.source, os.R_OK | os.W_OK):
            raise DeviceError(
                "You may not use {camera}. Run `sudo usermod -aG video $USER`, then log in again.", camera=self.name
            )
        return device

    def ask_permission(self) -> None:
        """macOS shows its question about a camera only for a request from the main thread."""
        if devices.SYSTEM == "darwin" and threading.current_thread() is threading.main_thread():
            with suppress(DeviceError):  # Opening it will name the fault.
                _connect(self.check()).release()

    def open(self) -> None:
        self.close()
        device = self.check()
        # Once it is unplugged, its number may pass to another camera, such as the one that faces the laptop's user.
        self._source, self.name = device.source, device.name
        self._claim(device)
        try:
            self._start(device)
        except BaseException:
            self.close()
            raise

    def read(self) -> Frame:
        # One bad frame is common on a busy USB port.
        for _ in range(2):
            if (image := self._next_image()) is not None:
                return Frame(image, time.monotonic())
        raise DeviceError("{camera} has stopped. Check its cable.", camera=self.name)

    def close(self) -> None:
        super().close()
        with _in_use_lock:
            _in_use.pop(self, None)

    def _claim(self, device: CameraInfo) -> None:
        """DirectShow keeps one device for each number, and closing a second capture of it would end the first."""
        with _in_use_lock:
            for held in _in_use.values():
                if held.source == device.source or (devices.SYSTEM == "win32" and held.number == device.number):
                    raise DeviceError("Swampside is already using {camera}.", camera=self.name)
            _in_use[self] = device

    def _start(self, device: CameraInfo) -> None:
        if not self._adopt(capture := _connect(device)):
            raise DeviceError("{camera} does not open. {advice}", camera=self.name, advice=_advice())
        # Raw frames are the default, and USB carries only about 10 of those a second.
        capture.set(cv2.CAP_PROP_FOURCC, _MJPG)
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
        capture.set(cv2.CAP_PROP_FPS, _FPS)
        if devices.SYSTEM == "win32":
            capture.set(cv2.CAP_PROP_FOURCC, _MJPG)  # DirectShow forgets the format when the size or the rate is set.
        if devices.SYSTEM == "linux":
            self._take_jpegs_undecoded()
        if self._gives_a_frame():
            return
        # Some cameras accept a format that they cannot deliver.
        self._release()
        if not (self._adopt(_connect(device)) and self._gives_a_frame()):
            raise DeviceError("{camera} opens but gives no picture. {advice}", camera=self.name, advice=_advice())

    def _gives_a_frame(self) -> bool:
        return any(self._next_image() is not None for _ in range(_FIRST_FRAME_TRIES))


def _connect(device: CameraInfo) -> cv2.VideoCapture:
    backend = devices.BACKENDS.get(devices.SYSTEM, cv2.CAP_ANY)
    if devices.SYSTEM == "linux" or device.number is None:
        return cv2.VideoCapture(device.source, backend)
    return cv2.VideoCapture(device.number, backend)


def _advice() -> Notice:
    on_this_system = {
        "darwin": Notice("Allow Terminal in System Settings > Privacy & Security > Camera."),
        "win32": Notice("Allow desktop apps in Settings > Privacy > Camera."),
        "linux": Notice("A Raspberry Pi's ribbon camera works only as a stream: use a USB webcam, or stream it."),
    }
    if devices.SYSTEM not in on_this_system:
        return Notice("Check its cable, and close other programs that use it.")
    return Notice("Check its cable, and close other programs that use it. {more}", more=on_this_system[devices.SYSTEM])
