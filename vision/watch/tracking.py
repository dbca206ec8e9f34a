"""Carries the ledger from one rest to the next.

The still reading says what can be seen now. Video adds three rules: where no pixel changed, nothing came or went;
only a hand or a knock takes a frog out; and what flew in and did not fly out is in the box.
"""

import math
from dataclasses import replace

from vision.reading import BOTTOM, Doubt, Point, Reading
from vision.watch import doubts
from vision.watch.arrivals import NOTABLE_PATCH, admit, patches_outside, unexplained_patches
from vision.watch.evidence import Evidence
from vision.watch.ledger import WHITE, Entry, Ledger
from vision.watch.pairing import PLAINLY_NEW, REPLACED, SAME_SPOT, STIRRED, TOUCHING, Pairing, same_colour

# In frogs' radii.
_SURROUNDINGS = 1.3
_BUDGED = 0.3


def follow(ledger: Ledger, seen: Reading, evidence: Evidence, expected: str | None) -> Ledger:
    frogs = Pairing(ledger, seen, evidence)
    admit(frogs, expected)
    kept = [_updated(frogs, old, new) for old, new in frogs.pairs]
    kept += [entry for old in frogs.unfound if (entry := _out_of_sight(frogs, old))]
    arrivals = [entry.numbered(number) for number, entry in enumerate(frogs.arrivals, ledger.last_id + 1)]
    entries = sorted(kept, key=lambda entry: entry.frog.id) + arrivals
    if _whites_are_mixed_up(frogs):
        entries = [replace(entry, mixed_up=entry.frog.colour == WHITE) for entry in entries]
    return Ledger(tuple(entries), _loose_doubts(frogs, ledger), ledger.last_id + len(arrivals))


def _updated(frogs: Pairing, old: Entry, new: Entry) -> Entry:
    """A frog is best read when it lands: later there is more around it, and less light from the start."""
    frog, sighted = old.frog, replace(new.frog, id=old.frog.id)
    untouched = not frog.hidden and frogs.stir(old, _SURROUNDINGS) < STIRRED
    in_place = not frog.hidden and frogs.gap(old, new) < _BUDGED and not frogs.evidence.pad_nudged
    if not same_colour(old, new) or (frog.place != sighted.place and (untouched or in_place)):
        if old.doubts or (untouched and new.doubts):
            return old
        return replace(old, doubts=(doubts.second_thoughts(frog, sighted),))
    if untouched:
        # An edge stays a matter for the players. Any other doubt goes with the first clear reading.
        return replace(old, doubts=old.doubts if new.doubts else old.doubts_of_place(frog.colour))
    questions = new.doubts if old.doubts else new.doubts_of_place(frog.colour)
    if frog.place != sighted.place and frogs.gap(old, new) < SAME_SPOT and not questions and not frog.hidden:
        questions = (doubts.second_thoughts(sighted, frog),)
    return replace(old, frog=sighted, doubts=questions)


def _out_of_sight(frogs: Pairing, old: Entry) -> Entry | None:
    """What became of a known frog that the reading lacks. None if it has left the box."""
    frog, stir, evidence = old.frog, frogs.stir(old), frogs.evidence
    if frog.hidden or frog.xy is None or stir < STIRRED:
        return old
    beside = [new for new in frogs.in_sight if frogs.gap(old, new) < TOUCHING and frogs.stir(new) >= STIRRED]
    on_top = [new for new in beside if frogs.gap(old, new) < SAME_SPOT]
    knocked_out = any(evidence.colour_of(patch) == frog.colour for patch in patches_outside(frogs))
    if stir >= REPLACED and (knocked_out or (evidence.reached(frog.xy) and not on_top)):
        return None
    hidden = replace(frog, hidden=True)
    if any(new.frog.place == frog.place for new in on_top):
        return replace(old, frog=hidden)
    if stir >= PLAINLY_NEW and not beside:
        hidden = replace(hidden, place=BOTTOM)
    places = [frog.place, *doubts.places_near(frogs.seen, frog.xy)]
    return replace(old, frog=hidden, doubts=(doubts.lost_from_sight(frog, hidden.place, places),))


def _whites_are_mixed_up(frogs: Pairing) -> bool:
    """A white frog that lands where the other lay, or knocks it away, cannot be told from it."""
    pairs = [pair for pair in frogs.pairs if pair[0].frog.colour == WHITE]
    moved = sum(frogs.gap(old, new) > SAME_SPOT for old, new in pairs)
    known = [old for old, _ in pairs] + [old for old in frogs.unfound if old.frog.colour == WHITE]
    struck = not frogs.evidence.resumed and any(frogs.stir(old) >= STIRRED for old in known)
    arrived = sum(entry.frog.colour == WHITE for entry in frogs.arrivals)
    return moved + arrived >= 2 or bool(arrived and struck)


def _loose_doubts(frogs: Pairing, before: Ledger) -> tuple[Doubt, ...]:
    """What may be a frog and is not counted. A faint one matters only where something once happened."""
    seen, evidence = frogs.seen, frogs.evidence
    earlier = [replace(doubt, xy=evidence.change.carried(doubt.xy)) for doubt in before.loose_doubts if doubt.xy]

    def is_stirred(xy: Point | None) -> bool:
        return xy is None or evidence.resumed or evidence.change.share_at(xy, SAME_SPOT) >= STIRRED

    def is_at(xy: Point | None, others: list[Point | None]) -> bool:
        return any(xy and other and math.dist(xy, other) < SAME_SPOT * seen.frog_radius for other in others)

    faint = [doubt for doubt in seen.doubts if doubt.frog is None]
    faint += [doubts.uncounted_frog(new.frog) for new in frogs.sights if new.may_not_be_there]
    if not (evidence.hand or evidence.interrupted):
        # Each frog was seen to come, so none can have slipped under another unnoticed.
        hosts = [new.frog.xy for new in frogs.in_sight]
        faint = [doubt for doubt in faint if doubt.xy not in hosts or is_at(doubt.xy, [old.xy for old in earlier])]
    found = [doubts.uncounted_frog(new.frog) for new in frogs.sights if not new.may_not_be_there]
    found += [doubt for doubt in faint if is_stirred(doubt.xy) or is_at(doubt.xy, [old.xy for old in earlier])]
    if not frogs.arrivals and not evidence.pad_nudged and not evidence.resumed and not evidence.hand:
        for patch in unexplained_patches(frogs):
            if patch.size >= NOTABLE_PATCH and (colour := evidence.colour_of(patch)):
                found.append(doubts.unexplained(colour, patch.xy, doubts.places_near(seen, patch.xy)))
    found += [doubt for doubt in earlier if doubts.is_unexplained(doubt) and not is_stirred(doubt.xy)]
    # What shows of a frog that is accounted for is no second frog.
    taken = [entry.frog.xy for entry in (*frogs.unfound, *frogs.arrivals)]
    loose: list[Doubt] = []
    for doubt in found:
        if not is_at(doubt.xy, taken + [other.xy for other in loose]):
            loose.append(doubt)
    return tuple(loose)
