"""How Drills take throws from the live table."""

from typing import Any

from core.drills import scoring, turns
from core.drills.pieces import HANDFUL
from core.drills.state import State
from core.game import Position
from server.table.throws import NextRound, Request, RoundView, Score, Throws


def _view(position: Position[State]) -> RoundView:
    state = position.state
    seat = turns.thrower(state)
    return RoundView(
        number=state.handful,
        stage="closed" if state.phase == "over" else state.phase,
        paused=False,
        has_question=False,
        frogs=state.frogs,
        to_come=tuple(state.players[each].colour for each in turns.to_come(state)),
        thrown={state.players[each].colour: _handful(state, each) for each in state.seats},
        layout=state.scene,
        opener=state.players[seat].colour if seat is not None and state.phase == "result" else None,
        aim=None if seat is None else scoring.aim(state, seat),
        photographed=state.photographed,
    )


def _handful(state: State, seat: int) -> int:
    """How many of the player's frogs a photo should show."""
    thrown = len(state.frogs_of(seat)) if state.phase == "throwing" else 0
    return min(HANDFUL, thrown + scoring.throws_left(state, seat))


def _command(position: Position[State], request: Request) -> dict[str, Any]:
    match request:
        case Score():
            return {"type": "score"}
        case NextRound():
            return {"type": "next_handful"}
    return request.as_command()


THROWS = Throws(_view, _command)
