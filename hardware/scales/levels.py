"""Tells how long a weight has held still, and how finely a scale can show it."""

import math
import statistics
from collections import deque
from dataclasses import dataclass
from itertools import pairwise

_BIN_SECONDS = 0.075
_SLOW_SECONDS = 0.15
_KEPT = 64
_FEWEST_READINGS = 3


@dataclass(frozen=True)
class Level:
    grams: float
    seconds: float
    """How long it has held."""


class History:
    """Recent weights. A fast source is averaged down to about ten a second, which also cancels its ringing."""

    def __init__(self) -> None:
        self.samples: deque[tuple[float, float]] = deque(maxlen=_KEPT)
        self._bin: list[float] = []

    def add(self, t: float, grams: float) -> bool:
        """Whether this weight completed a sample."""
        self._bin.append(grams)
        if self.samples and t - self.samples[-1][0] < _BIN_SECONDS:
            return False
        self.samples.append((t, sum(self._bin) / len(self._bin)))
        self._bin.clear()
        return True

    def level(self, tolerance: float) -> Level | None:
        """The present weight, if the last few samples lie within `tolerance` of each other."""
        low, high = math.inf, -math.inf
        held: list[tuple[float, float]] = []
        for t, grams in reversed(self.samples):
            low, high = min(low, grams), max(high, grams)
            if not (math.isfinite(grams) and high - low <= tolerance):
                break
            held.append((t, grams))
        if len(held) < _FEWEST_READINGS:
            return None
        latest = statistics.median(grams for _, grams in held[:_FEWEST_READINGS])
        return Level(latest, held[0][0] - held[-1][0])

    def last_pair(self, tolerance: float) -> Level | None:
        """The present weight from only two samples, if they agree and the scale sends at most five a second."""
        if len(self.samples) < 2:
            return None
        (before, earlier), (t, grams) = self.samples[-2], self.samples[-1]
        return Level(grams, t - before) if t - before >= _SLOW_SECONDS and abs(grams - earlier) <= tolerance else None

    def noise(self) -> float | None:
        """The smallest change that stands out from the jitter. None until there is enough to go on."""
        if len(self.samples) < _KEPT // 4:
            return None
        jumps = sorted(abs(b - a) for (_, a), (_, b) in pairwise(self.samples) if math.isfinite(b - a))
        # The calmest quarter, since throws and knocks are not noise. For Gaussian noise this is two sigma.
        return 4.4 * jumps[len(jumps) // 4] if jumps else None


class DisplayStep:
    """Learns that a display counts in twos, fives or tens of its last digit, as many do."""

    _ENOUGH_VALUES = 10

    def __init__(self) -> None:
        self._digit = 0.0
        self._seen: set[int] = set()
        self._divisor = 10

    def add(self, grams: float, digit: float) -> float:
        """The display's step in grams, as far as it is known."""
        if not math.isclose(digit, self._digit):
            self._digit, self._seen, self._divisor = digit, set(), 10
        digits = round(grams / digit)
        self._divisor = math.gcd(self._divisor, digits)
        if len(self._seen) < self._ENOUGH_VALUES:
            self._seen.add(digits)
            return digit
        return digit * self._divisor
