"""From what a user typed or tapped to a source of frames."""

import os
import re
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, cast

from hardware.cameras.addresses import is_url
from hardware.cameras.devices import CameraInfo, find_camera, list_cameras
from hardware.cameras.webcam import Webcam, is_webcam
from hardware.errors import DeviceError
from hardware.photos import Image

if TYPE_CHECKING:
    from hardware.cameras.stream import Stream
    from hardware.cameras.video import VideoFile

__all__ = [
    "CameraInfo",
    "ask_permission",
    "check_source",
    "is_local_camera",
    "list_cameras",
    "preview",
    "same_camera",
    "source_for",
]

MAX_SOURCE_LENGTH = 2000
_WARM_UP_SECONDS = 0.5


def source_for(source: str) -> "Webcam | Stream | VideoFile":
    """The source that the text names, not yet opened."""
    source = source.strip()
    if not source or len(source) > MAX_SOURCE_LENGTH or "\0" in source:
        raise DeviceError("Name a camera by its number or name, a stream by its address, or a video file.")
    if is_url(source):
        return cast("Stream", _needing_av("stream").Stream(source))
    if is_webcam(source):
        return Webcam(source)
    # Unlike Path's, these two take any text: a name too long, or the home of no user.
    path = os.path.expanduser(source)  # noqa: PTH111
    if os.path.exists(path):  # noqa: PTH110
        return cast("VideoFile", _needing_av("video").VideoFile(path))
    if camera := find_camera(source):
        return Webcam(camera.source)
    if re.fullmatch(r"\.[A-Za-z]\w{1,3}", Path(source).suffix) and "@" not in source:
        raise DeviceError("There is no video at {source}. Check the name and the folder.", source=source)
    shown = source.rpartition("@")[2].partition("?")[0]
    raise DeviceError(
        'No camera or video is called "{name}". List the cameras with `swampside doctor`. '
        "A stream's address starts with http:// or rtsp://.",
        name=shown,
    )


def _needing_av(module: str) -> ModuleType:
    """av is loaded only for a video or a stream. On macOS it clashes with OpenCV, and prints a warning."""
    try:
        return import_module(f"hardware.cameras.{module}")
    except (ImportError, OSError):
        raise DeviceError("The video library, av, does not load here. Use a phone or a webcam instead.") from None


def ask_permission(source: str | None) -> None:
    """Has the system ask the user about the webcam that they have chosen. Call it on the main thread."""
    if source and is_webcam(source):
        with suppress(DeviceError):
            Webcam(source).ask_permission()


def is_local_camera(source: str) -> bool:
    """True for a camera of this computer, and false for files and URLs."""
    try:
        return isinstance(source_for(source), Webcam)
    except DeviceError:
        return False


def same_camera(one: str, other: str) -> bool:
    """Whether two sources mean one camera, as its number and its lasting name do."""
    if one == other or not (is_local_camera(one) and is_local_camera(other)):
        return one == other
    devices = [found.device for found in map(source_for, (one, other)) if isinstance(found, Webcam)]
    return devices[0] is not None and devices[0] == devices[-1]


def check_source(source: str) -> None:
    """Raises DeviceError for what can be told at once. It opens no camera and calls no stream."""
    found = source_for(source)
    if isinstance(found, Webcam):
        found.check()
    elif not is_url(source.strip()):
        preview(source)


def preview(source: str) -> Image:
    """Takes one picture from a camera. This is refused for a webcam that is in use."""
    found = source_for(source)
    try:
        found.open()
        frame = found.read()
        # A webcam's first frames are dark, until its exposure has settled.
        warm = time.monotonic() + _WARM_UP_SECONDS
        while isinstance(found, Webcam) and time.monotonic() < warm:
            frame = found.read()
    finally:
        found.close()
    if frame is None:
        raise DeviceError("{camera} gives no picture. Choose another camera or video.", camera=found.name)
    return frame.image
