"""Which camera, scale and calibration are in use. The choices are remembered."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

from calibration.errors import CalibrationError
from calibration.profile import Profile
from core.nenuphar.pieces import PADS
from hardware.cameras import FrameSource
from hardware.cameras.discover import check_source
from hardware.errors import DeviceError
from hardware.scales.link import Opener
from hardware.scales.live import LiveScale
from hardware.scales.settings import ScaleSettings
from server.errors import NotFound, Refusal
from server.storage.profiles import Profiles
from server.storage.settings import Settings
from server.table.camera_feed import CameraFeed
from server.table.referee import Referee
from server.table.weights import BOX
from vision.watch.watcher import Update, Watcher


class Table(Protocol):
    referee: Referee

    def later(self, job: Callable[[], object]) -> None: ...

    def announce(self) -> None: ...

    def watch(self) -> None: ...

    def on_update(self, watcher: Watcher, update: Update) -> None: ...


class Devices:
    def __init__(self, settings: Settings, profiles: Profiles, table: Table) -> None:
        self.feed: CameraFeed | None = None
        self.scale: LiveScale | None = None
        self.profile: Profile | None = None
        self.profile_id: str | None = None
        self.calibrating = False
        self.problems: dict[str, str] = {}
        """Why the remembered `camera`, `scale` or `table` is not in use."""
        self._settings = settings
        self._profiles = profiles
        self._table = table
        self._lock = threading.RLock()

    def open(self, camera: str | FrameSource | None, scale: ScaleSettings | None, profile: str | None) -> None:
        """Before the table starts. What is not named is as last time, and its absence is no reason to stop."""
        if isinstance(camera, str):
            check_source(camera)
        any_table = next((each.id for each in self._profiles.all()), None)
        with self._excused("table", unless=profile):
            self._load(profile or self._settings.get("table") or any_table)
        with self._excused("camera", unless=camera):
            self._open_camera(camera or self._settings.get("camera"))
        with self._excused("scale", unless=scale):
            self._open_scale(scale or self.remembered_scale())

    def use_camera(self, source: str | None) -> None:
        with self._lock:
            if source and not (self.feed and self.feed.source == source):
                check_source(source)
            self._open_camera(source)
        self._changed()

    def use_profile(self, id: str | None) -> None:
        with self._lock:
            self._load(id)
        self._changed()

    def use_scale(self, settings: ScaleSettings | None, opener: Opener | None = None) -> None:
        with self._lock:
            self._open_scale(settings, opener)
        self._table.announce()

    def set_calibrating(self, on: bool) -> None:
        """The wizard's pictures are not throws, so the watcher rests meanwhile."""
        if on != self.calibrating:
            self.calibrating = on
            self._changed()

    def rewind(self) -> None:
        """A video is played from its start for each game that takes the camera."""
        with self._lock:
            if self.feed and self.feed.is_video:
                self._open_camera(self.feed.source)
                self._changed()

    def remembered_scale(self) -> ScaleSettings | None:
        stored = self._settings.get("scale")
        return ScaleSettings.from_json(stored) if stored else None

    def live_scale(self) -> LiveScale:
        if not self.scale:
            raise Refusal("No scale is in use. Choose its port first.")
        return self.scale

    def weigh(self, frogs: int) -> str:
        """Ends a weighing that the scale has begun, and says what it found."""
        scale = self.live_scale()
        weighing = scale.finish_weighing(frogs)
        self._settings.put("scale", scale.settings.to_json())
        self._table.announce()
        return weighing.message

    def scale_zones(self) -> tuple[str, ...]:
        status = self.scale.status if self.scale else None
        if not status or status.state != "live" or self.calibrating:
            return ()
        return (*PADS, "bottom")[: status.cells] if status.per_pad else (BOX,)

    def stop(self) -> None:
        stopping = [threading.Thread(target=device.stop) for device in (self.feed, self.scale) if device]
        for thread in stopping:
            thread.start()
        for thread in stopping:
            thread.join()

    @contextmanager
    def _excused(self, what: str, unless: object) -> Iterator[None]:
        try:
            yield
        except (CalibrationError, DeviceError, NotFound) as fault:
            if unless:
                raise
            self.problems[what] = str(fault)

    def _load(self, id: str | None) -> None:
        self.profile, self.profile_id = self._profiles.load(id) if id else None, id
        self._remember("table", id)

    def _open_camera(self, source: str | FrameSource | None) -> None:
        feed = CameraFeed(source, self._table.on_update, self._table.announce) if source else None
        # A video is for trying things out, so it does not take the place of the remembered camera.
        if not feed or (isinstance(source, str) and not feed.is_video):
            self._remember("camera", source)
        if self.feed:
            self.feed.stop()
        self.feed = feed
        self.problems.pop("camera", None)
        if feed:
            feed.start()

    def _open_scale(self, settings: ScaleSettings | None, opener: Opener | None = None) -> None:
        table = self._table
        if not opener:
            self._remember("scale", settings and settings.to_json())
        if self.scale:
            self.scale.stop()
        self.scale = None
        if settings:
            self.scale = LiveScale(
                settings, lambda event: table.later(lambda: table.referee.on_scale(event)), table.announce, opener
            )
            self.scale.start()

    def _remember(self, what: str, value: object) -> None:
        if self._settings.get(what) != value:
            self._settings.put(what, value)
        self.problems.pop(what, None)

    def _changed(self) -> None:
        self._table.later(self._table.watch)
        self._table.announce()
