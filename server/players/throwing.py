"""One player's throwing, from the rounds of their games."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import hypot
from statistics import fmean
from typing import Any

from core.names import name_key
from server.storage.games import GameRows

_GAMES_COUNTED = 100
Offset = tuple[float, float]
"""From the middle of the nearest pad, across and down the picture, in pad radii."""


@dataclass
class Throwing:
    throws: int = 0
    rates: list[float] = field(default_factory=list)
    """The percentage of hits in each game, oldest first."""
    pads: Counter[str] = field(default_factory=Counter)
    """How many frogs ended on each."""
    landings: list[Offset] = field(default_factory=list)
    """Those that a camera saw, oldest first."""

    @property
    def hits(self) -> int:
        return self.pads.total()


def throwing_of_player(rows: GameRows, name: str, kind: str = "nenuphar") -> Throwing:
    games = rows.games_of(name, kind, _GAMES_COUNTED)
    return throwing_of((played_as, rows.tallies(game)) for game, played_as in games)


def throwing_of(games: Iterable[tuple[str, Mapping[str, Any]]]) -> Throwing:
    """`games` holds the key of the player's name in each game, and that game's tallies."""
    result = Throwing()
    for key, rounds in games:
        throws, hits_before = 0, result.hits
        for scored in rounds.values():
            own = [frog for frog in scored["frogs"] if frog["player"] and name_key(frog["player"]) == key]
            throws += max(len(own), sum(count for who, count in scored["throws"].items() if name_key(who) == key))
            result.pads.update(frog["place"] for frog in own if frog["place"] != "bottom")
            pads = [_circle(outline) for outline in scored["scene"]["pads"].values()] if scored["scene"] else []
            result.landings += [_offset(frog["xy"], pads) for frog in own if frog["xy"] and pads]
        if throws:
            result.throws += throws
            result.rates.append(100 * (result.hits - hits_before) / throws)
    return result


def _circle(outline: Sequence[Sequence[float]]) -> tuple[float, float, float]:
    x, y = fmean(point[0] for point in outline), fmean(point[1] for point in outline)
    return x, y, fmean(hypot(point[0] - x, point[1] - y) for point in outline) or 1


def _offset(xy: Sequence[float], pads: Sequence[tuple[float, float, float]]) -> Offset:
    return min((((xy[0] - x) / radius, (xy[1] - y) / radius) for x, y, radius in pads), key=lambda each: hypot(*each))
