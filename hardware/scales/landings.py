"""Turns the weights of one scale or load cell into events, by comparing one settled level with the next."""

import math
from dataclasses import dataclass
from typing import Literal

from hardware.scales.levels import History, Level

EventKind = Literal["landed", "left", "pressing", "lifted", "returned"]

STEPS_IN_A_FROG = 4
"""A scale must show at least this many steps for one frog, or its flicker could pass for a landing."""

# Until frogs have been weighed, a step in this range is one frog.
_LIGHTEST_FROG, _HEAVIEST_FROG = 1.0, 6.0
_LIGHTEST_BOX = 80.0

# In frogs.
_STILL = 0.21  # Samples this close together make a level.
_WHOLE = 0.3  # A step this close to a whole number of frogs is clean.
_EXACT = 0.12  # Frogs differ from each other by no more than this.
_IMPACT = 0.15  # An overshoot beyond this is an impact.
_SMALLEST = 0.6
_MOST = 4.5  # More than a handful at once is a hand, a pad or the box.
_MOST_ON_A_PAD = 3.5  # Its cell feels the pad itself come and go, which may be light.

_MOSTLY_BACK = 0.3
"""The share of a lift's drop in weight that may stay away."""

# In seconds: how long a level must hold. The less it looks like one throw, the longer.
_QUICK_HOLD = 0.28
_GENTLE_HOLD = 0.37
_PATIENT_HOLD = 0.95
_NEW_LOAD_HOLD = 2.0
_HEAVY_FOR = 0.45
_DRIFT_TIME = 0.7


@dataclass(frozen=True)
class ScaleEvent:
    kind: EventKind
    """`returned` ends a `pressing` or a `lifted`: the weight is at rest, and frogs are counted again."""
    count: int = 0
    """How many frogs landed or left. 0 for the other kinds."""
    pad: str | None = None
    """Set only when that pad has a load cell of its own."""
    grams: float = 0.0
    """The change in weight; 0 if it is out of the scale's range."""
    t: float = 0.0
    """When the weight began to change. LiveScale gives it as time.monotonic()."""


def too_coarse(frog_grams: float | None, resolution: float) -> bool:
    # The margin lets a 0.4 g frog pass on a 0.1 g scale, whatever the rounding.
    return (frog_grams or _HEAVIEST_FROG) < STEPS_IN_A_FROG * resolution * 0.999


