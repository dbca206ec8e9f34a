"""What a game gives the kernel (`Rules`), and a game at one moment (`Position`)."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic

from core.changes import Change, Document, patch
from core.commands import Command, EarlierGames, Learn, Setup, parse
from core.draws import SeenDraws
from core.edition import Edition, Field, Value, extends, is_blank, read_edition
from core.errors import refusal
from core.formats import Upgrade, upgraded
from core.journal import FOLLOWED, BaseState, Event, Journal, S
from core.messages import sentences
from core.prompts import Choice, Prompt, Unanswered
from core.standings import Summary, differences, with_scores
from core.value_lines import changed_line, entered_line


@dataclass(frozen=True, eq=False)
class Rules(Generic[S]):
    kind: str
    title: str
    state: type[S]
    setup: type[Setup[S]]
    commands: Sequence[type[Command[S]]]
    prompt: Callable[[S], Prompt]
    summary: Callable[[S], Summary]
    fields: Callable[[Edition], Sequence[Field]]
    """The printed values. Given the edition so far, since labels and rows may depend on it."""
    sample: Mapping[str, Any] = field(default_factory=dict)
    """Made-up values for the demo."""
    check_edition: Callable[[Edition], None] = lambda _: None
    """Raises Malformed if values that are each in range contradict each other."""
    settle: Callable[[Journal[S]], None] = lambda _: None
    """Runs after every command, for whatever follows with no decision."""
    format: int = 1
    """Goes up by one whenever the state's shape changes."""
    summary_format: int = 1
    """The `format` in which `summary` last changed. History's copies of older ones are made again."""
    upgrades: Mapping[int, Upgrade] = field(default_factory=dict)
    """For each older format, what brings a state from it to the next."""
    unrecorded: Mapping[int, Callable[[Document, Mapping[str, Any]], Iterable[Change]]] = field(default_factory=dict)
    """For an older format: what today's state would note of a command, given the state before it, and it did not."""
    moves: Callable[[S, S], Iterable[str]] = lambda before, after: ()
    """What to move on the real table, when a mend turns one state into the other."""
    alternatives: Callable[[S, Mapping[str, Any]], Iterable[Choice]] = lambda before, command: ()
    """Replacements for a past command that the game's own page cannot give, such as a camera's report."""
    follow_values: Callable[[Journal[S], Edition], None] = lambda journal, before: None
    """Runs when printed values have changed from `before`, to bring what was scored with them up to date."""
    kept_values: Callable[[S], Collection[str]] = lambda state: ()
    """The keys of printed values that an open game keeps, though their home has others."""
    check_entries: Callable[[Edition, Edition], None] = lambda before, after: None
    """Raises Malformed if what the owner has just edited cannot be true. Stored values are not held to it."""
    reconcile: Callable[[Edition, Edition], Edition] = lambda before, after: after
    """Adjusts the values that depend on those which the owner has just edited."""

    def defaults(self) -> Edition:
        return {each.key: each.default for each in self.fields({}) if each.default}

    def sample_edition(self) -> Edition:
        return self.defaults() | {key: Value(value=value, source="sample") for key, value in self.sample.items()}

    def edited(self, edition: Edition, entries: Mapping[str, Any]) -> Edition:
        """The edition with the owner's entries checked and put in."""
        fields = {each.key: each for each in self.fields(edition)}
        result = dict(edition)
        for key, raw in entries.items():
            if key not in fields:
                raise refusal(
                    "malformed.unknown_value",
                    "{title} has no box detail called “{key}”. Check its spelling.",
                    title=self.title,
                    key=key[:60],
                )
            if not is_blank(raw, fields[key]):
                result[key] = Value(value=fields[key].parse(raw), source="owner")
            elif default := fields[key].default:
                result[key] = default
            else:
                result.pop(key, None)
        self.check_entries(edition, result)
        result = self.reconcile(edition, result)
        self.check_edition(result)
        return result

    @cached_property
    def command_types(self) -> Mapping[str, type[Command[Any]]]:
        """Every command by its `type`, with `learn`. Undo, redo and amend belong to the server."""
        commands: list[type[Command[Any]]] = [*self.commands, Learn]
        return {command.type_name: command for command in commands}

    def read_command(self, raw: Mapping[str, Any]) -> Command[S]:
        known, name = self.command_types, raw.get("type")
        if not isinstance(name, str) or name not in known:
            name = str(name)[:40]
            raise refusal(
                "malformed.unknown_command",
                "{title} has no command “{name}”. It has {known:and}.",
                title=self.title,
                name=name,
                known=sorted(known),
            )
        return parse(known[name], {key: value for key, value in raw.items() if key != "type"})

    def start(
        self,
        setup: Mapping[str, Any],
        edition: Edition | None = None,
        seed: int = 0,
        past: EarlierGames = lambda name: (),
        seen: SeenDraws | None = None,
    ) -> list[Event]:
        """The opening events. `Position(rules).after(events)` is the game that they begin."""
        command = parse(self.setup, setup)
        state = command.blank()
        state.seed, state.edition, state.state_format = seed, self.defaults() | (edition or {}), self.format
        command.recall(state, past)
        return _run(self, command, state, {}, seen)


