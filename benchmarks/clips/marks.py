"""Marks a watcher's updates against what really happened."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from vision.reading import BOTTOM, Reading
from vision.watch.watcher import Update

Counts = Counter[tuple[str, str]]


@dataclass(frozen=True)
class State:
    """What lies in the box from one frog's rest until the next move begins."""

    since: float
    until: float
    counts: Counts
    in_sight: bool = True


def counts_in(truth: Mapping[str, Any]) -> Counts:
    places = {**truth["pads"], BOTTOM: truth["bottom"]}
    return Counter({(place, colour): n for place, frogs in places.items() for colour, n in frogs.items()})


def _counts_of(reading: Reading) -> Counts:
    return Counter((frog.place, frog.colour) for frog in reading.frogs)


@dataclass
class Marks:
    tally: Counter[str] = field(default_factory=Counter)
    delays: list[float] = field(default_factory=list)
    mistakes: list[str] = field(default_factory=list)

    def add(self, name: str, states: Sequence[State], updates: Iterable[Update]) -> None:
        waiting, believed, was = list(updates), Counts(), Counts()
        for number, state in enumerate(states):
            before, changes, last, decided = believed, 0, None, state.until
            while waiting and waiting[0].t < state.until:
                last = waiting.pop(0)
                self.tally["interruptions"] += last.kind in ("lifted", "blind")
                if _counts_of(last.reading) != believed:
                    believed, changes, decided = _counts_of(last.reading), changes + 1, last.t
            self.tally["phantoms"] += max(0, changes - (number > 0))
            if number:
                # One mistake is not counted again at every later throw.
                right = state.counts in (believed, was + believed - before) and believed != before
                sure = last is not None and last.reading.sure
                kind = "throws" if state.in_sight else "hidden"
                self.tally.update({kind: 1, f"{kind} right": right, "sure": sure, "sure but wrong": sure and not right})
                if right:
                    self.delays.append(decided - state.since)
                else:
                    self.mistakes.append(f"{name} at {state.since:.1f} s: {'sure' if sure else 'not sure'}")
            was = state.counts

    def __str__(self) -> str:
        n = self.tally
        delay = f"{sorted(self.delays)[int(0.9 * len(self.delays))]:.2f} s" if self.delays else "none"
        summary = (
            f"throws {n['throws right']}/{n['throws']}, hidden {n['hidden right']}/{n['hidden']}, sure {n['sure']}, "
            f"sure but wrong {n['sure but wrong']}, phantoms {n['phantoms']}, "
            f"false ends or blindness {n['interruptions']}, delay {delay}"
        )
        if n["endings"]:
            summary += f", ends of rounds {n['endings right']}/{n['endings']}"
        return "\n    wrong: ".join([summary, *self.mistakes])
