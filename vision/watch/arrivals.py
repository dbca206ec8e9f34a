"""Decides what was thrown: the frogs that are new in the reading, or else one that flew in and does not show."""

import math
from dataclasses import replace

from vision.reading import BOTTOM, Frog, Point
from vision.watch import doubts
from vision.watch.change import Patch
from vision.watch.ledger import Entry, supply
from vision.watch.pairing import PLAINLY_NEW, REPLACED, SAME_SPOT, STIRRED, TOUCHING, Pairing, same_colour

# In frogs.
NOTABLE_PATCH = 0.35
LARGEST_PATCH = 2.5
# In frogs' radii.
_BOUNCE = 5.0
_BUDGED = 0.3
_OUTLINE = 1.3
_A_TRACE = 0.02


def admit(frogs: Pairing, expected: str | None) -> None:
    _admit_sighted(frogs, expected)
    if not frogs.arrivals:
        _admit_flyer(frogs, expected)
    elif len(frogs.arrivals) == 1:
        frogs.arrivals = [_checked_alone(frogs, frogs.arrivals[0], expected)]
    else:
        checked = [_checked_among_several(frogs, new) for new in frogs.arrivals]
        frogs.arrivals = sorted(checked, key=lambda entry: entry.frog.colour != expected)
    # A frog that was only inferred may be made out at last.
    plain = [new for new in frogs.sights if not new.doubts and not _may_be_half_a_frog(frogs, new)]
    frogs.pair(lambda old, new: new in plain and same_colour(old, new) and old.frog.hidden and bool(old.doubts))


def unexplained_patches(frogs: Pairing) -> list[Patch]:
    """Changes of a frog's size in the box, that no known frog's leaving or coming accounts for."""
    moved = [entry for pair in frogs.pairs if frogs.gap(*pair) > _BUDGED for entry in pair]
    known = [entry.frog.xy for entry in (*moved, *frogs.unfound) if entry.frog.xy and not entry.frog.hidden]
    reach = SAME_SPOT * frogs.seen.frog_radius
    return [
        patch
        for patch in frogs.evidence.change.patches
        if patch.inside and patch.size < LARGEST_PATCH and all(math.dist(patch.xy, xy) > reach for xy in known)
    ]


def patches_outside(frogs: Pairing) -> list[Patch]:
    return [patch for patch in frogs.evidence.change.patches if not patch.inside and patch.size < LARGEST_PATCH]


def _admit_sighted(frogs: Pairing, expected: str | None) -> None:
    fresh = [new for new in frogs.sights if frogs.stir(new) >= STIRRED]
    for new in sorted(fresh, key=lambda new: (new.frog.hidden, new.may_not_be_there, -frogs.stir(new))):
        if frogs.arrivals and _may_be_half_a_frog(frogs, new):
            continue
        hidden = [old for old in frogs.unfound if old.frog.hidden and same_colour(old, new)]
        if hidden and _has_come_out(frogs, new, len(fresh), expected):
            if not new.may_not_be_there:
                frogs.join(min(hidden, key=lambda old: frogs.gap(old, new)), new)
        elif _is_credible(frogs, new):
            frogs.sights.remove(new)
            frogs.arrivals.append(new)


def _may_be_half_a_frog(frogs: Pairing, new: Entry) -> bool:
    """A frog that lands across another leaves two ends of it showing."""
    beside_a_twin = any(same_colour(new, other) and frogs.gap(new, other) < TOUCHING for other in frogs.in_sight)
    return beside_a_twin and frogs.stir(new) < PLAINLY_NEW


def _is_credible(frogs: Pairing, new: Entry) -> bool:
    """One throw brings one frog. A second needs better grounds, and so does a faint one that nobody threw."""
    if frogs.arrivals:
        return frogs.stir(new) >= REPLACED and not new.may_not_be_there
    if frogs.stir(new) >= REPLACED and not new.may_not_be_there:
        return True
    flight = frogs.evidence.flight
    if flight is None:
        return not new.may_not_be_there and frogs.evidence.has_new_hue(new.frog.xy)
    return flight.landed and (flight.could_be(new.frog.colour) or not new.may_not_be_there)