class LandingDetector:
    def __init__(self, frog_grams: float | None, pad: str | None = None) -> None:
        self._frog_grams = frog_grams
        self._pad = pad
        self._resolution = 0.0
        self._history = History()
        self._rest: float | None = None
        """The level that a change is measured from. It follows creep and drift."""
        self._rested_at = self._stepped_at = 0.0
        self._heavy_since: tuple[float, EventKind] | None = None
        self._disturbance: EventKind | None = None
        self._rests_lower = False
        """During a lift: the level of what stayed behind has become the resting level."""
        self._deepest = 0.0
        """During a lift: the furthest that the weight has fallen."""
        self.settled = False

    @property
    def ready(self) -> bool:
        return self._rest is not None

    def forget(self) -> None:
        """After a break in the readings, nothing is inferred from the difference."""
        self._history, self._rest, self._heavy_since, self.settled = History(), None, None, False

    def set_frog_grams(self, frog_grams: float) -> None:
        """The frogs that were put in to be weighed become part of the resting level."""
        self._frog_grams = frog_grams
        if self._rest is not None and (level := self._history.level(math.inf)):
            self._rest = level.grams

    def feed(self, t: float, grams: float, resolution: float) -> list[ScaleEvent]:
        """Takes one weight, which is infinite when it is out of range."""
        if not self._history.add(t, grams):
            return []
        self._resolution = resolution
        level = self._history.level(max(_STILL * self._frog, 1.05 * resolution))
        if level and level.seconds < _QUICK_HOLD:
            level = None
        self.settled = level is not None
        if self._rest is None:
            return self._begin(level, t) if level else []
        events = self._notice_heavy(t, self._history.samples[-1][1] - self._rest)
        if level is None or events:
            return events or self._plain_landing(self._rest, t)
        change = level.grams - self._rest
        if self._disturbance == "lifted":
            return self._while_lifted(level, change, t)
        if self._disturbance == "pressing":
            return self._while_pressed(level, change, t)
        return self._while_at_rest(level, change, t)

    @property
    def _frog(self) -> float:
        return max(self._frog_grams or _LIGHTEST_FROG, STEPS_IN_A_FROG * self._resolution)

    def _is_heavy(self, change: float) -> bool:
        if self._frog_grams is None:
            return abs(change) > max(_HEAVIEST_FROG, _MOST * self._frog)
        return abs(change) > (_MOST_ON_A_PAD if self._pad else _MOST) * self._frog

    def _begin(self, level: Level, t: float) -> list[ScaleEvent]:
        events = [self._returned(level, 0.0, t)] if self._disturbance else []
        self._rest, self._rested_at = level.grams, t
        return events

    def _notice_heavy(self, t: float, change: float) -> list[ScaleEvent]:
        """A knock swings both ways and an impact is brief. A hand, or a lifted box, stays on one side."""
        kind: EventKind = "pressing" if change > 0 else "lifted"
        self._deepest = min(change, self._deepest if self._disturbance == "lifted" else 0.0)
        if not self._is_heavy(change):
            self._heavy_since = None
        elif self._heavy_since is None or self._heavy_since[1] != kind:
            self._heavy_since = t, kind
        elif t - self._heavy_since[0] >= _HEAVY_FOR and self._disturbance not in (kind, "lifted"):
            self._disturbance, self._rests_lower = kind, False
            return [ScaleEvent(kind, 0, self._pad, _finite(change), self._heavy_since[0])]
        return []

    def _while_at_rest(self, level: Level, change: float, t: float) -> list[ScaleEvent]:
        if abs(change) < _WHOLE * self._frog:
            # A slow scale can creep towards a frog's weight for seconds. Only a level that lasts is drift.
            if level.seconds >= _PATIENT_HOLD or t - self._stepped_at < _PATIENT_HOLD:
                elapsed = t - self._history.samples[-2][0]
                self._rest = level.grams - change * math.exp(-elapsed / _DRIFT_TIME)
            self._rested_at = t
            return []
        count, clean = self._count(change)
        if self._is_heavy(change) or level.seconds < (self._hold_for(level, change, count) if clean else _PATIENT_HOLD):
            return []
        return self._settle(level, change, count, t)

    def _hold_for(self, level: Level, change: float, count: int) -> float:
        if count > 2:
            return _PATIENT_HOLD
        if self._frog_grams is None:
            # With no weight to match, only time tells a frog from a swing.
            return _GENTLE_HOLD if change > 0 else _PATIENT_HOLD
        if change < 0 or self._follows_impact(level, change):
            return _QUICK_HOLD
        return _GENTLE_HOLD if self._is_exactly(change, count) else _PATIENT_HOLD

    def _plain_landing(self, rest: float, t: float) -> list[ScaleEvent]:
        """On a slow scale a third reading comes late. Two will do after an impact that leaves a frog's weight."""
        pair = self._history.last_pair(max(_EXACT * self._frog, 1.05 * self._resolution))
        if pair is None or self._disturbance or self._frog_grams is None:
            return []
        change = pair.grams - rest
        count, _ = self._count(change)
        if count in (1, 2) and self._is_exactly(change, count) and self._follows_impact(pair, change):
            return self._settle(pair, change, count, t)
        return []

    def _follows_impact(self, level: Level, change: float) -> bool:
        """A frog that lands hits harder than it weighs. A fingertip, or a frog that bounces out, leaves a flat bump."""
        peak = max(grams for t, grams in self._history.samples if t > self._rested_at)
        return peak - level.grams > _IMPACT * change

    def _is_exactly(self, change: float, count: int) -> bool:
        return abs(change - count * self._frog) <= _EXACT * count * self._frog + self._resolution / 2

    def _while_pressed(self, level: Level, change: float, t: float) -> list[ScaleEvent]:
        # No hand is this still for long: a heavy level that holds is something that was put in, such as a pad.
        if level.seconds < (_NEW_LOAD_HOLD if self._is_heavy(change) else _PATIENT_HOLD):
            return []
        count, clean = self._count(change)
        self._rested_at = t - level.seconds
        return [self._returned(level, change, t), *self._settle(level, change, count * clean, t)]

    def _while_lifted(self, level: Level, change: float, t: float) -> list[ScaleEvent]:
        if level.seconds < _PATIENT_HOLD:
            return []
        count, clean = self._count(change)
        # A landing on the lower level shows that play goes on, so what was lifted was not the box.
        landed = count if self._rests_lower and clean and change > 0 else 0
        if self._rests_lower:
            back = bool(landed) or (change > 0 and self._is_heavy(change))
        else:
            # A box that was tipped out comes back lighter, and one that was emptied by hand never went away.
            emptied = self._pad is None and change > -_LIGHTEST_BOX
            back = emptied or not self._is_heavy(change) or change > _MOSTLY_BACK * self._deepest
        self._rests_lower = not back
        events = [self._returned(level, change, t)] if back else []
        return events + self._settle(level, change, landed, t)

    def _count(self, change: float) -> tuple[int, bool]:
        """How many frogs make this change, and whether they make it cleanly."""
        frogs = abs(change) / self._frog
        if frogs < _SMALLEST or self._is_heavy(change) or too_coarse(self._frog_grams, self._resolution):
            return 0, False
        if self._frog_grams is None:
            return 1, True
        return round(frogs), abs(frogs - round(frogs)) <= _WHOLE

    def _settle(self, level: Level, change: float, count: int, t: float) -> list[ScaleEvent]:
        began = self._rested_at
        self._rest, self._rested_at, self._stepped_at = level.grams, t, t
        return (
            [ScaleEvent("landed" if change > 0 else "left", count, self._pad, _finite(change), began)] if count else []
        )

    def _returned(self, level: Level, change: float, t: float) -> ScaleEvent:
        self._disturbance = self._heavy_since = None
        return ScaleEvent("returned", 0, self._pad, _finite(change), t - level.seconds)


def _finite(grams: float) -> float:
    return round(grams, 2) if math.isfinite(grams) else 0.0
