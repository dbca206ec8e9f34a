"""Which frogs of a new reading are the known ones, and which are new."""

import math
from collections.abc import Callable
from dataclasses import replace

from vision.reading import Reading
from vision.watch.evidence import Evidence
from vision.watch.ledger import Entry, Ledger, entries_of

# Shares of a frog's middle that changed.
STIRRED = 0.12
REPLACED = 0.35
PLAINLY_NEW = 0.55
# In frogs' radii.
SAME_SPOT = 0.8
TOUCHING = 2.0
_MIDDLE = 0.75


class Pairing:
    """Every known frog is in `pairs` or `unfound`, and every sighted one in `pairs`, `arrivals` or `sights`."""

    def __init__(self, ledger: Ledger, seen: Reading, evidence: Evidence) -> None:
        self.seen, self.evidence = seen, evidence
        self.unfound = [self._carried(entry) for entry in ledger.entries]
        self.sights = [entry for entry in entries_of(seen) if entry.frog.xy]
        self.pairs: list[tuple[Entry, Entry]] = []
        self.arrivals: list[Entry] = []
        self.pair(lambda old, new: same_colour(old, new) and self.gap(old, new) < SAME_SPOT)
        self.pair(self._is_misread)
        self.pair(self._has_moved)

    @property
    def in_sight(self) -> list[Entry]:
        return [new for _, new in self.pairs] + self.arrivals

    def pair(self, fits: Callable[[Entry, Entry], bool]) -> None:
        """Joins known frogs to sighted ones, nearest first."""
        options = [(old, new) for old in self.unfound for new in self.sights if not new.frog.hidden and fits(old, new)]
        for old, new in sorted(options, key=lambda pair: self.gap(*pair)):
            if old in self.unfound and new in self.sights:
                self.join(old, new)

    def join(self, old: Entry, new: Entry) -> None:
        self.unfound.remove(old)
        self.sights.remove(new)
        self.pairs.append((old, new))

    def count(self, colour: str) -> int:
        known = [*self.unfound, *(old for old, _ in self.pairs), *self.arrivals]
        return sum(entry.frog.colour == colour for entry in known)

    def stir(self, entry: Entry, radii: float = _MIDDLE) -> float:
        if self.evidence.resumed:
            return 1.0
        return self.evidence.change.share_at(entry.frog.xy, radii) if entry.frog.xy else 0.0

    def gap(self, one: Entry, other: Entry) -> float:
        if one.frog.xy is None or other.frog.xy is None:
            return math.inf
        return math.dist(one.frog.xy, other.frog.xy) / self.seen.frog_radius

    def _is_misread(self, old: Entry, new: Entry) -> bool:
        """The same pixels, now read as another colour or as lying a little aside."""
        if self.evidence.resumed:
            return self.gap(old, new) < SAME_SPOT / 2
        if self.gap(old, new) >= (TOUCHING if same_colour(old, new) else SAME_SPOT):
            return False
        return max(self.stir(old), self.stir(new)) < REPLACED and self.stir(new) < self.stir(old) + STIRRED

    def _has_moved(self, old: Entry, new: Entry) -> bool:
        return same_colour(old, new) and not old.frog.hidden and min(self.stir(old), self.stir(new)) >= STIRRED

    def _carried(self, entry: Entry) -> Entry:
        xy = entry.frog.xy
        return replace(entry, frog=replace(entry.frog, xy=self.evidence.change.carried(xy))) if xy else entry


def same_colour(one: Entry, other: Entry) -> bool:
    return one.frog.colour == other.frog.colour
