"""A step's words, for the sentences about undoing or mending it."""

from collections.abc import Sequence

from core.journal import Event, own_events


def lines(events: Sequence[Event]) -> list[str]:
    """What the step's own command said."""
    return [event.say for event in own_events(events) if event.say]


def headline(events: Sequence[Event]) -> str:
    """The one line that a step is known by. Empty if it said nothing."""
    said = [event for event in own_events(events) or events if event.say and event.type != "overruled"]
    return min(said, key=lambda event: event.type == "learnt").say if said else ""
