"""Moves instruments between the bag, the shops and the stages, so that none is made or lost."""

from core.dialect import Journal, msg, objection, sentences
from core.nenuphar.edition import instrument_name
from core.nenuphar.pieces import PADS, STOCK_SIZE, Pad, kind_of
from core.nenuphar.state import Chore, Player, State


def take_named(journal: Journal[State], instrument: str) -> None:
    """Takes from the bag what the players say that they drew."""
    state, name = journal.state, instrument_name(journal.state, instrument)
    if instrument in state.bag:
        state.bag.remove(instrument)
    else:
        journal.enforce(
            objection("not_in_bag", "By Swampside's count, the bag no longer holds {instrument}.", instrument=name)
        )
        state.extra.append(instrument)


def name_in_stock(journal: Journal[State], pad: Pad, instrument: str) -> None:
    """One of the shop's instruments, drawn from a real bag and unnamed so far, is this one."""
    take_named(journal, instrument)
    journal.state.stock[pad].append(instrument)
    journal.state.unnamed[pad] -= 1


def take_at_random(journal: Journal[State], purpose: str) -> str:
    return journal.random(f"{purpose}/{journal.state.round}").take(journal.state.bag)


def put_back(state: State, instrument: str) -> None:
    if instrument in state.extra:
        state.extra.remove(instrument)
    else:
        state.bag = sorted([*state.bag, instrument])


def bag_is_empty(state: State) -> bool:
    return len(state.bag) <= sum(state.unnamed.values())


def give(state: State, player: Player, instrument: str) -> bool:
    """Puts a usable instrument on the stage. True if it replaced a purple one."""
    replaced = player.held(kind_of(instrument))
    if replaced:
        lose(state, player, replaced)
    player.stage = sorted([*player.stage, instrument])
    return replaced is not None


def lose(state: State, player: Player, instrument: str) -> None:
    player.stage.remove(instrument)
    put_back(state, instrument)


def offered(state: State, player: Player, pad: Pad) -> list[str]:
    """What the player can use of a shop's named stock."""
    return sorted({instrument for instrument in state.stock[pad] if player.can_use(instrument)})


def hand_over(journal: Journal[State], seat: int, pad: Pad, instrument: str, *, is_pick: bool) -> None:
    state = journal.state
    if instrument not in state.stock[pad]:
        name_in_stock(journal, pad, instrument)
    state.stock[pad].remove(instrument)
    upgraded = give(state, state.players[seat], instrument)
    names = {"name": state.name(seat), "instrument": instrument_name(state, instrument), "pad": pad}
    text = msg("{name} takes {instrument} from the {pad} shop.", **names)
    if upgraded:
        purple = instrument_name(state, kind_of(instrument))
        text = msg(
            "{name} takes {instrument} from the {pad} shop, and puts {purple} in the bag.", purple=purple, **names
        )
    source = pad if is_pick else None
    state.chores.append(Chore(player=seat, text=text, instrument=instrument, pad=source, upgraded=upgraded))
    journal.record("took", text, call=text)


def restock(journal: Journal[State]) -> None:
    state = journal.state
    for pad in PADS:
        for instrument in state.stock[pad]:
            put_back(state, instrument)
        state.stock[pad], state.unnamed[pad] = [], 0
    for pad in PADS:
        count = min(STOCK_SIZE, len(state.bag) - sum(state.unnamed.values()))
        if state.way == "real":
            state.unnamed[pad] = count
        else:
            state.stock[pad] = [take_at_random(journal, f"restock/{pad}") for _ in range(count)]
    state.phase = "restock" if any(state.unnamed.values()) else "throwing"
    if state.way == "drawn":
        journal.record("restocked", sentences(*(_new_stock(state, pad) for pad in PADS)))


def _new_stock(state: State, pad: Pad) -> str:
    names = [instrument_name(state, each) for each in state.stock[pad]]
    if not names:
        return msg("The bag has nothing left for the {pad} shop.", pad=pad)
    return msg("The {pad} shop gets {instruments:and}.", pad=pad, instruments=names)
