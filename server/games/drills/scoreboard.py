"""A drill as spectators see it: the race, the ghosts and the personal bests."""

from collections.abc import Iterable, Mapping
from typing import Any

from core.drills import doubts, scoring, turns
from core.drills.bests import best_runs
from core.drills.pieces import PADS, RING_REACH, TITLES, Drill, point_count, throw_count
from core.drills.state import Frog, Run, State
from core.game import Position
from core.messages import msg, plural
from server.show.scoreboard import Lane, Scoreboard, ShownBox, ShownFrog


def scoreboard(position: Position[State]) -> Scoreboard:
    state = position.state
    seat = turns.thrower(state)
    box = ShownBox(
        round=state.handful,
        frogs=tuple(_frog(state, frog) for frog in state.frogs),
        throws=tuple(len(state.frogs_of(each)) for each in state.seats),
        layout=state.scene,
        aim=None if seat is None else scoring.aim(state, seat),
        rings=tuple(RING_REACH.values()) if state.drill == "heart" else (),
    )
    lanes = tuple(_lane(state, each) for each in state.seats)
    if state.drill == "round":
        return Scoreboard(lanes, msg("{n} clefs in the fewest throws", n=len(state.calls)), len(state.calls), box)
    return Scoreboard(lanes, msg("Most points in {n} throws", n=state.most_throws), None, box)


def personal_bests(games: Iterable[tuple[int, Mapping[str, Any]]]) -> list[tuple[str, str]]:
    """Each drill and length that one player has finished, with their best result."""
    return [
        (_course(drill, length), _result(drill, length, run))
        for (drill, length), run in sorted(best_runs(games).items())
    ]


def _frog(state: State, frog: Frog) -> ShownFrog:
    gain = scoring.gain_of(state, frog)
    is_doubted = bool(doubts.options(state, frog))
    label = "" if state.drill == "round" else str(gain)
    return ShownFrog(frog.id, frog.owner, frog.place, frog.xy, gain > 0, not state.photographed, is_doubted, label)


def _lane(state: State, seat: int) -> Lane:
    gains, ghost, is_round = scoring.gains(state, seat), state.players[seat].ghost, state.drill == "round"
    best = _result(state.drill, state.length, ghost) if ghost else ""
    # A team that goes by its colour is no one player, and so no best is kept for it.
    has_name = state.players[seat].name.casefold() != state.players[seat].colour
    honour = ""
    if scoring.beats_ghost(state, seat):
        honour = msg("New personal best, after {result}", result=best)
    elif ghost:
        honour = msg("Personal best: {result}", result=best)
    elif has_name and not scoring.throws_left(state, seat):
        honour = msg("A first personal best")
    result = ""
    if is_round:
        is_short = state.phase == "over" and not scoring.has_gone_round(state, seat)
        result = _clefs(sum(gains), len(state.calls)) if is_short else throw_count(len(gains))
    return Lane(
        note=msg("Ghost to beat: {result}", result=best) if ghost else "",
        progress=sum(gains) if is_round else None,
        result=result,
        ghost=scoring.ghost_progress(state, seat),
        match_point=is_round and _can_still_win_with_one_hit(state, seat),
        honour=honour,
    )


def _can_still_win_with_one_hit(state: State, seat: int) -> bool:
    gains = scoring.gains(state, seat)
    finished = [len(scoring.gains(state, other)) for other in state.seats if scoring.has_gone_round(state, other)]
    return sum(gains) == len(state.calls) - 1 and len(gains) < min(finished, default=state.most_throws)


def _result(drill: Drill, length: int, run: Run) -> str:
    if drill != "round":
        return point_count(run.score)
    hit, clefs = max(run.progress, default=0), length * len(PADS)
    return throw_count(len(run.progress)) if hit == clefs else _clefs(hit, clefs)


def _clefs(hit: int, clefs: int) -> str:
    return msg("{n} of {all} clefs", n=hit, all=clefs)


def _course(drill: Drill, length: int) -> str:
    if drill == "round":
        return plural("{drill}, {n} lap", "{drill}, {n} laps", length, drill=TITLES[drill])
    return plural("{drill}, {n} handful", "{drill}, {n} handfuls", length, drill=TITLES[drill])
