"""Changes a past step, and judges the later ones again from there. docs/mending.md describes how."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Generic

from core.commands import Command, EarlierGames
from core.draws import Draw, SeenDraws
from core.edition import Edition, Value, extends
from core.errors import RuleError, refusal
from core.formats import format_of
from core.game import Position
from core.journal import FOLLOWED, Event, S, own_events
from core.past import Edit, Mended, Misfit, Past, StepKind

_MOST_TRIAL_ANSWERS = 8
"""How many made-up answers are tried, to tell a step that waits for an answer from one that cannot fit."""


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
    first = min(by_place)
    # The step before a correction was stored without its `settle`, which it needs if the correction goes.
    while first and _is_correction(game[first]):
        first -= 1
    lowest = min(0, *(past.step for past in game)) - 1
    judge = partial(_Judge, game, first, known or {}, numbers or iter(range(lowest, -(2**53), -1)), earlier_games)
    draws = {past.step: _draws_of(past) for past in game[first:] if past.kind != "mend"}
    if format_of(game[first].later.document) < game[0].later.rules.format:
        # An earlier release noted less of what it told the players to do. Judging its steps unchanged finds that out.
        with suppress(RuleError):
            again = judge(draws).run([Edit(step=game[first].step)]).steps
            draws |= {past.step: _draws_of(past) for past in again if past.kind == "played"}
    return judge(draws).run(edits)


def place_correction(game: Sequence[Past[S]], command: Command[S]) -> Edit | None:
    """The edit that puts a correction where it says that it belongs. None if it simply runs now."""
    previous = _step_before(game, command)
    if not previous:
        return None
    return Edit(step=previous.step, add_after=[command.as_given_earlier(game[-1].after).as_json()])


def _step_before(game: Sequence[Past[S]], command: Command[S]) -> Past[S] | None:
    standing = [past for past in game if past.kind == "played"] if command.is_correction() else []
    place = command.belongs_before(standing) if standing else None
    return standing[place - 1] if place else None


def _is_correction(past: Past[S]) -> bool:
    command = past.later.rules.command_types.get(str(past.command.get("type")))
    return past.kind != "played" or bool(command and command.is_correction())


def _followed(past: Past[S]) -> dict[str, Value | None]:
    entries = [each for event in past.followed for each in event.facts[FOLLOWED].items()]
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
        self,
        game: Sequence[Past[S]],
        first: int,
        known: Edition,
        numbers: Iterator[int],
        earlier_games: EarlierGames,
        draws: Mapping[int, list[Draw]],
    ) -> None:
        self._log, self._waiting = list(game[:first]), deque(game[first:])
        self._mended = Mended(first, game[first].earlier)
        self._rules, self._known, self._numbers = game[0].later.rules, known, numbers
        self._earlier_games, self._draws = earlier_games, draws
        self._seen = SeenDraws()

    def run(self, edits: Sequence[Edit]) -> Mended[S]:
        mended, edit_of = self._mended, {edit.step: edit for edit in edits}
        # What a struck step drew has since come up in a later step, so it counts only if that step is put back.
        drawing = (past for past in self._waiting if past.kind != "struck" or past.step in edit_of)
        own = (self._draws[past.step] if past.kind != "mend" else _draws_of(past) for past in drawing)
        self._seen = SeenDraws(draw for draws in own for draw in draws if draw[0])
        while self._waiting:
            past = self._waiting.popleft()
            edit = edit_of.pop(past.step, None) if past.kind != "mend" else None
            if mended.misfits and mended.misfits[0].waits_for_an_answer:
                self._strike(past, [])
            elif not (edit or edit_of) and past.kind == "played" and mended.position.document == past.earlier.document:
                # The mend has left no trace by this step, so it stays exactly as it was played.
                self._log.append(past)
                mended.position = past.later
            else:
                self._take(past, edit or Edit(step=past.step), is_firm=edit is edits[0])
        mended.steps, mended.lost_draws = self._log[mended.kept :], self._seen.lost
        return mended

    def _take(self, past: Past[S], edit: Edit, *, is_firm: bool) -> None:
        self._seen.waiting[""].clear()
        if past.kind != "mend":
            self._seen.waiting[""].extend(value for name, value in self._draws.get(past.step, ()) if not name)
        if not past.earlier.document:
            self._set_up(past, edit)
            return
        lead = self._follow(_followed(past))
        own_draws = self._seen.waiting.pop("", ())  # A step that is added before this one must not use them up.
        is_new, is_played = True, False
        try:
            for command in edit.add_before:
                self._play(next(self._numbers), self._rules.read_command(command), lead)
                lead = []
            is_new = edit.replaces
            self._seen.waiting[""].extend(own_draws)
            if given := self._command(past, edit, self._mended.position.after(lead)):
                self._play(past.step, given, lead)
                is_played = True
            elif past.kind == "played" and not edit.replaces:
                self._mended.needless.append(past)
        except RuleError as fault:
            if is_firm and is_new:
                raise
            position = self._mended.position.after(lead)
            waits = not (is_new or self._mended.misfits) and self._would_fit_later(past, position)
            self._mended.misfits.append(Misfit(past, fault, position, waits))
        if not is_played:
            self._strike(past, lead)
        for command in edit.add_after:
            self._play(next(self._numbers), self._rules.read_command(command), [])

    def _would_fit_later(self, past: Past[S], position: Position[S]) -> bool:
        """Whether the game asks another question than the one that the step answered, and then gets to that one.

        The first of the prompt's own choices stands in for each answer. The trial is thrown away.
        """
        asked = past.earlier.after(past.followed).prompt
        for _ in range(_MOST_TRIAL_ANSWERS):
            if not position.prompt.choices or position.summary.over:
                return False
            is_the_same = (position.prompt.kind, position.prompt.who) == (asked.kind, asked.who)
            if is_the_same and position.prompt.text == asked.text:
                return False
            try:
                position = position.play(position.prompt.choices[0].command)
            except RuleError:
                return False
            with suppress(RuleError):
                if command := self._command(past, Edit(step=past.step), position):
                    position.decide(command)
                return True
        return False

    def _strike(self, past: Past[S], lead: list[Event]) -> None:
        """The step keeps its words, and its draws in case it is put back."""
        words = [event.model_copy(update={"changes": [], "facts": {}}) for event in own_events(past.events)]
        self._add(past.step, past.command, [*lead, *words], "mend" if past.kind == "mend" else "struck")

    def _set_up(self, past: Past[S], edit: Edit) -> None:
        if edit.add_before or (edit.replaces and edit.command is None):
            raise refusal(
                "illegal.setup_stays", "A game begins with its set-up. Change the set-up, or delete the game."
            )
        setup = {key: value for key, value in (edit.command or past.command).items() if key != "type"}
        state = past.after
        events = self._rules.start(setup, state.edition, state.seed, self._earlier_games, self._seen)
        self._add(past.step, setup, events)
        for command in edit.add_after:
            self._play(next(self._numbers), self._rules.read_command(command), [])

    def _command(self, past: Past[S], edit: Edit, position: Position[S]) -> Command[S] | None:
        if edit.replaces:
            command = None if edit.command is None else self._rules.read_command(edit.command)
        elif past.kind != "played":
            return None
        else:
            command = self._rules.read_command(past.command)
            if type(command).carried is not Command.carried:  # Reading two states for every step would be slow.
                command = command.carried(past.earlier.after(past.followed).state, position.state)
        return command.model_copy(update={"overrule": True}) if command and edit.overrule else command

    def _play(self, step: int, command: Command[S], lead: list[Event]) -> None:
        if previous := _step_before(self._log, command):
            self._play_before_settling(previous, step, command.as_given_earlier(self._mended.position.state))
            return
        position, seen = self._mended.position.after(lead), self._seen.copy()
        try:
            events, later = position.judged(command, seen)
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
            own, later = position.after(events).judged(command, seen)
            events += own
        self._log.append(Past(step, command.as_json(), [*lead, *events], self._mended.position, later))
        self._seen, self._mended.position = seen, later

    def _play_before_settling(self, previous: Past[S], step: int, correction: Command[S]) -> None:
        """Puts a correction between an earlier command and its `settle`. The steps since then are judged once more."""
        place = next(index for index, past in enumerate(self._log) if past is previous)
        since, seen = self._log[place + 1 :], self._seen.copy()
        seen.put_back([draw for past in (previous, *since) for event in past.events for draw in event.draws])
        position = previous.earlier.after(previous.followed)
        unsettled = position.decide(previous.command, seen, settle=False)
        events = position.after(unsettled).decide(correction, seen)
        del self._log[place:]
        self._waiting.extendleft(reversed(since))
        self._seen, self._mended.kept, self._mended.position = seen, min(self._mended.kept, place), previous.earlier
        self._add(previous.step, previous.command, [*previous.followed, *unsettled])
        self._add(step, correction.as_json(), events)

    def _follow(self, entries: Mapping[str, Value | None]) -> list[Event]:
        with suppress(RuleError):
            return self._mended.position.follow(entries, self._seen) if entries else []
        return []

    def _add(self, step: int, command: dict[str, Any], events: list[Event], kind: StepKind = "played") -> None:
        earlier = self._mended.position
        self._mended.position = earlier.after(events)
        self._log.append(Past(step, command, events, earlier, self._mended.position, kind))
