"""Trains and Ships."""

from collections.abc import Iterator
from typing import Self

from core.dialect import RuleError, msg, objection, refusal, sentence, sentences
from core.nippon import components as c
from core.nippon import tracks
from core.nippon.board_size import board_size
from core.nippon.commands.actions.base import Action, Part, Turn
from core.nippon.state import PlacedVehicle


def _vehicle(turn: Turn) -> c.Vehicle:
    return "train" if turn.action is Trains else "ship"


class Build(Part):
    region: c.RegionName | None = None
    """Not needed if the map is not tracked."""

    @classmethod
    def lack(cls, turn: Turn) -> str:
        trains = msg("{name} has built all six trains.", name=turn.player.name)
        none_left = trains if turn.action is Trains else msg("{name} has built all six ships.", name=turn.player.name)
        return "" if turn.player.unbuilt[_vehicle(turn)] else none_left

    @classmethod
    def candidates(cls, turn: Turn, topic: str) -> Iterator[Self]:
        if not cls.lack(turn):
            yield from [cls(region=region) for region in turn.state.regions] or [cls()]

    def describe(self, turn: Turn) -> tuple[str, str]:
        anywhere = msg("Build a train") if turn.action is Trains else msg("Build a ship")
        label = sentence(c.region_name(self.region)) if self.region else anywhere
        return label, c.yen(turn.price(c.VEHICLE_PRICE))

    def objections(self, turn: Turn) -> Iterator[RuleError]:
        state = turn.state
        if lack := self.lack(turn):
            raise refusal("none_left.vehicle", lack)
        if state.regions and not self.region:
            train, ship = msg("Say which region the train goes to."), msg("Say which region the ship goes to.")
            raise refusal("malformed.which_region", train if turn.action is Trains else ship)
        yield from turn.afford(c.VEHICLE_PRICE)
        if self.region and self in turn.done:
            yield objection("repeated.region", "One action builds at most once in each region.")
        berths = board_size(state, len(state.players)).berths
        if self.region in state.regions and len(state.regions[self.region].pieces) >= berths:
            region = c.region_name(self.region)
            yield objection("no_cell", "The {region} has no free train or ship cell.", region=region)

    def apply(self, turn: Turn) -> str:
        state, player, vehicle = turn.state, turn.player, _vehicle(turn)
        player.unbuilt[vehicle] -= 1
        if self.region in state.regions:
            state.regions[self.region].pieces.append(PlacedVehicle(vehicle=vehicle, owner=turn.seat))
        said = self._said(vehicle, name=player.name, yen=turn.pay(c.VEHICLE_PRICE))
        if state.need(f"{vehicle}.{player.built(vehicle)}.money"):
            return sentences(said, tracks.raise_marker(state, player, "money", 1))
        return said

    def _said(self, vehicle: c.Vehicle, **values: str) -> str:
        if not self.region:
            train = msg("{name} builds a train for {yen}.", **values)
            return train if vehicle == "train" else msg("{name} builds a ship for {yen}.", **values)
        values["region"] = c.region_name(self.region)
        train = msg("{name} builds a train in the {region} for {yen}.", **values)
        return train if vehicle == "train" else msg("{name} builds a ship in the {region} for {yen}.", **values)


class Trains(Action[Build], name="trains"):
    title, cell, part = msg("Trains"), 3, Build
    questions = (msg("Where does the train go?"),)


class Ships(Action[Build], name="ships"):
    title, cell, part = msg("Ships"), 2, Build
    questions = (msg("Where does the ship go?"),)
