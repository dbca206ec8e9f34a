"""Keeps every instrument under its name when the owner types the nine names in another order."""

from collections.abc import Iterable

from core.dialect import Edition, Journal, Value, msg
from core.nenuphar.instrument_names import meanings
from core.nenuphar.pieces import CONTRACT_CARDS, KINDS, gold, kind_of
from core.nenuphar.state import State

_CONTRACT_KEYS = [f"contract.{number}.instruments" for number in CONTRACT_CARDS]


def keep_contracts(before: Edition, after: Edition) -> Edition:
    """An entered contract asks for the same names as before, unless it was edited too."""
    moved, result = _moved_kinds(before, after), dict(after)
    for key in _CONTRACT_KEYS:
        if moved and after[key].source == "owner" and after[key] == before.get(key):
            result[key] = _with_kinds_moved(after[key], moved)
    return result


def keep_instruments(journal: Journal[State], before: Edition) -> None:
    """What is on the table keeps its name. So do the game's stand-in contracts, or they would score otherwise."""
    state = journal.state
    moved = _moved_kinds(before, state.edition)
    if not moved:
        return
    stand_ins = {key: entry for key in _CONTRACT_KEYS if (entry := state.edition[key]).source == "sample"}
    state.edition = state.edition | {key: _with_kinds_moved(entry, moved) for key, entry in stand_ins.items()}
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


def _with_kinds_moved(contract: Value, moved: dict[str, str]) -> Value:
    return Value(value=[moved[kind] for kind in contract.value], source=contract.source)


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
