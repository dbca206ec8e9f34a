"""How often what was called "90% sure" is right."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from statistics import mean
from typing import NamedTuple

from vision.reading import Frog, Reading

_BANDS = (0, 0.5, 0.7, 0.9, 0.99, math.inf)
_SAME_FROG_RADII = 1.5


class Claim(NamedTuple):
    probability: float
    right: bool


def round_probability(reading: Reading) -> float:
    """That every frog is as counted and none is missing, taking each to be independent of the others."""
    none_missing = [max(0.0, 1 - sum(doubt.probabilities)) for doubt in reading.doubts if doubt.frog is None]
    return math.prod([*(frog.probability for frog in reading.frogs), *none_missing])


def frog_claims(reading: Reading, truth: Sequence[Frog]) -> list[Claim]:
    """Each counted frog takes the true one at its spot. One that did not show takes any that is left over."""

    def alike(counted: int, true: int) -> bool:
        return (reading.frogs[counted].colour, reading.frogs[counted].place) == (truth[true].colour, truth[true].place)

    def rank(counted: int, true: int) -> tuple[int, float] | None:
        frog, xy = reading.frogs[counted], truth[true].xy
        if frog.xy and xy and (gap := math.dist(frog.xy, xy)) < _SAME_FROG_RADII * reading.frog_radius:
            return 0 if alike(counted, true) else 1, gap
        return (2, 0) if alike(counted, true) and (frog.hidden or not (frog.xy and xy)) else None

    pairs = product(range(len(reading.frogs)), range(len(truth)))
    matches: dict[int, int] = {}
    for _, counted, true in sorted((order, *pair) for pair in pairs if (order := rank(*pair))):
        if counted not in matches and true not in matches.values():
            matches[counted] = true
    return [Claim(frog.probability, n in matches and alike(n, matches[n])) for n, frog in enumerate(reading.frogs)]


def reliability_lines(claims: Sequence[Claim]) -> Iterator[str]:
    for low, high in pairwise(_BANDS):
        if band := [claim for claim in claims if low <= claim.probability < high]:
            said, right = mean(claim.probability for claim in band), sum(claim.right for claim in band)
            span = f"{low:4.0%} to {min(high, 1):4.0%}"
            yield f"{span} sure: said {said:6.1%}, right {right / len(band):6.1%} ({right} of {len(band)})"
