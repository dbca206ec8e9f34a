"""A game as its steps: where it stands, and what undo and redo would do."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any

from core.changes import Document, patch
from core.formats import format_of
from core.game import Position, Rules
from core.journal import Event, followed_events, own_events
from core.messages import msg
from core.past import StepKind
from server.errors import NotFound, Refusal
from server.play.rewrites import LogEntry, packed, unpacked
from server.play.step_lines import headline
from server.play.taps import continues_run, is_silent
from server.storage.games import Rewrite, RewrittenStep, Step

UNDO, REDO, AMEND, FOLLOW_VALUES = "undo", "redo", "amend", "follow_values"
_MOST_UNDONE_AT_ONCE = 500


@dataclass(frozen=True, eq=False)
class PlayedStep:
    """A step and the state after it, linked to the one before. Never changed, so any thread may read it."""

    step: Step
    document: Document = field(repr=False)
    before: "PlayedStep | None" = field(repr=False)
    number: int
    """Its place in the log, from 1."""
    revision: int = 1
    """The revision that it first produced, by which `amend` names it. Below zero for one that a mend added."""
    kind: StepKind = "played"
    replaced: "PlayedStep | None" = field(default=None, repr=False)
    """For a mend: the last step of the game as it stood until then."""
    from_a_mend: LogEntry | None = field(default=None, repr=False)

    @cached_property
    def entry(self) -> LogEntry:
        fields = {name: getattr(self.step, name) for name in ("at", "command", "events", "scores")}
        return self.from_a_mend or LogEntry.of(RewrittenStep(revision=self.revision, kind=self.kind, **fields))

    @property
    def undoes_to(self) -> "PlayedStep | None":
        return self.replaced or self.before


@dataclass(frozen=True)
class Timeline:
    position: Position[Any]
    now: PlayedStep
    undone: tuple[PlayedStep, ...]
    revision: int
    """The number of stored steps, undos and redos too."""
    last: Step
    told: tuple[Event, ...] = ()
    """The events of the latest step that was not silent."""
    news_revision: int = 0
    """That step's revision."""
    pending: tuple[Event, ...] = ()
    """How printed values from their home led from `now` to `position`. The next step stores these before its own."""
    values_refused: str = ""
    """Why the game could not take the printed values that their home has now."""

    @classmethod
    def replay(cls, rules: Rules[Any], steps: Iterable[Step]) -> "Timeline":
        first, *rest = steps
        start = _played(rules, None, first, 1)
        timeline = cls(_position(rules, start), start, (), 1, first, tuple(first.events), 1)
        for step in rest:
            timeline = timeline.then(step)
        return timeline

    def then(self, step: Step) -> "Timeline":
        action, revision, events = step.command.get("type"), self.revision + 1, own_events(step.events)
        rules = self.position.rules
        if action == UNDO:
            count = min(step.command.get("steps", 1), _MOST_UNDONE_AT_ONCE)
            now, undone = next(islice(self._undo_path(), count, None), None), (*self.undone, self.now)
            if not now:
                raise Refusal(msg("There is nothing to undo."), status=409)
        elif action == REDO:
            if not self.undone:
                raise Refusal(msg("There is nothing to redo."), status=409)
            now, undone = self.undone[-1], self.undone[:-1]
        elif step.rewrite:
            last = self._rewritten(step.rewrite)
            now, undone = PlayedStep(step, last.document, last, last.number + 1, revision, "mend", self.now), ()
        elif action == FOLLOW_VALUES:
            now, undone, events = _played(rules, self.now, step, revision, "mend"), (), step.events
        else:
            now, undone = _played(rules, self.now, step, revision), self.undone if step.silent else ()
        news = (self.told, self.news_revision) if step.silent else (tuple(events), revision)
        return Timeline(_position(rules, now), now, undone, revision, step, *news)

    def without_pending(self) -> "Timeline":
        position = _position(self.position.rules, self.now) if self.pending else self.position
        return replace(self, position=position, pending=(), values_refused="")

    def as_of(self, played: PlayedStep) -> "Timeline":
        """The game just after an earlier step, to be looked at."""
        return Timeline(_position(self.position.rules, played), played, (), 0, played.step)

    def step(self, revision: int) -> PlayedStep:
        """The step that `amend` names by this number."""
        for played in self.backwards():
            if played.revision == revision and played.kind != "mend":
                return played
        raise NotFound(msg("That step is not in the log: it may have been undone. Choose another line."))

    def before(self, revision: int) -> "Timeline":
        """The game as it was when that step was given. The set-up has nothing before it, and gives the game after."""
        played = self.step(revision)
        if not played.before:
            return self.as_of(played)
        timeline, values = self.as_of(played.before), followed_events(played.step.events)
        return replace(timeline, position=timeline.position.after(values), pending=tuple(values))

    def backwards(self) -> Iterator[PlayedStep]:
        played: PlayedStep | None = self.now
        while played:
            yield played
            played = played.before

    def played_steps(self) -> list[PlayedStep]:
        """The log's steps, oldest first, struck ones too. Undos, redos and what was undone are not among them."""
        return list(self.backwards())[::-1]

    def reachable(self) -> set[PlayedStep]:
        """Every step that undo, redo or the log can lead to."""
        found: set[PlayedStep] = set()
        waiting: list[PlayedStep | None] = [self.now, *self.undone]
        while waiting:
            if (played := waiting.pop()) and played not in found:
                found.add(played)
                waiting += [played.before, played.replaced]
        return found

    def rewrite_to(self, kept: int, steps: Iterable[RewrittenStep]) -> Rewrite:
        """What a mend stores, after which the log has its first `kept` steps and then these."""
        return packed(kept, self._entries_after(kept), [LogEntry.of(step) for step in steps])

    def log(self) -> Iterator[Event]:
        """The events that stand and say something, newest first."""
        yield from (event for event in reversed(self.pending) if event.say)
        for played in self.backwards():
            events = followed_events(played.step.events) if played.kind == "struck" else played.step.events
            yield from (event for event in reversed(events) if event.say)

    @property
    def last_events(self) -> list[Event]:
        """What led to `position`."""
        return [*self.now.step.events, *self.pending]

    @property
    def news(self) -> list[Event]:
        """What every screen should say of the latest step, be it a move, an undo or a mend."""
        return [*self.told, *self.pending]

    def tallies(self) -> dict[str, Any]:
        """The latest value of each entry in the events' `tally` facts. Statistics are made from these."""
        events = [*(event for played in self.played_steps() for event in played.step.events), *self.pending]
        return {key: value for event in events for key, value in event.facts.get("tally", {}).items()}

    def to_undo(self, whole_run: bool = False) -> list[PlayedStep]:
        """What one Undo takes back, newest first: any silent steps, then one step or its whole quick run."""
        rules, taken, found = self.position.rules, list[PlayedStep](), False
        for played in islice(self._undo_path(), _MOST_UNDONE_AT_ONCE):
            if not played.undoes_to:
                return taken if found else []
            if found and not (whole_run and continues_run(rules, played.step, taken[-1].step)):
                break
            found = found or not is_silent(rules, played.step)
            taken.append(played)
        return taken

    @property
    def can_undo(self) -> bool:
        return bool(self.to_undo())

    @property
    def undo_text(self) -> str:
        """The line of the step that Undo would take back."""
        return self._first_line(self.to_undo())

    @property
    def redo_text(self) -> str:
        return self._first_line(self.as_of(self.undone[-1]).to_undo()) if self.undone else ""

    def _first_line(self, steps: Iterable[PlayedStep]) -> str:
        return next(filter(None, (headline(played.step.events) for played in steps)), "")

    def _undo_path(self) -> Iterator[PlayedStep]:
        played: PlayedStep | None = self.now
        while played:
            yield played
            played = played.undoes_to

    def _entries_after(self, kept: int) -> list[LogEntry]:
        return [played.entry for played in islice(self.backwards(), max(0, self.now.number - kept))][::-1]

    def _rewritten(self, rewrite: Rewrite) -> PlayedStep:
        replaced = self._entries_after(rewrite.kept)
        entries = list(unpacked(rewrite, replaced))
        if not 0 < len(replaced) <= len(entries):
            raise ValueError("a mend keeps a line for every step that it judges again")
        played = next(islice(self.backwards(), len(replaced), None), None)
        for entry in entries:
            each = entry.step
            step = Step.model_construct(id="", at=each.at, command=each.command, events=each.events, scores=each.scores)
            played = _played(self.position.rules, played, step, each.revision, each.kind, entry)
        return played or self.now


def _played(
    rules: Rules[Any],
    before: PlayedStep | None,
    step: Step,
    revision: int,
    kind: StepKind = "played",
    entry: LogEntry | None = None,
) -> PlayedStep:
    earlier, changes = before.document if before else {}, [change for event in step.events for change in event.changes]
    document = patch(earlier, changes)
    if kind == "played" and (unrecorded := rules.unrecorded.get(format_of(document))):
        document = patch(document, unrecorded(earlier, step.command))
    return PlayedStep(step, document, before, before.number + 1 if before else 1, revision, kind, from_a_mend=entry)


def _position(rules: Rules[Any], played: PlayedStep) -> Position[Any]:
    return Position(rules, played.document, played.step.scores)
