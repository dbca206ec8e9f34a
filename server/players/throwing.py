"""One player's throwing, from the rounds of their games."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import hypot
from statistics import fmean
from typing import Any

from server.storage.games import GameRows

REACH = 3
"""The heat map shows this many pad radii around the nearest pad's centre."""
CELL = 0.5
_GAMES_COUNTED = 100


@dataclass
class Throwing:
    throws: int = 0
    hits: int = 0
    rates: list[float] = field(default_factory=list)
    """The percentage of hits in each game, oldest first."""
    heat: Counter[tuple[float, float]] = field(default_factory=Counter)
    """Landings by the top left corner of their cell, in pad radii."""


def throwing_of_player(rows: GameRows, name: str) -> Throwing:
    return throwing_of(name, map(rows.tallies, rows.games_of(name, "nenuphar", _GAMES_COUNTED)))


def throwing_of(name: str, games: Iterable[Mapping[str, Any]]) -> Throwing:
    """`games` holds each game's tallies."""
    result, name = Throwing(), name.casefold()
    for rounds in games:
        throws = hits = 0
        for scored in rounds.values():
            own = [frog for frog in scored["frogs"] if (frog["player"] or "").casefold() == name]
            throws += max(len(own), sum(count for who, count in scored["throws"].items() if who.casefold() == name))
            hits += sum(frog["place"] != "bottom" for frog in own)
            pads = [_circle(outline) for outline in scored["scene"]["pads"].values()] if scored["scene"] else []
            result.heat.update(cell for frog in own if frog["xy"] and (cell := _cell(frog["xy"], pads)))
        if throws:
            result.throws, result.hits = result.throws + throws, result.hits + hits
            result.rates.append(100 * hits / throws)
    return result


def _circle(outline: Sequence[Sequence[float]]) -> tuple[float, float, float]:
    x, y = fmean(point[0] for point in outline), fmean(point[1] for point in outline)
    return x, y, fmean(hypot(point[0] - x, point[1] - y) for point in outline) or 1


def _cell(xy: Sequence[float], pads: Sequence[tuple[float, float, float]]) -> tuple[float, float] | None:
    offsets = [((xy[0] - x) / radius, (xy[1] - y) / radius) for x, y, radius in pads]
    across, down = min(offsets, key=lambda offset: hypot(*offset), default=(REACH, REACH))
    return (across // CELL * CELL, down // CELL * CELL) if max(abs(across), abs(down)) < REACH else None
