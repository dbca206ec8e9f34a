"""Finds again what a later command named by position, after a mend has changed the steps before it."""

from core.dialect import refusal
from core.nippon import components as c
from core.nippon.state import State


def same_seat(player: int | None, then: State, now: State) -> int | None:
    """A turn that named no player stays with whoever played it."""
    return then.turn if player is None and then.turn != now.turn else player


def same_factory(seat: int, index: int, then: State, now: State) -> int:
    had, has = ([factory.good for factory in state.players[state.seat(seat)].factories] for state in (then, now))
    if len(had) == len(has):
        return index
    if had[index] not in has:
        name = then.players[seat].name
        raise refusal("no_factory", "{name} has no {factory}.", name=name, factory=c.factory_name(had[index]))
    return has.index(had[index])


def same_piece(region: c.RegionName, index: int, then: State, now: State) -> int:
    def alike(state: State) -> list[int]:
        pieces = state.regions[region].pieces if state.regions else []
        return [n for n, each in enumerate(pieces) if (each.owner, each.vehicle) == (piece.owner, piece.vehicle)]

    piece = then.regions[region].pieces[index]
    if not (places := alike(now)):
        raise refusal("gone.piece", "That train or ship is no longer in the {region}.", region=c.region_name(region))
    return places[min(alike(then).index(index), len(places) - 1)]
