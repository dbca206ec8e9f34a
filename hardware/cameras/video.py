"""A video file: frame by frame on its own clock, or played at its own speed as if it were a camera."""

import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2

from hardware.cameras import Frame
from hardware.cameras.capture import Capture
from hardware.errors import DeviceError

_PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".webp", ".bmp", ".tif", ".tiff")
_USUAL_FPS = 30.0
_MAX_LAG = 1.0
_DECODED_AHEAD = 8


class VideoFile(Capture):
    can_freeze = False

    def __init__(self, path: str | Path) -> None:
        super().__init__()
        self._path = Path(path).expanduser()
        self._position: float | None = None
        self._began: float | None = None

    @property
    def name(self) -> str:
        return self._path.name

    def open(self) -> None:
        path = self._path
        if path.is_dir():
            raise DeviceError(f"{path} is a folder. Name a video in it.")
        if not path.is_file():
            raise DeviceError(f"There is no video at {path}. Check the name and the folder.")
        if path.suffix.lower() in _PHOTO_SUFFIXES:
            raise DeviceError(f"{path} is a photo, not a video. Use `swampside read` for photos.")
        # An absolute path is never taken for one of FFmpeg's protocols. FFmpeg shows any text file as "ANSI" art.
        if not self._adopt(cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)) or self.codec == "ANSI":
            self.close()
            raise self._unreadable()
        self._position = self._began = None

    def frames(self) -> Iterator[Frame]:
        """Every frame, as fast as it decodes, with its position in the video as its time."""
        self.open()
        # Decoding runs a few frames ahead on a thread, while the caller works on this one.
        decoder = ThreadPoolExecutor(1, "decoder")
        try:
            coming = deque(decoder.submit(self._next_frame) for _ in range(_DECODED_AHEAD))
            while frame := coming.popleft().result():
                coming.append(decoder.submit(self._next_frame))
                yield frame
            length = self._property(cv2.CAP_PROP_FRAME_COUNT) / self._fps
            # Some containers only estimate their length.
            if self._position is not None and self._position < 0.9 * length - 1:
                raise DeviceError(
                    f"{self._path} breaks off at {self._position:.1f} s of {length:.1f} s. Copy or record it again."
                )
        finally:
            decoder.shutdown(cancel_futures=True)
            self.close()

    def read(self) -> Frame | None:
        frame = self._next_frame()
        if frame is None:
            return None
        now = time.monotonic()
        # After a stall or the computer's sleep, carry on from here and do not race to catch up.
        if self._began is None or abs(now - self._began - frame.t) > _MAX_LAG:
            self._began = now - frame.t
        time.sleep(max(0.0, self._began + frame.t - now))
        return Frame(frame.image, self._began + frame.t)

    @property
    def _fps(self) -> float:
        fps = self._property(cv2.CAP_PROP_FPS)
        return fps if 0 < fps <= 1000 else _USUAL_FPS

    def _next_frame(self) -> Frame | None:
        image = self._next_image()
        if image is None:
            if self._position is None:
                raise self._unreadable()
            return None
        # Phones vary their frame rate, so the stamp beats a count of frames. Raw streams have no stamps.
        stamp = self._property(cv2.CAP_PROP_POS_MSEC) / 1000
        if self._position is None:
            self._position = max(stamp, 0.0)
        else:
            self._position = stamp if stamp > self._position else self._position + 1 / self._fps
        return Frame(image, self._position)

    def _unreadable(self) -> DeviceError:
        return DeviceError(f"{self._path} is not a video that can be read, or is damaged. Use an MP4 (H.264) file.")
