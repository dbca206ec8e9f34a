"""The money, coal and knowledge tracks. A marker is stored by its step, and its value is read when needed."""

from core.dialect import MissingValue, plural, sentences
from core.nippon import components as c
from core.nippon.edition import BLANK, step_key
from core.nippon.state import Player, State


def value(state: State, player: Player, track: c.Track) -> int:
    """What the marker is worth, in yen for the money track. Between numbers it counts as the one below."""
    step = min(player.steps[track], state.known(f"track.{track}.length") or player.steps[track])
    while (shown := state.need(step_key(track, step))) == BLANK:
        step -= 1
    return int(shown) * (1000 if track == "money" else 1)


def known_value(state: State, player: Player, track: c.Track) -> int | None:
    try:
        return value(state, player, track)
    except MissingValue:
        return None


def room(state: State, player: Player, track: c.Track) -> int:
    """The steps above the marker."""
    return max(0, int(state.need(f"track.{track}.length")) - player.steps[track])


def raise_marker(state: State, player: Player, track: c.Track, steps: int) -> str:
    """Steps past the top are lost. Returns the sentences for the log."""
    taken = min(steps, room(state, player, track))
    player.steps[track] += taken
    if taken < steps:
        player.lost_steps[track] = player.lost_steps.get(track, 0) + steps - taken
    raised = plural(
        "The {resource} marker goes up {n} step.",
        "The {resource} marker goes up {n} steps.",
        taken,
        resource=c.NAMES[track],
    )
    lost = plural("{n} step past the top is lost.", "{n} steps past the top are lost.", steps - taken)
    return sentences(raised, lost) if taken < steps else raised
