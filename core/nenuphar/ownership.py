"""Whose a frog of some colour is. Two players can each hold a white frog, and the two look alike."""

from core.dialect import msg
from core.nenuphar import throws
from core.nenuphar.pieces import WHITE
from core.nenuphar.state import State, ThrownFrog
from core.throwing import OpenDoubt, Option


def owners(state: State, colour: str) -> list[int]:
    """The seats that can have a frog of this colour."""
    if colour == WHITE:
        return [seat for seat in state.order if state.players[seat].white_frogs or state.way == "referee"]
    return [seat for seat in state.order if state.players[seat].colour == colour]


def likely_owner(state: State, colour: str, *, by_photo: bool = False) -> tuple[int | None, list[int]]:
    """The likeliest owner of a frog of this colour, and the other seats that might own it.

    A photo does not show who threw when, so its white frog may be that of any player who had one.
    """
    holders = throws.white_in_hand(state) if colour == WHITE else owners(state, colour)[:1]
    if not holders:
        return None, state.order
    owner = next((seat for seat in holders if seat == throws.thrower(state)), holders[0])
    if by_photo and colour == WHITE:
        return owner, [seat for seat in owners(state, WHITE) if seat != owner]
    return owner, [] if owner == throws.thrower(state) else holders[1:]


def whose_doubt(frog: ThrownFrog, others: list[int], doubt: OpenDoubt | None) -> OpenDoubt | None:
    """Adds the `others` who might own the frog to the sensors' `doubt`, so that one question settles both."""
    if not others:
        return doubt
    options = doubt.options if doubt else []
    own_places = [each for each in options if each.owner == frog.owner and each.place and each.white is None]
    is_stated = doubt is None or doubt.has_probabilities
    as_counted = Option(owner=frog.owner, place=frog.place, probability=1 - (doubt.probability if doubt else 0))
    share = 1 / (len(others) + (frog.owner is not None))
    theirs = [
        Option(owner=seat, place=each.place, probability=share * (each.probability or 0) if is_stated else None)
        for each in (as_counted, *own_places)
        for seat in others
    ]
    kept = [each for each in options if frog.owner is not None or each not in own_places]
    return OpenDoubt(text=msg("Whose is this {colour} frog?", colour=frog.colour), xy=frog.xy, options=theirs + kept)
