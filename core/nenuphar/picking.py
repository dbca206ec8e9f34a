"""Hands out the instruments won on each pad, and takes them back if that pad is recounted."""

from core.dialect import Journal, msg, sentences
from core.nenuphar import ranking
from core.nenuphar.edition import contract, instrument_name
from core.nenuphar.pieces import PAD_NAMES, PADS, Pad, is_gold, kind_of
from core.nenuphar.state import Chore, Pick, State
from core.nenuphar.supply import give, hand_over, offered
from core.nenuphar.throws import tally

Plans = dict[Pad, list[Pick]]


def plans(state: State) -> Plans:
    return {pad: ranking.plan(state, pad) for pad in PADS}


def begin(journal: Journal[State]) -> None:
    state = journal.state
    state.phase = "result" if state.way == "referee" else "picks"
    if state.phase == "picks":
        state.picks = [pick for picks in plans(state).values() for pick in picks]
    counts = [_count(state, pad) for pad in PADS]
    journal.record("scored", sentences(msg("Round {n}.", n=state.round), *counts), tally=tally(state))


def make(journal: Journal[State], pick: Pick, instrument: str) -> None:
    pick.takes -= 1
    if not pick.takes:
        journal.state.picks.remove(pick)
    hand_over(journal, pick.player, pick.pad, instrument, is_pick=True)


def give_up(journal: Journal[State], pick: Pick) -> None:
    state = journal.state
    state.picks.remove(pick)
    names = {"name": state.name(pick.player), "pad": PAD_NAMES[pick.pad]}
    unusable, empty = msg("{name} can use nothing at {pad}.", **names), msg("{name} finds nothing at {pad}.", **names)
    if any((chore.pad, chore.player) == (pick.pad, pick.player) for chore in state.chores):
        unusable = msg("{name} can use nothing more at {pad}.", **names)
        empty = msg("{name} finds nothing more at {pad}.", **names)
    journal.record("passed", unusable if state.stock[pick.pad] or state.unnamed[pick.pad] else empty)


def advance(journal: Journal[State]) -> bool:
    """Makes one pick that needs no decision. False if there is none."""
    state = journal.state
    waiting = ranking.waiting_pads(state)
    if "pad_by_pad" in state.house_rules and state.open_pad not in waiting:
        state.open_pad = waiting[0] if len(waiting) == 1 else None
    due = ranking.due(state)
    for pick in due:
        if state.unnamed[pick.pad]:
            continue
        player = state.players[pick.player]
        options = offered(state, player, pick.pad)
        if not options:
            give_up(journal, pick)
            return True
        others = [other.pad for other in due if other is not pick]
        elsewhere = {kind_of(each) for pad in others for each in offered(state, player, pad)}
        order_matters = elsewhere & set(map(kind_of, options)) or any(state.unnamed[pad] for pad in others)
        if len(options) <= pick.takes and not order_matters:
            make(journal, pick, max(options, key=is_gold))
            return True
    return False


def recount(journal: Journal[State], before: Plans) -> None:
    """After a late correction, only the pads whose order has changed are picked again."""
    state = journal.state
    for pad, picks in plans(state).items():
        if picks != before[pad] and state.phase in ("picks", "savings"):
            for chore in [chore for chore in reversed(state.chores) if chore.pad == pad]:
                _take_back(journal, chore, pad)
            state.picks = [pick for pick in state.picks if pick.pad != pad] + picks
            state.phase = "picks"
    if state.phase in ("result", "picks", "savings"):
        journal.record("recounted", "", tally=tally(state))


def _take_back(journal: Journal[State], chore: Chore, pad: Pad) -> None:
    state = journal.state
    player = state.players[chore.player]
    state.chores.remove(chore)
    if not chore.instrument or chore.instrument not in player.stage:
        return
    kind = kind_of(chore.instrument)
    player.stage.remove(chore.instrument)
    state.stock[pad].append(chore.instrument)
    names = {"name": player.name, "instrument": instrument_name(state, chore.instrument), "pad": PAD_NAMES[pad]}
    text = msg("{name} puts the {instrument} back at {pad}.", **names)
    if chore.upgraded and kind in state.bag:
        state.bag.remove(kind)
        give(state, player, kind)
        text = msg("{name} puts the {instrument} back at {pad}, and gets the purple one back.", **names)
    for card, round in list(player.kept.items()):
        if round == state.round and kind in contract(state, card).kinds:
            del player.kept[card]
    state.chores.append(Chore(player=chore.player, text=text, instrument=chore.instrument))
    journal.record("taken_back", text)


def _count(state: State, pad: Pad) -> str:
    teams = [msg("{name} {frogs}", name=state.name(seat), frogs=frogs) for seat, frogs in ranking.ranked(state, pad)]
    nobody = msg("nobody")
    return msg("{pad:cap}: {teams:and}.", pad=PAD_NAMES[pad], teams=teams or [nobody])
