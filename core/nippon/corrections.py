"""Changes by hand, for factory abilities and for slips found late. The log names each one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from core.commands import Command
from core.errors import Malformed, RuleError
from core.journal import Journal
from core.names import tidy
from core.nippon import components as c
from core.nippon.actions import ACTIONS
from core.nippon.places import CellIndex, CityIndex, place_name, send_home
from core.nippon.printed import LONGEST_TRACK
from core.nippon.state import Game, Region
from core.words import sentence

LONGEST_NOTE = 120
_MOST_YEN = 999_000


@dataclass(frozen=True)
class Dial:
    """An amount that can be turned up or down: the entry `slot` of `holder`, which is a model or a dict."""

    key: str
    label: str
    group: str
    holder: Any
    slot: str
    low: int = 0
    high: int = 999
    unit: int = 1

    @property
    def value(self) -> int:
        return int(self.holder.get(self.slot, 0) if isinstance(self.holder, dict) else getattr(self.holder, self.slot))

    def show(self, value: int) -> str:
        return c.yen(value) if self.unit > 1 else str(value)

    def set(self, value: int) -> None:
        if isinstance(self.holder, dict):
            self.holder[self.slot] = value
        else:
            setattr(self.holder, self.slot, value)


def player_dials(game: Game, seat: int) -> Iterator[Dial]:
    player = game.players[seat]
    yield Dial("yen", "yen", "Resources", player, "yen", high=_MOST_YEN, unit=1000)
    for slot, label in (("coal", "coal"), ("schemes", "schemes"), ("vp", "VP"), ("spare_machines", "stored machines")):
        yield Dial(slot, label, "Resources", player, slot)
    for track in c.TRACKS:
        top = game.known(f"track.{track}.length") or LONGEST_TRACK
        yield Dial(f"step.{track}", f"{track} step", "Tracks", player.steps, track, low=1, high=top)
    for index, factory in enumerate(player.factories):
        name = c.factory_name(factory.good)
        for slot, label in (("stored", "goods"), ("machine", "machine"), ("coal", "coal cost")):
            yield Dial(f"factory.{index}.{slot}", f"{name} {label}", "Factories", factory, slot, high=9)
    lasting = "For the rest of the game"
    for name, action in ACTIONS.items():
        if action.priced:
            label = f"change to the {action.title} price"
            yield Dial(f"price.{name}", label, lasting, player.price_changes, name, -6000, 6000, 1000)
    yield Dial("wage", "wage per colour", lasting, player, "wage", high=9000, unit=1000)
    yield Dial("extra_yen", "extra yen income", lasting, player, "extra_yen", high=_MOST_YEN, unit=1000)
    yield Dial("extra_coal", "extra coal income", lasting, player, "extra_coal")
    for vehicle in c.VEHICLES:
        yield Dial(f"value.{vehicle}", f"value of every {vehicle}", lasting, player.vehicle_values, vehicle, high=9)
    for name, region in game.regions.items():
        for index, piece in enumerate(region.pieces):
            if piece.owner == seat:
                label = f"extra value of a {piece.vehicle} in the {c.region_name(name)}"
                yield Dial(f"piece.{name}.{index}", label, lasting, piece, "extra", low=-2, high=9)


def table_dials(game: Game) -> Iterator[Dial]:
    if game.turns_left is None:
        yield Dial("marker_moves", "moves of the counting marker", "Table", game, "marker_moves", high=_last_move(game))
    else:
        yield Dial("turns_left", "turns left in all", "Table", game, "turns_left", high=99)


def _last_move(game: Game) -> int:
    """The move after this one begins the last turns, which only the marker's own command does."""
    return int(game.need("marker.last")) - 1


class Adjust(Command[Game]):
    name = "adjust"
    player: c.Seat | None = None
    """None for the table's own amounts."""
    what: str = Field(max_length=40)
    by: int = Field(ge=-_MOST_YEN, le=_MOST_YEN)

    def run(self, journal: Journal[Game]) -> None:
        game = journal.state
        seat = None if self.player is None else game.seat(self.player)
        dials = {dial.key: dial for dial in (table_dials(game) if seat is None else player_dials(game, seat))}
        if self.what not in dials:
            raise Malformed(f"There is no amount “{self.what}” to adjust. There are: {', '.join(dials)}.")
        dial = dials[self.what]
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
