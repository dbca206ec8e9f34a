"""Changes by hand, mostly for factory abilities. The log names each one."""

from typing import Self

from pydantic import Field

from core.dialect import Command, Journal, msg, refusal, sentences
from core.names import tidy
from core.nippon import components as c
from core.nippon.adjustable import MOST_YEN, each_amount
from core.nippon.carrying import same_factory, same_piece
from core.nippon.commands import ending
from core.nippon.places import CellIndex, CityIndex, place_name, send_home
from core.nippon.state import Region, State

LONGEST_NOTE = 120


class Adjust(Command[State], name="adjust"):
    player: c.Seat | None = None
    """None for the amounts that belong to no player."""
    what: str = Field(max_length=40)
    by: int = Field(ge=-MOST_YEN, le=MOST_YEN)

    def subject(self) -> tuple[int | None, str]:
        return self.player, self.what

    def carried(self, then: State, now: State) -> Self:
        match self.what.split("."):
            case ["factory", index, part] if self.player is not None:
                what = f"factory.{same_factory(self.player, int(index), then, now)}.{part}"
            case ["piece", name, index]:
                region = next(each for each in c.REGIONS if each == name)
                what = f"piece.{region}.{same_piece(region, int(index), then, now)}"
            case _:
                return self
        return self.model_copy(update={"what": what})

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        seat = None if self.player is None else state.seat(self.player)
        amount = next((each for each in each_amount(state, seat) if each.key == self.what), None)
        if not amount:
            known = [each.key for each in each_amount(state, seat)]
            text = msg("There is no amount “{what}” to adjust. There are: {known:comma}.", what=self.what, known=known)
            raise refusal("malformed.no_amount", text)
        old, new = amount.value, amount.value + self.by
        if new < amount.low or new > max(old, amount.high):
            limits = {"low": amount.show(amount.low), "high": amount.show(amount.high)}
            raise refusal("range", "“{label}” can only be from {low} to {high}.", label=amount.label, **limits)
        if amount.limit and new > max(old, amount.limit.most):
            journal.enforce(amount.limit.objection)
        amount.set(new)
        change = {"label": amount.label, "was": amount.show(old), "now": amount.show(new)}
        said = msg("Adjusted by hand: “{label}” goes from {was} to {now}.", **change)
        if seat is not None:
            name = state.players[seat].name
            said = msg("Adjusted for {name}: “{label}” goes from {was} to {now}.", name=name, **change)
        journal.record(self.type_name, said)
        if ending.recount(journal):
            ending.announce(journal)


class Note(Command[State], name="note"):
    """A factory's ability in the owner's words, shown on their turn."""

    player: c.Seat
    factory: int = Field(ge=0)
    text: str = Field(default="", max_length=LONGEST_NOTE)

    def subject(self) -> tuple[int, int]:
        return self.player, self.factory

    def carried(self, then: State, now: State) -> Self:
        return self.model_copy(update={"factory": same_factory(self.player, self.factory, then, now)})

    def run(self, journal: Journal[State]) -> None:
        player = journal.state.players[journal.state.seat(self.player)]
        if self.factory >= len(player.factories):
            raise refusal("malformed.no_factory", "{name} has no factory {n}.", name=player.name, n=self.factory + 1)
        factory = player.factories[self.factory]
        factory.note = tidy(self.text)
        values = {"name": player.name, "factory": c.factory_name(factory.good), "note": factory.note or msg("none")}
        journal.record(self.type_name, msg("Ability of {name}'s {factory}: {note}", **values))


class GiveTurn(Command[State], name="give_turn"):
    player: c.Seat

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.check_turns_are_entered()
        state.turn = state.seat(self.player)
        journal.record(
            self.type_name, msg("Adjusted by hand: it is {name}'s turn.", name=state.players[state.turn].name)
        )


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
        text = msg("This cell is emptied by hand: {place}.", place=place_name(state, self.region, self.city, self.cell))
        journal.record(self.type_name, text)


class TakeBack(Command[State], name="take_back"):
    """Returns a train or ship from the map to its owner's board, where it covers its money symbol again."""

    region: c.RegionName
    piece: int = Field(ge=0)

    def carried(self, then: State, now: State) -> Self:
        return self.model_copy(update={"piece": same_piece(self.region, self.piece, then, now)})

    def run(self, journal: Journal[State]) -> None:
        state, where = journal.state, c.region_name(self.region)
        pieces = _tracked(state, self.region).pieces
        if self.piece >= len(pieces):
            raise refusal("malformed.no_piece", "The {where} has no train or ship {n}.", where=where, n=self.piece + 1)
        piece = pieces.pop(self.piece)
        owner = state.players[piece.owner]
        values = {"name": owner.name, "where": where}
        train = msg("{name} takes back a train from the {where}.", **values)
        said = train if piece.vehicle == "train" else msg("{name} takes back a ship from the {where}.", **values)
        if state.known(f"{piece.vehicle}.{owner.built(piece.vehicle)}.money") and owner.steps["money"] > 1:
            owner.steps["money"] -= 1
            said = sentences(said, msg("It covers a money symbol again, so the money marker goes down 1 step."))
        owner.unbuilt[piece.vehicle] += 1
        journal.record(self.type_name, said)
