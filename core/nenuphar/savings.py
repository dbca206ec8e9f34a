"""What a player may do with the frogs on the bottom."""

from dataclasses import dataclass

from core.dialect import msg
from core.nenuphar.pieces import SAVINGS_SLOTS
from core.nenuphar.state import State
from core.nenuphar.throws import fallen

SLOTS_FOR_A_CARD = 2


@dataclass(frozen=True)
class Saving:
    save: int
    card: bool
    label: str


def options(state: State, seat: int) -> list[Saving]:
    """The player's legal savings. The first is always to save nothing."""
    saved, down = state.players[seat].saved, fallen(state, seat)
    result = []
    for save in range(min(down, SAVINGS_SLOTS - saved) + 1):
        if saved + save == SAVINGS_SLOTS:
            result.append(Saving(save, False, msg("Instrument (save\u00a0{save})", save=save)))
            continue
        nothing = msg("Take back") if down else msg("Keep saving")
        result.append(Saving(save, False, msg("Save {save}", save=save) if save else nothing))
        if saved + save == SLOTS_FOR_A_CARD:
            result.append(Saving(save, True, msg("Card (save\u00a0{save})", save=save) if save else msg("Lucky card")))
    return result


def deciders(state: State) -> list[int]:
    return [seat for seat in state.order if len(options(state, seat)) > 1]
