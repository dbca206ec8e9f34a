"""Refines a table's colours from rounds that its players have checked. The calibration itself stays as it is."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from vision.colours import Palette
from vision.model import TableModel

CheckedRound = Mapping[str, Sequence[Sequence[float]]]
"""For each colour, the `Frog.paint` of the frogs that the players left with that colour."""

_CALIBRATION_VOTES = 2
"""In the median over the rounds. With two, no single round can move a colour, however wrong its answers were."""


def refined(model: TableModel, rounds: Sequence[CheckedRound]) -> TableModel:
    colours = []
    for name, calibrated in zip(model.colours, model.palette.colours, strict=True):
        votes = [np.median(each[name], axis=0) for each in rounds if each.get(name)]
        colours.append(np.median([*votes, *[calibrated] * _CALIBRATION_VOTES], axis=0).clip(0, 255))
    return replace(model, palette=Palette(model.colours, np.array(colours)))
