"""A phone's or an IP camera's stream."""

import re
import time
from urllib.parse import urlsplit

import av

from hardware.cameras import Frame
from hardware.cameras.decoder import Decoder
from hardware.errors import DeviceError

_SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp")
_EXAMPLE = "http://192.168.1.20:8080/video"
_OPEN_SECONDS = 8
_READ_SECONDS = 3


def is_url(source: str) -> bool:
    return re.match(r"[A-Za-z][A-Za-z0-9+.-]+://", source) is not None


def without_secrets(url: str) -> str:
    """The address with no user, password or query: cameras take their passwords in either place."""
    scheme, _, rest = url.partition("://")
    # A password may hold any sign, so the query is told by its "name=".
    rest = re.split(r"\?\w+=", rest)[0].rpartition("@")[2].partition("?")[0]
    return f"{scheme}://" + re.sub(r"/[^/]*=.*", "/", rest)


class Stream(Decoder):
    def __init__(self, url: str) -> None:
        super().__init__()
        scheme, _, rest = url.partition("://")
        self._url = f"{scheme.lower()}://{rest}"
        self.name = without_secrets(self._url)
        try:
            parts = urlsplit(self._url)
            complete = bool(parts.hostname) and parts.port != 0
        except ValueError:
            complete = False
        if not complete or scheme.lower() not in _SCHEMES:
            raise DeviceError(
                f"{self.name} is not a camera's address. It starts with http:// or rtsp://, like {_EXAMPLE}."
            )

    @property
    def can_freeze(self) -> bool:
        return self.codec == "MJPG"

    def open(self) -> None:
        try:
            # UDP loses packets on Wi-Fi, and each loss smears the picture.
            options, timeout = {"rtsp_flags": "prefer_tcp"}, (_OPEN_SECONDS, _READ_SECONDS)
            opened = self._adopt(
                av.open(self._url, container_options=options, timeout=timeout, metadata_errors="ignore")
            )
        except av.FFmpegError:
            opened = False
        if not opened:
            raise DeviceError(
                f"No video comes from {self.name}. Check that the camera's app is running on the same Wi-Fi, "
                f"that any password is right, and that this is the address of the video itself, like {_EXAMPLE}."
            )

    def read(self) -> Frame:
        frame = next(self._decoded, None)
        if frame is None:
            raise DeviceError(f"The stream from {self.name} has stopped. Check the camera and the Wi-Fi.")
        return Frame(self._image_of(frame), time.monotonic())
