"""What the pages need to know of a drill."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from core.drills import doubts, flow, pieces, turns
from core.drills.state import State
from core.edition import Edition
from core.game import Position
from core.messages import msg
from server.companion import Query, chosen
from server.games.drills.scoreboard import scoreboard
from server.show.marks import marks_on
from server.show.race import runners_of
from server.wizard.colour_names import SWATCHES

_RULES = {
    "called": msg("Hit the pad that is called. A hit scores 1 point, a second in a row 2, a third 3, and so on."),
    "round": msg("Hit the treble pad, then the bass, then the alto. The fewest throws win."),
    "heart": msg(
        "A pad's heart scores 5, its inner ring 3 and its outer ring 1. A knocked frog counts where it ends up."
    ),
}


def new_view(query: Query, edition: Edition) -> Mapping[str, Any]:
    return {
        "pieces": pieces,
        "drill_rules": _RULES,
        "drill": chosen(query, "drill", pieces.TITLES) or "called",
        "count": chosen(query, "players", range(1, 5)) or 1,
        "usual_colours": list(SWATCHES),
    }


def play_view(position: Position[State], query: Query) -> Mapping[str, Any]:
    state, board = position.state, scoreboard(position)
    doubted = doubts.doubted(state)
    return {
        "pieces": pieces,
        "drill_rule": _RULES[state.drill],
        "board": board,
        "runners": runners_of(position.summary.standings, board),
        "marks_on": marks_on,
        "in_hand": partial(turns.in_hand, state),
        "outcome": partial(flow.outcome, state),
        "doubted": doubted,
        "one_more": doubts.one_more_frog(state),
        "options": doubts.options(state, doubted) if doubted else [],
        "chosen_frog": next((frog for frog in state.frogs if str(frog.id) == query.get("frog")), None),
    }
