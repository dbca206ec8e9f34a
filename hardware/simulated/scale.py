"""A scale for the demo. It sends the bytes that a real one would, so the real parser and detector read them."""

import math
import random
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from hardware.errors import DeviceError
from hardware.scales.link import READ_WAIT, Link
from hardware.scales.module_lines import PAD_CELLS, module_line
from hardware.scales.protocols import Tuning
from hardware.scales.readings import Cells

_INTERVAL = 0.1
_BOX_GRAMS = 240.0
_PAD_GRAMS = 20.0
_PRESS_GRAMS = 150.0
_PRESS_SECONDS = 1.0
_RINGING_SECONDS = 0.08
_NOISE_GRAMS = 0.015


@dataclass(frozen=True)
class _Change:
    at: float
    grams: float
    pad: str | None = None

    def felt(self, t: float) -> float:
        """A landing's reading overshoots, rings, and comes to rest at its weight."""
        age = t - self.at
        return 0.0 if age < 0 else self.grams * (1 - math.exp(-age / _RINGING_SECONDS) * math.cos(25 * age))


class SimulatedScale:
    """A 0.1 g scale under the box; or with `per_pad`, the sensor module with a cell under each pad and the box."""

    def __init__(
        self,
        seed: int = 0,
        frog_grams: float = 2.0,
        per_pad: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.frog_grams = frog_grams
        self.plugged_in = True
        """Clear it to pull the cable out."""
        self._per_pad = per_pad
        self._clock = clock
        self._frog_random = random.Random(seed)
        self._noise_random = random.Random(seed)
        self._lock = threading.RLock()
        self._frogs: list[tuple[float, str | None]] = []
        self._lifted = False
        self._changes: list[_Change] = []
        self._at_rest: dict[str | None, float] = {None: _BOX_GRAMS, **dict.fromkeys(PAD_CELLS, _PAD_GRAMS)}

    def add_frogs(self, n: int = 1, pad: str | None = None) -> None:
        with self._lock:
            for _ in range(n):
                grams = self.frog_grams * self._frog_random.uniform(0.97, 1.03)
                self._frogs.append((grams, pad))
                self._change(0.0 if self._lifted else grams, pad)

    def remove_frogs(self, n: int = 1) -> None:
        """Takes out the frogs that came last, or all of them if there are fewer."""
        with self._lock:
            for _ in range(min(n, len(self._frogs))):
                grams, pad = self._frogs.pop()
                self._change(0.0 if self._lifted else -grams, pad)

    def lift(self) -> None:
        self._set_lifted(True)

    def put_back(self) -> None:
        self._set_lifted(False)

    def press(self) -> None:
        """A hand leans on the box for a second."""
        with self._lock:
            self._change(_PRESS_GRAMS)
            self._change(-_PRESS_GRAMS, after=_PRESS_SECONDS)

    def opener(self, port: str, baud: int) -> Link:
        if not self.plugged_in:
            raise DeviceError("The simulated scale is unplugged.")
        return _SimulatedLink(self, self._clock)

    def line(self, number: int, t: float) -> bytes:
        """What the scale sends at time `t`, which never goes back."""
        with self._lock:
            for change in [change for change in self._changes if t - change.at > 20 * _RINGING_SECONDS]:
                self._changes.remove(change)
                self._at_rest[change.pad] += change.grams
            loads = dict(self._at_rest)
            for change in self._changes:
                loads[change.pad] += change.felt(t)
            moving = any(0 <= t - change.at < 0.6 for change in self._changes)
        cells = [*(loads[pad] for pad in PAD_CELLS), sum(loads.values())]
        grams = tuple(cell + self._noise_random.gauss(0, _NOISE_GRAMS) for cell in cells)
        if self._per_pad:
            return f"{module_line(Cells(number, number * _INTERVAL, True, grams))}\r\n".encode()
        return f"S {'D' if moving else 'S'} {grams[-1]:10.1f} g\r\n".encode()

    def _set_lifted(self, lifted: bool) -> None:
        with self._lock:
            if lifted != self._lifted:
                self._lifted = lifted
                for grams, pad in [(_BOX_GRAMS, None), *((_PAD_GRAMS, pad) for pad in PAD_CELLS), *self._frogs]:
                    self._change(-grams if lifted else grams, pad)

    def _change(self, grams: float, pad: str | None = None, after: float = 0.0) -> None:
        self._changes.append(_Change(self._clock() + after, grams, pad if pad in PAD_CELLS else None))


class _SimulatedLink:
    def __init__(self, scale: SimulatedScale, clock: Callable[[], float]) -> None:
        self._scale = scale
        self._clock = clock
        self._opened_at = clock()
        self._sent = 0

    def read(self) -> bytes:
        if not self._scale.plugged_in:
            raise DeviceError("The simulated scale is unplugged.")
        time.sleep(READ_WAIT)
        due = range(self._sent, int((self._clock() - self._opened_at) / _INTERVAL) + 1)
        self._sent = due.stop
        return b"".join(self._scale.line(number, self._opened_at + number * _INTERVAL) for number in due)

    def write(self, data: bytes) -> None:
        """This scale sends readings unasked, and so ignores polls."""

    def tune(self, tuning: Tuning) -> None:
        """A simulated line works at every baud rate."""

    def close(self) -> None:
        """There is no port to close."""
