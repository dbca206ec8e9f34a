"""What to move on the real table when a mend has changed the game."""

from collections import Counter
from collections.abc import Iterator

from core.dialect import msg, plural
from core.nenuphar.edition import contract_kinds, instrument_name
from core.nenuphar.pieces import CARDS, PADS
from core.nenuphar.state import State


def moves(before: State, after: State) -> Iterator[str]:
    for seat in range(min(len(before.players), len(after.players))):
        yield from _of_player(before, after, seat)
    for pad in PADS:
        if sorted(before.stock[pad]) == sorted(after.stock[pad]):
            continue
        if names := [instrument_name(after, each) for each in after.stock[pad]]:
            yield msg("The {pad} shop now has {instruments:and}.", pad=pad, instruments=names)
        elif not after.unnamed[pad]:
            yield msg("The {pad} shop now has nothing.", pad=pad)
    if before.order[:1] != after.order[:1]:
        yield msg("Give the first-player disc to {name}.", name=after.name(after.order[0]))


def _of_player(before: State, after: State, seat: int) -> Iterator[str]:
    old, new, name = before.players[seat], after.players[seat], after.name(seat)
    for instrument in (each for each in old.stage if each not in new.stage):
        values = {"name": name, "instrument": instrument_name(after, instrument)}
        is_bagged = after.bag.count(instrument) > before.bag.count(instrument)
        yield (
            msg("{name} puts {instrument} in the bag.", **values)
            if is_bagged
            else msg("{name} takes {instrument} off the stage.", **values)
        )
    for instrument in (each for each in new.stage if each not in old.stage):
        values = {"name": name, "instrument": instrument_name(after, instrument)}
        is_from_the_bag = after.bag.count(instrument) < before.bag.count(instrument)
        yield (
            msg("{name} takes {instrument} from the bag.", **values)
            if is_from_the_bag
            else msg("{name} puts {instrument} on the stage.", **values)
        )
    if old.saved != new.saved:
        yield plural("{name} now has {n} saved frog.", "{name} now has {n} saved frogs.", new.saved, name=name)
    old_cards, new_cards = Counter(old.cards + old.coming), Counter(new.cards + new.coming)
    for card in (old_cards - new_cards).elements():
        yield msg("{name} gives back the lucky card “{card}”.", name=name, card=CARDS[card])
    for card in (new_cards - old_cards).elements():
        yield msg("{name} takes the lucky card “{card}”.", name=name, card=CARDS[card])
    for number in (each for each in old.contracts if each not in new.contracts):
        kinds = contract_kinds(before, number)
        yield msg("{name} gives back the contract for {instruments:and}.", name=name, instruments=kinds)
    for number in (each for each in new.contracts if each not in old.contracts):
        kinds = contract_kinds(after, number)
        yield msg("{name} takes the contract for {instruments:and}.", name=name, instruments=kinds)
