"""The protocol that the games share: decide, apply, prompt."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic

from core.changes import Document, patch
from core.commands import Command, Setup, parse
from core.edition import Edition, Field, Value, is_blank
from core.errors import Malformed
from core.journal import Event, Journal, S
from core.words import counted, listed

_VALUES_NAMED_IN_LOG = 4


@dataclass(frozen=True)
class Choice:
    label: str
    command: dict[str, Any]


@dataclass(frozen=True)
class Prompt:
    """Who must decide what, and the legal choices."""

    kind: str
    text: str
    who: int | None = None
    choices: tuple[Choice, ...] = ()


@dataclass(frozen=True)
class Standing:
    name: str
    score: int
    colour: str = ""
    human: bool = True
    won: bool = False


@dataclass(frozen=True)
class Summary:
    """A game in the history's list."""

    standings: tuple[Standing, ...]
    stage: str
    over: bool = False


class Learn(Command[Any]):
    """Enters printed values, in any game. A blank goes back to the default, or to being asked for."""

    name = "learn"
    values: dict[str, Any]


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
                raise Malformed(f"{self.title} has no printed value called “{key[:60]}”. Check its spelling.")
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
            raise Malformed(f"{self.title} has no command “{str(name)[:40]}”. It has {listed(sorted(known))}.")
        return parse(known[name], {key: value for key, value in raw.items() if key != "type"})

    def start(self, setup: Mapping[str, Any], edition: Edition | None = None, seed: int = 0) -> list[Event]:
        """The opening events. `Position(rules).after(events)` is the game that they begin."""
        command = parse(self.setup, setup)
        state = command.blank()
        state.seed, state.edition = seed, self.defaults() | (edition or {})
        journal = Journal(state, {}, overrule=command.overrule)
        command.run(journal)
        self.settle(journal)
        return journal.close()


@dataclass(frozen=True)
class Position(Generic[S]):
    """A game at one moment. It never changes: a command leads to a new position."""

    rules: Rules[S]
    document: Document = field(default_factory=dict)

    @cached_property
    def state(self) -> S:
        """For reading only."""
        return self.rules.state.model_validate(self.document)

    @cached_property
    def prompt(self) -> Prompt:
        return self.rules.prompt(self.state)

    @cached_property
    def summary(self) -> Summary:
        return self.rules.summary(self.state)

    def decide(self, command: Command[S] | Mapping[str, Any]) -> list[Event]:
        """Judges a command, and returns what it did. Raises RuleError."""
        if isinstance(command, Mapping):
            command = self.rules.read_command(command)
        journal = Journal(self.rules.state.model_validate(self.document), self.document, overrule=command.overrule)
        if isinstance(command, Learn):
            _learn(self.rules, journal, command.values)
        else:
            command.run(journal)
        self.rules.settle(journal)
        return journal.close()

    def after(self, events: Iterable[Event]) -> "Position[S]":
        """Applies stored effects and judges nothing, so an old game opens even after a rule is corrected."""
        return Position(self.rules, patch(self.document, (change for event in events for change in event.changes)))

    def play(self, command: Command[S] | Mapping[str, Any]) -> "Position[S]":
        return self.after(self.decide(command))


def begin(rules: Rules[S], setup: Mapping[str, Any], edition: Edition | None = None, seed: int = 0) -> Position[S]:
    return Position(rules).after(rules.start(setup, edition, seed))


def _learn(rules: Rules[S], journal: Journal[S], entries: Mapping[str, Any]) -> None:
    state = journal.state
    state.edition = rules.edited(state.edition, entries)
    entered = [
        f"{each.title} is {each.show(state.known(each.key)) if each.key in state.edition else 'blank'}"
        for each in rules.fields(state.edition)
        if each.key in entries
    ]
    said = "; ".join(entered) if len(entered) <= _VALUES_NAMED_IN_LOG else counted(len(entered), "printed value")
    journal.record("learnt", f"Entered: {said}.")
