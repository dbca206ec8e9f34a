"""Trains and Ships."""

from collections.abc import Iterator
from typing import Self

from core.errors import Malformed, RuleError
from core.nippon import components as c
from core.nippon import tracks
from core.nippon.actions.base import Action, Part, Turn
from core.nippon.layout import layout
from core.nippon.objections import Objection
from core.nippon.state import Piece
from core.words import sentence


def _vehicle(turn: Turn) -> c.Vehicle:
    return "train" if turn.action is Trains else "ship"


class Build(Part):
    region: c.RegionName | None = None
    """Not needed if the map is not tracked."""

    @classmethod
    def lack(cls, turn: Turn) -> str:
        vehicle = _vehicle(turn)
        return "" if turn.player.unbuilt[vehicle] else f"{turn.player.name} has built all six {vehicle}s."

    @classmethod
    def candidates(cls, turn: Turn, topic: str) -> Iterator[Self]:
        if not cls.lack(turn):
            yield from [cls(region=region) for region in turn.game.regions] or [cls()]

    def describe(self, turn: Turn) -> tuple[str, str]:
        label = c.region_name(self.region) if self.region else f"build a {_vehicle(turn)}"
        return sentence(label), c.yen(turn.price(c.VEHICLE_PRICE))

    def objections(self, turn: Turn) -> Iterator[Objection]:
        game = turn.game
        if lack := self.lack(turn):
            raise RuleError(lack, code="none_left")
        if game.regions and not self.region:
            raise Malformed(f"Say which region the {_vehicle(turn)} goes to.")
        yield from turn.afford(c.VEHICLE_PRICE)
        if self.region and self in turn.done:
            yield Objection("repeated", f"The {_vehicle(turn)}s of one action go to different regions.")
        if self.region in game.regions and len(game.regions[self.region].pieces) >= self._berths(turn):
            yield Objection("no_cell", f"The {c.region_name(self.region)} has no free train or ship cell.")

    def apply(self, turn: Turn) -> str:
        game, player, vehicle = turn.game, turn.player, _vehicle(turn)
        player.unbuilt[vehicle] -= 1
        if self.region in game.regions:
            game.regions[self.region].pieces.append(Piece(vehicle=vehicle, owner=turn.seat))
        where = f" in the {c.region_name(self.region)}" if self.region else ""
        said = f"builds a {vehicle}{where} for {turn.pay(c.VEHICLE_PRICE)}"
        if game.need(f"{vehicle}.{player.built(vehicle)}.money"):
            said += f", which {tracks.raise_marker(game, player, 'money', 1)}"
        return said

    @staticmethod
    def _berths(turn: Turn) -> int:
        return layout(turn.game, len(turn.game.players)).berths


class Trains(Action[Build]):
    name, title, cell, part = "trains", "Trains", 3, Build
    questions = ("Where does the train go?",)


class Ships(Action[Build]):
    name, title, cell, part = "ships", "Ships", 2, Build
    questions = ("Where does the ship go?",)
