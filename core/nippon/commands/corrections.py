"""Changes by hand, for factory abilities and for slips found late. The log names each one."""

from pydantic import Field

from core.dialect import Command, Journal, msg, refusal
from core.names import tidy
from core.nippon import components as c
from core.nippon.adjustable import MOST_YEN, amounts
from core.nippon.places import CellIndex, CityIndex, place_name, send_home
from core.nippon.state import Region, State

LONGEST_NOTE = 120


class Adjust(Command[State], name="adjust"):
    player: c.Seat | None = None
    """None for the amounts that belong to no player."""
    what: str = Field(max_length=40)
    by: int = Field(ge=-MOST_YEN, le=MOST_YEN)

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        seat = None if self.player is None else state.seat(self.player)
        known = {amount.key: amount for group in amounts(state, seat).values() for amount in group}
        if self.what not in known:
            text = msg("There is no amount “{what}” to adjust. There are: {known:comma}.", what=self.what, known=known)
            raise refusal("malformed.no_amount", text)
        amount = known[self.what]
        title = msg("the {label}", label=amount.label)
        if seat is not None:
            title = msg("{name}'s {label}", name=state.players[seat].name, label=amount.label)
        old, new = amount.value, amount.value + self.by
        if new < amount.low or new > max(old, amount.high):
            low, high = amount.show(amount.low), amount.show(amount.high)
            raise refusal("range", "{title:cap} can only be from {low} to {high}.", title=title, low=low, high=high)
        amount.set(new)
        was, now = amount.show(old), amount.show(new)
        journal.record(self.name, msg("Adjusted by hand: {title}, from {was} to {now}.", title=title, was=was, now=now))


class Note(Command[State], name="note"):
    """A factory's ability in the owner's words, shown on their turn."""

    player: c.Seat
    factory: int = Field(ge=0)
    text: str = Field(default="", max_length=LONGEST_NOTE)

    def run(self, journal: Journal[State]) -> None:
        player = journal.state.players[journal.state.seat(self.player)]
        if self.factory >= len(player.factories):
            raise refusal("malformed.no_factory", "{name} has no factory {n}.", name=player.name, n=self.factory + 1)
        factory = player.factories[self.factory]
        factory.note = tidy(self.text)
        values = {"name": player.name, "factory": c.factory_name(factory.good), "note": factory.note or msg("none")}
        journal.record(self.name, msg("Ability of {name}'s {factory}: {note}", **values))


class GiveTurn(Command[State], name="give_turn"):
    player: c.Seat

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.turn = state.seat(self.player)
        journal.record(self.name, msg("Adjusted by hand: it is {name}'s turn.", name=state.players[state.turn].name))


def _tracked(state: State, region: c.RegionName) -> Region:
    if not state.regions:
        raise refusal("no_map", "This game does not track the map.")
    return state.regions[region]


class ClearCell(Command[State], name="clear_cell"):
    """Sends a cell's token home, and forgets which good the cell demands."""

    region: c.RegionName
    city: CityIndex
    cell: CellIndex

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        cell = _tracked(state, self.region).cities[self.city][self.cell]
        send_home(state, cell)
        cell.good = None
        text = msg("Adjusted by hand: {place} is empty.", place=place_name(state, self.region, self.city, self.cell))
        journal.record(self.name, text)


class TakeBack(Command[State], name="take_back"):
    """Returns a train or ship from the map to its owner's board."""

    region: c.RegionName
    piece: int = Field(ge=0)

    def run(self, journal: Journal[State]) -> None:
        state, where = journal.state, c.region_name(self.region)
        pieces = _tracked(state, self.region).pieces
        if self.piece >= len(pieces):
            raise refusal("malformed.no_piece", "The {where} has no train or ship {n}.", where=where, n=self.piece + 1)
        piece = pieces.pop(self.piece)
        owner = state.players[piece.owner]
        owner.unbuilt[piece.vehicle] += 1
        values = {"name": owner.name, "vehicle": c.NAMES[piece.vehicle], "where": where}
        journal.record(self.name, msg("Adjusted by hand: {name} takes back a {vehicle} from the {where}.", **values))
