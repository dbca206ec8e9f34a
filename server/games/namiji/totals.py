"""The score sheet for a game that the app did not follow. It lives in the page's address."""

from dataclasses import dataclass
from typing import Any

from core.edition import Edition, Field
from core.errors import Malformed
from core.messages import msg
from core.names import LONGEST_NAME, tidy
from core.namiji.edition import MOST_PLAYERS
from core.standings import winners_text
from server.companion import Query, chosen

_LINES = (
    Field("track", msg("Points on the score track"), "", low=-99, high=999),
    Field("early_bird", msg("Early Bird token"), ""),
    Field("rocks", msg("Fulfilled Sacred Rocks"), ""),
    Field("penalty", msg("Offering penalty"), "", low=-99),
)
_PLAYER_COUNTS = range(2, MOST_PLAYERS + 1)


@dataclass(frozen=True)
class Total:
    name: str
    total: int | None = None
    """None until the score track is filled in, or while an entry cannot be read."""
    problem: str = ""


def totals_view(query: Query, edition: Edition) -> dict[str, Any]:
    count = chosen(query, "players", _PLAYER_COUNTS) or _PLAYER_COUNTS[0]
    tallies = [_tally(query, number) for number in range(1, MOST_PLAYERS + 1)]
    result = _result(tallies[:count])
    return {"lines": _LINES, "counts": _PLAYER_COUNTS, "playing": count, "tallies": tallies, "result": result}


def _tally(query: Query, number: int) -> Total:
    name = tidy(query.get(f"name{number}", ""))[:LONGEST_NAME] or msg("Player {n}", n=number)
    typed = {line.key: query.get(f"{line.key}{number}", "").strip() for line in _LINES}
    try:
        points = {line.key: line.parse(typed[line.key] or 0) for line in _LINES}
    except Malformed as fault:
        return Total(name, problem=fault.message)
    # Players write the penalty with or without its minus sign.
    penalty = abs(points.pop("penalty"))
    return Total(name, sum(points.values()) - penalty if typed["track"] else None)


def _result(tallies: list[Total]) -> str:
    totals = [tally.total for tally in tallies if tally.total is not None]
    if len(totals) < len(tallies):
        return ""
    best = [tally.name for tally in tallies if tally.total == max(totals)]
    return winners_text(best, max(totals))
