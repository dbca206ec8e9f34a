"""Turns `amend`, or a correction that belongs earlier, into one new step and a preview of it."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from pydantic import Field, model_validator

from core.commands import Command, EarlierGames, Learn, parse
from core.draws import SeenDraws
from core.edition import Edition
from core.errors import MissingValue, RuleError, refusal
from core.game import Position
from core.journal import Event, own_events, value_keys
from core.mending import mend, place_correction
from core.messages import Message, msg, plural, sentences
from core.past import MOST_EDITS, Edit, Mended, Misfit, Past
from core.prompts import Prompt
from core.standings import differences
from server.errors import Refusal
from server.play.editions import Editions
from server.play.following import followed
from server.play.step_lines import headline, lines
from server.play.timeline import AMEND, FOLLOW_VALUES, Timeline
from server.storage.games import Rewrite, RewrittenStep, Step


class Amend(Edit):
    """Changes or strikes out a past step. The later steps are judged again, and kept."""

    later: list[Edit] = Field(default=[], max_length=MOST_EDITS, description="What becomes of steps that do not fit.")

    @model_validator(mode="after")
    def _changes_something(self) -> "Amend":
        if not (self.replaces or self.add_before or self.add_after or self.overrule):
            raise refusal("malformed.no_change", "Give the step's new “command”, or null to strike it out.")
        return self

    def as_json(self) -> dict[str, Any]:
        later = {"later": [edit.as_json() for edit in self.later]} if self.later else {}
        return {"type": AMEND, **super().as_json(), **later}


@dataclass(frozen=True)
class MisfitStep:
    """A later step that no longer fits."""

    step: int
    said: str
    """Its line in the log."""
    command: dict[str, Any]
    message: str
    reason: str
    can_overrule: bool
    keys: tuple[str, ...]
    """The printed values that it lacks, if that is the trouble."""
    question: Prompt | None
    """What the mended game asks before it gets to this step. The answer goes in the step's `add_before`."""


@dataclass(frozen=True)
class Preview:
    """What a mend would do. Nothing has been stored."""

    amend: dict[str, Any]
    """The mend as an `amend` command, to be sent again with `later`."""
    was: list[str]
    now: list[str]
    """The lines of the step itself, before and after."""
    differences: list[str]
    gone: list[str]
    new: list[str]
    """The lines of later steps that leave the log, and those that enter it."""
    moves: list[str]
    needless: list[str]
    """A sentence for each later step that the mended game has no more use for."""
    misfits: list[MisfitStep]
    timeline: Timeline
    """The mended game, with the misfits struck out. Its `last` is the step to store."""
    value_keys: frozenset[str]
    """The printed values that the players themselves change by this mend."""

    def before(self, step: int) -> Timeline:
        return self.timeline.before(step)


class DoesNotFit(Refusal):
    def __init__(self, preview: Preview) -> None:
        message = plural(
            "A later step no longer fits: “{line}” {why} Enter it again, overrule the rule, or drop it.",
            "{n} later steps no longer fit. The first is “{line}” {why} Enter each again, overrule or drop it.",
            len(preview.misfits),
            line=preview.misfits[0].said,
            why=preview.misfits[0].message,
        )
        if question := preview.misfits[0].question:
            message = msg("With this change, the game has a new question: “{question}”", question=question.text)
        super().__init__(message, status=409, code="misfit")
        self.preview = preview