def _has_come_out(frogs: Pairing, new: Entry, fresh: int, expected: str | None) -> bool:
    """Whether a frog that has come into sight was hidden in the box, and so not thrown just now."""
    colour, evidence = new.frog.colour, frogs.evidence
    if frogs.count(colour) >= supply(colour):
        return True
    if evidence.flight is None or not evidence.flight.landed:
        return evidence.hand or evidence.interrupted or evidence.pad_nudged or fresh > 1
    if fresh > 1 and evidence.flight.colour(expected) != colour:
        return True
    return any(same_colour(new, other) for other in frogs.arrivals)


def _checked_alone(frogs: Pairing, new: Entry, expected: str | None) -> Entry:
    """A frog in the air is out of the walls' shade, so its flight is a second opinion."""
    frog = new.frog
    if expected in (None, frog.colour) and all(doubt.reason == "edge" for doubt in new.doubts):
        return new
    flight = frogs.evidence.flight
    if flight is None or not flight.landed:
        return new
    if not flight.could_be(frog.colour):
        thrown = replace(frog, colour=flight.colour(expected))
        read_as = {colour for doubt in new.doubts for colour, _ in doubt.could_be}
        chosen, other = (thrown, frog) if thrown.colour in (expected, *read_as) else (frog, thrown)
        return Entry(chosen, (*new.doubts_of_place(chosen.colour), doubts.second_thoughts(chosen, other)))
    open_questions = tuple(
        doubt
        for doubt in new.doubts
        if any(place is not None and flight.could_be(colour) for colour, place in doubt.could_be) or not doubt.could_be
    )
    return replace(new, doubts=open_questions)


def _checked_among_several(frogs: Pairing, new: Entry) -> Entry:
    twins = [other for other in frogs.arrivals if other is not new and same_colour(new, other)]
    if frogs.stir(new) >= PLAINLY_NEW and all(frogs.gap(new, twin) > TOUCHING for twin in twins):
        return new
    return replace(new, doubts=(*new.doubts, doubts.one_of_several(new.frog)))


def _admit_flyer(frogs: Pairing, expected: str | None) -> None:
    flight, reach = frogs.evidence.flight, _BOUNCE * frogs.seen.frog_radius
    if flight is None or not flight.landed:
        return
    if any(math.dist(patch.xy, flight.end) < reach for patch in patches_outside(frogs)):
        return
    left = {colour: misfit for colour, misfit in flight.misfits.items() if frogs.count(colour) < supply(colour)}
    colour = replace(flight, misfits=left).colour(expected) if left else None
    if colour is None or not flight.could_be(colour):
        return
    for old, new in frogs.pairs:
        if new.frog.colour == colour and frogs.gap(old, new) > TOUCHING:
            # What looked like a move is the new frog, and the old one is out of sight.
            frogs.pairs.remove((old, new))
            frogs.unfound.append(old)
            frogs.arrivals.append(new)
            return
    frog = _unread_frog(frogs, colour, flight.end)
    places = doubts.places_near(frogs.seen, frog.xy or flight.end)
    frogs.arrivals.append(Entry(frog, (doubts.flew_in(frog, places),)))


def _unread_frog(frogs: Pairing, colour: str, last_seen: Point) -> Frog:
    """The likeliest place for a frog that flew in and is not plain in the reading."""
    seen, evidence = frogs.seen, frogs.evidence

    def is_near(xy: Point | None) -> bool:
        near = xy is not None and math.dist(xy, last_seen) < _BOUNCE * seen.frog_radius
        return xy is not None and near and evidence.change.share_at(xy, _OUTLINE) > _A_TRACE

    for faint in frogs.sights:
        if faint.frog.colour == colour and is_near(faint.frog.xy):
            return faint.frog
    for doubt in seen.doubts:
        places = [place for could_be, place in doubt.could_be if could_be == colour and place]
        if doubt.frog is None and places and is_near(doubt.xy):
            return Frog(colour, places[0], doubt.xy)
    for patch in unexplained_patches(frogs):
        if evidence.colour_of(patch) == colour:
            place = doubts.places_near(seen, patch.xy, -0.5)[0]
            return Frog(colour, place, patch.xy, hidden=patch.size < NOTABLE_PATCH)
    for twin in frogs.in_sight:
        if twin.frog.colour == colour and is_near(twin.frog.xy):
            return replace(twin.frog, hidden=True)
    # What lies on a pad shows, so a frog that does not is on the bottom.
    return Frog(colour, BOTTOM, last_seen, hidden=True)
