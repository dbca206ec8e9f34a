"""Learns the pieces' colours from examples, and tells them apart in other light."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from vision.arrays import Array

SAME_COLOUR = 0.2
"""The `colour_gap` that light and shade can make between two frogs of one team."""
_OPPONENT = np.array([(-0.5, -0.5, 1.0), (-0.866, 0.866, 0.0)]).T
_OVEREXPOSURES = np.array([1, 1.25, 1.6, 2])[:, None, None]
NOISE_FLOOR = 14.0
"""Added to a brightness before dividing by it, since the colour of anything dark is mostly noise."""


def _brightest(colours: Array) -> Array:
    # Far quicker than max() along so short an axis.
    return np.asarray(np.maximum(np.maximum(colours[..., :1], colours[..., 1:2]), colours[..., 2:]))


def tint(colours: Array) -> Array:
    """Hue as a direction and saturation as a length. Shade hardly changes it."""
    return np.asarray(colours @ _OPPONENT / (_brightest(colours) + NOISE_FLOOR))


def level(colours: Array) -> Array:
    """The logarithm of the brightness, 0 for the brightest."""
    return np.asarray(np.log((_brightest(colours)[..., 0] + NOISE_FLOOR) / (255 + NOISE_FLOOR)))


def colour_gap(one: Array, other: Array) -> Array:
    """A rough distance, in which shade counts for little. Team colours are 0.3 or more apart."""
    across = tint(one) - tint(other)
    return np.asarray(np.sqrt(across[..., 0] ** 2 + across[..., 1] ** 2 + ((level(one) - level(other)) / 4) ** 2))


def main_colour(pixels: Array, weights: Array) -> Array:
    """The colour of a piece, without its eyes, highlights, dark sides and neighbours."""
    pixels = pixels.astype(np.float32)
    tints = tint(pixels) @ (1, 1j)
    likeness = np.exp(-np.square(np.abs(tints[:: 1 + len(tints) // 24, None] - tints)) / 0.02)
    weights = weights * np.sqrt(likeness[(likeness @ weights).argmax()])
    levels = level(pixels)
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
            gaps = colour_gap(colour, first.colours)
            best, second = np.sort(np.append(gaps, np.inf))[:2]
            if best < min(SAME_COLOUR, 0.6 * second):
                examples[gaps.argmin()].append(colour)
        return cls(first.names, np.array([np.mean(group, axis=0) for group in examples]))

    @property
    def swatches(self) -> dict[str, str]:
        levels = np.rint(self.colours[:, ::-1]).clip(0, 255).astype(np.uint8)
        return {name: "#" + rgb.tobytes().hex() for name, rgb in zip(self.names, levels, strict=True)}

    def lit(self, gain: Array) -> "Palette":
        """The palette as it looks when blue, green and red are each so much brighter."""
        return Palette(self.names, np.minimum(self.colours * gain, 255))

    def features(self, colours: Array, sizes: Array) -> Array:
        """Pieces x names x measurements, for `Odds.colour`. The colour of a sliver is mixed with its surroundings."""
        known, seen = tint(self.colours), tint(colours)[:, None]
        saturation, gap = np.linalg.norm(known, axis=1), seen - known
        along = (gap * known).sum(2) / (saturation + 1e-6)
        across = np.sqrt(np.maximum(np.square(gap).sum(2) - along**2, 0))
        lighter, apart = level(colours)[:, None] - level(self.colours), colour_gap(colours[:, None], self.colours)
        # In a patch of sun, a colour's brightest channel is cut off at white, which turns orange towards yellow.
        overexposed = tint(np.minimum(self.colours * _OVEREXPOSURES, 255))
        nearest = np.linalg.norm(seen[:, None] - overexposed, axis=3).min(1)
        features = along, across, lighter, np.log(apart + 0.04), np.log(nearest + 0.04), saturation, level(self.colours)
        return np.stack(np.broadcast_arrays(*features, level(colours)[:, None], np.sqrt(sizes)[:, None]), axis=2)

    def alike(self) -> list[tuple[str, str]]:
        """Pairs of colours that a change of light could confuse."""
        close = np.triu(colour_gap(self.colours[:, None], self.colours) < SAME_COLOUR, 1)
        return [(self.names[one], self.names[other]) for one, other in zip(*np.nonzero(close), strict=True)]
