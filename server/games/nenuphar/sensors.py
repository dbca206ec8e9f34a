"""How Nenuphar Jazz takes throws from the live table."""

from typing import Any

from core.game import Position
from core.nenuphar import doubts, second_throws, throws
from core.nenuphar.likely_counts import likely_counts
from core.nenuphar.state import Phase, State
from server.games.nenuphar.demo_player import decide
from server.table.throws import (
    NextRound,
    PhotoReport,
    Report,
    Request,
    RoundView,
    Score,
    Stage,
    Throws,
)

_STAGES: dict[Phase, Stage] = {"restock": "preparing", "throwing": "throwing", "result": "result"}


def _view(position: Position[State]) -> RoundView:
    state = position.state
    seats = throws.to_come(state)
    to_come = [throws.next_colour(state, seat) for seat in seats[:1]] + [state.players[s].colour for s in seats[1:]]
    missed = second_throws.missed_frog(state)
    return RoundView(
        number=state.round,
        stage=_STAGES.get(state.phase, "closed"),
        paused=state.paused,
        has_question=doubts.question(state) is not None,
        frogs=state.frogs,
        to_come=tuple(to_come),
        thrown=likely_counts(state),
        layout=state.scene,
        take_out=missed.xy if missed else None,
        photographed=state.photographed,
    )


def _command(position: Position[State], request: Request) -> dict[str, Any]:
    state = position.state
    match request:
        case Report() | PhotoReport():
            return request.as_command()
        case Score():
            return {"type": "score", "early": len(state.frogs) < len(throws.to_come(state))}
        case NextRound():
            return {"type": "save" if state.phase == "savings" else "next_round"}
    raise TypeError(request)


THROWS = Throws(_view, _command, decide)
