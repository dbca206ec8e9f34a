"""Landings on simulated weight traces, sent as bytes through the real decoder and detector."""

import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from hardware.scales.decoder import Decoder
from hardware.scales.landings import ScaleEvent
from hardware.scales.module_lines import module_line
from hardware.scales.readings import Cells
from hardware.scales.tracker import Tracker

Signal = NDArray[np.float64]

GRID = 400
"""Samples a second of the physics."""
SECONDS = 160
FIRST_SEED = 1000
SETTLED_GRAMS = 0.1
"""The weight has settled once the noiseless reading stays this near to its final value."""
TARGET_DELAY = 0.5


@dataclass(frozen=True)
class Sensor:
    name: str
    rate: int
    hx711: bool
    traces: int = 225


SENSORS = (
    Sensor("0.1 g scale, 5/s", 5, hx711=False),
    Sensor("0.1 g scale, 8/s", 8, hx711=False),
    Sensor("0.1 g scale, 10/s", 10, hx711=False),
    Sensor("HX711, 10/s", 10, hx711=True),
    Sensor("HX711, 80/s", 80, hx711=True, traces=113),
)


@dataclass(frozen=True)
class Happening:
    kind: str
    at: float
    count: int = 0


class Table:
    """A stretch of play: the force on the pan in grams, and what caused it."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng
        self.t = np.arange(SECONDS * GRID) / GRID
        self.frog_grams = rng.uniform(1, 4)
        self.box_grams = rng.uniform(150, 450)
        self.force = np.zeros_like(self.t)
        self.happenings: list[Happening] = []
        self._frogs: list[float] = []
        moves = (self._throw, self._throw_two, self._bounce_out, self._take_one, self._press, self._brush, self._lift)
        at = 3.0
        while at < SECONDS - 15:
            at += moves[rng.choice(len(moves), p=(0.72, 0.05, 0.07, 0.04, 0.05, 0.04, 0.03))](at) + rng.uniform(1.5, 5)
        for at in rng.uniform(3, SECONDS, rng.poisson(SECONDS / 15)):
            self._knock(at)

    def _throw(self, at: float, count: int = 1) -> float:
        for _ in range(count):
            self._frogs.append(grams := self.frog_grams * self.rng.uniform(0.95, 1.05))
            hit = at + self.rng.uniform(0, 0.08)
            self._impulse(hit, grams * self.rng.uniform(1.5, 3) / 9.81)
            for flight in self.rng.uniform(0.05, 0.2) * 0.5 ** np.arange(self.rng.integers(3)):
                self._impulse(hit, grams * flight / 2)
                hit += flight
                self._impulse(hit, grams * flight / 2)
            self.force[self.t >= hit] += grams
        self.happenings.append(Happening("landed", at, count))
        return 0.0

    def _throw_two(self, at: float) -> float:
        return self._throw(at, count=2)

    def _bounce_out(self, at: float) -> float:
        self._impulse(at, self.frog_grams * self.rng.uniform(2, 4) / 9.81)
        self.happenings.append(Happening("bounce", at))
        return 0.0

    def _take_one(self, at: float) -> float:
        if self._frogs:
            self._hand(at, seconds := self.rng.uniform(0.2, 0.5), self.rng.uniform(2, 30))
            self.force[self.t >= at + seconds] -= self._frogs.pop()
            self.happenings.append(Happening("left", at, 1))
        return 2.0

    def _press(self, at: float) -> float:
        self._hand(at, seconds := self.rng.uniform(0.8, 3), grams := self.rng.uniform(60, 500))
        self.force[self.t >= at + seconds] += grams * self.rng.uniform(0, 3e-4)  # Hysteresis.
        self.happenings.append(Happening("pressing", at))
        return seconds + 1

    def _brush(self, at: float) -> float:
        self._hand(at, seconds := self.rng.uniform(0.15, 0.8), self.rng.uniform(2, 20))
        self.happenings.append(Happening("brush", at))
        return seconds

    def _lift(self, at: float) -> float:
        """The box is tipped out and put back."""
        back = at + self.rng.uniform(2, 6)
        self.force -= (self.box_grams + sum(self._frogs)) * np.clip((self.t - at) / 0.3, 0, 1)
        self.force += self.box_grams * np.clip((self.t - back) / 0.3, 0, 1)
        self._hand(back, 0.6, self.rng.uniform(20, 150))
        self._frogs.clear()
        self.happenings.append(Happening("lifted", at))
        return back - at + 2

    def _knock(self, at: float) -> None:
        """The table shakes and ends where it began. The box's inertia shows as weight."""
        age = np.arange(2 * GRID) / GRID
        shake = np.exp(-age / self.rng.uniform(0.04, 0.2)) * np.sin(2 * np.pi * self.rng.uniform(6, 40) * age)
        inertia = np.diff(shake * (1 - np.exp(-age / 0.02)), 2, prepend=[0, 0])
        self._add(at, inertia / np.abs(inertia).max() * self.box_grams * self.rng.uniform(0.01, 0.2))

    def _hand(self, at: float, seconds: float, grams: float) -> None:
        age = np.arange(int(seconds * GRID)) / GRID
        tremor = sum(np.sin(2 * np.pi * (self.rng.uniform(0.5, 9) * age + self.rng.random())) for _ in range(4))
        self._add(at, grams * np.clip(np.minimum(age, seconds - age) / 0.1, 0, 1) * (1 + 0.08 * tremor))

    def _impulse(self, at: float, gram_seconds: float) -> None:
        self._add(at, np.array([gram_seconds * GRID]))

    def _add(self, at: float, force: Signal) -> None:
        part = self.force[int(at * GRID) :][: len(force)]
        part += force[: len(part)]


