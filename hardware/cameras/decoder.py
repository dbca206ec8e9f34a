"""What streams and video files share. OpenCV is not used, as it stretches every frame to the size of the first."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from hardware.photos import Image

_AV_VERSION = int(av.__version__.split(".")[0])
# Before version 19, av refuses a video whose title is not UTF-8 unless told otherwise. Later ones have no such option.
_ANY_METADATA: dict[str, Any] = {"metadata_errors": "ignore"} if _AV_VERSION < 19 else {}
# From version 17, av shares each frame's colour conversion among threads, which takes more CPU time than one does.
_ONE_THREAD: dict[str, Any] = {"threads": 1} if _AV_VERSION >= 17 else {}


def open_container(source: str | Path, **options: Any) -> InputContainer:
    container: InputContainer = av.open(source, "r", **options, **_ANY_METADATA)
    return container


class Decoder:
    """The base of the frame sources that read through FFmpeg."""

    def __init__(self) -> None:
        self._container: InputContainer | None = None
        self._decoded: Iterator[av.VideoFrame] = iter(())
        self._converter = VideoReformatter()

    @property
    def codec(self) -> str:
        """Such as MJPG or H264. Empty when it is closed."""
        name = self._container.streams.video[0].codec_context.name if self._container else ""
        return "MJPG" if name == "mjpeg" else name.upper()

    def close(self) -> None:
        if self._container is not None:
            self._container.close()
            self._container, self._decoded = None, iter(())

    def _adopt(self, container: InputContainer) -> bool:
        """Takes an opened container. False if it has no video that can be decoded."""
        self.close()
        if not container.streams.video or container.streams.video[0].codec_context is None:
            container.close()
            return False
        self._container, self._decoded = container, _frames_in(container)
        return True

    def _image_of(self, frame: av.VideoFrame) -> Image:
        """At the frame's own size, and upright: a phone stores its video sideways, with a note of the turn."""
        pixels = self._converter.reformat(frame, format="bgr24", **_ONE_THREAD).to_ndarray()
        return np.ascontiguousarray(np.rot90(pixels, round(frame.rotation / 90)), np.uint8)


def _frames_in(container: InputContainer) -> Iterator[av.VideoFrame]:
    """Until the end, or a loss. A damaged packet costs only its own frame."""
    with contextlib.suppress(av.FFmpegError):
        for packet in container.demux(container.streams.video[0]):
            with contextlib.suppress(av.InvalidDataError):
                yield from packet.decode()
