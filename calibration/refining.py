"""Refines a table's model from rounds that its players have checked. The calibration itself stays as it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.colours import Palette
from vision.model import STACKING_MARGIN, TableModel

_CALIBRATION_VOTES = 2
"""In the median over the rounds. With two, no single round can move a colour, however wrong its answers were."""
_USUAL_SHARE_WITH_A_STACK = 0.12
"""Of the checked rounds, at a table whose frogs stack as often as the fitted odds say."""
_LEAST_MARGIN, _MOST_MARGIN = 0.5, 8.0


@dataclass(frozen=True)
class CheckedRound:
    paints: Mapping[str, Sequence[Sequence[float]]]
    """For each colour, the `Frog.paint` of the frogs that the players left with that colour."""
    had_a_stack: bool
    """A frog on a pad did not show in the picture."""


def refined(model: TableModel, rounds: Sequence[CheckedRound]) -> TableModel:
    return replace(model, palette=_palette(model, rounds), stacking_margin=_stacking_margin(rounds))


def _palette(model: TableModel, rounds: Sequence[CheckedRound]) -> Palette:
    colours = []
    for name, calibrated in zip(model.colours, model.palette.colours, strict=True):
        votes = [np.median(each.paints[name], axis=0) for each in rounds if each.paints.get(name)]
        colours.append(np.median([*votes, *[calibrated] * _CALIBRATION_VOTES], axis=0).clip(0, 255))
    return Palette(model.colours, np.array(colours))


def _stacking_margin(rounds: Sequence[CheckedRound]) -> float:
    """The posterior mean of a Poisson rate, whose prior is an exponential law with a new table's margin as its mean."""
    stacks, expected = sum(each.had_a_stack for each in rounds), _USUAL_SHARE_WITH_A_STACK * len(rounds)
    return float(np.clip((1 + stacks) / (1 / STACKING_MARGIN + expected), _LEAST_MARGIN, _MOST_MARGIN))
