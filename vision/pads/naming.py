"""Decides which region is which pad, from clefs, outlines, sizes and colours together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np

from vision.arrays import Array
from vision.errors import CannotSee
from vision.odds import fitted, softmax
from vision.pads.design import PadDesign, compare
from vision.pads.regions import DIRECTIONS, Region
from vision.reading import PADS
from vision.view import depth_inside
from vision.wording import Wording

_STAYS_PUT = 30.0
"""The odds that a pad which lies where one lay at the round's start is that same pad."""
_UNMOVED_PIXELS = 1.0
_LEAST_SHARE = 0.62
"""Of the smallest pad's radius. A region below it is a scrap of print."""


@dataclass(frozen=True, eq=False)
class PlacedPad:
    name: str
    xy: Array
    outline: Array
    names: Array
    """The probability that it is each of PADS."""
    colour: Array


def unmoved_pads(pads: Sequence[PlacedPad], regions: list[Region]) -> tuple[PlacedPad, ...]:
    """The same pads in the regions' light, or none if any has moved. This spares a video the comparison of clefs."""
    unmoved = tuple(
        replace(pad, colour=region.colour)
        for pad in pads
        for region in regions
        if np.linalg.norm(pad.xy - region.xy) < _UNMOVED_PIXELS
    )
    return unmoved if len(unmoved) == len(PADS) else ()


def name_pads(
    designs: Sequence[PadDesign], regions: list[Region], gain: Array, before: Sequence[PlacedPad] = ()
) -> tuple[PlacedPad, ...]:
    """Returns a placed pad for each of PADS. `before` is where they lay at the round's start."""
    regions = [each for each in regions if each.radius > _LEAST_SHARE * min(design.radius for design in designs)]
    if not regions:
        raise CannotSee(Wording("I see the box, but no pads. Put the three pads in it."))
    comparisons = [compare(designs, region, gain) for region in regions]
    odds = fitted().pad_name(np.array([[each.features for each in row] for row in comparisons]))
    for row, region in zip(odds, regions, strict=True):
        row += sum(np.log1p(_STAYS_PUT * pad.names) for pad in before if depth_inside(pad.outline, region.xy) > 0)
    if len(regions) == 1:
        raise CannotSee(Wording("I see only one pad. Put all three in the box, and take your hands away."))
    if len(regions) == 2:
        found = max(permutations(range(len(PADS)), 2), key=lambda names: odds[range(2), names].sum())
        missing = next(name for index, name in enumerate(PADS) if index not in found)
        raise CannotSee(
            Wording(
                "The {pad} pad is missing or covered. Put all three pads in the box, and take your hands away.",
                pad=missing,
            )
        )
    orders = np.array(list(permutations(range(len(regions)), len(PADS))))
    chances = softmax(odds[orders, range(len(PADS))].sum(1))
    pads = []
    for index, chosen in enumerate(orders[chances.argmax()]):
        names, xy = chances @ (orders == chosen), regions[chosen].xy
        outline = xy + comparisons[chosen][index].reach[:, None] * DIRECTIONS
        if before and np.linalg.norm(before[index].xy - xy) < _UNMOVED_PIXELS:
            xy, outline = before[index].xy, before[index].outline  # It showed best before any frog lay on the pad.
        pads.append(PlacedPad(PADS[index], xy, outline, names / names.sum(), regions[chosen].colour))
    return tuple(pads)
