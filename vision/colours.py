"""Learns the pieces' colours from examples, and tells them apart in other light."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from vision.arrays import Array

STRANGE = 9.0
"""The cost above which a colour is none of the palette's."""

_OPPONENT = np.array([(-0.5, -0.5, 1.0), (-0.866, 0.866, 0.0)]).T
_NOISE_FLOOR = 14.0
_HUE_SPREAD = 0.05
_SATURATION_SPREAD = 0.10
_MOST_FADING = 0.35
_SHADE_SPREAD = 0.42
_GLOW_SPREAD = 0.2
_DEEPEST_SHADE = np.log(0.36)


def _brightest(colours: Array) -> Array:
    # Far quicker than max() along so short an axis.
    return np.asarray(np.maximum(np.maximum(colours[..., :1], colours[..., 1:2]), colours[..., 2:]))


def tint(colours: Array) -> Array:
    """Hue as a direction and saturation as a length. Shade hardly changes it."""
    return np.asarray(colours @ _OPPONENT / (_brightest(colours) + _NOISE_FLOOR))


def main_colour(pixels: Array, weights: Array) -> Array:
    """The colour of a piece, without its eyes, highlights, dark sides and neighbours."""
    pixels = pixels.astype(np.float32)
    tints = tint(pixels) @ (1, 1j)
    likeness = np.exp(-np.square(np.abs(tints[:: 1 + len(tints) // 24, None] - tints)) / 0.02)
    weights = weights * np.sqrt(likeness[(likeness @ weights).argmax()])
    levels = np.log(_brightest(pixels)[:, 0] + 12)
    order = levels.argsort()
    well_lit = levels[order[np.searchsorted(weights[order].cumsum(), 0.6 * weights.sum())]]
    weights = weights * np.exp(-np.square(levels - well_lit) / 0.08) + 1e-9
    return np.asarray(weights @ pixels / weights.sum())


@dataclass(frozen=True, eq=False)
class Palette:
    names: tuple[str, ...]
    colours: Array
    """Blue, green and red of each."""

    @classmethod
    def learn(cls, tapped: Mapping[str, Array], others: list[Array]) -> "Palette":
        """From one named example of each colour. Unnamed pieces that plainly match one make it more typical."""
        first = cls(tuple(tapped), np.array(list(tapped.values()), float))
        examples = [[colour] for colour in first.colours]
        for colour in others:
            costs = first.costs(colour)
            best, second = np.sort(np.append(costs, np.inf))[:2]
            if best < STRANGE / 2 and second > best + 2:
                examples[costs.argmin()].append(colour)
        return cls(first.names, np.array([np.mean(group, axis=0) for group in examples]))

    @property
    def swatches(self) -> dict[str, str]:
        levels = np.rint(self.colours[:, ::-1]).clip(0, 255).astype(np.uint8)
        return {name: "#" + rgb.tobytes().hex() for name, rgb in zip(self.names, levels, strict=True)}

    @property
    def greys(self) -> Array:
        """Which colours are white, grey or black."""
        return np.asarray(np.linalg.norm(tint(self.colours), axis=1) < 0.2)

    def lit(self, gain: Array) -> "Palette":
        """As it looks when blue, green and red are each so much brighter."""
        return Palette(self.names, np.minimum(self.colours * gain, 255))

    def costs(self, colour: Array) -> Array:
        """For each name, how unlike it a colour is, or each of many: a negative log likelihood, with long tails."""
        known, brightest = tint(self.colours), self.colours.max(1)
        gap, level = tint(colour)[..., None, :] - known, _brightest(colour)
        saturation = np.linalg.norm(known, axis=1)
        along = (gap[..., 0] * known[:, 0] + gap[..., 1] * known[:, 1]) / (saturation + 1e-6)
        across = gap[..., 0] ** 2 + gap[..., 1] ** 2 - along**2
        # Greys have no hue to keep to, and the tint of anything dark is mostly noise.
        hue_spread = _HUE_SPREAD + 0.03 * np.exp(-saturation / 0.2)
        looseness = 1 + (40 / (np.minimum(level, brightest) + 10)) ** 2
        light = np.log((level + 12) / (brightest + 12))
        faded = np.minimum(along + _MOST_FADING * saturation + 0.05, 0) * (saturation > 0.2)
        squares = (across / hue_spread**2 + (along / _SATURATION_SPREAD) ** 2 + (faded / 0.025) ** 2) / looseness
        squares += (light / np.where(light < 0, _SHADE_SPREAD, _GLOW_SPREAD)) ** 2
        squares += (np.minimum(light - _DEEPEST_SHADE, 0) / 0.15) ** 2
        return np.asarray(7 * np.log1p(squares / 11))

    def alike(self) -> list[tuple[str, str]]:
        """Pairs of colours that a change of light could confuse."""
        costs = np.array([self.costs(colour) for colour in self.colours])
        close = np.triu(np.minimum(costs, costs.T) < 4.5, 1)
        return [(self.names[one], self.names[other]) for one, other in zip(*np.nonzero(close), strict=True)]
