"""A phone app's or an IP camera's stream."""

import ssl
import time
from itertools import chain
from urllib.parse import urlsplit

import av

from hardware.cameras import Frame
from hardware.cameras.addresses import is_url, well_formed, without_secrets
from hardware.cameras.decoder import Decoder, open_container
from hardware.cameras.stream_faults import EXAMPLE, PORTS, TRUST, why_not_open
from hardware.errors import DeviceError

__all__ = ["Stream", "is_url", "without_secrets"]

_OPEN_SECONDS = 8
_READ_SECONDS = 3


class Stream(Decoder):
    def __init__(self, url: str) -> None:
        super().__init__()
        self._trusted = url.endswith(TRUST)
        self._url = well_formed(url.removesuffix(TRUST))
        self._frames_read = 0
        self.name = without_secrets(self._url)
        try:
            parts = urlsplit(self._url)
            complete = bool(parts.hostname) and parts.port != 0 and parts.scheme in PORTS
        except ValueError:
            complete = False
        if not complete:
            raise DeviceError(
                "{camera} is not a camera's address. It starts with http:// or rtsp://, like {example}",
                camera=self.name,
                example=EXAMPLE,
            )

    @property
    def can_freeze(self) -> bool:
        return self.codec == "MJPG"

    def open(self) -> None:
        self._frames_read, fault = 0, None
        try:
            if self._connect():
                return
        except av.FFmpegError as error:
            fault = error
        self.close()
        raise DeviceError(why_not_open(self._url, self.name, fault, self._trusted))

    def read(self) -> Frame:
        frame = next(self._decoded, None)
        if frame is None and self._frames_read == 1:
            raise DeviceError(
                "{camera} sent only one picture. Use the address of its video, not of a snapshot.", camera=self.name
            )
        if frame is None:
            raise DeviceError("The stream from {camera} has stopped. Check the camera and the Wi-Fi.", camera=self.name)
        self._frames_read += 1
        return Frame(self._image_of(frame), time.monotonic())

    def _connect(self) -> bool:
        try:
            return self._open_as(None)
        except av.InvalidDataError:
            if not self._url.startswith("http"):
                raise
        # Some cameras misplace the boundaries between their pictures. This format looks only for the JPEGs.
        if not self._open_as("mjpeg", probesize="32") or (first := next(self._decoded, None)) is None:
            return False
        self._decoded = chain([first], self._decoded)
        return True

    def _open_as(self, format: str | None, **options: str) -> bool:
        # av warns of an option that the stream's protocol has no use for.
        scheme = urlsplit(self._url).scheme
        if scheme.startswith("rtsp"):
            options["rtsp_flags"] = "prefer_tcp"  # UDP loses packets on Wi-Fi, and each loss smears the picture.
        if scheme in ("https", "rtsps"):
            options["tls_verify"] = "0" if self._trusted else "1"
            if authorities := ssl.get_default_verify_paths().cafile:
                options["ca_file"] = authorities  # FFmpeg would look where the system that built it kept them.
        timeout = (_OPEN_SECONDS, _READ_SECONDS)
        return self._adopt(open_container(self._url, format=format, container_options=options, timeout=timeout))
