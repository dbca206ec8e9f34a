"""What a game gives the kernel (`Rules`), and a game at one moment (`Position`)."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic

from core.changes import Document, patch
from core.commands import Command, Learn, Setup, parse
from core.edition import Edition, Field, Value, is_blank
from core.errors import refusal
from core.formats import Upgrade, upgraded
from core.journal import Event, Journal, S
from core.messages import msg, plural
from core.prompts import Choice, Prompt, Unanswered
from core.standings import Standing, Summary

__all__ = ["Choice", "Learn", "Position", "Prompt", "Rules", "Standing", "Summary", "begin"]

_VALUES_NAMED_IN_LOG = 4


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
    upgrades: Mapping[int, Upgrade] = field(default_factory=dict)
    """For each older format, what brings a state from it to the next."""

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
                    "{title} has no printed value called “{key}”. Check its spelling.",
                    title=self.title,
                    key=key[:60],
                )
            if not is_blank(raw, fields[key]):
                result[key] = Value(value=fields[key].parse(raw), source="owner")
            elif default := fields[key].default:
                result[key] = default
            else:
                result.pop(key, None)
        self.check_edition(result)
        return result

    @cached_property
    def command_types(self) -> Mapping[str, type[Command[Any]]]:
        """Every command by its `type`, with `learn`. Undo and redo belong to the server."""
        commands: list[type[Command[Any]]] = [*self.commands, Learn]
        return {command.name: command for command in commands}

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

    def start(self, setup: Mapping[str, Any], edition: Edition | None = None, seed: int = 0) -> list[Event]:
        """The opening events. `Position(rules).after(events)` is the game that they begin."""
        command = parse(self.setup, setup)
        state = command.blank()
        state.seed, state.edition, state.state_format = seed, self.defaults() | (edition or {}), self.format
        return _run(self, command, state, {})


@dataclass(frozen=True)
class Position(Generic[S]):
    """A game at one moment. It never changes: a command leads to a new position."""

    rules: Rules[S]
    document: Document = field(default_factory=dict)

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
        summary, kept = self.rules.summary(self.state), self.state.final_standings
        return replace(summary, standings=tuple(kept), over=True) if kept else summary

    def decide(self, command: Command[S] | Mapping[str, Any]) -> list[Event]:
        """Judges a command, and returns what it did. Raises RuleError."""
        if isinstance(command, Mapping):
            command = self.rules.read_command(command)
        return _run(self.rules, command, _read_state(self.rules, self.current_document), self.document)

    def after(self, events: Iterable[Event]) -> "Position[S]":
        """Applies stored effects and judges nothing, so an old game opens even after a rule is corrected."""
        return Position(self.rules, patch(self.document, (change for event in events for change in event.changes)))

    def play(self, command: Command[S] | Mapping[str, Any]) -> "Position[S]":
        return self.after(self.decide(command))


def begin(rules: Rules[S], setup: Mapping[str, Any], edition: Edition | None = None, seed: int = 0) -> Position[S]:
    return Position(rules).after(rules.start(setup, edition, seed))


def _read_state(rules: Rules[S], document: Document) -> S:
    derived = rules.state.model_computed_fields
    return rules.state.model_validate({key: value for key, value in document.items() if key not in derived})


def _prompt(rules: Rules[S], state: S) -> Prompt:
    try:
        return rules.prompt(state)
    except Unanswered as question:
        return question.prompt


def _run(rules: Rules[S], command: Command[S], state: S, stored: Document) -> list[Event]:
    """The events' changes start from `stored`, so the first step after an upgrade stores the upgrade too."""
    state.final_standings = []
    journal = Journal(state, stored, overrule=command.overrule, prompt=lambda: _prompt(rules, state))
    if isinstance(command, Learn):
        _learn(rules, journal, command.values)
    else:
        command.run(journal)
    with suppress(Unanswered):
        rules.settle(journal)
    if (summary := rules.summary(state)).over:
        state.final_standings = list(summary.standings)
    return journal.close()


def _learn(rules: Rules[S], journal: Journal[S], entries: Mapping[str, Any]) -> None:
    state = journal.state
    state.edition = rules.edited(state.edition, entries)
    entered = [
        msg("{title} is {value}", title=each.title, value=each.show(state.known(each.key)))
        if each.key in state.edition
        else msg("{title} is blank", title=each.title)
        for each in rules.fields(state.edition)
        if each.key in entries
    ]
    if len(entered) <= _VALUES_NAMED_IN_LOG:
        journal.record("learnt", msg("Entered: {values:semicolon}.", values=entered))
    else:
        journal.record("learnt", plural("Entered: {n} printed value.", "Entered: {n} printed values.", len(entered)))
