"""A camera and the thread that watches it."""

import logging
import threading
from collections.abc import Callable

from hardware.cameras import Frame, FrameSource
from hardware.cameras.discover import source_for
from hardware.cameras.live import LiveCamera
from hardware.cameras.video import VideoFile
from hardware.photos import encode_jpeg
from vision.watch.watcher import Update, Watcher

PREVIEW_WIDTH = 960
_BEHIND = 0.3
_log = logging.getLogger(__name__)


class CameraFeed:
    def __init__(
        self, source: str | FrameSource, on_update: Callable[[Watcher, Update], None], on_status: Callable[[], None]
    ) -> None:
        self.source = source
        opened = source_for(source) if isinstance(source, str) else source
        self.is_video = isinstance(opened, VideoFile)
        self.camera = LiveCamera(opened, lambda _: on_status())
        self.watcher: Watcher | None = None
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
        self.camera.stop()
        self._thread.join(0.5)

    @property
    def is_looking(self) -> bool:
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
            fresh, watcher = self.camera.wait(frame, 0.5), self.watcher
            if not fresh:
                continue
            frame = fresh
            try:
                if watcher and (update := watcher.feed(frame.image, frame.t)):
                    self._on_update(watcher, update)
                self._looked_at = frame.t
            except Exception:
                # One picture that cannot be read must not end the watching.
                _log.exception("The camera's picture could not be read")
                self._stopping.wait(1)
