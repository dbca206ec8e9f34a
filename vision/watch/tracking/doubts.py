"""Puts what is worth asking about a frog into the players' words."""

from vision.belief import Answer, Belief, worth_asking
from vision.reading import BOTTOM, Doubt, Reason
from vision.watch.tracking.track import Track
from vision.wording import Wording

# Each has a sentence for a frog on a pad, and one for a frog on the bottom.
_UNCOUNTED = (
    "There may be one more {colour} frog on the {pad} pad",
    "There may be one more {colour} frog on the bottom",
)
_HIDDEN = (
    "The {colour} frog is hidden. It probably lies on the {pad} pad",
    "The {colour} frog is hidden. It probably lies on the bottom",
)
_FAINT = (
    "The {colour} frog on the {pad} pad may not be there",
    "The {colour} frog on the bottom may not be there",
)
_OTHER_COLOUR = (
    "The {colour} frog on the {pad} pad could be {other}",
    "The {colour} frog on the bottom could be {other}",
)
_OTHER_PLACE = (
    "The {colour} frog may not lie on the {pad} pad",
    "The {colour} frog on the bottom may lie on a pad",
)
_SWAPPED = "The two white frogs may have changed places. Check whose is whose"


def doubt_about(track: Track, belief: Belief, swapped_to: Answer | None) -> Doubt | None:
    """`swapped_to` is what a white frog would be if it had changed places with the other."""
    others = worth_asking(belief, track.answer if track.id else (track.colour, None))
    if not others:
        return None
    reason, text = _wording(track, next(iter(others)), swapped_to)
    return Doubt(reason, text, track.id or None, track.xy, tuple(others), tuple(others.values()))


def _wording(track: Track, other: Answer, swapped_to: Answer | None) -> tuple[Reason, Wording]:
    def worded(sentences: tuple[str, str]) -> Wording:
        return Wording(sentences[track.place == BOTTOM], colour=track.colour, pad=track.place, other=other[0])

    if not track.id:
        return "count", worded(_UNCOUNTED)
    if other == swapped_to:
        return "colour", Wording(_SWAPPED)
    if track.hidden:
        return "covered", worded(_HIDDEN)
    if other[1] is None:
        return "count", worded(_FAINT)
    if other[0] != track.colour:
        return "colour", worded(_OTHER_COLOUR)
    return "edge", worded(_OTHER_PLACE)
