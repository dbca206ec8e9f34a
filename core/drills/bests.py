"""Personal bests. A finished drill leaves each player's run in its tallies, where later games find it."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from core.drills import scoring
from core.drills.pieces import TITLES, Drill
from core.drills.state import Run, State

Course = tuple[Drill, int]
"""A drill and its length. Only runs of one course can be compared."""


def runs_to_keep(state: State) -> dict[str, Any]:
    """A run that was cut short sets no best."""
    runs = [None if scoring.throws_left(state, seat) else scoring.run(state, seat).model_dump() for seat in state.seats]
    return {"course": [state.drill, state.length], "runs": runs}


def best_runs(games: Iterable[tuple[int, Mapping[str, Any]]]) -> dict[Course, Run]:
    """From one player's seat and the tallies in each of their games. Of equal runs, the first stands."""
    bests: dict[Course, Run] = {}
    for seat, tallies in games:
        # An imported game may hold anything, and must not stop a new one from starting.
        with suppress(LookupError, TypeError, ValueError):
            last = tallies[max(tallies, key=int)]
            (drill, length), run = last["course"], Run.model_validate(last["runs"][seat])
            best = bests.get((drill, length))
            if drill in TITLES and isinstance(length, int) and (not best or run.score > best.score):
                bests[drill, length] = run
    return bests
