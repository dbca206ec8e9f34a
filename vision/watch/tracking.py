"""Carries the ledger from one rest to the next.

The still reading says what can be seen now. Video adds three rules: where no pixel changed, nothing came or went;
only a hand or a knock takes a frog out; and what flew in and did not fly out is in the box.
"""

import math
from collections.abc import Callable
from dataclasses import replace

from vision.reading import BOTTOM, Doubt, Frog, Point, Reading
from vision.watch import doubts
from vision.watch.change import Patch
from vision.watch.evidence import Evidence
from vision.watch.ledger import WHITE, Entry, Ledger, entries_of, supply

# Shares of a frog's middle that changed.
_A_TRACE = 0.02
_STIRRED = 0.12
_REPLACED = 0.35
_PLAINLY_NEW = 0.55
# In frogs' radii.
_MIDDLE = 0.75
_SURROUNDINGS = 1.3
_SAME_SPOT = 0.8
_TOUCHING = 2.0
_BOUNCE = 5.0
# In frogs.
_NOTABLE_PATCH = 0.35
_LARGEST_PATCH = 2.5


def follow(ledger: Ledger, seen: Reading, evidence: Evidence, expected: str | None) -> Ledger:
    return _Step(ledger, seen, evidence, expected).result()


class _Step:
    def __init__(self, ledger: Ledger, seen: Reading, evidence: Evidence, expected: str | None) -> None:
        self._ledger, self._seen, self._evidence, self._expected = ledger, seen, evidence, expected
        self._unfound = [self._carried(entry) for entry in ledger.entries]
        self._sights = [entry for entry in entries_of(seen) if entry.frog.xy]
        self._pairs: list[tuple[Entry, Entry]] = []
        self._arrivals: list[Entry] = []

    def result(self) -> Ledger:
        self._pair(lambda old, new: _same_colour(old, new) and self._gap(old, new) < _SAME_SPOT)
        self._pair(self._is_misread)
        self._pair(self._has_moved)
        self._admit_new_frogs()
        if not self._arrivals:
            self._admit_the_flyer()
        kept = [self._updated(old, new) for old, new in self._pairs]
        kept += [entry for old in self._unfound if (entry := self._out_of_sight(old))]
        first = self._ledger.last_id + 1
        self._arrivals.sort(key=lambda entry: entry.frog.colour != self._expected)
        arrivals = [entry.numbered(number) for number, entry in enumerate(self._arrivals, first)]
        entries = self._with_whites_checked(sorted(kept, key=lambda entry: entry.frog.id) + arrivals)
        return Ledger(tuple(entries), self._loose_doubts(entries), self._ledger.last_id + len(arrivals))

    def _pair(self, fits: Callable[[Entry, Entry], bool]) -> None:
        """Joins known frogs to sighted ones, nearest first."""
        options = [(old, new) for old in self._unfound for new in self._sights if fits(old, new)]
        for old, new in sorted(options, key=lambda pair: self._gap(*pair)):
            if old in self._unfound and new in self._sights:
                self._join(old, new)

    def _join(self, old: Entry, new: Entry) -> None:
        self._unfound.remove(old)
        self._sights.remove(new)
        self._pairs.append((old, new))

    def _is_misread(self, old: Entry, new: Entry) -> bool:
        if self._evidence.resumed:
            return self._gap(old, new) < _SAME_SPOT / 2
        near = self._gap(old, new) < (_TOUCHING if _same_colour(old, new) else _SAME_SPOT)
        return (
            near and max(self._stir(old), self._stir(new)) < _REPLACED and self._stir(new) < self._stir(old) + _STIRRED
        )

    def _has_moved(self, old: Entry, new: Entry) -> bool:
        return _same_colour(old, new) and not old.frog.hidden and min(self._stir(old), self._stir(new)) >= _STIRRED

    def _admit_new_frogs(self) -> None:
        fresh = sorted((new for new in self._sights if self._stir(new) >= _STIRRED), key=self._stir, reverse=True)
        for new in fresh:
            hidden = [old for old in self._unfound if old.frog.hidden and _same_colour(old, new)]
            if hidden and self._has_come_out(new, fresh):
                self._join(min(hidden, key=lambda old: self._gap(old, new)), new)
            elif not self._arrivals or self._stir(new) >= _REPLACED:
                self._sights.remove(new)
                self._arrivals.append(new)
        if len(self._arrivals) > 1:
            self._arrivals = [self._checked_among_several(new) for new in self._arrivals]

    def _has_come_out(self, new: Entry, fresh: list[Entry]) -> bool:
        """Whether a frog that has come into sight was hidden in the box, and so not thrown just now."""
        colour = new.frog.colour
        if self._count(colour) >= supply(colour):
            return True
        flight = self._evidence.flight
        if flight is None or not flight.landed:
            return self._evidence.hand or self._evidence.interrupted or len(fresh) > 1 or self._evidence.pad_nudged
        if len(fresh) > 1 and flight.colour(self._expected) != colour:
            return True
        return any(_same_colour(new, other) for other in self._arrivals)

    def _checked_among_several(self, new: Entry) -> Entry:
        twins = [other for other in self._arrivals if other is not new and _same_colour(new, other)]
        if self._stir(new) >= _PLAINLY_NEW and all(self._gap(new, twin) > _TOUCHING for twin in twins):
            return new
        return replace(new, doubts=(*new.doubts, doubts.one_of_several(new.frog)))

    def _admit_the_flyer(self) -> None:
        flight = self._evidence.flight
        if flight is None or not flight.landed or self._lies_outside(flight.colour(self._expected), flight.end):
            return
        possible = {colour: fit for colour, fit in flight.misfits.items() if self._count(colour) < supply(colour)}
        if not possible:
            return
        colour = replace(flight, misfits=possible).colour(self._expected)
        for old, new in self._pairs:
            if new.frog.colour == colour and self._gap(old, new) > _TOUCHING:
                # What looked like a move is the new frog, and the old one is out of sight.
                self._pairs.remove((old, new))
                self._unfound.append(old)
                self._arrivals.append(new)
                return
        frog = self._unread_frog(colour, flight.end)
        self._arrivals.append(
            Entry(frog, (doubts.flew_in(frog, doubts.places_near(self._seen, frog.xy or flight.end)),))
        )

    def _unread_frog(self, colour: str, last_seen: Point) -> Frog:
        """The likeliest place for a frog that flew in and is not in the reading."""
        for patch in self._unexplained_patches():
            if self._evidence.colour_of(patch) == colour:
                place = doubts.places_near(self._seen, patch.xy, -0.5)[0]
                return Frog(colour, place, patch.xy, hidden=patch.size < _NOTABLE_PATCH)
        for twin in (new.frog for new in self._sighted() if new.frog.colour == colour):
            near = twin.xy and math.dist(twin.xy, last_seen) < _BOUNCE * self._seen.frog_radius
            if twin.xy and near and self._evidence.change.share_at(twin.xy, _SURROUNDINGS) > _A_TRACE:
                return Frog(colour, twin.place, twin.xy, hidden=True)
        # What lies on a pad shows, so a frog that does not is on the bottom.
        return Frog(colour, BOTTOM, last_seen, hidden=True)

    def _updated(self, old: Entry, new: Entry) -> Entry:
        frog, sighted = old.frog, new.frog
        if (frog.colour, frog.place) != (sighted.colour, sighted.place):
            untouched = (
                frog.xy and not frog.hidden and self._evidence.change.share_at(frog.xy, _SURROUNDINGS) < _STIRRED
            )
            if frog.colour != sighted.colour or untouched:
                # It was first read with less around it, and nothing has happened to it since.
                return replace(old, doubts=old.doubts or (doubts.second_thoughts(frog, sighted),))
        return replace(old, frog=replace(sighted, id=frog.id), doubts=new.doubts)

    def _out_of_sight(self, old: Entry) -> Entry | None:
        """What became of a known frog that the reading lacks. None if it has left the box."""
        frog, stir = old.frog, self._stir(old)
        if frog.hidden or frog.xy is None or stir < _STIRRED:
            return old
        over = [new for new in self._sighted() if self._gap(old, new) < _TOUCHING and self._stir(new) >= _STIRRED]
        vacated = stir >= _REPLACED and not any(self._gap(old, new) < _SAME_SPOT for new in over)
        if vacated and (self._evidence.reached(frog.xy) or self._lies_outside(frog.colour, None)):
            return None
        hidden = replace(frog, hidden=True)
        if any(new.frog.place == frog.place and self._gap(old, new) < _SAME_SPOT for new in over):
            return replace(old, frog=hidden)
        if stir >= _PLAINLY_NEW and not over:
            hidden = replace(hidden, place=BOTTOM)
        places = [frog.place, *doubts.places_near(self._seen, frog.xy)]
        return replace(old, frog=hidden, doubts=(doubts.lost_from_sight(frog, hidden.place, places),))

    def _with_whites_checked(self, entries: list[Entry]) -> list[Entry]:
        """A white frog that lands where the other lay, or knocks it away, cannot be told from it."""
        pairs = [pair for pair in self._pairs if pair[0].frog.colour == WHITE]
        moved = sum(self._gap(old, new) > _SAME_SPOT and not old.frog.hidden for old, new in pairs)
        struck = not self._evidence.resumed and any(self._stir(old) >= _STIRRED for old, _ in pairs)
        arrived = sum(entry.frog.colour == WHITE for entry in self._arrivals)
        if moved + arrived < 2 and not (arrived and struck):
            return entries
        return [replace(entry, mixed_up=entry.frog.colour == WHITE) for entry in entries]

    def _loose_doubts(self, entries: list[Entry]) -> tuple[Doubt, ...]:
        scene = self._seen
        found = [doubt for doubt in scene.doubts if doubt.frog is None]
        found += [
            doubts.uncounted(new.frog.colour, new.frog.xy, [new.frog.place]) for new in self._sights if new.frog.xy
        ]
        if not self._arrivals and not self._evidence.pad_nudged and not self._evidence.resumed:
            for patch in self._unexplained_patches():
                if patch.size >= _NOTABLE_PATCH and (colour := self._evidence.colour_of(patch)):
                    found.append(doubts.uncounted(colour, patch.xy, doubts.places_near(scene, patch.xy)))
        counted = [entry.frog.xy for entry in entries if entry.frog.xy]
        return tuple(
            doubt
            for doubt in found
            if doubt.xy is None or all(math.dist(doubt.xy, xy) > 0.5 * scene.frog_radius for xy in counted)
        )

    def _unexplained_patches(self) -> list[Patch]:
        """Changes inside the box that no known frog's leaving or coming accounts for."""
        moved = [entry for pair in self._pairs if self._gap(*pair) > 0.3 for entry in pair]
        known = [entry.frog.xy for entry in (*moved, *self._unfound) if entry.frog.xy and not entry.frog.hidden]
        reach = _SAME_SPOT * self._seen.frog_radius
        patches = self._evidence.change.patches
        return [
            patch
            for patch in patches
            if patch.inside and patch.size < _LARGEST_PATCH and all(math.dist(patch.xy, xy) > reach for xy in known)
        ]

    def _lies_outside(self, colour: str, near: Point | None) -> bool:
        """Whether a frog of this colour has turned up outside the box."""
        reach = _BOUNCE * self._seen.frog_radius
        return any(
            math.dist(patch.xy, near) < reach if near else self._evidence.colour_of(patch) == colour
            for patch in self._evidence.change.patches
            if not patch.inside and patch.size < _LARGEST_PATCH
        )

    def _sighted(self) -> list[Entry]:
        return [new for _, new in self._pairs] + self._arrivals

    def _count(self, colour: str) -> int:
        return sum(entry.frog.colour == colour for entry in (*self._ledger.entries, *self._arrivals))

    def _carried(self, entry: Entry) -> Entry:
        xy = entry.frog.xy
        return replace(entry, frog=replace(entry.frog, xy=self._evidence.change.carried(xy))) if xy else entry

    def _stir(self, entry: Entry) -> float:
        if self._evidence.resumed:
            return 1.0
        return self._evidence.change.share_at(entry.frog.xy, _MIDDLE) if entry.frog.xy else 0.0

    def _gap(self, one: Entry, other: Entry) -> float:
        if one.frog.xy is None or other.frog.xy is None:
            return math.inf
        return math.dist(one.frog.xy, other.frog.xy) / self._seen.frog_radius


def _same_colour(one: Entry, other: Entry) -> bool:
    return one.frog.colour == other.frog.colour
