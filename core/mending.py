"""Changes a past step, and judges the later ones again from there.

game = Past.of(rules, setup, commands, edition, seed)
mend(game, [Edit(step=3, command=None)]).position    # As if step 3 had never been given.
correct(game, command, step=len(game) + 1)           # A correction, if it belongs earlier.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, Literal

from pydantic import Field

from core.commands import Command, EarlierGames, Strict
from core.draws import Draw, SeenDraws
from core.edition import Edition, Value, extends
from core.errors import RuleError, refusal
from core.game import Position, Rules
from core.journal import FOLLOWED, Event, S, own_events

StepKind = Literal["played", "struck", "mend"]
"""A struck step keeps its words and does nothing. A `mend` is the log's line about a change to earlier steps."""

MOST_EDITS = 5000
_MOST_ADDED = 50


class Edit(Strict):
    """What becomes of one step. With no `command`, it stays as it was given."""

    step: int = Field(description="The revision that the step produced. A step that a mend added is below zero.")
    command: dict[str, Any] | None = Field(default=None, description="Its replacement. Null strikes it out.")
    add_before: list[dict[str, Any]] = Field(default=[], max_length=_MOST_ADDED, description="Forgotten commands.")
    overrule: bool = False

    @property
    def replaces(self) -> bool:
        return "command" in self.model_fields_set

    def as_json(self) -> dict[str, Any]:
        given = self.model_dump(exclude_defaults=True)
        return given | {"command": self.command} if self.replaces else given


@dataclass(frozen=True)
class Past(Generic[S]):
    """A step that stands, between the positions before and after it."""

    step: int
    command: dict[str, Any]
    events: Sequence[Event]
    earlier: Position[S]
    later: Position[S]
    kind: StepKind = "played"

    @property
    def before(self) -> S:
        """The set-up has no state before it, and gives the one after."""
        return self.earlier.state if self.earlier.document else self.after

    @property
    def after(self) -> S:
        return self.later.state

    @staticmethod
    def of(
        rules: Rules[S],
        setup: Mapping[str, Any],
        commands: Iterable[Mapping[str, Any]],
        edition: Edition | None = None,
        seed: int = 0,
    ) -> "list[Past[S]]":
        """Plays a game with no server. Its steps are numbered from 1."""
        blank, events = Position(rules), rules.start(setup, edition, seed)
        game = [Past(1, dict(setup), events, blank, blank.after(events))]
        for step, command in enumerate(commands, 2):
            position = game[-1].later
            events = position.decide(command)
            game.append(Past(step, dict(command), events, position, position.after(events)))
        return game


@dataclass(frozen=True)
class Misfit(Generic[S]):
    """A later step that the rules refuse once the mend is made."""

    past: Past[S]
    fault: RuleError
    position: Position[S]


@dataclass
class Mended(Generic[S]):
    kept: int
    """How many of the first steps are untouched. `steps` follow them."""
    position: Position[S]
    steps: list[Past[S]] = field(default_factory=list)
    misfits: list[Misfit[S]] = field(default_factory=list)
    """They are struck out in `steps`."""
    lost_draws: int = 0


def mend(
    game: Sequence[Past[S]],
    edits: Sequence[Edit],
    known: Edition | None = None,
    numbers: Iterator[int] | None = None,
    earlier_games: EarlierGames = lambda name: (),
) -> Mended[S]:
    """Raises RuleError if the first edit's own commands are refused. Any other refusal is a misfit.

    `known` has printed values for a step that now needs them, and `numbers` numbers the added steps.
    """
    places = {past.step: place for place, past in enumerate(game) if past.kind != "mend"}
    if unknown := [edit.step for edit in edits if edit.step not in places]:
        if any(past.step == unknown[0] for past in game):
            raise refusal("illegal.is_a_mend", "That line only tells of a change. Choose the line that was changed.")
        raise refusal(
            "illegal.no_step", "Step {n} is not in the log: it may have been undone. Choose another line.", n=unknown[0]
        )
    by_place = {places[edit.step]: edit for edit in edits}
    if len(by_place) < len(edits):
        raise refusal("malformed.step_twice", "A step is changed twice. Give each step once.")
    first, last = min(by_place), max(by_place)
    lowest = min(0, *(past.step for past in game)) - 1
    judge = _Judge(game, first, known or {}, numbers or iter(range(lowest, -(2**53), -1)), earlier_games)
    for place, past in enumerate(game[first:], first):
        if place > last and past.kind == "played" and judge.mended.position.document == past.earlier.document:
            judge.keep(past)
        else:
            edit = by_place.get(place)
            judge.take(past, edit or Edit(step=past.step), is_firm=edit is edits[0])
    return judge.mended


def place_correction(game: Sequence[Past[S]], command: Command[S]) -> Edit | None:
    """The edit that puts a correction where it says that it belongs. None if that is at the end."""
    standing = [past for past in game if past.kind == "played"]
    place = command.belongs_before(standing)
    if place is None or not 0 < place < len(standing):
        return None
    return Edit(step=standing[place].step, add_before=[command.as_json()])


