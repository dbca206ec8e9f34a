"""Whose turn it is, the counting marker, and when a scoring is due."""

from collections.abc import Iterator

from core.journal import Journal
from core.nippon import components as c
from core.nippon.objections import Objection
from core.nippon.state import Game
from core.words import counted


def scoring_due(game: Game) -> bool:
    if game.play_has_ended:
        return False
    marks = (game.need("marker.first"), game.need("marker.second"))
    return game.turns_left == 0 or len(game.scorings) < sum(game.marker_moves >= mark for mark in marks)


def next_scoring(game: Game) -> str:
    return f"{c.ORDINALS[len(game.scorings)]} scoring"


def marker_cell(game: Game) -> int:
    """Counted from 1. In the last turns, the marker moves on with each lap of the table."""
    if game.turns_left is None:
        return game.marker_moves + 1
    laps_left = max(1, -(-game.turns_left // len(game.players)))
    return game.marker_moves + 1 + max(0, int(game.need("last_turns")) - laps_left)


def turn_objections(game: Game, seat: int) -> Iterator[Objection]:
    if game.play_has_ended:
        yield Objection("ended", "Play ended with the third scoring.")
    elif scoring_due(game):
        yield Objection("scoring_due", f"The {next_scoring(game)} comes before the next turn.")
    if seat != game.turn:
        yield Objection("turn", f"It is {game.players[game.turn].name}'s turn.")


def end_turn(game: Game, seat: int) -> None:
    game.previous, game.turn = seat, (seat + 1) % len(game.players)
    game.turns_played += 1
    if game.turns_left:
        game.turns_left -= 1


def move_marker(journal: Journal[Game]) -> None:
    """Call it once the turn has passed on, since the last turns are counted from the player to move."""
    game = journal.state
    game.marker_moves += 1
    said = f"The counting marker moves to cell {game.marker_moves + 1}."
    if game.marker_moves >= game.need("marker.last"):
        players, each = len(game.players), game.need("last_turns")
        rest_of_lap = -game.turn % players
        game.turns_left = rest_of_lap + each * players
        said += f" {'After this lap, everyone' if rest_of_lap else 'Everyone'} has {counted(each, 'last turn')}."
    elif scoring_due(game):
        said += f" Time for the {next_scoring(game)}."
    journal.record("marker", said, call=said)
