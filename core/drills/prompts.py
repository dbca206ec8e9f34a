"""Who throws next, and at what."""

from core.dialect import Choice, Prompt, ask, choice, msg, plural, sentences
from core.drills import scoring, turns
from core.drills.commands.throws import Score, ThrowFrog
from core.drills.pieces import PADS, RING_NAMES, RING_POINTS, place_label, point_count, throw_count
from core.drills.state import State


def prompt(state: State) -> Prompt:
    if state.phase == "over":
        return ask("over", _verdict(state))
    unplaced = next((frog for frog in state.frogs if not frog.placed and frog.owner is not None), None)
    if unplaced and unplaced.owner is not None and state.phase == "throwing":
        text = msg("Where did {name}'s frog land?", name=state.name(unplaced.owner))
        return ask("place", text, unplaced.owner, _places(state, unplaced.owner))
    seat = turns.thrower(state)
    if seat is None:
        return ask("score", msg("All frogs are thrown."), None, [choice(msg("Count this handful"), Score())])
    name, pad = state.name(seat), scoring.aim(state, seat)
    if pad:
        text = msg("{name}, throw at the {pad} pad.", name=name, pad=pad)
    else:
        text = msg("{name}, throw at the middle of any pad.", name=name)
    if state.phase == "result":
        return ask("result", sentences(msg("Take the frogs out."), text), seat, _places(state, seat))
    return ask("throw", text, seat, _places(state, seat))


def _places(state: State, seat: int) -> list[Choice]:
    """Each names its player, so that amending an earlier throw never hands it to another."""
    if state.drill == "heart":
        hits = [
            choice(
                msg("{pad:cap}: {ring}", pad=pad, ring=RING_NAMES[ring]), ThrowFrog(player=seat, place=pad, ring=ring)
            )
            for pad in PADS
            for ring in RING_POINTS
        ]
    else:
        hits = [choice(place_label(pad), ThrowFrog(player=seat, place=pad)) for pad in PADS]
    return [*hits, choice(place_label("bottom"), ThrowFrog(player=seat, place="bottom"))]


def _verdict(state: State) -> str:
    winners = scoring.winners(state)
    best = winners[0] if winners else 0
    names, points = [state.name(seat) for seat in winners], point_count(scoring.score(state, best))
    throws = throw_count(len(scoring.gains(state, best)))
    if len(state.players) > 1:
        if not winners:
            return msg("Nobody scored. Try again!")
        if scoring.has_gone_round(state, best):
            values = {"names": names, "throws": throws}
            return plural(
                "{names:and} wins in {throws}.", "{names:and} share the win in {throws}.", len(names), **values
            )
        if state.drill == "round":
            return plural(
                "{names:and} gets furthest, and wins.",
                "{names:and} get furthest, and share the win.",
                len(names),
                names=names,
            )
        values = {"names": names, "points": points}
        return plural(
            "{names:and} wins with {points}.", "{names:and} share the win with {points}.", len(names), **values
        )
    name = state.name(0)
    if scoring.has_gone_round(state, 0):
        text = msg("{name} hits every clef in {throws}.", name=name, throws=throws)
    elif state.drill == "round":
        text = msg("{name} hits {n} of the {all} clefs.", name=name, n=scoring.score(state, 0), all=len(state.calls))
    else:
        text = msg("{name} scores {points}.", name=name, points=points)
    return sentences(text, msg("That is a new personal best!") if winners else None)
