"""What a player may do with the frogs on the bottom."""

from core.dialect import msg, plural
from core.nenuphar.pieces import SAVINGS_SLOTS
from core.nenuphar.state import Saving, State
from core.nenuphar.throws import fallen

SLOTS_FOR_A_CARD = 2


def options(state: State, seat: int) -> list[Saving]:
    """The player's legal savings. The first is always to save nothing."""
    saved, result = state.players[seat].saved, []
    for save in range(min(fallen(state, seat), SAVINGS_SLOTS - saved) + 1):
        result.append(Saving(save=save))
        if saved + save == SLOTS_FOR_A_CARD:
            result.append(Saving(save=save, card=True))
    return result


def deciders(state: State) -> list[int]:
    return [seat for seat in state.order if len(options(state, seat)) > 1]


def chosen(state: State, seat: int) -> Saving:
    """A correction of the frogs may have ruled out what the player chose."""
    saving = state.players[seat].saving
    return saving if saving and saving in options(state, seat) else Saving()


def buys_instrument(state: State, seat: int, saving: Saving) -> bool:
    return state.players[seat].saved + saving.save == SAVINGS_SLOTS


def anyone_swaps(state: State) -> bool:
    """Whether a player has chosen to swap saved frogs, which brings something to hand out."""
    return any(chosen(state, seat).card or buys_instrument(state, seat, chosen(state, seat)) for seat in state.order)


def label(state: State, seat: int, saving: Saving) -> str:
    if saving.card:
        return msg("Swap 2 frogs for a lucky card")
    if buys_instrument(state, seat, saving):
        return msg("Swap 3 frogs for an instrument")
    if saving.save:
        return plural("Save {n} frog for later", "Save {n} frogs for later", saving.save)
    return msg("Save no more") if state.players[seat].saved else msg("Save nothing")
