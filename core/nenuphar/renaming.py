"""Keeps every instrument under its name when the owner types the nine names in another order."""

from collections.abc import Iterable

from core.dialect import Edition, Journal, Value, msg
from core.nenuphar.edition import check_contracts_differ, contract
from core.nenuphar.instrument_names import meanings
from core.nenuphar.pieces import CONTRACT_CARDS, KINDS, gold, kind_of
from core.nenuphar.state import State


def keep_contracts(before: Edition, after: Edition) -> Edition:
    """An entered contract asks for the same names as before, unless it was edited too."""
    check_contracts_differ(before, after)
    moved, result = _moved_kinds(before, after), dict(after)
    for key in (f"contract.{number}.instruments" for number in CONTRACT_CARDS):
        if moved and after[key].source == "owner" and after[key] == before.get(key):
            result[key] = Value(value=[moved[kind] for kind in after[key].value], source="owner")
    return result


def keep_instruments(journal: Journal[State], before: Edition) -> None:
    """Stand-in contracts do not follow the names, so a game that is played with them only changes its labels."""
    state = journal.state
    moved = _moved_kinds(before, state.edition)
    if not moved or any(contract(state, card).stand_in for player in state.players for card in player.contracts):
        return
    moved |= {gold(old): gold(new) for old, new in moved.items()}
    for pile in (state.bag, state.extra, *(player.stage for player in state.players)):
        pile[:] = sorted(moved[each] for each in pile)
    for stock in state.stock.values():
        stock[:] = [moved[each] for each in stock]
    for wish in state.wishes:
        wish.instrument = moved[wish.instrument]
    for chore in state.chores:
        chore.instrument = chore.instrument and moved[chore.instrument]
    journal.record("renamed", msg("The names have a new order. Every stage and contract keeps its instruments."))


def _moved_kinds(before: Edition, after: Edition) -> dict[str, str]:
    """Each kind's new key. Empty if no name has moved."""
    old, new = _kinds_by_name(before), _kinds_by_name(after)
    moved = {kind: new[name] for name, kind in old.items() if name in new}
    if len(new) < len(KINDS) or all(was == now for was, now in moved.items()):
        return {}
    moved |= {kind: kind for kind in _others(moved) if kind not in moved.values()}
    return moved | dict(zip(_others(moved), _others(moved.values()), strict=True))


def _others(kinds: Iterable[str]) -> list[str]:
    return sorted({*KINDS} - {*map(kind_of, kinds)})


def _kinds_by_name(edition: Edition) -> dict[str, str]:
    """By what each name means, so that "Sax" is still found as "Saxophone"."""
    names = {kind: str(edition[f"name.{kind}"].value) for kind in KINDS}
    meant = meanings(names)
    return {meant.get(kind, name.casefold()): kind for kind, name in names.items()}
