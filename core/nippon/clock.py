"""Whose turn it is, the counting marker, and when a scoring is due."""

from collections.abc import Iterator

from core.dialect import Journal, RuleError, msg, objection, plural, sentences
from core.nippon import components as c
from core.nippon.state import State


def scoring_due(state: State) -> bool:
    if state.play_has_ended or state.mode == "scorings":
        return False
    marks = (state.need("marker.first"), state.need("marker.second"))
    return state.turns_left == 0 or len(state.scorings) < sum(state.marker_moves >= mark for mark in marks)


def next_scoring(state: State) -> str:
    return c.SCORING_NAMES[len(state.scorings)]


def marker_cell(state: State) -> int:
    """The counting marker's cell, from 1. In the last turns, it moves on with each lap of the players."""
    if state.turns_left is None:
        return state.marker_moves + 1
    laps_left = max(1, -(-state.turns_left // len(state.players)))
    return state.marker_moves + 1 + max(0, int(state.need("last_turns")) - laps_left)


def turn_objections(state: State, seat: int) -> Iterator[RuleError]:
    if state.play_has_ended:
        yield objection("ended", "Play ended with the third scoring.")
    elif scoring_due(state):
        yield objection("scoring_due", "The {scoring} comes before the next turn.", scoring=next_scoring(state))
    if seat != state.turn:
        yield objection("turn", "It is {name}'s turn.", name=state.players[state.turn].name)


def end_turn(state: State, seat: int) -> None:
    state.previous, state.turn = seat, (seat + 1) % len(state.players)
    state.turns_played += 1
    if state.turns_left:
        state.turns_left -= 1


def move_marker(journal: Journal[State]) -> None:
    """Moves the counting marker. Call it after `end_turn`, as the last turns are counted from the player to move."""
    state = journal.state
    state.marker_moves += 1
    said = msg("The counting marker moves to cell {cell}.", cell=state.marker_moves + 1)
    if state.marker_moves >= state.need("marker.last"):
        players, each = len(state.players), state.need("last_turns")
        rest_of_lap = -state.turn % players
        state.turns_left = rest_of_lap + each * players
        at_once = plural("Everyone has {n} last turn.", "Everyone has {n} last turns.", each)
        finish = msg("Play on until it is {name}'s turn.", name=state.players[0].name)
        then = plural("Then everyone has {n} last turn.", "Then everyone has {n} last turns.", each)
        said = sentences(said, finish, then) if rest_of_lap else sentences(said, at_once)
    elif scoring_due(state):
        said = sentences(said, msg("Time for the {scoring}.", scoring=next_scoring(state)))
    journal.record("marker", said, call=said)
