"""Follows a scale's readings: its present weight, and the landings on each thing that it weighs."""

import math
from dataclasses import replace

from hardware.notice import Notice
from hardware.scales.landings import LandingDetector, ScaleEvent
from hardware.scales.levels import DisplayStep, History
from hardware.scales.module_lines import SEQUENCES, weights_by_place
from hardware.scales.readings import Cells, ScaleReading

# Lines that waited in a buffer arrive together, but no bought scale sent them closer than this.
_SHORTEST_INTERVAL = 0.04
_LONGEST_BREAK = 3.0
_FAULT_PATIENCE = 2.0

_OUT_OF_RANGE = {
    "overload": (math.inf, Notice("The scale is overloaded. Take some weight off it.")),
    "underload": (-math.inf, Notice("The scale reads below its range. Put its pan and the box back on it.")),
}
_ERROR_ADVICE = Notice("The scale reports an error. Look at its display, and switch it off and on.")
_MODE_ADVICE = Notice("The scale sends no weights. Set it to plain weighing, in grams.")


class Tracker:
    def __init__(self, frog_grams: float | None) -> None:
        self._frog_grams = frog_grams
        self._detectors: dict[str | None, LandingDetector] = {}
        self._step = DisplayStep()
        self._unit_grams = 1.0
        self._weightless_since: float | None = None
        self._t = 0.0
        """The readings' own time, which runs evenly even when they arrive in bunches."""
        self._arrived_at: float | None = None
        self._previous: Cells | None = None
        self.totals = History()
        self.grams: float | None = None
        self.resolution: float | None = None
        self.cells = 0
        self.per_pad = False
        self.fault = ""
        """Why the scale has been giving no weights, for players."""

    @property
    def ready(self) -> bool:
        """Whether a landing would be noticed now."""
        return bool(self._detectors) and all(detector.ready for detector in self._detectors.values())

    @property
    def settled(self) -> bool:
        return bool(self._detectors) and all(detector.settled for detector in self._detectors.values())

    def set_frog_grams(self, frog_grams: float) -> None:
        self._frog_grams = frog_grams
        for detector in self._detectors.values():
            detector.set_frog_grams(frog_grams)

    def interrupt(self) -> None:
        """The readings have stopped. Whatever the weight does before they resume is not a landing."""
        self._arrived_at = self._previous = self.grams = None
        self.totals = History()
        for detector in self._detectors.values():
            detector.forget()

    def feed(self, reading: ScaleReading, now: float) -> list[ScaleEvent]:
        if reading.restarted:
            self.interrupt()
        if reading.kind in ("error", "other"):
            self._note_no_weight(reading, now)
            return []
        self._weightless_since = None
        if not self._advance(reading.cells, now):
            return []
        if reading.grams is None:
            self.grams = None
            beyond, self.fault = _OUT_OF_RANGE[reading.kind]
            self.totals.add(self._t, beyond)
            weights = dict.fromkeys(self._detectors, beyond)
        else:
            weights = self._note_weight(reading, reading.grams)
        events = [
            replace(event, t=now - (self._t - event.t))
            for place, grams in weights.items()
            for event in self._detectors[place].feed(self._t, grams, self.resolution or 0.0)
        ]
        # A frog that slides off a pad leaves it before it lands elsewhere.
        return sorted(events, key=lambda event: event.kind == "landed")

    def _note_no_weight(self, reading: ScaleReading, now: float) -> None:
        if self._weightless_since is None or reading.restarted:
            self._weightless_since = now
        # A lone "busy", or a banner, is no fault.
        if reading.advice or now - self._weightless_since > _FAULT_PATIENCE:
            self.interrupt()
            self.fault = reading.advice or (_ERROR_ADVICE if reading.kind == "error" else _MODE_ADVICE)

    def _advance(self, cells: Cells | None, now: float) -> bool:
        """Moves the time on to this reading. False for one that was seen before."""
        previous = self._previous
        elapsed = max(_SHORTEST_INTERVAL, now - (now if self._arrived_at is None else self._arrived_at))
        if cells and previous:
            if cells == previous:
                return False
            elapsed = cells.seconds - previous.seconds
            skipped = (cells.sequence - previous.sequence) % SEQUENCES
            restarted = not (0 < elapsed < _LONGEST_BREAK and 0 < skipped < SEQUENCES // 2)
            if restarted or _layout(cells) != _layout(previous):
                self.interrupt()
                elapsed = _SHORTEST_INTERVAL
        self._t += elapsed
        self._arrived_at, self._previous = now, cells
        return True

    def _note_weight(self, reading: ScaleReading, grams: float) -> dict[str | None, float]:
        # A scale that blanks its unit while the weight moves is still counting in that unit.
        self._unit_grams = reading.unit_grams or self._unit_grams
        scaling = 1.0 if reading.unit_grams or reading.cells else self._unit_grams
        grams *= scaling
        self.grams, self.fault = grams, ""
        sampled = self.totals.add(self._t, grams)
        if reading.digit:
            self.resolution = self._step.add(grams, reading.digit * scaling)
        elif sampled and (noise := self.totals.noise()) is not None:
            # Only a calm stretch shows the noise, so the estimate falls at once and rises slowly.
            self.resolution = max(0.001, min(noise, (self.resolution or noise) * 1.002))
        cells = reading.cells
        self.cells = sum(cell is not None for cell in cells.grams) if cells else 1
        self.per_pad = bool(cells and cells.per_pad)
        weights: dict[str | None, float] = weights_by_place(cells) if cells else {None: grams}
        if weights.keys() != self._detectors.keys():
            self._detectors = {place: LandingDetector(self._frog_grams, place) for place in weights}
        return weights


def _layout(cells: Cells) -> tuple[bool, ...]:
    return cells.per_pad, *(cell is None for cell in cells.grams)
