"""How many frogs of each colour a photo of the round should show. The camera reads far better when it is told."""

from core.nenuphar import throws
from core.nenuphar.pieces import WHITE
from core.nenuphar.state import State

# The probability of 0, 1, 2 and so on. These are estimates: a team throws all four unless it has saved some.
_OF_A_TEAM = (0.004, 0.026, 0.15, 0.17, 0.65)
_OF_WHITE = (0.7, 0.22, 0.08)
_AS_LAST_ROUND = 0.4
"""The probability that a team has neither saved nor spent a frog since the last round."""


def likely_counts(state: State) -> dict[str, int | list[float]]:
    """A full game knows each number. A referee does not know who has saved frogs, so it gives each number a chance."""
    if state.way != "referee":
        return dict(throws.tally(state)[str(state.round)]["thrown"])
    teams = (state.players[seat].colour for seat in state.order)
    return {WHITE: list(_OF_WHITE), **{colour: _after(state.last_thrown.get(colour)) for colour in teams}}


def _after(last: int | None) -> list[float]:
    stays = _AS_LAST_ROUND if last in range(len(_OF_A_TEAM)) else 0
    return [(1 - stays) * usual + stays * (count == last) for count, usual in enumerate(_OF_A_TEAM)]
