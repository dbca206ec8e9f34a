"""Turns a command, be it the game's or the server's own, into the step to store."""

import time
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from core.commands import EarlierGames
from core.journal import Event, followed_events, value_keys
from core.messages import msg, plural
from server.errors import Refusal
from server.play.amending import DoesNotFit, Mender, Preview
from server.play.editions import Editions
from server.play.following import followed
from server.play.taps import is_silent
from server.play.timeline import AMEND, FOLLOW_VALUES, REDO, UNDO, Timeline
from server.storage.games import Step


class Judged(NamedTuple):
    timeline: Timeline
    """With the new step as its `last`."""
    value_keys: Collection[str] = ()
    """The printed values that the players may have changed by it."""


def judge(timeline: Timeline, raw: Mapping[str, Any], id: str, editions: Editions, past: EarlierGames) -> Judged:
    action, rules = raw.get("type"), timeline.position.rules

    def then(command: dict[str, Any], events: list[Event]) -> Timeline:
        step = Step(id=id, at=time.time(), command=command, events=events)
        step.silent = is_silent(rules, step)
        return timeline.then(step)

    if action == UNDO:
        whole_run = raw.get("whole_run") is True
        undone = then(*_undo(timeline, whole_run))
        # Values that reached the game from their home just before the step were not entered by it.
        lead = tuple(followed_events(timeline.to_undo(whole_run)[-1].step.events))
        return _with_values(timeline, replace(undone, position=undone.position.after(lead), pending=lead), editions)
    if action == REDO:
        line = timeline.redo_text
        said = msg("Done again: {line}", line=line) if line else msg("The step was done again.")
        return _with_values(timeline, then({"type": REDO}, [Event(type="redone", say=said)]), editions)
    if action == FOLLOW_VALUES:
        newest = followed(timeline, editions, even_if_over=True)
        if not newest.pending:
            raise Refusal(newest.values_refused or msg("This game has the latest box details already."), status=409)
        return Judged(then({"type": FOLLOW_VALUES}, list(newest.pending)))
    mender = Mender(timeline, editions, past, id)
    if action == AMEND:
        return _mended(mender.amended(raw))
    command = rules.read_command(raw)
    if correction := mender.corrected(command):
        return _mended(correction)
    events = timeline.position.decide(command)
    return Judged(then(command.as_json(), [*timeline.pending, *events]), value_keys(events))


def _with_values(before: Timeline, after: Timeline, editions: Editions) -> Judged:
    """A printed value that was entered with a step goes and comes back with it, unless it has been changed since."""
    old, new = before.without_pending().position, after.position
    home = editions.get(old.rules)
    steps = set(before.backwards()) ^ set(after.backwards())
    keys = {key for played in steps if not played.from_a_mend for key in value_keys(played.step.events)}
    return Judged(
        after, {key for key in keys if home.get(key) == old.state.edition.get(key) != new.state.edition.get(key)}
    )


def _mended(preview: Preview) -> Judged:
    if preview.misfits:
        raise DoesNotFit(preview)
    return Judged(preview.timeline, preview.value_keys)


def _undo(timeline: Timeline, whole_run: bool) -> tuple[dict[str, Any], list[Event]]:
    steps, line = timeline.to_undo(whole_run), timeline.undo_text
    if not steps:
        raise Refusal(msg("There is nothing to undo."), status=409)
    said = msg("Took back: {line}", line=line) if line else msg("The last step was taken back.")
    if (taps := sum(not played.step.silent for played in steps)) > 1:
        said = plural(
            "Took back {n} tap. The last was: {line}", "Took back {n} taps. The last was: {line}", taps, line=line
        )
    command = {"type": UNDO, "steps": len(steps)} if len(steps) > 1 else {"type": UNDO}
    return command, [Event(type="undone", say=said)]