def noiseless_reading(table: Table, sensor: Sensor) -> Signal:
    """The force after the pan's ringing and the sensor's own filter."""
    rng, age = table.rng, table.t[: 3 * GRID]
    turning = 2 * np.pi * rng.uniform(8, 30)
    kernels = [np.exp(-rng.uniform(0.05, 0.25) * turning * age) * np.sin(turning * age)]
    if sensor.hx711:
        # The chip takes up to four conversions to follow a step.
        kernels += [np.ones(GRID // sensor.rate)] * int(rng.integers(1, 5))
    else:
        lag, average = np.exp(-age / rng.uniform(0.05, 0.25)), np.ones(int(rng.uniform(0.1, 0.6) * GRID))
        kernels += [np.ones(GRID // 10), lag if rng.random() < 0.5 else average]
    return _filtered(table.force, kernels)


def readings(table: Table, sensor: Sensor, noiseless: Signal) -> tuple[Signal, list[bytes]]:
    """The lines that are sent, with their times: the reading with creep, drift and noise."""
    rng = table.rng
    times = np.arange(rng.random() / sensor.rate, SECONDS, 1 / sensor.rate)
    grams = table.box_grams + np.interp(times, table.t, noiseless)
    grams += rng.uniform(2e-4, 1e-3) * _filtered(grams, [np.exp(-times / 20)])
    grams += rng.uniform(-0.3, 0.3) * times / 60 + np.cumsum(
        rng.normal(0, 0.16 / (60 * sensor.rate) ** 0.5, len(times))
    )
    grams += rng.normal(0, rng.uniform(0.012, 0.04), len(times))
    if sensor.hx711:
        spikes = rng.random(len(times)) < 1 / (120 * sensor.rate)
        grams[spikes] += rng.normal(0, 20, spikes.sum())
        cells = (Cells(n, t, False, (g, None, None, None)) for n, (t, g) in enumerate(np.c_[times, grams].tolist()))
        return times, [f"{module_line(cell)}\r\n".encode() for cell in cells]
    moving = np.abs(np.diff(grams, prepend=grams[0])) > 0.15
    moving = np.convolve(moving, np.ones(sensor.rate // 2))[: len(times)] > 0
    return times, [f"S {'D' if m else 'S'} {g:10.1f} g\r\n".encode() for g, m in zip(grams, moving, strict=True)]


@dataclass
class Score:
    hours: float = 0.0
    cpu_seconds: float = 0.0
    happened: Counter[str] = field(default_factory=Counter)
    found: Counter[str] = field(default_factory=Counter)
    false_landings: Counter[str] = field(default_factory=Counter)
    """By what came before them. A landing with the wrong count is both missed and false."""
    delays: list[float] = field(default_factory=list)


def measure(sensor: Sensor, seeds: range) -> Score:
    score = Score()
    for seed in seeds:
        table = Table(np.random.default_rng(seed))
        noiseless = noiseless_reading(table, sensor)
        times, lines = readings(table, sensor, noiseless)
        decoder, tracker = Decoder(), Tracker(table.frog_grams * table.rng.uniform(0.97, 1.03))
        began = time.process_time()
        reports = [
            (now, event)
            for now, line in zip(times.tolist(), lines, strict=True)
            for reading in decoder.feed(line)
            for event in tracker.feed(reading, now)
        ]
        score.cpu_seconds += time.process_time() - began
        score.hours += SECONDS / 3600
        _mark(score, table, noiseless, reports)
    return score


def _mark(score: Score, table: Table, noiseless: Signal, reports: list[tuple[float, ScaleEvent]]) -> None:
    """Each report is credited to the last thing that happened before it, and to nothing else."""
    happenings = [Happening("nothing", 0.0), *table.happenings]
    for happening, until in zip(happenings, [*(later.at for later in happenings[1:]), SECONDS], strict=True):
        # The reading lags, so a report just after the next throw is still about this one.
        mine = [(now, event) for now, event in reports if happening.at + 0.25 <= now < until + 0.25]
        hit = next((now for now, event in mine if (event.kind, event.count) == (happening.kind, happening.count)), None)
        score.happened[happening.kind] += 1
        score.found[happening.kind] += hit is not None
        landings = sum(event.kind == "landed" for _, event in mine)
        if happening.kind == "landed" and hit is not None:
            landings -= 1
            score.delays.append(hit - _settled_at(noiseless, happening.at))
        score.false_landings[happening.kind] += landings


def _settled_at(noiseless: Signal, thrown_at: float) -> float:
    """The start of the first half second, after a throw, in which the reading holds its new value."""
    start = int((thrown_at + 0.1) * GRID)
    windows = np.lib.stride_tricks.sliding_window_view(noiseless[start : start + 8 * GRID : 4], GRID // 8)
    calm = np.abs(windows - windows[:, -1:]).max(axis=1) <= SETTLED_GRAMS
    return (start + 4 * int(calm.argmax())) / GRID


def _filtered(signal: Signal, kernels: list[Signal]) -> Signal:
    size = 1 << (len(signal) + sum(map(len, kernels))).bit_length()
    spectrum = np.fft.rfft(signal, size)
    for kernel in kernels:
        spectrum *= np.fft.rfft(kernel / kernel.sum(), size)
    return np.asarray(np.fft.irfft(spectrum, size)[: len(signal)], np.float64)


def describe(sensor: Sensor, score: Score) -> str:
    landings, false, delays = score.happened["landed"], score.false_landings.total(), np.array(score.delays)
    others = ", ".join(f"{kind} {score.found[kind]}/{score.happened[kind]}" for kind in ("left", "pressing", "lifted"))
    return (
        f"{sensor.name}: {score.hours:.1f} h, {landings} landings, {score.found['landed'] / landings:.2%} found\n"
        f"  false landings: {false / score.hours:.2f} an hour, after {dict(+score.false_landings)}\n"
        f"  delay from settling: median {np.median(delays):.2f} s, 99th percentile {np.percentile(delays, 99):.2f} s, "
        f"worst {delays.max():.2f} s; {np.mean(delays <= TARGET_DELAY):.1%} within {TARGET_DELAY} s\n"
        f"  {others}; decoding and detection take {score.cpu_seconds / (score.hours * 3600):.2%} of a core"
    )


def run(data: Path | None) -> None:
    print("Simulated traces only. Frogs of 1-4 g, with impacts, bounces, ringing, creep, drift, knocks and hands.")
    for sensor in SENSORS:
        print(describe(sensor, measure(sensor, range(FIRST_SEED, FIRST_SEED + sensor.traces))), flush=True)
