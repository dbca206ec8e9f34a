"""Whose throw it is. Players throw one frog each in turn, and the next seat starts the next handful."""

from core.drills.pieces import HANDFUL
from core.drills.scoring import throws_left
from core.drills.state import State


def in_hand(state: State, seat: int) -> int:
    return max(0, min(HANDFUL - len(state.frogs_of(seat)), throws_left(state, seat)))


def to_come(state: State) -> list[int]:
    """The seat of each throw that is left in this handful. A throw out of turn uses up that player's next one."""
    if state.phase != "throwing":
        return []
    spans = {seat: (len(state.frogs_of(seat)), in_hand(state, seat)) for seat in _order(state, state.handful)}
    return [seat for lap in range(HANDFUL) for seat, (done, left) in spans.items() if done <= lap < done + left]


def thrower(state: State) -> int | None:
    """While a result is shown, the one who starts the next handful."""
    if state.phase == "result":
        return next((seat for seat in _order(state, state.handful + 1) if throws_left(state, seat)), None)
    return next(iter(to_come(state)), None)


def _order(state: State, handful: int) -> list[int]:
    return [(state.first + handful - 1 + step) % len(state.players) for step in state.seats]
