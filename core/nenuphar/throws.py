"""Who has thrown what in this round, and whose throw it is."""

from collections import Counter
from typing import Any

from core.dialect import msg
from core.nenuphar import second_throws
from core.nenuphar.pieces import WHITE, Place
from core.nenuphar.state import State, ThrownFrog


def frogs_of(state: State, seat: int, *, white: bool) -> list[ThrownFrog]:
    return [frog for frog in state.frogs if frog.owner == seat and (frog.colour == WHITE) == white]


def hand(state: State, seat: int) -> int:
    """How many frogs the player throws in this round. In a referee-only game, a white one counts once it lands."""
    player = state.players[seat]
    return player.own_frogs + max(player.white_frogs, len(frogs_of(state, seat, white=True)))


def to_come(state: State) -> list[int]:
    """The seat of each throw that is left, in order. A throw out of turn uses up that player's next throw."""
    done = Counter(frog.owner for frog in state.frogs)
    hands = {seat: hand(state, seat) for seat in state.order}
    missed = second_throws.missed_frog(state)
    again = [missed.owner] if missed and missed.owner is not None else []
    return again + [
        seat
        for lap in range(max(hands.values(), default=0))
        for seat in state.order
        if done[seat] + state.players[seat].skipped <= lap < hands[seat]
    ]


def thrower(state: State) -> int | None:
    return next(iter(to_come(state)), None)


def is_followed(state: State) -> bool:
    """Whether the round is counted throw by throw. A photo, or frogs that are added by hand, show only its end."""
    return not state.photographed and any(frog.key or not frog.placed for frog in state.frogs)


def white_in_hand(state: State) -> list[int]:
    return [seat for seat in state.order if state.players[seat].white_frogs > len(frogs_of(state, seat, white=True))]


def next_colour(state: State, seat: int) -> str:
    """The likeliest colour of a frog that was thrown and not seen."""
    if (missed := second_throws.missed_frog(state)) and missed.owner == seat:
        return missed.colour
    own_are_thrown = len(frogs_of(state, seat, white=False)) >= state.players[seat].own_frogs
    return WHITE if own_are_thrown and seat in white_in_hand(state) else state.players[seat].colour


def add_frog(state: State, owner: int | None, colour: str, place: Place, **details: Any) -> ThrownFrog:
    state.frogs_added += 1
    frog = ThrownFrog(id=state.frogs_added, owner=owner, colour=colour, place=place, **details)
    second_throws.note_landing(state, frog)
    state.frogs.append(frog)
    if owner is not None:
        # A frog that was given up for lost has been thrown after all.
        player, thrown = state.players[owner], sum(other.owner == owner for other in state.frogs)
        player.skipped = max(0, min(player.skipped, hand(state, owner) - thrown))
    if state.phase in ("restock", "throwing"):
        state.phase, state.chores = "throwing", []
    return frog


def fallen(state: State, seat: int) -> int:
    """How many frogs the player may save: their own thrown frogs that are on no pad, whether seen or not."""
    player = state.players[seat]
    on_pads = sum(frog.place != "bottom" for frog in frogs_of(state, seat, white=False))
    return max(0, player.own_frogs - player.skipped - on_pads)


def whose(state: State, frog: ThrownFrog) -> str:
    if frog.owner is None:
        return msg("a {colour} frog", colour=frog.colour)
    name = state.name(frog.owner)
    return msg("{name}'s white frog", name=name) if frog.colour == WHITE else msg("{name}'s frog", name=name)


def tally(state: State) -> dict[str, Any]:
    """The round as it was scored: the source of the players' statistics and of exported tables."""
    throws = {seat: hand(state, seat) - state.players[seat].skipped for seat in state.order}
    thrown: Counter[str] = Counter()
    for seat, count in throws.items():
        white = hand(state, seat) - state.players[seat].own_frogs
        thrown.update({state.players[seat].colour: max(0, count - white), WHITE: min(count, white)})
    frogs = [frog.tallied(None if frog.owner is None else state.players[frog.owner].name) for frog in state.frogs]
    if state.way == "referee" and state.scene:
        # A referee does not know of savings, so it goes by the frogs that it saw.
        thrown = Counter(frog.colour for frog in state.frogs)
        throws = {seat: sum(frog.owner == seat for frog in state.frogs) for seat in state.order}
    record = {
        "throws": {state.players[seat].name: count + _second_throws(state, seat) for seat, count in throws.items()},
        "thrown": dict(+thrown),
        "frogs": frogs,
        "scene": state.scene.model_dump(mode="json") if state.scene else None,
        "corrected": state.corrected,
        "confirmed": state.confirmed,
    }
    return {str(state.round): record}


def _second_throws(state: State, seat: int) -> int:
    """They count as throws, so that help does not raise a hit rate. Unfollowed, only those that missed are known."""
    player = state.players[seat]
    if not player.second_throw or is_followed(state):
        return player.thrown_again
    seen_to_miss = sum((frog.owner, frog.place) == (seat, "bottom") for frog in state.frogs)
    return seen_to_miss if state.way == "referee" and state.scene else fallen(state, seat)
