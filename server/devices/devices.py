"""Which camera, scale and table profile are in use. The choices are remembered."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from calibration.errors import CalibrationError
from calibration.profile import Profile
from core.messages import as_message, msg
from hardware.cameras import FrameSource
from hardware.cameras.discover import check_source, source_for
from hardware.cameras.phone import PHONE, PhoneCamera
from hardware.errors import DeviceError
from hardware.photos import Image
from hardware.scales.landings import ScaleEvent
from hardware.scales.link import Opener
from hardware.scales.live import LiveScale
from hardware.scales.settings import ScaleSettings
from server.devices.camera_feed import CameraFeed, WatcherUpdate
from server.errors import NotFound, Refusal
from server.storage.profiles import Profiles
from server.storage.settings import Settings


@dataclass(frozen=True)
class SetupChanged:
    """Another camera or profile is in use, or a calibration has begun or ended. The watching starts anew."""


@dataclass(frozen=True)
class StatusChanged:
    """A device has connected, or failed, or has something else to show."""


DeviceEvent = SetupChanged | StatusChanged | WatcherUpdate | ScaleEvent


class Devices:
    def __init__(self, settings: Settings, profiles: Profiles, listener: Callable[[DeviceEvent], None]) -> None:
        """`listener` is called on any thread, and must return at once."""
        self.named_sources: dict[str, Callable[[], FrameSource]] = {PHONE: PhoneCamera}
        """Frame sources that are chosen by a fixed word, as in `--camera WORD`. Add them before `open`."""
        self.source: str | FrameSource | None = None
        self.feed: CameraFeed | None = None
        self.scale: LiveScale | None = None
        self.profile: Profile | None = None
        self.profile_id: str | None = None
        self.calibrating = False
        self.problems: dict[str, str] = {}
        """Why the remembered `camera`, `scale` or `table` is not in use."""
        self._settings = settings
        self._profiles = profiles
        self._listener = listener
        self._lock = threading.RLock()

    def open(self, camera: str | FrameSource | None, scale: ScaleSettings | None, profile: str | None) -> None:
        """Whatever is not named is as it was last time. If that cannot be used, `problems` says why."""
        if isinstance(camera, str):
            self._check(camera)
        any_table = next((each.id for each in self._profiles.all()), None)
        with self._excused("table", unless=profile):
            self._load(profile or self._settings.get("table") or any_table)
        with self._excused("camera", unless=camera):
            self._open_camera(camera or self._settings.get("camera"))
        with self._excused("scale", unless=scale):
            self._open_scale(scale or self.remembered_scale())

    def use_camera(self, source: str | None) -> None:
        with self._lock:
            if source and source != self.source:
                self._check(source)
            self._open_camera(source)
        self._changed()

    def use_phone(self, sender: str) -> None:
        """If a phone is the camera already, the watching goes on, and the round with it."""
        with self._lock:
            if self.source != PHONE:
                self.use_camera(PHONE)
            if self.feed and self.feed.phone:
                self.feed.phone.claim(sender)

    def use_profile(self, id: str | None) -> None:
        with self._lock:
            self._load(id)
        self._changed()

    def use_scale(self, settings: ScaleSettings | None, opener: Opener | None = None) -> None:
        with self._lock:
            self._open_scale(settings, opener)
        self._status_changed()

    def set_calibrating(self, on: bool) -> None:
        """The wizard's pictures are not throws, so the watcher rests meanwhile."""
        if on != self.calibrating:
            self.calibrating = on
            self._changed()

    def rewind(self) -> None:
        """A video is played from its start for each game that takes the camera."""
        with self._lock:
            if self.feed and self.feed.is_video:
                self._open_camera(self.source)
                self._changed()

    def newest_picture(self) -> Image:
        frame = self.feed.camera.newest() if self.feed else None
        if not frame:
            raise Refusal(msg("The camera gives no picture. Choose one on the Camera page, or use a photo."))
        return frame.image

    def remembered_scale(self) -> ScaleSettings | None:
        stored = self._settings.get("scale")
        return ScaleSettings.from_json(stored) if stored else None

    def live_scale(self) -> LiveScale:
        if not self.scale:
            raise Refusal(msg("No scale is in use. Choose its port first."))
        return self.scale

    def weigh(self, frogs: int) -> str:
        """Ends a weighing that the scale has begun, and says what it found."""
        scale = self.live_scale()
        weighing = scale.finish_weighing(frogs)
        self._settings.put("scale", scale.settings.to_json())
        self._status_changed()
        return as_message(weighing.message)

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
            self.problems[what] = as_message(fault.args[0])

    def _load(self, id: str | None) -> None:
        profile = self._profiles.load(id) if id else None
        self._remember("table", id)
        self.profile, self.profile_id = profile, id

    def _check(self, source: str) -> None:
        if source not in self.named_sources:
            check_source(source)

    def _frame_source(self, source: str | FrameSource) -> FrameSource:
        if not isinstance(source, str):
            return source
        return self.named_sources[source]() if source in self.named_sources else source_for(source)

    def _open_camera(self, source: str | FrameSource | None) -> None:
        feed = CameraFeed(self._frame_source(source), self._listener, self._status_changed) if source else None
        # A video is for trying things out, so it does not take the place of the remembered camera.
        if not feed or (isinstance(source, str) and not feed.is_video):
            self._remember("camera", source)
        if self.feed:
            self.feed.stop()
        self.feed, self.source = feed, source
        self.problems.pop("camera", None)
        if feed:
            feed.start()

    def _open_scale(self, settings: ScaleSettings | None, opener: Opener | None = None) -> None:
        if not opener:
            self._remember("scale", settings and settings.to_json())
        if self.scale:
            self.scale.stop()
        self.scale = None
        if settings:
            self.scale = LiveScale(settings, self._listener, self._status_changed, opener)
            self.scale.start()

    def _remember(self, what: str, value: object) -> None:
        if self._settings.get(what) != value:
            self._settings.put(what, value)
        self.problems.pop(what, None)

    def _changed(self) -> None:
        self._listener(SetupChanged())

    def _status_changed(self) -> None:
        self._listener(StatusChanged())
