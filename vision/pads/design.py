"""One pad as calibration saw it, and how a region compares with it at every turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.arrays import Array
from vision.colours import level, tint
from vision.pads.clef import Clef, SeenInk
from vision.pads.regions import TURNS, Region, mean_radius

_OUTLINE_WEIGHT = 150
"""How much a misfit of the outline counts against a turn, beside the clef."""


@dataclass(frozen=True, eq=False)
class Comparison:
    features: Array
    """For `Odds.pad_name`."""
    reach: Array
    """The design's outline, turned and scaled on to the region."""


@dataclass(frozen=True, eq=False)
class PadDesign:
    reach: Array
    """Pixels of the top view from its middle to its edge, in each of DIRECTIONS."""
    colour: Array
    clef: Clef

    @classmethod
    def of(cls, region: Region) -> "PadDesign":
        return cls(region.reach.astype(float).round(2), region.colour.round(2), Clef.of(SeenInk.of(region)))

    @property
    def radius(self) -> float:
        return mean_radius(self.reach)

    @cached_property
    def turned_reaches(self) -> Array:
        """The outline at each of TURNS."""
        return np.array([np.roll(self.reach, -turn) for turn in range(TURNS)])


def compare(designs: Sequence[PadDesign], region: Region, gain: Array) -> list[Comparison]:
    """The region with each design. `gain` is how much brighter the picture is than calibration's."""
    ink = SeenInk.of(region)
    return [_compared(design, region, ink, design.colour * gain) for design in designs]


def _compared(design: PadDesign, region: Region, ink: SeenInk, colour: Array) -> Comparison:
    reaches = design.turned_reaches
    scales = np.median(region.reach / reaches, axis=1)
    misfits = np.abs(np.log(region.reach / (reaches * scales[:, None]))).clip(0, 0.15).mean(1)
    turn, unexplained = design.clef.match(ink, _OUTLINE_WEIGHT * misfits)
    features = [
        np.sqrt(unexplained + 1),
        misfits[turn],
        abs(np.log(scales[turn])),
        np.linalg.norm(tint(region.colour) - tint(colour)),
        abs(level(region.colour) - level(colour)),
        region.doubt,
    ]
    return Comparison(np.array(features, float), reaches[turn] * scales[turn])
