"""A source read without pause on a thread of its own. It keeps the newest frame, and mends a lost connection."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from hardware.cameras import Frame, FrameSource
from hardware.cameras.discover import source_for
from hardware.cameras.replay import Replay
from hardware.cameras.webcam import Webcam
from hardware.errors import DeviceError
from hardware.notice import Notice
from hardware.photos import Image

State = Literal["opening", "live", "lost", "ended"]

LOST_AFTER = 2.0
"""Seconds without a new picture."""
REOPEN_FROZEN_AFTER = 5.0
RETRY_AFTER = 1.0
_STOP_PATIENCE = 0.8
_RATE_FRAMES = 30

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Status:
    state: State
    message: str
    """For players."""
    fps: float = 0.0


class LiveCamera:
    """Start it once. `on_status` is called on the camera's threads, when the state or the message changes."""

    def __init__(
        self, source: str | FrameSource, on_status: Callable[[Status], None] | None = None, loop: bool = False
    ) -> None:
        self._source: FrameSource = source_for(source) if isinstance(source, str) else source
        self._on_status = on_status
        self._loop = loop
        self._state: State = "opening"
        self._message: str = Notice("Opening {camera}.", camera=self.name)
        self._frame: Frame | None = None
        self._arrivals: deque[float] = deque(maxlen=_RATE_FRAMES)
        self._replay = Replay()
        self._news = threading.Condition()
        self._reporting = threading.RLock()
        self._stopping = threading.Event()
        self._threads: list[threading.Thread] = []

    @property
    def name(self) -> str:
        return self._source.name

    @property
    def status(self) -> Status:
        with self._news:
            span = self._arrivals[-1] - self._arrivals[0] if self._state == "live" else 0
            return Status(self._state, self._message, (len(self._arrivals) - 1) / span if span else 0.0)

    def start(self) -> None:
        """Returns at once: opening can take many seconds."""
        if self._threads:
            return
        if isinstance(self._source, Webcam):
            self._source.ask_permission()
        # A read can hang inside a driver, so another thread minds the clock, and neither may hold up an exit.
        for job in (self._capture, self._mind_the_clock):
            self._threads.append(threading.Thread(target=job, name="camera", daemon=True))
            self._threads[-1].start()

    def stop(self) -> None:
        """Calls no `on_status`. A read that hangs is left behind, and closes the source when it returns."""
        with self._news:
            self._stopping.set()
            self._state, self._message = "ended", Notice("{camera} is switched off.", camera=self.name)
            self._news.notify_all()
        deadline = time.monotonic() + _STOP_PATIENCE
        for thread in self._threads:
            if thread is not threading.current_thread():
                thread.join(max(0.0, deadline - time.monotonic()))

    def newest(self) -> Frame | None:
        """None while the camera is opening or lost. A video that has ended keeps its last frame."""
        with self._news:
            return None if self._state == "lost" else self._frame

    def wait(self, after: Frame | None, timeout: float) -> Frame | None:
        """The newest frame, once it is another than `after`. None at the timeout, and at once after `stop`."""

        def fresh() -> Frame | None:
            frame = self.newest()
            return None if frame is after else frame

        with self._news:
            self._news.wait_for(lambda: fresh() or self._stopping.is_set(), timeout)
            return fresh()

    def recent(self, seconds: float) -> list[tuple[float, bytes]]:
        """Times and small JPEGs for an instant replay, oldest first."""
        return self._replay.last(seconds)

    def _capture(self) -> None:
        while not self._stopping.is_set():
            try:
                try:
                    self._source.open()
                    self._read_to_the_end()
                finally:
                    self._source.close()
                if self._loop:
                    continue
                self._report("ended", Notice("{camera} has ended.", camera=self.name))
                return
            except DeviceError as fault:
                self._report("lost", fault.notice)
            except Exception:
                # Whatever a driver throws, the game must hear of it and the camera must be tried again.
                log.exception("%s failed", self.name)
                self._report("lost", Notice("{camera} failed. Unplug it and plug it in again.", camera=self.name))
            self._stopping.wait(RETRY_AFTER)

    def _read_to_the_end(self) -> None:
        changed_at = time.monotonic()
        while not self._stopping.is_set() and (frame := self._source.read()):
            if self._source.can_freeze and self._frame and _identical(frame.image, self._frame.image):
                if time.monotonic() - changed_at > REOPEN_FROZEN_AFTER:
                    raise DeviceError(self._stalled)
                continue
            changed_at = time.monotonic()
            self._replay.add(frame)
            with self._news:
                if self._state != "live":
                    self._arrivals.clear()
                self._frame = frame
                self._arrivals.append(changed_at)
                self._news.notify_all()
            self._report("live", Notice("{camera} is on.", camera=self.name))

    def _mind_the_clock(self) -> None:
        while not self._stopping.wait(LOST_AFTER / 10) and self._state != "ended":
            with self._reporting:
                if self._state == "live" and time.monotonic() - self._arrivals[-1] > LOST_AFTER:
                    self._report("lost", self._stalled)

    @property
    def _stalled(self) -> str:
        return Notice(
            "The picture from {camera} has frozen. Check its cable or Wi-Fi, and that its lens is not covered.",
            camera=self.name,
        )

    def _report(self, state: State, message: str) -> None:
        # The listener runs outside the frames' lock, so it may ask for frames, and in order, so the last word is true.
        with self._reporting:
            with self._news:
                if self._stopping.is_set() or (state, message) == (self._state, self._message):
                    return
                self._state, self._message = state, message
                self._news.notify_all()
            if self._on_status:
                try:
                    self._on_status(self.status)
                except Exception:
                    log.exception("The listener to %s failed", self.name)


def _identical(one: Image, other: Image) -> bool:
    """A sensor's noise makes every frame differ. A sample settles that quickly, nearly always."""
    return np.array_equal(one[::16, ::16], other[::16, ::16]) and np.array_equal(one, other)
