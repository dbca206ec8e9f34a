"""What makes a tap count once: which steps are one Undo, and which make another screen's tap stale."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from core.errors import RuleError
from core.game import Rules
from core.journal import own_events
from server.storage.games import Step

RUN_SECONDS = 4.0
"""The longest pause between two taps of one run."""


def is_silent(rules: Rules[Any], step: Step) -> bool:
    """Whether no player gave the step, and it told them nothing."""
    command = rules.command_types.get(str(step.command.get("type")))
    by_sensor = command is not None and command.by_sensor
    return step.silent or (by_sensor and not any(event.say for event in own_events(step.events)))


def continues_run(rules: Rules[Any], earlier: Step, later: Step) -> bool:
    """Whether two steps in a row are taps on one thing, as when plus is tapped five times."""
    if earlier.rewrite or later.rewrite or earlier.command.get("type") != later.command.get("type"):
        return False
    subject = _subject(rules, later.command)
    return later.at - earlier.at < RUN_SECONDS and subject is not None and subject == _subject(rules, earlier.command)


def is_stale(rules: Rules[Any], command: Mapping[str, Any], unseen: Sequence[Step]) -> bool:
    """Whether the steps that the sender had not seen could change what the command means."""
    noticeable = [step for step in unseen if not step.silent]
    if not noticeable:
        return False
    subject = _subject(rules, command)
    return subject is None or any(
        step.rewrite or _subject(rules, step.command) in (None, subject) for step in noticeable
    )


def _subject(rules: Rules[Any], command: Mapping[str, Any]) -> Hashable | None:
    try:
        return rules.read_command(command).subject()
    except RuleError:  # Undo, redo and amend are not the game's, and have none.
        return None
