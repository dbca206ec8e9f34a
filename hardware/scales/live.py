"""A scale that is read in the background, and reports its landings."""

import logging
import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from hardware.errors import DeviceError
from hardware.notice import Notice
from hardware.scales.landings import ScaleEvent, too_coarse
from hardware.scales.link import Opener
from hardware.scales.reader import ScaleReader, State
from hardware.scales.readings import ScaleReading
from hardware.scales.settings import ScaleSettings
from hardware.scales.tracker import Tracker
from hardware.scales.weighing import Weighing, check_frogs, coarse_advice, judge_weighing

__all__ = ["LiveScale", "ScaleEvent", "ScaleStatus", "Weighing"]

_STOP_PATIENCE = 0.9
_WEIGHING_PATIENCE = 5.0
_WEIGHING_HOLD = 0.7
_WEIGHING_TOLERANCE = 0.15
_FRESH_SAMPLES = 4
_SETTLING = Notice("Waiting for the weight to settle. Keep the box and the table still.")

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ScaleStatus:
    state: State
    """`live` once the weight has settled, so that a landing would be noticed."""
    message: str
    protocol: str | None = None
    """As named or as heard. Never copy it into the settings unasked: a named protocol is polled."""
    baud: int | None = None
    grams: float | None = None
    stable: bool = False
    cells: int = 0
    """1 for a bought scale."""
    per_pad: bool = False
    resolution: float | None = None
    """In grams: the display's step, or the sensor module's noise."""


class LiveScale:
    """Both callbacks run on the scale's thread, and neither is started once `stop` has been called."""

    def __init__(
        self,
        settings: ScaleSettings,
        on_event: Callable[[ScaleEvent], object],
        on_change: Callable[[], object] | None = None,
        opener: Opener | None = None,
    ) -> None:
        self.settings = settings
        self._on_event = on_event
        self._on_change = on_change
        self._reader = ScaleReader(settings, opener)
        self._tracker = Tracker(settings.frog_grams)
        self._thread = threading.Thread(target=self._run, name="scale", daemon=True)
        self._stopping = threading.Event()
        self._updated = threading.Condition()
        self._zero: float | None = None
        self._before_weighing: float | None = None
        self.status = ScaleStatus(self._reader.state, self._reader.message, settings.protocol)

    def open(self) -> None:
        """Opens the port before `start`, for a caller that would rather have a DeviceError than wait for the scale."""
        self._reader.open()

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.ident is None:
            self._reader.close()
        elif self._thread is not threading.current_thread():
            self._thread.join(_STOP_PATIENCE)

    def tare(self) -> None:
        """Shows the present weight as zero. Nothing is sent to the scale, and landings are not affected."""
        with self._updated:
            if self._tracker.grams is None:
                raise DeviceError("There is no weight to set to zero. {cause}", cause=self.status.message)
            self._zero = self._tracker.grams
            self.status = replace(self.status, grams=0.0)

    def begin_weighing(self) -> None:
        """Notes the weight without the frogs. Waits a few seconds for it to settle, or raises DeviceError."""
        with self._updated:
            self._before_weighing = self._wait_for_level()

    def finish_weighing(self, frogs: int) -> Weighing:
        """Learns a frog's weight, and waits as `begin_weighing` does. After a DeviceError it may be called again."""
        check_frogs(frogs)
        with self._updated:
            after = self._wait_for_level()
            if self._before_weighing is None:
                raise DeviceError("The weighing was not begun, or was interrupted. Take the frogs out and start again.")
            change = after - self._before_weighing
            weighing = judge_weighing(change, frogs, self._tracker.resolution or 0.0, self._tracker.per_pad)
            self._before_weighing = None
            if weighing.frog_grams:
                self.settings = replace(self.settings, frog_grams=weighing.frog_grams)
                self._tracker.set_frog_grams(weighing.frog_grams)
            return weighing

    def _wait_for_level(self) -> float:
        """A settled weight that rests on readings from after this call."""
        deadline = time.monotonic() + _WEIGHING_PATIENCE
        asked_at = max((t for t, _ in self._tracker.totals.samples), default=-math.inf)
        while self.status.state != "lost" and (left := deadline - time.monotonic()) > 0:
            self._updated.wait(left)
            totals = self._tracker.totals
            level = totals.level(max(_WEIGHING_TOLERANCE, 2.5 * (self._tracker.resolution or 0.0)))
            fresh = sum(t > asked_at for t, _ in totals.samples) >= _FRESH_SAMPLES
            if level and level.seconds >= _WEIGHING_HOLD and fresh:
                return level.grams
        if self.status.grams is None:
            raise DeviceError("The scale gives no weight. {cause}", cause=self.status.message)
        raise DeviceError(
            "The weight does not settle. Take your hands off the box, keep the table still and try again."
        )

    def _run(self) -> None:
        try:
            while not self._stopping.is_set():
                readings = self._reader.read()
                before = self.status
                with self._updated:
                    events = self._take(readings)
                    self.status = self._describe()
                    self._updated.notify_all()
                if self._on_change and (before.state, before.message) != (self.status.state, self.status.message):
                    self._tell(self._on_change)
                for event in events:
                    self._tell(self._on_event, event)
        finally:
            self._reader.close()

    def _take(self, readings: list[ScaleReading]) -> list[ScaleEvent]:
        if self._reader.state != "live":
            self._tracker.interrupt()
            self._before_weighing = None
            return []
        now = time.monotonic()
        events = [event for reading in readings for event in self._tracker.feed(reading, now)]
        if self._zero is None and self._tracker.ready and self._reader.protocol == "module":
            self._zero = self._tracker.grams  # A bare load cell has no zero of its own.
        return events

    def _describe(self) -> ScaleStatus:
        reader, tracker = self._reader, self._tracker
        state, message = reader.state, reader.message
        if state == "live":
            if tracker.fault:
                state, message = "live" if tracker.ready else "lost", tracker.fault
            elif not tracker.ready:
                state, message = "listening", _SETTLING
            elif tracker.resolution and too_coarse(self.settings.frog_grams, tracker.resolution):
                message = coarse_advice(self.settings.frog_grams, tracker.resolution)
        grams = None if tracker.grams is None else round(tracker.grams - (self._zero or 0.0), 3) + 0.0
        return ScaleStatus(
            state=state,
            message=message,
            protocol=reader.protocol,
            baud=reader.baud,
            grams=grams,
            stable=tracker.settled,
            cells=tracker.cells,
            per_pad=tracker.per_pad,
            resolution=tracker.resolution,
        )

    def _tell(self, callback: Callable[..., object], *news: ScaleEvent) -> None:
        if self._stopping.is_set():
            return
        try:
            callback(*news)
        except Exception:
            _log.exception("A listener to the scale failed. The scale carries on.")
