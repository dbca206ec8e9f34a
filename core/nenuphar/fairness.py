"""Suggests who gets a head start or a second throw, from how often each player has hit a pad."""

from collections.abc import Sequence
from dataclasses import dataclass

FEWEST_THROWS = 12
"""Three rounds. With fewer throws, a hit rate says too little."""
_CLOSE_ENOUGH = 0.8
"""A player who hits at least this share of the best player's hits needs no help."""
_TOO_MUCH = 1.15
"""A second throw is not suggested if it would raise a player this far above the best."""
_HEAD_START_FOR_NO_HITS = 0.5
"""As a share of the points that win. Misses also earn something, as savings."""


@dataclass(frozen=True)
class Help:
    head_start: int = 0
    second_throw: bool = False


def hit_rate(hits: int, throws: int) -> float | None:
    return hits / throws if throws >= FEWEST_THROWS else None


def suggest(rates: Sequence[float | None], target: int) -> list[Help | None]:
    """By seat. None for a player who needs no help, or whose rate is not known."""
    best = max((rate for rate in rates if rate is not None), default=0)
    return [None if rate is None or rate >= _CLOSE_ENOUGH * best else _help(rate, best, target) for rate in rates]


def _help(rate: float, best: float, target: int) -> Help:
    with_second_throw = 1 - (1 - rate) ** 2
    second_throw = with_second_throw <= _TOO_MUCH * best
    share = (with_second_throw if second_throw else rate) / best
    if share >= _CLOSE_ENOUGH:
        return Help(second_throw=True)
    return Help(max(1, round(target * _HEAD_START_FOR_NO_HITS * (1 - share))), second_throw)
