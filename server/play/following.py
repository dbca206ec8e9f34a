"""Brings a game up to date with the printed values in their home."""

from dataclasses import replace

from core.errors import RuleError
from core.messages import msg
from server.play.editions import Editions
from server.play.timeline import Timeline


def followed(timeline: Timeline, editions: Editions, *, even_if_over: bool = False) -> Timeline:
    """Nothing is stored: the change is `pending`, so it holds at whatever step an undo leads to."""
    timeline = timeline.without_pending()
    position = timeline.position
    if (position.summary.over and not even_if_over) or not (entries := editions.newer_than(position)):
        return timeline
    try:
        events = position.follow(entries)
        position = position.after(events)
        _ = position.prompt, position.summary
    except (ValueError, LookupError) as fault:
        # A game must open even if the new values contradict what was played, as a route shorter than a boat's place.
        cause = fault.message if isinstance(fault, RuleError) else msg("They do not fit the moves that were made.")
        return replace(timeline, values_refused=msg("This game keeps its earlier box details. {cause}", cause=cause))
    return replace(timeline, position=position, pending=tuple(events))


def changes_said(before: Timeline, after: Timeline) -> list[str]:
    """What following the home changed in a game: its values, scores and winner."""
    if after.values_refused:
        return [after.values_refused]
    earlier = {event.say for event in before.pending}
    said = [event.say for event in after.pending if event.type in ("followed", "rescored")]
    return [line for line in said if line and line not in earlier]