@dataclass(frozen=True)
class Position(Generic[S]):
    """A game at one moment. It never changes: a command leads to a new position."""

    rules: Rules[S]
    document: Document = field(default_factory=dict)
    stored_scores: Sequence[int] = field(default=(), compare=False)
    """Those stored with its step. A game that ended in format 1 has no other record of its result."""

    @cached_property
    def current_document(self) -> Document:
        """The state's JSON in today's format. `document` stays as stored, as the next step's changes apply to it."""
        return upgraded(self.document, self.rules.upgrades, self.rules.format)

    @cached_property
    def state(self) -> S:
        """The state as a model. Do not change it: commands get their own copy."""
        return _read_state(self.rules, self.current_document)

    @cached_property
    def prompt(self) -> Prompt:
        return _prompt(self.rules, self.state)

    @cached_property
    def summary(self) -> Summary:
        """A finished game's standings are those that it ended with, whatever the scoring says today."""
        summary = self.rules.summary(self.state)
        kept = self.state.final_standings or (summary.over and with_scores(summary.standings, self.stored_scores))
        if not kept:
            return summary
        # A stored name is plain text. Today's may be a message, such as an Automa's, which can be translated.
        names = {each.name: each.name for each in summary.standings}
        standings = tuple(replace(each, name=names.get(each.name, each.name)) for each in kept)
        return replace(summary, standings=standings, over=True)

    def decide(
        self, command: Command[S] | Mapping[str, Any], seen: SeenDraws | None = None, *, settle: bool = True
    ) -> list[Event]:
        """Judges a command, and returns what it did. Raises RuleError. A mend may put off the rules' `settle`."""
        return self.judged(command, seen, settle=settle)[0]

    def judged(
        self, command: Command[S] | Mapping[str, Any], seen: SeenDraws | None = None, *, settle: bool = True
    ) -> "tuple[list[Event], Position[S]]":
        """As `decide`, with the position that follows. That has its `state` already, which saves a long mend time."""
        if isinstance(command, Mapping):
            command = self.rules.read_command(command)
        state = _read_state(self.rules, self.current_document)
        events = _run(self.rules, command, state, self.document, seen, settle)
        later = self.after(events)
        vars(later).setdefault("state", state)
        return events, later

    def follow(self, entries: Mapping[str, Value | None], seen: SeenDraws | None = None) -> list[Event]:
        """What it does to take these printed values from their home. None removes one."""
        events = self.decide(_Follow(entries=dict(entries)), seen)
        for event in events:
            event.facts[FOLLOWED] = {}
        events[0].facts[FOLLOWED] = {key: entry and entry.model_dump() for key, entry in entries.items()}
        return events

    def after(self, events: Iterable[Event]) -> "Position[S]":
        """Applies stored effects and judges nothing, so an old game opens even after a rule is corrected."""
        document = patch(self.document, (change for event in events for change in event.changes))
        return self if document is self.document else Position(self.rules, document)

    def play(self, command: Command[S] | Mapping[str, Any]) -> "Position[S]":
        return self.after(self.decide(command))


def begin(
    rules: Rules[S],
    setup: Mapping[str, Any],
    edition: Edition | None = None,
    seed: int = 0,
    past: EarlierGames = lambda name: (),
) -> Position[S]:
    return Position(rules).after(rules.start(setup, edition, seed, past))


class _Follow(Command[Any]):
    entries: dict[str, Value | None]


def _read_state(rules: Rules[S], document: Document) -> S:
    derived = rules.state.model_computed_fields
    fields = {key: value for key, value in document.items() if key not in derived}
    return rules.state.model_validate(fields | {"edition": read_edition(document.get("edition", {}))})


def _prompt(rules: Rules[S], state: S) -> Prompt:
    try:
        return rules.prompt(state)
    except Unanswered as question:
        return question.prompt


def _run(
    rules: Rules[S], command: Command[S], state: S, stored: Document, seen: SeenDraws | None, settle: bool = True
) -> list[Event]:
    """The events' changes start from `stored`, so the first step after an upgrade stores the upgrade too."""
    kept, state.final_standings = state.final_standings, []
    journal = Journal(state, stored, overrule=command.overrule, prompt=lambda: _prompt(rules, state), seen=seen)
    standings = None
    if isinstance(command, Learn | _Follow):
        before, standings = state.edition, kept or rules.summary(state).standings
        _take_values(rules, journal, command)
        rules.follow_values(journal, before)
        if all(key in state.edition and extends(state.edition[key], before[key]) for key in _changed(before, state)):
            standings = None  # Nothing was mended, so any points come from play, which has its own lines.
    else:
        if command.learn:
            before = state.edition
            _take_values(rules, journal, Learn(values=command.learn))
            rules.follow_values(journal, before)
        command.run(journal)
    if settle:
        with suppress(Unanswered):
            rules.settle(journal)
    if (summary := rules.summary(state)).over:
        state.final_standings = list(summary.standings)
    if standings and (rescored := differences(standings, summary.standings)):
        journal.record("rescored", sentences(*rescored))
    return journal.close()


def _changed(before: Edition, state: BaseState) -> list[str]:
    return [key for key, entry in before.items() if state.known(key) != entry.value]


def _take_values(rules: Rules[S], journal: Journal[S], command: Learn | _Follow) -> None:
    state, before = journal.state, journal.state.edition
    if isinstance(command, Learn):
        state.edition = rules.edited(before, command.values)
        journal.record("learnt", entered_line(rules.fields(state.edition), state.edition, command.values))
    else:
        state.edition = {key: entry for key, entry in {**before, **command.entries}.items() if entry}
        rules.check_edition(state.edition)
        journal.record("followed", changed_line(rules.fields(state.edition), before, state.edition))
