"""Tells the end of a round from an arm in the way or a lamp going out. To end a round too soon is the worse mistake."""

from dataclasses import replace

import numpy as np

from vision.errors import CannotSee
from vision.watch import doubts
from vision.watch.flight import find_flight
from vision.watch.glimpse import Glimpse
from vision.watch.masks import share_near
from vision.watch.rest import Motion, Rest
from vision.watch.round import Round

_DARK = 30
_PAD_GONE = 0.3


def is_dark(rest: Rest) -> bool:
    return bool(np.percentile(np.asarray(rest.glimpse.pixels)[::4, ::4].max(axis=2), 75) < _DARK)


def was_lifted(current: Round, rest: Rest) -> bool:
    """For a rest that cannot be read: whether a hand has taken a pad, or the box."""
    if rest.motion.reach is None or rest.arm or is_dark(rest) or rest.picture.shape != current.picture.shape:
        return False
    change = current.evidence(rest, current.reading).change
    return any(change.share_replaced(pad.outline) > _PAD_GONE for pad in current.reading.pads)


def may_hide_frogs(rest: Rest, current: Round, later: Round) -> bool:
    """Whether what covers the box has changed the reading: a frog is gone, or a finger was taken for one."""
    if rest.cover is None:
        return False
    scale, radius = rest.glimpse.scale, later.reading.frog_radius
    new = [frog.xy for frog in later.reading.frogs if frog.id > current.ledger.last_id and frog.xy]
    by_the_cover = any(share_near(rest.cover, (x * scale, y * scale), 2 * radius * scale) for x, y in new)
    return by_the_cover or bool(current.gone_by(later))


def with_the_last_throw(current: Round, rest: Rest, expected: str | None) -> Round:
    """The round, with any frog that was still settling when the hand came."""
    picture = rest.motion.before_the_hand
    if picture is None or picture.shape != current.picture.shape:
        return current
    try:
        seen = current.look(picture)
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
    flight = find_flight(rest.motion.flown_before_the_hand, before, before, current.reading, current.swatches)
    if flight is None or not flight.landed:
        return current
    doubt = doubts.uncounted(flight.colour(expected), flight.end, doubts.places_near(seen, flight.end, 3))
    return replace(current, reading=replace(current.reading, doubts=(*current.reading.doubts, doubt)))
