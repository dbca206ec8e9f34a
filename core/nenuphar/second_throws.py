"""The house rule by which a player throws a frog once more if it missed the pads.

It needs no tap where the throws are followed one by one: the missed frog leaves the box, and its thrower's next landing
is the second throw. With a photo, or by hand, the players do it by themselves, as only where the frogs end counts.
"""

from core.dialect import Journal, msg
from core.nenuphar.state import State, ThrownFrog


def missed_frog(state: State) -> ThrownFrog | None:
    """The frog that has just missed, while it waits to be taken out and thrown again."""
    if state.phase != "throwing" or not state.frogs or any(player.taken_out for player in state.players):
        return None
    return state.frogs[-1] if may_be_thrown_again(state.frogs[-1]) else None


def may_be_thrown_again(frog: ThrownFrog) -> bool:
    return frog.has_second_throw and frog.placed and frog.place == "bottom"


def take_out(journal: Journal[State], frog: ThrownFrog) -> None:
    state = journal.state
    state.frogs.remove(frog)
    if frog.owner is not None:
        state.players[frog.owner].taken_out += 1
        journal.record("second_throw", msg("{name} picks up the frog for a second throw.", name=state.name(frog.owner)))


def note_landing(state: State, frog: ThrownFrog) -> None:
    """Tells a first throw from a second one. Call it before the frog joins the round."""
    if frog.owner is None:
        return
    player, missed = state.players[frog.owner], missed_frog(state)
    if player.taken_out:
        player.taken_out -= 1
        player.thrown_again += 1
    elif missed and missed.owner == frog.owner and frog.key:
        # The second throw was made with another frog, or the camera has yet to see that the first is gone.
        note_thrown_again(state, missed)
        if missed.hidden or sum(each.owner == frog.owner for each in state.frogs) >= player.frogs:
            state.frogs.remove(missed)
    else:
        frog.has_second_throw = player.second_throw


def note_thrown_again(state: State, frog: ThrownFrog) -> None:
    frog.has_second_throw = False
    if frog.owner is not None:
        state.players[frog.owner].thrown_again += 1
