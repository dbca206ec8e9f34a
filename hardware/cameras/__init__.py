"""Cameras, streams and videos as sources of frames. OpenCV is imported only once one is opened."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from hardware.photos import Image

# Linux would wait 10 s for each frame of a camera that hangs.
os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "3")


@dataclass(frozen=True, eq=False)
class Frame:
    image: "Image"
    """Shared by everyone who asks for the frame: copy it before drawing on it."""
    t: float
    """Seconds: time.monotonic() from a live camera, and the position in the video from `VideoFile.frames`."""


class FrameSource(Protocol):
    """A source is opened, read and closed by one thread, and may be opened again."""

    @property
    def name(self) -> str: ...

    @property
    def can_freeze(self) -> bool:
        """True if the same picture over and over means a fault. In compressed video it means a still scene."""

    def open(self) -> None:
        """Raises DeviceError."""

    def read(self) -> Frame | None:
        """Waits for the next frame. Returns None at the end of a video, and raises DeviceError on a loss."""

    def close(self) -> None: ...
