"""Trains and Ships."""

from collections.abc import Iterator
from typing import Self

from core.dialect import RuleError, msg, objection, refusal, sentence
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
        vehicles = msg("trains") if turn.action is Trains else msg("ships")
        none_left = msg("{name} has built all six {vehicles}.", name=turn.player.name, vehicles=vehicles)
        return "" if turn.player.unbuilt[_vehicle(turn)] else none_left

    @classmethod
    def candidates(cls, turn: Turn, topic: str) -> Iterator[Self]:
        if not cls.lack(turn):
            yield from [cls(region=region) for region in turn.state.regions] or [cls()]

    def describe(self, turn: Turn) -> tuple[str, str]:
        label = c.region_name(self.region) if self.region else msg("build a {vehicle}", vehicle=c.NAMES[_vehicle(turn)])
        return sentence(label), c.yen(turn.price(c.VEHICLE_PRICE))

    def objections(self, turn: Turn) -> Iterator[RuleError]:
        state = turn.state
        if lack := self.lack(turn):
            raise refusal("none_left.vehicle", lack)
        if state.regions and not self.region:
            text = msg("Say which region the {vehicle} goes to.", vehicle=c.NAMES[_vehicle(turn)])
            raise refusal("malformed.which_region", text)
        yield from turn.afford(c.VEHICLE_PRICE)
        if self.region and self in turn.done:
            names = msg("trains") if turn.action is Trains else msg("ships")
            yield objection("repeated.region", "The {vehicles} of one action go to different regions.", vehicles=names)
        berths = board_size(state, len(state.players)).berths
        if self.region in state.regions and len(state.regions[self.region].pieces) >= berths:
            region = c.region_name(self.region)
            yield objection("no_cell", "The {region} has no free train or ship cell.", region=region)

    def apply(self, turn: Turn) -> str:
        state, player, vehicle = turn.state, turn.player, _vehicle(turn)
        player.unbuilt[vehicle] -= 1
        if self.region in state.regions:
            state.regions[self.region].pieces.append(PlacedVehicle(vehicle=vehicle, owner=turn.seat))
        names = {"vehicle": c.NAMES[vehicle], "yen": turn.pay(c.VEHICLE_PRICE)}
        said = msg("builds a {vehicle} for {yen}", **names)
        if self.region:
            said = msg("builds a {vehicle} in the {region} for {yen}", region=c.region_name(self.region), **names)
        if state.need(f"{vehicle}.{player.built(vehicle)}.money"):
            said = msg("{builds}, which {raises}", builds=said, raises=tracks.raise_marker(state, player, "money", 1))
        return said


class Trains(Action[Build], name="trains"):
    title, cell, part = msg("Trains"), 3, Build
    questions = (msg("Where does the train go?"),)


class Ships(Action[Build], name="ships"):
    title, cell, part = msg("Ships"), 2, Build
    questions = (msg("Where does the ship go?"),)
