"""From one handful to the next, and the end."""

from collections import Counter
from typing import Any

from core.dialect import Journal, msg
from core.drills import bests, scoring, turns
from core.drills.pieces import PADS, point_count
from core.drills.state import Frog, State
from core.sensed import Place


def add_frog(journal: Journal[State], owner: int | None, colour: str, place: Place, **details: Any) -> Frog:
    state = journal.state
    state.frogs_added += 1
    frog = Frog(id=state.frogs_added, owner=owner, colour=colour, place=place, landed=place, **details)
    if state.drill == "called" and owner is not None and (aim := scoring.aim(state, owner)):
        frog.called = journal.as_played("", aim, PADS)
    state.frogs.append(frog)
    return frog


def outcome(state: State, frog: Frog) -> str:
    """The log's line for a throw."""
    if frog.owner is None:
        return msg("This {colour} frog is one too many, and does not count.", colour=frog.colour)
    name, gain = state.name(frog.owner), scoring.gain_of(state, frog)
    place = scoring.counted(state, frog).place
    if not frog.placed:
        return msg("{name}'s frog has landed.", name=name)
    if place == "bottom":
        return msg("{name} misses.", name=name)
    if not gain:
        return msg("{name} lands on the {pad} pad, which is not the one to hit.", name=name, pad=place)
    if state.drill == "round":
        return msg("{name} hits the {pad} pad.", name=name, pad=place)
    return msg("{name} hits the {pad} pad: {points}.", name=name, pad=place, points=point_count(gain))


def call_next_throw(journal: Journal[State]) -> None:
    """Players look at the box, not at the screen, so the next throw is spoken."""
    if turns.thrower(journal.state) is not None:
        journal.record("called", "", call=journal.prompt().text)


def next_handful(journal: Journal[State]) -> None:
    state = journal.state
    for seat, player in enumerate(state.players):
        player.earlier += [scoring.counted(state, frog) for frog in state.frogs_of(seat)]
    state.clear_frogs()
    state.handful, state.phase = state.handful + 1, "throwing"
    journal.record("handful", msg("Handful {n} begins.", n=state.handful))


def score_handful(journal: Journal[State]) -> None:
    """Scores the handful. This also runs after a correction, which may end the drill or open it again."""
    state = journal.state
    is_over = state.stopped or not any(scoring.throws_left(state, seat) for seat in state.seats)
    was_throwing, state.phase = state.phase == "throwing", "over" if is_over else "result"
    if is_over:
        text = journal.prompt().text
        journal.record("won", text, call=text, sound="win", tally=_tally(state))
    else:
        text = msg("Handful {n} is over.", n=state.handful) if was_throwing else ""
        journal.record("scored", text, tally=_tally(state))


def _tally(state: State) -> dict[str, Any]:
    """In the shape that the players' statistics, the awards and exported tables read."""
    frogs = [frog.tallied(None if frog.owner is None else state.players[frog.owner].name) for frog in state.frogs]
    handful = {
        "throws": {player.name: len(state.frogs_of(seat)) for seat, player in enumerate(state.players)},
        "thrown": dict(Counter(frog.colour for frog in state.frogs)),
        "frogs": frogs,
        "scene": state.scene.model_dump(mode="json") if state.scene else None,
        "corrected": any(frog.corrected for frog in state.frogs),
    }
    return {str(state.handful): handful | (bests.runs_to_keep(state) if state.phase == "over" else {})}
