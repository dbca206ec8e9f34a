"""The numbers of the set-up checklist and the reference."""

from typing import Any

from core.edition import Edition
from core.journal import BaseState
from core.nippon import components as c
from core.nippon.board_size import board_size
from server.companion import Query, chosen


def checklist(query: Query, edition: Edition) -> dict[str, Any]:
    players = chosen(query, "players", range(c.FEWEST_PLAYERS, c.MOST_PLAYERS + 1)) or c.MOST_PLAYERS
    return {"c": c, "players": players, "layout": board_size(BaseState(edition=edition), players)}


def reference(query: Query, edition: Edition) -> dict[str, Any]:
    return {"c": c, "printed": BaseState(edition=edition)}
