"""Judges a round's picks again when its frogs or its stock are corrected.

The correction is put into the log just after the round was counted, and the kernel judges the later steps again. This
module takes back the picks that were made before that point, such as the forced ones, which have no step of their own.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from core.dialect import Journal, PastStep, msg
from core.nenuphar import flow, supply
from core.nenuphar.edition import contract, instrument_name
from core.nenuphar.pieces import Pad, kind_of
from core.nenuphar.state import HANDING_OUT, Chore, Phase, State, Wish

_COUNTS = {"scored", "recounted"}


def phase_of_round(state: State) -> Phase:
    """A game that was won on points is still in the phase in which it was won, as far as corrections go."""
    return state.won_in if state.phase == "over" and state.won_in else state.phase


def has_picks(state: State) -> bool:
    return phase_of_round(state) in ("picks", "savings")


def picked_from(state: State, pad: Pad) -> list[str]:
    """In this round. The last round's picks stay on show until the first throw."""
    return [chore.instrument for chore in state.chores if has_picks(state) and chore.pad == pad and chore.instrument]


def as_drawn(state: State, pad: Pad) -> list[str]:
    return picked_from(state, pad) + state.stock[pad]


def after_the_count(past: Sequence[PastStep[State]]) -> int | None:
    """The index of the first step after this round's latest count. None while nothing has been handed out."""
    if phase_of_round(past[-1].after) not in HANDING_OUT:
        return None
    counts = (index for index in reversed(range(len(past))) if _COUNTS & {each.type for each in past[index].events})
    return next((index + 1 for index in counts), None)


@contextmanager
def picks_judged_again(journal: Journal[State]) -> Iterator[None]:
    """Inside it, the round is as it was before any pick. Afterwards, the players are told what to put back."""
    state = journal.state
    made = _take_back_picks(state)
    yield
    trial = Journal(state.model_copy(deep=True), {})
    flow.settle(trial)
    made_again = {(each.player, each.pad, each.instrument) for each in trial.state.chores}
    for chore, wish in zip(made, state.wishes[len(state.wishes) - len(made) :], strict=True):
        wish.in_hand = (chore.player, chore.pad, chore.instrument) in made_again
        if not wish.in_hand:
            text = _put_back(state, wish, chore.upgraded)
            state.chores.append(Chore(player=wish.player, text=text, instrument=wish.instrument, given_up=True))
            journal.record("taken_back", text)


def _take_back_picks(state: State) -> list[Chore]:
    """Returns the picks that had been made. Each stays as its player's wish."""
    made = []
    for chore in reversed(state.chores):
        player = state.players[chore.player]
        if chore.pad and chore.instrument and chore.instrument in player.stage:
            made.append(
                (chore, Wish(player=chore.player, pad=chore.pad, instrument=chore.instrument, chosen=chore.chosen))
            )
            _take_back(state, made[-1][1], chore.upgraded)
    state.chores = [chore for chore in state.chores if not chore.pad]
    state.wishes += [wish for _, wish in reversed(made)]
    state.phase, state.picks, state.open_pad, state.winners, state.won_in = "check", [], None, [], None
    return [chore for chore, _ in reversed(made)]


def _take_back(state: State, wish: Wish, upgraded: bool) -> None:
    player, kind = state.players[wish.player], kind_of(wish.instrument)
    player.stage.remove(wish.instrument)
    state.stock[wish.pad].append(wish.instrument)
    if upgraded:
        if kind in state.bag:
            state.bag.remove(kind)
        else:
            state.extra.append(kind)
        supply.give(state, player, kind)
    for card, round in list(player.kept.items()):
        if round == state.round and kind in contract(state, card).kinds:
            del player.kept[card]


def _put_back(state: State, wish: Wish, upgraded: bool) -> str:
    names = {
        "name": state.name(wish.player),
        "instrument": instrument_name(state, wish.instrument),
        "pad": wish.pad,
    }
    if upgraded:
        purple = instrument_name(state, kind_of(wish.instrument))
        return msg(
            "{name} returns {instrument} to the {pad} artisan, and gets {purple} back from the bag.",
            purple=purple,
            **names,
        )
    return msg("{name} returns {instrument} to the {pad} artisan.", **names)
