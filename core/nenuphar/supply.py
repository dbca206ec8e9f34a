"""Moves instruments between the bag, the artisans and the stages, so that none is made or lost."""

from core.dialect import Journal, msg, objection
from core.nenuphar.edition import instrument_name
from core.nenuphar.pieces import PAD_NAMES, PADS, STOCK_SIZE, Pad, kind_of
from core.nenuphar.state import Chore, Player, State


def take_named(journal: Journal[State], instrument: str) -> None:
    """Takes from the bag what the players say that they drew."""
    state, name = journal.state, instrument_name(journal.state, instrument)
    if instrument in state.bag:
        state.bag.remove(instrument)
    else:
        journal.enforce(objection("not_in_bag", "By Swampside's count, there is no {name} left in the bag.", name=name))
        state.extra.append(instrument)


def take_at_random(journal: Journal[State]) -> str:
    bag = journal.state.bag
    return bag.pop(journal.random().randrange(len(bag)))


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
    """What the player can use of an artisan's named stock."""
    return sorted({instrument for instrument in state.stock[pad] if player.can_use(instrument)})


def hand_over(journal: Journal[State], seat: int, pad: Pad, instrument: str, *, is_pick: bool) -> None:
    state = journal.state
    if instrument in state.stock[pad]:
        state.stock[pad].remove(instrument)
    else:
        take_named(journal, instrument)
        state.unnamed[pad] -= 1
    upgraded = give(state, state.players[seat], instrument)
    names = {"name": state.name(seat), "instrument": instrument_name(state, instrument), "pad": PAD_NAMES[pad]}
    text = msg("{name} takes the {instrument} from {pad}.", **names)
    if upgraded:
        text = msg("{name} takes the {instrument} from {pad}, and puts the purple one in the bag.", **names)
    chore = Chore(player=seat, text=text, instrument=instrument, pad=pad if is_pick else None, upgraded=upgraded)
    state.chores.append(chore)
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
            state.stock[pad] = [take_at_random(journal) for _ in range(count)]
    state.phase = "restock" if any(state.unnamed.values()) else "throwing"
    if state.way == "drawn":
        stocks = {pad: [instrument_name(state, each) for each in state.stock[pad]] for pad in PADS}
        houses = [msg("{pad} has {stock:and}", pad=PAD_NAMES[pad], stock=stock) for pad, stock in stocks.items()]
        journal.record("restocked", msg("The artisans draw: {houses:semicolon}.", houses=houses))
