"""Tells the end of a round from an arm in the way or a lamp going out. To end a round too soon is the worse mistake."""

import math
from dataclasses import replace

from vision.errors import CannotSee
from vision.reader import read_frame
from vision.reading import BOTTOM, Point, Reading
from vision.watch.motion.masks import share_near
from vision.watch.motion.rest import Rest
from vision.watch.odds import BOUNCE_RADII, COMMON
from vision.watch.round import Round
from vision.watch.tracking.track import Track, pads_near, totals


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
        seen = read_frame(current.table, picture, current.bare)
    except CannotSee:
        seen = replace(current.reading, doubts=())
    later = current.ledger.after(seen, current.evidence(rest.before_the_hand(picture), seen), expected)
    new = [_unsettled(track, seen) for track in later.tracks if track.id > current.ledger.last_id]
    if not new:
        return current
    ledger = current.ledger.holding([*current.ledger.tracks, *new])
    return replace(current, picture=picture, ledger=ledger, reading=ledger.reading(seen))


def _unsettled(track: Track, seen: Reading) -> Track:
    reach = [BOTTOM, *pads_near(seen, track.xy, BOUNCE_RADII)] if track.xy else []
    places = totals([*track.places.items(), *((place, COMMON) for place in reach)])
    moving = replace(track.moved_to(places), id=0)
    # With a hand on its way, a flight alone may have been a fingertip.
    return moving.with_odds(min(moving.odds, 1)) if track.hidden else moving