def correct(game: Sequence[Past[S]], command: Command[S], step: int, known: Edition | None = None) -> Mended[S] | None:
    """Mends the game with a correction, numbered `step`. None if it belongs at the end."""
    edit = place_correction(game, command)
    return mend(game, [edit], known, iter([step])) if edit else None


def _followed(past: Past[S]) -> dict[str, Value | None]:
    """The printed values that reached the game from their home just before this step."""
    entries = [each for event in past.events for each in event.facts.get(FOLLOWED, {}).items()]
    return {key: Value(**entry) if entry else None for key, entry in entries}


def _draws_of(past: Past[S]) -> list[Draw]:
    """A step that was stored before draws were noted is judged again as it was, to see what came up."""
    events = past.events
    rolled = past.later.document.get("rolls", 0) != past.earlier.document.get("rolls", 0)
    if rolled and past.kind == "played" and not any(event.draws for event in events):
        with suppress(RuleError):
            if past.earlier.document:
                events = past.earlier.decide(past.command)
            else:
                events = past.later.rules.start(past.command, past.after.edition, past.after.seed)
    return [draw for event in events for draw in event.draws]


class _Judge(Generic[S]):
    def __init__(
        self, game: Sequence[Past[S]], first: int, known: Edition, numbers: Iterator[int], earlier_games: EarlierGames
    ) -> None:
        self.mended = Mended(first, game[first].earlier)
        self._rules, self._known, self._numbers = game[0].later.rules, known, numbers
        self._earlier_games = earlier_games
        self._draws = {id(past): _draws_of(past) for past in game[first:]}
        self._seen = SeenDraws(draw for draws in self._draws.values() for draw in draws if draw[0])

    def keep(self, past: Past[S]) -> None:
        """The mend has left no trace by this step, so it stays exactly as it was played."""
        self.mended.steps.append(past)
        self.mended.position = past.later

    def take(self, past: Past[S], edit: Edit, *, is_firm: bool) -> None:
        self._seen.waiting[""].clear()
        self._seen.waiting[""].extend(value for name, value in self._draws[id(past)] if not name)
        if not past.earlier.document:
            self._set_up(past, edit)
            return
        lead = self._follow(_followed(past))
        is_new = True
        try:
            for command in edit.add_before:
                self._play(next(self._numbers), self._rules.read_command(command), lead)
                lead = []
            is_new = edit.replaces
            if given := self._command(past, edit, lead):
                self._play(past.step, given, lead)
                return
        except RuleError as fault:
            if is_firm and is_new:
                raise
            self.mended.misfits.append(Misfit(past, fault, self.mended.position.after(lead)))
        # Its draws stay with it, in case it is put back.
        words = [event.model_copy(update={"changes": [], "facts": {}}) for event in own_events(past.events)]
        self._add(past.step, past.command, [*lead, *words], "mend" if past.kind == "mend" else "struck")

    def _set_up(self, past: Past[S], edit: Edit) -> None:
        if edit.add_before or (edit.replaces and edit.command is None):
            raise refusal(
                "illegal.setup_stays", "A game begins with its set-up. Change the set-up, or delete the game."
            )
        setup = {key: value for key, value in (edit.command or past.command).items() if key != "type"}
        state = past.after
        self._add(
            past.step, setup, self._rules.start(setup, state.edition, state.seed, self._earlier_games, self._seen)
        )

    def _command(self, past: Past[S], edit: Edit, lead: list[Event]) -> Command[S] | None:
        if edit.replaces:
            command = None if edit.command is None else self._rules.read_command(edit.command)
        elif past.kind != "played":
            return None
        else:
            command = self._rules.read_command(past.command)
            if type(command).carried is not Command.carried:  # Reading two states for every step would be slow.
                then = past.earlier.after(event for event in past.events if FOLLOWED in event.facts)
                command = command.carried(then.state, self.mended.position.after(lead).state)
        return command.model_copy(update={"overrule": True}) if command and edit.overrule else command

    def _play(self, step: int, command: Command[S], lead: list[Event]) -> None:
        position, seen = self.mended.position.after(lead), self._seen.copy()
        try:
            events = position.decide(command, seen)
        except RuleError as fault:
            # The mended game may need a printed value sooner than the game as it was played did.
            has, seen = position.state.edition, self._seen.copy()
            lacking = {key: entry for key, entry in self._known.items() if extends(entry, has.get(key))}
            if not lacking:
                raise
            try:
                events = position.follow(lacking, seen)
            except RuleError:
                raise fault from None
            events += position.after(events).decide(command, seen)
        self._seen = seen
        self._add(step, command.as_json(), [*lead, *events])

    def _follow(self, entries: Mapping[str, Value | None]) -> list[Event]:
        with suppress(RuleError):
            return self.mended.position.follow(entries, self._seen) if entries else []
        return []

    def _add(self, step: int, command: dict[str, Any], events: list[Event], kind: StepKind = "played") -> None:
        mended, earlier = self.mended, self.mended.position
        mended.position, mended.lost_draws = earlier.after(events), self._seen.lost
        mended.steps.append(Past(step, command, events, earlier, mended.position, kind))
