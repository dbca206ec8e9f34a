"""A video file: frame by frame on its own clock, or played at its own speed as if it were a camera."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import av

from hardware.cameras import Frame
from hardware.cameras.decoder import Decoder, open_container
from hardware.errors import DeviceError

_PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".webp", ".bmp", ".tif", ".tiff")
_USUAL_FPS = 30.0
_MAX_LAG = 1.0
_DECODED_AHEAD = 2
"""With more frames ahead, the decoder would go on skipping frames well into a throw."""


class VideoFile(Decoder):
    can_freeze = False
    is_recording = True

    def __init__(self, path: str | Path) -> None:
        super().__init__()
        self._path = Path(path).expanduser()
        self._position: float | None = None
        self._began: float | None = None
        self._fps, self._first_stamp, self._length = _USUAL_FPS, 0.0, 0.0

    @property
    def name(self) -> str:
        return self._path.name

    def open(self) -> None:
        path = self._path
        if path.is_dir():
            raise DeviceError("{path} is a folder. Name a video in it.", path=path)
        if not path.is_file():
            raise DeviceError("There is no video at {source}. Check the name and the folder.", source=path)
        if path.suffix.lower() in _PHOTO_SUFFIXES:
            raise DeviceError("{path} is a photo, not a video. Use `swampside read` for photos.", path=path)
        try:
            # An absolute path is never taken for one of FFmpeg's protocols.
            container = open_container(path.resolve())
        except av.FFmpegError:
            raise self._unreadable() from None
        # FFmpeg shows any text file as "ANSI" art.
        if not self._adopt(container) or self.codec == "ANSI":
            self.close()
            raise self._unreadable()
        video = container.streams.video[0]
        self._fps = float(video.average_rate) if video.average_rate and video.average_rate <= 1000 else _USUAL_FPS
        self._first_stamp = float((video.start_time or 0) * (video.time_base or 0))
        # An MP4 that was trimmed without loss still counts the frames that it hides.
        frames = 0 if "mp4" in container.format.name else video.frames
        stated = float((video.duration or 0) * (video.time_base or 0))
        self._length = frames / self._fps or stated or (container.duration or 0) / av.time_base
        self._position = self._began = None

    def frames(self, wanted: Callable[[float], bool] = lambda t: True) -> Iterator[Frame]:
        """Every frame, as fast as it decodes, with its position in the video as its time.

        Those whose time is not `wanted` are left out, which saves the conversion of their colours. Just after such
        a frame, the decoder also skips those that no other frame is built on.
        """
        self.open()
        # Decoding runs a few frames ahead on a thread, while the caller works on this one.
        decoder = ThreadPoolExecutor(1, "decoder")
        try:
            coming = deque(decoder.submit(self._next_frame) for _ in range(_DECODED_AHEAD))
            while decoded := coming.popleft().result():
                frame, t = decoded
                is_wanted = wanted(t)
                # A raw stream has no stamps, so its clock counts frames and none may be skipped.
                coming.append(decoder.submit(self._next_frame, may_skip=not is_wanted and frame.time is not None))
                if is_wanted:
                    yield Frame(self._image_of(frame), t)
            length = self._length
            # Some containers only estimate their length.
            if self._position is not None and self._position < 0.9 * length - 1:
                raise DeviceError(
                    "{path} breaks off at {reached:.1f} s of {length:.1f} s. Copy or record it again.",
                    path=self._path,
                    reached=self._position,
                    length=length,
                )
        finally:
            decoder.shutdown(cancel_futures=True)
            self.close()

    def read(self) -> Frame | None:
        decoded = self._next_frame()
        if decoded is None:
            return None
        (frame, t), now = decoded, time.monotonic()
        # After a stall or the computer's sleep, carry on from here and do not race to catch up.
        if self._began is None or abs(now - self._began - t) > _MAX_LAG:
            self._began = now - t
        time.sleep(max(0.0, self._began + t - now))
        return Frame(self._image_of(frame), self._began + t)

    def _next_frame(self, may_skip: bool = False) -> tuple[av.VideoFrame, float] | None:
        if self._container:
            self._container.streams.video[0].codec_context.skip_frame = "NONREF" if may_skip else "DEFAULT"
        frame = next(self._decoded, None)
        if frame is None:
            if self._position is None:
                raise self._unreadable()
            return None
        # Phones vary their frame rate, so the stamp beats a count of frames. Raw streams have no stamps.
        stamp = (frame.time or 0.0) - self._first_stamp
        if self._position is None:
            self._position = max(stamp, 0.0)
        else:
            self._position = stamp if stamp > self._position else self._position + 1 / self._fps
        return frame, self._position

    def _unreadable(self) -> DeviceError:
        return DeviceError(
            "{path} is not a video that can be read, or is damaged. Use an MP4 (H.264) file.", path=self._path
        )
