"""A camera, and the `vision` thread that shows its frames to a watcher."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace

from core.messages import msg
from hardware.cameras import Frame, FrameSource
from hardware.cameras.live import LiveCamera, Status
from hardware.cameras.phone import PhoneCamera
from hardware.photos import encode_jpeg
from server.devices.aiming import Aiming
from vision.watch.watcher import Update, Watcher

PREVIEW_WIDTH = 960
_BEHIND = 0.3
_REPLAY_SECONDS = 4
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class WatcherUpdate:
    update: Update
    frames: list[tuple[float, bytes]]
    """The seconds before a change, for its replay."""
    run: object
    """Identifies the watcher's run, from one start or restart to the next."""


class _LivePhone(LiveCamera):
    """Says what a phone's silence means, where another camera's would be a fault."""

    @property
    def status(self) -> Status:
        status = super().status
        messages = {
            "opening": msg("No phone is sending its picture yet. Scan the QR code on the Camera page."),
            "live": msg("The phone is the camera."),
            "lost": msg("The phone's camera has paused. Unlock the phone, keep its page open, and check the Wi-Fi."),
        }
        return replace(status, message=messages.get(status.state, status.message))


class CameraFeed:
    def __init__(
        self, source: FrameSource, on_update: Callable[[WatcherUpdate], None], on_status: Callable[[], None]
    ) -> None:
        self.is_video = getattr(source, "is_recording", False)
        self.phone = source if isinstance(source, PhoneCamera) else None
        self.camera = (_LivePhone if self.phone else LiveCamera)(source, lambda _: on_status())
        self.aiming = Aiming(on_status)
        """Judges the view, for a phone only."""
        self.watcher: Watcher | None = None
        self._run = object()
        self._feeding = threading.Lock()
        self._on_update = on_update
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="vision", daemon=True)
        self._preview: tuple[Frame, bytes] | None = None
        self._looked_at = 0.0
        self._encoding = threading.Lock()

    def start(self) -> None:
        self.camera.start()
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self.phone:
            self.phone.close()
        self.camera.stop()
        self._thread.join(0.5)

    def watch_with(self, watcher: Watcher | None) -> None:
        with self._feeding:
            self.watcher, self._run = watcher, object()
            self.aiming.follow(None)

    def restart_watcher(self) -> None:
        with self._feeding:
            self._run = object()
            if self.watcher:
                self.watcher.restart()

    def is_current(self, update: WatcherUpdate) -> bool:
        """False for one that was still in a queue when the watcher was replaced or restarted."""
        return update.run is self._run

    @property
    def is_busy(self) -> bool:
        """The watcher may have yet to report a landing that the scale has felt: the frog rolls, or the machine lags."""
        frame, watcher = self.camera.newest(), self.watcher
        if not frame or not watcher or self.camera.status.state != "live":
            return False
        return watcher.busy or frame.t - self._looked_at > _BEHIND

    def preview(self) -> bytes | None:
        """The newest frame, encoded once however many screens ask."""
        with self._encoding:
            frame = self.camera.newest()
            if frame and (not self._preview or self._preview[0] is not frame):
                self._preview = (frame, encode_jpeg(frame.image, 75, PREVIEW_WIDTH))
            return self._preview[1] if frame and self._preview else None

    def _watch(self) -> None:
        frame = None
        while not self._stopping.is_set():
            if fresh := self.camera.wait(frame, 0.5):
                frame = fresh
                try:
                    self._feed(frame)
                except Exception:
                    # The watcher may fail in the same way on every later picture. A fresh one finds the frogs again.
                    _log.exception("The camera's picture could not be read")
                    self.restart_watcher()
                    self._stopping.wait(1)

    def _feed(self, frame: Frame) -> None:
        with self._feeding:
            watcher, run = self.watcher, self._run
            update = watcher.feed(frame.image, frame.t) if watcher else None
            if update:
                self.aiming.follow(update)
        if update:
            frames = self.camera.recent(_REPLAY_SECONDS) if update.kind == "changed" else []
            self._on_update(WatcherUpdate(update, frames, run))
        self._looked_at = frame.t
        if self.phone:
            self.aiming.look(frame.image, frame.t, in_mid_throw=bool(watcher and watcher.busy))
