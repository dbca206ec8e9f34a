"""The last few seconds, as small JPEGs."""

import threading
from collections import deque

from hardware.cameras import Frame
from hardware.photos import encode_jpeg

KEPT_SECONDS = 12.0
_WIDTH = 480
_QUALITY = 70
_MIN_INTERVAL = 0.06


class Replay:
    def __init__(self) -> None:
        self._pictures: deque[tuple[float, bytes]] = deque()
        self._lock = threading.Lock()

    def add(self, frame: Frame) -> None:
        if self._pictures and 0 <= frame.t - self._pictures[-1][0] < _MIN_INTERVAL:
            return
        jpeg = encode_jpeg(frame.image, _QUALITY, _WIDTH)
        with self._lock:
            self._pictures.append((frame.t, jpeg))
            while abs(frame.t - self._pictures[0][0]) > KEPT_SECONDS:
                self._pictures.popleft()

    def last(self, seconds: float) -> list[tuple[float, bytes]]:
        """Oldest first, up to the newest frame."""
        with self._lock:
            return [(t, jpeg) for t, jpeg in self._pictures if self._pictures[-1][0] - t <= seconds]
