"""The test frog: what the calibration in use makes of the box, outside any game."""

import threading
import time
from dataclasses import dataclass

from core.messages import as_message, msg, plural
from server.devices.devices import Devices
from server.errors import Refusal
from vision.errors import CannotSee
from vision.model import TableModel
from vision.reader import read
from vision.reading import BOTTOM, Image, Reading

SECONDS_BETWEEN_LOOKS = 0.6


@dataclass(frozen=True, eq=False)
class TrialResult:
    model: TableModel
    picture: Image
    reading: Reading
    lines: tuple[str, ...]
    made_at: float


class Trial:
    def __init__(self, devices: Devices) -> None:
        self._devices = devices
        self._photo: TrialResult | None = None
        self._live: TrialResult | None = None
        self._lock = threading.Lock()

    @property
    def of_photo(self) -> TrialResult | None:
        """The reading of the test photo. None once another calibration is in use."""
        photo, profile = self._photo, self._devices.profile
        return photo if photo and profile and photo.model is profile.model else None

    def take_photo(self, photo: Image) -> None:
        self._photo = self._result(photo)

    def of_camera(self) -> TrialResult:
        """One reading serves every screen that asks."""
        with self._lock:
            if not self._live or time.monotonic() - self._live.made_at > SECONDS_BETWEEN_LOOKS:
                self._live = self._result(self._devices.newest_picture())
            return self._live

    def _result(self, picture: Image) -> TrialResult:
        if not (profile := self._devices.profile):
            raise Refusal(msg("Swampside does not know this table yet. Tap “Teach it your table” on the Camera page."))
        try:
            reading = read(profile.model, picture)
        except CannotSee as fault:
            return TrialResult(profile.model, picture, Reading(), (as_message(fault.args[0]),), time.monotonic())
        return TrialResult(profile.model, picture, reading, _described(reading), time.monotonic())


def _described(reading: Reading) -> tuple[str, ...]:
    if not reading.frogs:
        return (msg("The box and the pads are in view. There is no frog yet."),)
    places = {
        "treble": msg("On the treble pad"),
        "bass": msg("On the bass pad"),
        "alto": msg("On the alto pad"),
        BOTTOM: msg("On the bottom of the box"),
    }
    lines = [plural("{n} frog in all.", "{n} frogs in all.", len(reading.frogs))]
    for place, where in places.items():
        frogs = [msg("{colour} × {n}", n=n, colour=colour) for colour, n in sorted(reading.counts(place).items())]
        if frogs:
            lines.append(msg("{where}: {frogs:comma}", where=where, frogs=frogs))
    return tuple(lines)
