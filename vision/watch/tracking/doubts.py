"""Puts what is worth asking about a frog into the players' words."""

from vision.belief import Answer, Belief, worth_asking
from vision.reading import Doubt, Reason
from vision.watch.tracking.track import Track
from vision.wording import Wording


def doubt_about(track: Track, belief: Belief, swapped_to: Answer | None) -> Doubt | None:
    """`swapped_to` is what a white frog would be if it had changed places with the other."""
    others = worth_asking(belief, track.answer if track.id else (track.colour, None))
    if not others:
        return None
    reason, text = _explained(track, next(iter(others)), swapped_to)
    return Doubt(reason, text, track.id or None, track.xy, tuple(others), tuple(others.values()))


def _explained(track: Track, other: Answer, swapped_to: Answer | None) -> tuple[Reason, Wording]:
    colour, (other_colour, other_place) = track.colour, other
    if not track.id:
        return "count", Wording("There may be one more {colour} frog here", colour=colour)
    if other == swapped_to:
        return "colour", Wording("The two white frogs may have changed places. Check whose is whose")
    if track.hidden:
        return "covered", Wording("The {colour} frog is hidden. Check where it lies", colour=colour)
    if other_place is None:
        return "count", Wording("The {colour} frog is hard to make out, and may not be there", colour=colour)
    if other_colour != colour:
        return "colour", Wording("The {colour} frog could be {other_colour}", colour=colour, other_colour=other_colour)
    return "edge", Wording("The {colour} frog lies near a pad's edge. Check where it lies", colour=colour)
