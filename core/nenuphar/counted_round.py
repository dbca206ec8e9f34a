"""A round that has been counted, as its corrections see it.

A correction of the frogs or the stock goes into the log just after the count, and the kernel judges the picks again.
"""

from collections.abc import Sequence

from core.dialect import PastStep
from core.nenuphar.pieces import Pad
from core.nenuphar.state import HANDING_OUT, Phase, State


def phase_of_round(state: State) -> Phase:
    """A game that was won on points is still in the phase in which it was won, as far as corrections go."""
    return state.won_in if state.phase == "over" and state.won_in else state.phase


def has_picks(state: State) -> bool:
    return phase_of_round(state) in ("picks", "savings")


def picked_from(state: State, pad: Pad) -> list[str]:
    """The instruments picked from this pad in this round. The last round's picks stay on show until the first throw."""
    return [chore.instrument for chore in state.chores if has_picks(state) and chore.pad == pad and chore.instrument]


def as_drawn(state: State, pad: Pad) -> list[str]:
    return picked_from(state, pad) + state.stock[pad]


def after_the_count(past: Sequence[PastStep[State]]) -> int | None:
    """The index of the first step after this round's latest count. None while nothing has been handed out."""
    if phase_of_round(past[-1].after) not in HANDING_OUT:
        return None
    counts = (
        index for index in reversed(range(len(past))) if any(each.type == "scored" for each in past[index].events)
    )
    return next((index + 1 for index in counts), None)
