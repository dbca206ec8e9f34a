"""Tells the end of a round from an arm in the way or a lamp going out. To end a round too soon is the worse mistake."""

import math
from dataclasses import replace

from vision.errors import CannotSee
from vision.reader import read
from vision.reading import Point, Reading
from vision.watch import doubts
from vision.watch.flight import find_flight
from vision.watch.glimpse import Glimpse
from vision.watch.masks import share_near
from vision.watch.motion import Motion, Rest
from vision.watch.round import Round


def was_lifted(current: Round, rest: Rest) -> bool:
    """For a rest that cannot be read: whether a hand has taken a pad, or the box."""
    handled = rest.motion.reach is not None or rest.motion.interrupted or current.resumed
    if not handled or rest.arm or rest.blurred or rest.glimpse.dark or rest.picture.shape != current.picture.shape:
        return False
    return current.evidence(rest, current.reading).pad_replaced


def without_fingers(seen: Reading, rest: Rest, known: Reading) -> Reading:
    """The reading without new frogs and doubts at an arm, whose fingers are easily taken for frogs."""
    cover, scale, radius = rest.cover, rest.glimpse.scale, seen.frog_radius

    def is_clear(xy: Point | None) -> bool:
        if cover is None or xy is None or any(frog.xy and math.dist(frog.xy, xy) < radius for frog in known.frogs):
            return True
        return not share_near(cover, (xy[0] * scale, xy[1] * scale), 1.5 * radius * scale)

    frogs = tuple(frog for frog in seen.frogs if is_clear(frog.xy))
    return replace(seen, frogs=frogs, doubts=tuple(doubt for doubt in seen.doubts if is_clear(doubt.xy)))


def with_the_last_throw(current: Round, rest: Rest, expected: str | None) -> Round:
    """The round, with any frog that was still settling when the hand came."""
    picture = rest.motion.before_the_hand
    if picture is None or rest.motion.reach is None or picture.shape != current.picture.shape:
        return current
    try:
        seen = read(current.table, picture, current.bare)
    except CannotSee:
        seen = replace(current.reading, doubts=())
    glimpse, before = Glimpse.of(picture), rest.motion.before
    glance = replace(rest, picture=picture, glimpse=glimpse, motion=Motion(before), cover=None, arm=False)
    later = current.after(picture, seen, current.evidence(glance, seen), expected)
    entries = [
        replace(entry, doubts=(doubts.not_settled(entry.frog, doubts.places_near(seen, entry.frog.xy, 3)),))
        for entry in later.ledger.entries
        if entry.frog.id > current.ledger.last_id and entry.frog.xy
    ]
    if entries:
        ledger = replace(later.ledger, entries=(*current.ledger.entries, *entries))
        return replace(later, ledger=ledger, reading=ledger.reading(seen))
    flight = find_flight(rest.motion.frames, before, before, current.reading, current.swatches)
    if flight is None or not flight.landed:
        return current
    doubt = doubts.uncounted(flight.colour(expected), flight.end, doubts.places_near(seen, flight.end, 3))
    return replace(current, reading=replace(current.reading, doubts=(*current.reading.doubts, doubt)))
