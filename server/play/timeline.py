"""A game as its steps: where it stands, and what undo and redo would do."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from core.game import Position, Rules
from core.journal import Event
from server.errors import Refusal
from server.storage.games import Step

UNDO, REDO = "undo", "redo"


@dataclass(frozen=True)
class Moment:
    """A step and the state after it, linked to the one before. Never changed, so any thread may read it."""

    step: Step
    document: dict[str, Any]
    before: "Moment | None"
    number: int


@dataclass(frozen=True)
class Timeline:
    position: Position[Any]
    now: Moment
    undone: tuple[Moment, ...]
    revision: int
    """The number of stored steps, undos and redos too."""
    last: Step

    @classmethod
    def replay(cls, rules: Rules[Any], steps: Iterable[Step]) -> "Timeline":
        first, *rest = steps
        position = Position(rules).after(first.events)
        timeline = cls(position, Moment(first, position.document, None, 1), (), 1, first)
        for step in rest:
            timeline = timeline.then(step)
        return timeline

    def then(self, step: Step) -> "Timeline":
        action = step.command.get("type")
        if action == UNDO:
            if not self.now.before:
                raise Refusal("There is nothing to undo.", status=409)
            now, undone = self.now.before, (*self.undone, self.now)
        elif action == REDO:
            if not self.undone:
                raise Refusal("There is nothing to redo.", status=409)
            now, undone = self.undone[-1], self.undone[:-1]
        else:
            now, undone = Moment(step, self.position.after(step.events).document, self.now, self.now.number + 1), ()
        return Timeline(Position(self.position.rules, now.document), now, undone, self.revision + 1, step)

    def backwards(self) -> Iterator[Moment]:
        moment: Moment | None = self.now
        while moment:
            yield moment
            moment = moment.before

    def moments(self) -> list[Moment]:
        return list(self.backwards())[::-1]

    def log(self) -> Iterator[Event]:
        """The events that say something, newest first."""
        return (event for moment in self.backwards() for event in reversed(moment.step.events) if event.say)

    def tallies(self) -> dict[str, Any]:
        """The latest value of each entry in the events' `tally` facts. Statistics are made from these."""
        events = (event for moment in self.moments() for event in moment.step.events)
        return {key: value for event in events for key, value in event.facts.get("tally", {}).items()}
