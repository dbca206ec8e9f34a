"""How a picture's colours differ from the calibration's: another lamp, another phone, a photo in place of video."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.colours import level, tint

_USUAL_SHIFT = np.array([0.8, 0.25, 0.1, 0.25, 0.15])
"""The standard deviation of each of a shift's `amounts`, over lamps and phones."""
_TINT_ERROR = 0.05
_LEVEL_ERROR = 0.3
"""How far a colour lies from its prediction anyway, through shade and noise."""
_SEARCH_WIDTHS = (3.0, 2.2, 1.5, 1.0, 1.0)
"""Multiples of those errors. The search starts wide, since the teams' colours may be far from where they were."""
_STRAY = 3.0
"""A colour this many errors from every prediction says nothing about the shift."""
_CASTS = np.array([(1, 1, 1), (-1, 0, 1), (-0.5, 1, -0.5)])
_LUMA = np.array([0.114, 0.587, 0.299])


@dataclass(frozen=True, eq=False)
class ColourShift:
    amounts: Array
    """The logarithms of five factors: on exposure, warmth, green, saturation, and the tone curve's exponent."""

    @classmethod
    def of_gain(cls, gain: Array) -> "ColourShift":
        """`gain` is how much brighter blue, green and red are."""
        return cls(np.append(np.linalg.solve(_CASTS.T, np.log(gain)), (0, 0)))

    def apply(self, colours: Array) -> Array:
        """From the calibration's colours to the picture's."""
        lit = _saturated(colours * np.exp(self.amounts[:3] @ _CASTS), np.exp(self.amounts[3]))
        return np.asarray(np.minimum(128 * (lit / 128) ** np.exp(self.amounts[4]), 255))

    def undo(self, colours: Array) -> Array:
        """From the picture's colours to the calibration's."""
        lit = _saturated(128 * (colours / 128) ** np.exp(-self.amounts[4]), np.exp(-self.amounts[3]))
        return np.asarray(np.minimum(lit / np.exp(self.amounts[:3] @ _CASTS), 255))


def fit_shift(start: ColourShift, known: Array, seen: Array, teams: Array, frogs: Array) -> ColourShift:
    """The shift that best takes `known` colours to the `seen` ones, and the `teams`' colours to those of the `frogs`.

    Nobody has said which frog is of which team, so the two are settled together (expectation maximisation).
    """
    sources, amounts = np.vstack([known, teams]), start.amounts
    targets = _in_errors(np.vstack([seen, frogs]))
    may_match = np.zeros((len(targets), len(sources)))
    may_match[: len(seen), : len(known)], may_match[len(seen) :, len(known) :] = np.eye(len(known)), 1
    for width in _SEARCH_WIDTHS:
        nudged = [_in_errors(ColourShift(amounts + nudge).apply(sources)) for nudge in (0, *(0.02 * np.eye(5)))]
        predicted, slopes = nudged[0], (np.stack(nudged[1:], 2) - nudged[0][..., None]) / 0.02
        gaps = targets[:, None] - predicted
        likeness = may_match * np.exp(-np.square(gaps).sum(2) / (2 * width**2))
        shares = likeness / (likeness.sum(1, keepdims=True) + np.exp(-(_STRAY**2) / 2))
        curvature = np.einsum("s,sij,sik->jk", shares.sum(0), slopes, slopes) + np.diag(_USUAL_SHIFT**-2)
        pull = np.einsum("ts,tsi,sij->j", shares, gaps, slopes) - amounts / _USUAL_SHIFT**2
        amounts = amounts + np.linalg.solve(curvature, pull)
    return ColourShift(amounts)


def _in_errors(colours: Array) -> Array:
    return np.column_stack([tint(colours) / _TINT_ERROR, level(colours) / _LEVEL_ERROR])


def _saturated(colours: Array, factor: float) -> Array:
    grey = (colours @ _LUMA)[..., None]
    return np.asarray(np.maximum(grey + factor * (colours - grey), 0))
