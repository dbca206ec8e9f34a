"""Hands out the instruments won on each pad."""

from core.dialect import Journal, msg, sentences
from core.nenuphar import ranking
from core.nenuphar.pieces import PADS, Pad, frog_count, is_gold, kind_of
from core.nenuphar.state import Pick, State, Wish
from core.nenuphar.supply import hand_over, offered
from core.nenuphar.throws import tally

Plans = dict[Pad, list[Pick]]


def plans(state: State) -> Plans:
    return {pad: ranking.plan(state, pad) for pad in PADS}


def begin(journal: Journal[State]) -> None:
    state = journal.state
    state.phase = "result" if state.way == "referee" else "picks"
    if state.phase == "picks":
        state.picks = [pick for picks in plans(state).values() for pick in picks]
    counts = [count_on(state, pad) for pad in PADS]
    journal.record("scored", sentences(msg("Round {n} is counted.", n=state.round), *counts), tally=tally(state))


def make(journal: Journal[State], pick: Pick, instrument: str) -> None:
    state = journal.state
    pick.takes -= 1
    if not pick.takes:
        state.picks.remove(pick)
    state.wishes = [each for each in state.wishes if each not in _wishes(state, pick) or each.instrument != instrument]
    hand_over(journal, pick.player, pick.pad, instrument, is_pick=True)


def give_up(journal: Journal[State], pick: Pick) -> None:
    state = journal.state
    state.picks.remove(pick)
    names = {"name": state.name(pick.player), "pad": pick.pad}
    unusable, empty = (
        msg("{name} can use nothing that the {pad} shop has.", **names),
        msg("The {pad} shop has nothing left for {name}.", **names),
    )
    if any((chore.pad, chore.player) == (pick.pad, pick.player) for chore in state.chores):
        unusable = msg("{name} can use nothing else that the {pad} shop has.", **names)
        empty = msg("The {pad} shop has nothing more for {name}.", **names)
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
    return _grant_wish(journal, due)


def note_recount(journal: Journal[State]) -> None:
    """Brings the statistics of a referee-only round that is already counted up to date."""
    if journal.state.phase == "result":
        journal.record("recounted", "", tally=tally(journal.state))


def plan_without(state: State, before: Plans) -> None:
    """After a player has left in the picks, a team that is now alone on a pad may be due its second instrument."""
    waiting = {(pick.pad, pick.player): pick.takes for pick in state.picks}
    due_before = {(pick.pad, pick.player): pick.takes for picks in before.values() for pick in picks}
    state.picks = []
    for pick in (pick for picks in plans(state).values() for pick in picks):
        pick.takes += waiting.get((pick.pad, pick.player), 0) - due_before[pick.pad, pick.player]
        if pick.takes > 0:
            state.picks.append(pick)


def can_take(state: State, seat: int, pad: Pad, instrument: str) -> bool:
    is_there = instrument in state.stock[pad] or (state.unnamed[pad] > 0 and instrument in state.bag)
    return is_there and state.players[seat].can_use(instrument)


def _wishes(state: State, pick: Pick) -> list[Wish]:
    return [wish for wish in state.wishes if (wish.player, wish.pad) == (pick.player, pick.pad)]


def _grant_wish(journal: Journal[State], due: list[Pick]) -> bool:
    state = journal.state
    for wish in state.wishes:
        pick = next((pick for pick in due if wish in _wishes(state, pick)), None)
        if pick and can_take(state, wish.player, wish.pad, wish.instrument):
            make(journal, pick, wish.instrument)
            return True
    return False


def count_on(state: State, pad: Pad) -> str:
    ranked = ranking.ranked(state, pad)
    teams = [msg("{name} has {frogs}", name=state.name(seat), frogs=frog_count(frogs)) for seat, frogs in ranked]
    if not teams:
        return msg("Nobody is on the {pad} pad.", pad=pad)
    return msg("On the {pad} pad, {teams:and}.", pad=pad, teams=teams)
