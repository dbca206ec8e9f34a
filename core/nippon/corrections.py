"""Changes by hand, for factory abilities and for slips found late. The log names each one."""

from pydantic import Field

from core.commands import Command
from core.errors import Malformed, RuleError
from core.journal import Journal
from core.names import tidy
from core.nippon import components as c
from core.nippon.dials import MOST_YEN, dials
from core.nippon.places import CellIndex, CityIndex, place_name, send_home
from core.nippon.state import Game, Region
from core.words import sentence

LONGEST_NOTE = 120


class Adjust(Command[Game]):
    name = "adjust"
    player: c.Seat | None = None
    """None for the table's own amounts."""
    what: str = Field(max_length=40)
    by: int = Field(ge=-MOST_YEN, le=MOST_YEN)

    def run(self, journal: Journal[Game]) -> None:
        game = journal.state
        seat = None if self.player is None else game.seat(self.player)
        known = {dial.key: dial for group in dials(game, seat).values() for dial in group}
        if self.what not in known:
            raise Malformed(f"There is no amount “{self.what}” to adjust. There are: {', '.join(known)}.")
        dial = known[self.what]
        title = f"the {dial.label}" if seat is None else f"{game.players[seat].name}'s {dial.label}"
        old, new = dial.value, dial.value + self.by
        if new < dial.low or new > max(old, dial.high):
            limits = f"{dial.show(dial.low)} to {dial.show(dial.high)}"
            raise RuleError(f"{sentence(title)} can only be from {limits}.", code="range")
        dial.set(new)
        journal.record(self.name, f"Adjusted by hand: {title}, from {dial.show(old)} to {dial.show(new)}.")


class Note(Command[Game]):
    """A factory's ability in the owner's words, shown on their turn."""

    name = "note"
    player: c.Seat
    factory: int = Field(ge=0)
    text: str = Field(default="", max_length=LONGEST_NOTE)

    def run(self, journal: Journal[Game]) -> None:
        player = journal.state.players[journal.state.seat(self.player)]
        if self.factory >= len(player.factories):
            raise Malformed(f"{player.name} has no factory {self.factory + 1}.")
        factory = player.factories[self.factory]
        factory.note = tidy(self.text)
        journal.record(
            self.name, f"Ability of {player.name}'s {c.factory_name(factory.good)}: {factory.note or 'none'}"
        )


class GiveTurn(Command[Game]):
    name = "give_turn"
    player: c.Seat

    def run(self, journal: Journal[Game]) -> None:
        game = journal.state
        game.turn = game.seat(self.player)
        journal.record(self.name, f"Adjusted by hand: it is {game.players[game.turn].name}'s turn.")


def _tracked(game: Game, region: c.RegionName) -> Region:
    if not game.regions:
        raise RuleError("This game does not track the map.", code="no_map")
    return game.regions[region]


class ClearCell(Command[Game]):
    """Sends a cell's token home, and forgets which good the cell demands."""

    name = "clear_cell"
    region: c.RegionName
    city: CityIndex
    cell: CellIndex

    def run(self, journal: Journal[Game]) -> None:
        game = journal.state
        cell = _tracked(game, self.region).cities[self.city][self.cell]
        send_home(game, cell)
        cell.good = None
        journal.record(self.name, f"Adjusted by hand: {place_name(game, self.region, self.city, self.cell)} is empty.")


class TakeBack(Command[Game]):
    """Returns a train or ship from the map to its owner's board."""

    name = "take_back"
    region: c.RegionName
    piece: int = Field(ge=0)

    def run(self, journal: Journal[Game]) -> None:
        game, where = journal.state, c.region_name(self.region)
        pieces = _tracked(game, self.region).pieces
        if self.piece >= len(pieces):
            raise Malformed(f"The {where} has no train or ship {self.piece + 1}.")
        piece = pieces.pop(self.piece)
        owner = game.players[piece.owner]
        owner.unbuilt[piece.vehicle] += 1
        journal.record(self.name, f"Adjusted by hand: {owner.name} takes back a {piece.vehicle} from the {where}.")
