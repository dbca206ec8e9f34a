"""Puts into words the doubts that are worth a tap."""

import math
from collections.abc import Sequence
from itertools import combinations

from vision.belief import WORTH_A_TAP, Answer, Belief, worth_asking
from vision.pads.naming import PlacedPad
from vision.reading import BOTTOM, PADS, Doubt, Point, Reason
from vision.verdict.beliefs import Finding
from vision.verdict.blind_spots import BlindSpot
from vision.wording import Wording

_EDGE_SHARE = 0.5
"""A doubt is about the edge if that accounts for this share of the likeliest other answer."""


def about_frog(finding: Finding, frog: int | None, xy: Point | None, least: float = WORTH_A_TAP) -> Doubt | None:
    if not (others := worth_asking(finding.belief, finding.answer, least)):
        return None
    reason, text = _explain(finding, *next(iter(others.items())))
    return Doubt(reason, text, frog, xy, tuple(others), tuple(others.values()))


def about_blind_spot(spot: BlindSpot, colours: tuple[str, ...], xy: Point) -> Doubt | None:
    """For when nobody has said how many frogs were thrown."""
    empty = math.exp(-spot.rate * len(colours))
    belief: Belief = {(colour, spot.place): (1 - empty) / len(colours) for colour in colours}
    if not (others := worth_asking(belief, (colours[0], None))):
        return None
    if spot.place == BOTTOM:
        text = Wording("Part of the bottom is out of sight, and may hide a frog")
    elif spot.cause == "hand":
        text = Wording("Something covers the {pad} pad, and may hide a frog", pad=spot.place)
    else:
        text = Wording("Part of the {pad} pad is out of sight, and may hide a frog", pad=spot.place)
    return Doubt("covered", text, None, xy, tuple(others), tuple(others.values()))


def about_pad_names(pads: Sequence[PlacedPad]) -> list[Doubt]:
    """Doubts about which pad is which. Each is a question by itself, so a slight one is left out."""
    doubts = []
    for one, other in combinations(pads, 2):
        swapped = float(max(one.names[PADS.index(other.name)], other.names[PADS.index(one.name)]))
        if swapped >= WORTH_A_TAP:
            text = Wording("The clefs do not show well. Is this the {pad} pad?", pad=one.name)
            doubts.append(Doubt("covered", text, probabilities=(swapped,), pads=(one.name, other.name)))
    return doubts


def _explain(finding: Finding, other: Answer, probability: float) -> tuple[Reason, Wording]:
    (colour, place), (other_colour, other_place), seen = finding.answer, other, finding.candidate
    if finding.surplus and other_colour == colour and (place is None or other_place is None):
        return "count", Wording("I see more {colour} frogs than were thrown. Check this one", colour=colour)
    if place is None:
        if other_place == BOTTOM:
            return "covered", Wording("There may be one more {colour} frog on the bottom", colour=other_colour)
        return "covered", Wording(
            "There may be one more {colour} frog on the {pad} pad", colour=other_colour, pad=other_place
        )
    if seen is None or (seen.beneath and place == BOTTOM):
        pad = seen.pad if seen else other_place if place == BOTTOM else place
        return "count", Wording(
            "One {colour} frog does not show. It may lie hidden on the {pad} pad", colour=colour, pad=pad
        )
    if other_colour != colour:
        return "colour", Wording("The {colour} frog could be {other_colour}", colour=colour, other_colour=other_colour)
    if BOTTOM in (place, other_place) and min(seen.on_pad, 1 - seen.on_pad) > _EDGE_SHARE * probability:
        return "edge", Wording("The {colour} frog lies on the edge of the {pad} pad", colour=colour, pad=seen.pad)
    if other_place not in (None, BOTTOM) and place != BOTTOM and 1 - seen.names.max() > _EDGE_SHARE * probability:
        return "edge", Wording(
            "The pad under the {colour} frog could be {pad} or {other_pad}",
            colour=colour,
            pad=place,
            other_pad=other_place,
        )
    if place == BOTTOM and other_place is not None:
        return "count", Wording(
            "One {colour} frog is hard to make out. It may lie hidden on the {pad} pad", colour=colour, pad=other_place
        )
    return "covered", Wording("The {colour} frog is hard to make out, and may not be there", colour=colour)
