"""A game as its steps: where it stands, and what undo and redo would do."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from core.game import Position, Rules, Summary
from core.journal import Event
from core.messages import msg
from server.errors import Refusal
from server.storage.games import Step

UNDO, REDO = "undo", "redo"


@dataclass(frozen=True)
class PlayedStep:
    """A step and the state after it, linked to the one before. Never changed, so any thread may read it."""

    step: Step
    document: dict[str, Any]
    before: "PlayedStep | None"
    number: int


@dataclass(frozen=True)
class _StoredPosition(Position[Any]):
    """A game that ended before states kept their final standings takes its scores from its last step."""

    scores: tuple[int, ...] = ()

    @cached_property
    def summary(self) -> Summary:
        summary, scores = super().summary, self.scores
        today = tuple(standing.score for standing in summary.standings)
        if not summary.over or self.document.get("final_standings") or len(scores) != len(today) or scores == today:
            return summary
        pairs = zip(summary.standings, scores, strict=True)
        return replace(
            summary, standings=tuple(replace(s, score=score, won=score == max(scores)) for s, score in pairs)
        )


@dataclass(frozen=True)
class Timeline:
    position: Position[Any]
    now: PlayedStep
    undone: tuple[PlayedStep, ...]
    revision: int
    """The number of stored steps, undos and redos too."""
    last: Step

    @classmethod
    def replay(cls, rules: Rules[Any], steps: Iterable[Step]) -> "Timeline":
        first, *rest = steps
        start = PlayedStep(first, Position(rules).after(first.events).document, None, 1)
        timeline = cls(_position(rules, start), start, (), 1, first)
        for step in rest:
            timeline = timeline.then(step)
        return timeline

    def then(self, step: Step) -> "Timeline":
        action = step.command.get("type")
        if action == UNDO:
            if not self.now.before:
                raise Refusal(msg("There is nothing to undo."), status=409)
            now, undone = self.now.before, (*self.undone, self.now)
        elif action == REDO:
            if not self.undone:
                raise Refusal(msg("There is nothing to redo."), status=409)
            now, undone = self.undone[-1], self.undone[:-1]
        else:
            document = self.position.after(step.events).document
            now, undone = PlayedStep(step, document, self.now, self.now.number + 1), ()
        return Timeline(_position(self.position.rules, now), now, undone, self.revision + 1, step)

    def as_of(self, played: PlayedStep) -> "Timeline":
        """The game just after an earlier step, to be looked at."""
        return Timeline(_position(self.position.rules, played), played, (), 0, played.step)

    def backwards(self) -> Iterator[PlayedStep]:
        played: PlayedStep | None = self.now
        while played:
            yield played
            played = played.before

    def played_steps(self) -> list[PlayedStep]:
        """The steps that stand, oldest first. Undos, redos and what was undone are not among them."""
        return list(self.backwards())[::-1]

    def log(self) -> Iterator[Event]:
        """The events that say something, newest first."""
        return (event for played in self.backwards() for event in reversed(played.step.events) if event.say)

    def tallies(self) -> dict[str, Any]:
        """The latest value of each entry in the events' `tally` facts. Statistics are made from these."""
        events = (event for played in self.played_steps() for event in played.step.events)
        return {key: value for event in events for key, value in event.facts.get("tally", {}).items()}


def _position(rules: Rules[Any], played: PlayedStep) -> Position[Any]:
    return _StoredPosition(rules, played.document, tuple(played.step.scores))
