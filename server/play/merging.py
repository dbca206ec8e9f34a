"""Adds a game from a file, a backup or the bin to those that are here. No step that is here is ever replaced."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from core.game import Position, Rules
from core.messages import msg
from server.errors import NewerFormat, Refusal
from server.play.games import REPLAY_ERRORS, Games, new_id
from server.play.timeline import Timeline
from server.storage.games import Step
from server.storage.pictures import Pictures, RoundPicture

Outcome = Literal["added", "continued", "already_here"]
_Essence = tuple[object, ...]
_ID_STEM = 32


class Merged(NamedTuple):
    game: str
    """Its id here."""
    outcome: Outcome
    pictures_left_out: int = 0


class DamagedImport(Refusal):
    def __init__(self) -> None:
        super().__init__(msg("The game in this file is damaged or was edited. Nothing was imported. Export it again."))


def merge_game(
    games: Games, game: str, kind: str, format: int, steps: Sequence[Step], pictures: Iterable[RoundPicture] = ()
) -> Merged:
    """A game that only goes further than its copy here continues that. One that went another way comes in beside it."""
    rules = games.rules(kind)
    if format > rules.format:
        raise NewerFormat
    # Checking every state is most of the work, and a game that is here already needs none of it.
    if not _copy_that_has(_copies(games, game, rules, steps), steps):
        _check(rules, steps)
    with games.lock:
        here, outcome = _merge_steps(games, game, rules, format, steps)
        return Merged(here, outcome, Pictures(games.rows.database).add_missing(here, pictures))


def _merge_steps(games: Games, game: str, rules: Rules[Any], format: int, steps: Sequence[Step]) -> tuple[str, Outcome]:
    copies, theirs = _copies(games, game, rules, steps), [_essence(step) for step in steps]
    if other := _copy_that_has(copies, steps):
        return other, "already_here"
    for other, ours in copies.items():
        if theirs[: len(ours)] == ours:
            games.store(other, rules, steps, format, already_stored=len(ours))
            return other, "continued"
    ids = (game, f"{game[:_ID_STEM]}-{len(steps)}", f"{game[:_ID_STEM]}-{new_id()}")
    free = next(id for id in ids if not games.rows.exists(id))
    games.store(free, rules, steps, format)
    return free, "added"


def _copies(games: Games, game: str, rules: Rules[Any], steps: Sequence[Step]) -> dict[str, list[_Essence]]:
    """The steps of each game here that may be a copy of this one."""
    others = (other for other in games.rows.started_at(rules.kind, steps[0].at) if _are_namesakes(game, other))
    return {other: [_essence(step) for step in games.rows.steps(other)] for other in others}


def _copy_that_has(copies: dict[str, list[_Essence]], steps: Sequence[Step]) -> str | None:
    theirs = [_essence(step) for step in steps]
    return next((other for other, ours in copies.items() if ours[: len(theirs)] == theirs), None)


def _are_namesakes(one: str, other: str) -> bool:
    """A game that came in beside another has that one's id, with an ending."""
    return one == other or one.startswith(f"{other[:_ID_STEM]}-") or other.startswith(f"{one[:_ID_STEM]}-")


def _essence(step: Step) -> _Essence:
    """Ids alone do not tell steps apart: a program chooses them, and may use the same ones in every game."""
    return step.id, step.at, step.command, [event.changes for event in step.events]


def _check(rules: Rules[Any], steps: Sequence[Step]) -> None:
    """Every state that undo or redo can reach must open. Scores that the file lacks are filled in.

    Of the steps that a mend wrote and a later mend replaced, only the last is opened: there can be very many.
    """
    try:
        timeline = Timeline.replay(rules, steps)
        standing = set(timeline.backwards())
        for played in (each for each in timeline.reachable() if each in standing or not each.from_a_mend):
            position = Position(rules, played.document)
            if len(played.step.scores) != len(position.summary.standings):
                played.step.scores = [standing.score for standing in position.summary.standings]
            if not position.prompt.kind or "edition" not in played.document:
                raise ValueError("not a whole state")
        timeline.tallies()
    except REPLAY_ERRORS:
        raise DamagedImport from None
