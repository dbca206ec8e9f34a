"""The one wizard that can be open, and what it does with the camera, the scale and the saved tables."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from calibration.errors import CalibrationError, Step
from core.names import checked_name
from hardware.errors import DeviceError
from server.devices.devices import Devices
from server.errors import Refusal
from server.play.games import Stale
from server.storage.profiles import Profiles
from server.wizard.draft import Draft
from vision.errors import CannotSee
from vision.reader import read
from vision.reading import Image, Reading

_TEST_INTERVAL = 0.6


class Wizard:
    def __init__(self, devices: Devices, profiles: Profiles, announce: Callable[[], None]) -> None:
        self.draft: Draft | None = None
        self.on_step: Callable[[Step | None], Image | None] = lambda step: None
        """Lets the demo lay its table for a step, as a player would."""
        self._announce = announce
        self._devices = devices
        self._profiles = profiles
        self._lock = threading.RLock()
        self._tested: tuple[float, Image, Reading | str] | None = None

    def begin(self, name: str) -> None:
        name = checked_name(name)
        if self._profiles.named(name):
            raise Refusal(f"There is a table called {name} already. Choose another name, or recalibrate that one.")
        self._open(Draft(name))

    def reopen(self, id: str) -> None:
        self._open(Draft.reopening(id, self._profiles.load(id)))

    def close(self) -> None:
        with self._lock:
            if self.draft:
                self.draft = None
                self.on_step(None)
                self._devices.set_calibrating(False)

    @contextmanager
    def editing(self, seen: int | None) -> Iterator[Draft]:
        """A calibration fault stays on the wizard's page until the next step."""
        with self._lock:
            draft = self.draft
            if not draft:
                raise Refusal("No calibration is open. Start one from the Table page.")
            if seen not in (None, draft.version):
                raise Stale
            step, draft.problem = draft.step, ""
            try:
                yield draft
            except CalibrationError as fault:
                draft.problem = str(fault)
            finally:
                draft.version += 1
                if draft.step and draft.step != step:
                    self.on_step(draft.step)
                self._announce()

    def take(self, draft: Draft) -> None:
        step = draft.step
        draft.take(self._picture(step))
        if step == "pads" and self._devices.scale:
            with suppress(DeviceError):  # The last step says so, if the frogs cannot be weighed.
                self._devices.scale.begin_weighing()

    def learn(self, draft: Draft) -> None:
        profile = draft.learn()
        draft.profile_id, draft.profile = self._profiles.save(profile, draft.profile_id), profile
        self._devices.use_profile(draft.profile_id)
        with suppress(CannotSee):
            draft.frogs_seen = len(read(profile.model, draft.shots["frogs"].image).frogs)
        if self._devices.scale and draft.frogs_seen:
            try:
                draft.weighed = self._devices.weigh(draft.frogs_seen)
            except DeviceError as fault:
                draft.weighed = f"{fault} You can weigh the frogs later, on the Table page."

    def test(self, draft: Draft) -> tuple[Image, Reading | str]:
        """The present picture, and its reading or the reason that there is none."""
        with self._lock:
            if not draft.profile:
                raise Refusal("The table is not learnt yet. Finish the steps first.")
            if not self._tested or time.monotonic() - self._tested[0] > _TEST_INTERVAL:
                frame = self._devices.feed.camera.newest() if self._devices.feed else None
                picture = frame.image if frame else draft.shots["frogs"].image
                try:
                    self._tested = (time.monotonic(), picture, read(draft.profile.model, picture))
                except CannotSee as fault:
                    self._tested = (time.monotonic(), picture, str(fault))
            return self._tested[1:]

    def _picture(self, step: Step | None) -> Image:
        if (laid := self.on_step(step)) is not None:
            return laid
        frame = self._devices.feed.camera.newest() if self._devices.feed else None
        if not frame:
            raise Refusal("The camera gives no picture. Choose one on the Table page, or use a photo.")
        return frame.image

    def _open(self, draft: Draft) -> None:
        with self._lock:
            self.draft = draft
            self._devices.set_calibrating(True)
            self.on_step(draft.step or "frogs")
            self._announce()