class Mender:
    def __init__(self, timeline: Timeline, editions: Editions, earlier_games: EarlierGames, step_id: str) -> None:
        self._timeline, self._editions, self._earlier_games = timeline, editions, earlier_games
        self._step_id = step_id

    def amended(self, raw: Mapping[str, Any]) -> Preview:
        amend = parse(Amend, {key: value for key, value in raw.items() if key != "type"})
        game, edits = self._game(), [amend, *amend.later]
        edited = {edit.step for edit in edits if edit.replaces}
        learnt = [past for past in game if past.step in edited and past.command.get("type") == Learn.type_name]
        unlearnt = {key for past in learnt for key in value_keys(past.events)}
        known = {key: entry for key, entry in self._known().items() if key not in unlearnt}
        mended = mend(game, edits, known, earlier_games=self._earlier_games)
        return self._preview(game, mended, amend, amend.as_json(), unlearnt)

    def corrected(self, command: Command[Any]) -> Preview | None:
        """The preview of a correction that belongs earlier. None for a command that runs now, as most do."""
        if not command.is_correction():
            return None
        game = self._game()
        if not (edit := place_correction(game, command)):
            return None
        mended = mend(game, [edit], self._known(), iter([self._timeline.revision + 1]))
        return self._preview(game, mended, Amend(step=edit.step, add_after=edit.add_after), command.as_json(), set())

    def _known(self) -> Edition:
        position = self._timeline.position
        return {**self._editions.get(position.rules), **position.state.edition}

    def _game(self) -> list[Past[Any]]:
        timeline = self._timeline
        game, earlier = list[Past[Any]](), Position(timeline.position.rules)
        for played in timeline.played_steps():
            later = Position(earlier.rules, played.document)
            game.append(Past(played.revision, played.step.command, played.step.events, earlier, later, played.kind))
            earlier = later
        if timeline.pending:  # What was drawn in them has been seen too.
            game.append(Past(0, {"type": FOLLOW_VALUES}, timeline.pending, earlier, timeline.position, "mend"))
        return game

    def _preview(
        self, game: list[Past[Any]], mended: Mended[Any], amend: Amend, command: dict[str, Any], unlearnt: set[str]
    ) -> Preview:
        old = {past.step: past for past in game[mended.kept :] if past.kind != "mend"}
        new = {past.step: past for past in mended.steps if past.kind == "played"}
        added = [past for past in new.values() if past.step not in old]
        edited = [edit.step for edit in (amend, *amend.later) if edit.replaces]
        entered = [*added, *(new[step] for step in edited if step in new)]
        keys = frozenset(unlearnt.union(*(value_keys(past.events) for past in entered)))

        step = Step(id=self._step_id, at=time.time(), command=command, rewrite=self._rewrite(mended))
        timeline = self._timeline.then(step)
        before = self._timeline.position
        # The home has yet to hear of the values that this mend changes, so following it would change them back.
        after = (timeline if keys else followed(timeline, self._editions)).position
        changed = differences(before.summary.standings, after.summary.standings)
        if mended.lost_draws:
            changed.append(_lost_draws(mended.lost_draws))
        moves = list(before.rules.moves(before.state, after.state))

        said = [_added(past, is_correction=command["type"] != AMEND) for past in added]
        said += [_changed(old[step], new.get(step)) for step in edited]
        said += [_changed(misfit.past, None) for misfit in mended.misfits]
        needless: list[str] = [msg("No longer needed: “{line}”", line=_line(past)) for past in mended.needless]
        step.events = [
            Event(type="mended", say=sentences(*said) if said else msg("An earlier step was judged again.")),
            *([Event(type="needless", say=sentences(*needless))] if needless else []),
            *([Event(type="rescored", say=sentences(*changed))] if changed else []),
            *([Event(type="move_pieces", say=sentences(*moves))] if moves else []),
        ]
        own = {amend.step} if amend.replaces else set()
        stood = [_in_todays_words(past, new.get(past.step)) for past in old.values() if past.kind == "played"]
        was, gone = _split(stood, own)
        now, come = _split(list(new.values()), own | {past.step for past in added})
        gone, come = _only_in(gone, come), _only_in(come, gone)
        misfits = [_described(misfit) for misfit in mended.misfits]
        timeline = replace(timeline, told=tuple(step.events))
        return Preview(amend.as_json(), was, now, changed, gone, come, moves, needless, misfits, timeline, keys)

    def _rewrite(self, mended: Mended[Any]) -> Rewrite:
        times = {played.revision: played.step.at for played in self._timeline.backwards()}
        steps = [
            RewrittenStep(
                revision=past.step,
                kind=past.kind,
                at=times.get(past.step, time.time()),
                command=past.command,
                events=list(past.events),
                scores=[standing.score for standing in past.later.summary.standings],
            )
            for past in mended.steps
        ]
        return self._timeline.rewrite_to(mended.kept, steps)


def _in_todays_words(old: Past[Any], new: Past[Any] | None) -> Past[Any]:
    """An earlier release may have worded a step otherwise, or stored no templates. That is no change to the game."""

    def templates(past: Past[Any]) -> list[str]:
        return list(_templates_in([line.stored for line in lines(past.events) if isinstance(line, Message)]))

    if new is None or not old.earlier.document or lines(old.events) == lines(new.events):
        return old
    if templates(old) == templates(new):
        return old
    seen = SeenDraws(draw for event in own_events(old.events) for draw in event.draws)
    with suppress(RuleError):
        return replace(old, events=old.earlier.after(old.followed).decide(old.command, seen))
    return old


def _templates_in(stored: object) -> Iterator[str]:
    """Those of a stored message, and of the messages among its values."""
    if isinstance(stored, dict):
        yield str(stored.get("template"))
        yield from _templates_in(list(stored.get("values", {}).values()))
    elif isinstance(stored, list):
        for each in stored:
            yield from _templates_in(each)


def _split(steps: Sequence[Past[Any]], own: set[int]) -> tuple[list[str], list[str]]:
    """The lines of the steps in `own`, and those of the others."""
    return (
        [line for past in steps if past.step in own for line in lines(past.events)],
        [line for past in steps if past.step not in own for line in lines(past.events)],
    )


def _only_in(these: list[str], those: list[str]) -> list[str]:
    """Keeps the order, and counts a line that is said twice."""
    left, only = Counter(those), []
    for line in these:
        left[line] -= 1
        if left[line] < 0:
            only.append(line)
    return only


def _line(past: Past[Any]) -> str:
    return headline(past.events) or msg("A step with no line in the log.")


def _added(past: Past[Any], *, is_correction: bool) -> str:
    if is_correction:
        return msg("Corrected: {line}", line=_line(past))
    return msg("Added earlier in the game: “{line}”", line=_line(past))


def _changed(old: Past[Any], new: Past[Any] | None) -> str:
    if not new:
        return msg("Struck out: “{line}”", line=_line(old))
    if old.kind == "struck":
        return msg("Put back: “{line}”", line=_line(new))
    if _line(old) == _line(new):
        return msg("Changed: “{line}”", line=_line(new))
    return msg("Changed “{old}” to “{new}”", old=_line(old), new=_line(new))


def _lost_draws(count: int) -> str:
    return plural(
        "{n} draw is new, because what came up before is no longer there to be drawn.",
        "{n} draws are new, because what came up before is no longer there to be drawn.",
        count,
    )


def _described(misfit: Misfit[Any]) -> MisfitStep:
    past, fault = misfit.past, misfit.fault
    keys = fault.keys if isinstance(fault, MissingValue) else ()
    if misfit.waits_for_an_answer:
        question = misfit.position.prompt
        return MisfitStep(past.step, _line(past), past.command, question.text, "misfit.unanswered", False, (), question)
    return MisfitStep(past.step, _line(past), past.command, fault.message, fault.reason, fault.can_overrule, keys, None)
