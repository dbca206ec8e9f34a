"""Export: filling contracts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import permutations
from typing import Self

from pydantic import Field

from core.errors import Malformed
from core.nippon import components as c
from core.nippon import tracks
from core.nippon.actions.base import Action, Part, Turn
from core.nippon.objections import Objection
from core.nippon.printed import contract_keys
from core.nippon.state import Game
from core.words import counted, listed


@dataclass(frozen=True)
class Contract:
    cubes: list[int]
    yen: int
    vp: int
    steps: int

    @property
    def payout(self) -> str:
        gains = (
            (self.yen, c.yen(self.yen)),
            (self.vp, f"{self.vp} VP"),
            (self.steps, counted(self.steps, "money step")),
        )
        return listed(words for amount, words in gains if amount)

    def __str__(self) -> str:
        return f"{' + '.join(map(str, self.cubes))} {'good' if self.cubes == [1] else 'goods'} for {self.payout}"


def contract(game: Game, number: int) -> Contract:
    keys = contract_keys(number)
    game.need(*keys)
    return Contract(*map(game.need, keys))


def is_entered(game: Game, number: int) -> bool:
    return all(key in game.edition for key in contract_keys(number))


def contract_name(game: Game, number: int) -> str:
    return f"“{contract(game, number)}”" if is_entered(game, number) else f"contract {number}"


def lack_of_goods(turn: Turn) -> str:
    return "" if any(factory.stored for factory in turn.player.factories) else f"{turn.player.name} has no goods."


class Delivery(Part):
    contract: int = Field(ge=1, le=c.CONTRACTS)
    goods: list[c.Good] = Field(min_length=1, max_length=len(c.GOODS))
    """The good chosen for each of the contract's cubes, in their order."""

    @classmethod
    def lack(cls, turn: Turn) -> str:
        if len(turn.player.contracts_done) == c.CONTRACTS:
            return f"{turn.player.name} has completed every contract."
        return lack_of_goods(turn)

    @classmethod
    def topics(cls, turn: Turn) -> Mapping[str, str]:
        """Contracts have no printed number, so those not yet entered are all one choice."""
        open_ones = [number for number in range(1, c.CONTRACTS + 1) if number not in turn.player.contracts_done]
        entered = {str(n): str(contract(turn.game, n)) for n in open_ones if is_entered(turn.game, n)}
        unknown = [str(number) for number in open_ones if str(number) not in entered]
        return entered | dict.fromkeys(unknown[:1], "A contract not entered yet")

    @classmethod
    def candidates(cls, turn: Turn, topic: str) -> Iterator[Self]:
        """Every way to pay in full or, failing that, the nearest one."""
        cubes, stock = contract(turn.game, int(topic)).cubes, turn.player.stock
        by_stock = sorted(c.GOODS, key=stock, reverse=True)
        seen = set()
        for chosen in permutations(filter(stock, by_stock), len(cubes)):
            payment = frozenset(zip(chosen, cubes, strict=True))
            if payment not in seen and all(stock(good) >= number for good, number in payment):
                seen.add(payment)
                yield cls(contract=int(topic), goods=list(chosen))
        if not seen:
            by_size = sorted(range(len(cubes)), key=lambda cube: -cubes[cube])
            yield cls(contract=int(topic), goods=[by_stock[by_size.index(cube)] for cube in range(len(cubes))])

    def payment(self, turn: Turn) -> list[tuple[int, c.Good]]:
        cubes = contract(turn.game, self.contract).cubes
        if len(cubes) != len(self.goods):
            raise Malformed(f"This contract shows {counted(len(cubes), 'cube')}. Name one good for each.")
        return list(zip(cubes, self.goods, strict=True))

    def describe(self, turn: Turn) -> tuple[str, str]:
        return listed(c.goods(*each) for each in self.payment(turn)), contract(turn.game, self.contract).payout

    def objections(self, turn: Turn) -> Iterator[Objection]:
        if self.contract in turn.player.contracts_done:
            yield Objection("done", f"{turn.player.name} has already completed this contract.")
        if len(set(self.goods)) < len(self.goods):
            yield Objection("same_good", "Each cube of a contract stands for a different good.")
        for number, good in self.payment(turn):
            yield from turn.supply(number, good)

    def apply(self, turn: Turn) -> str:
        player, terms = turn.player, contract(turn.game, self.contract)
        for number, good in self.payment(turn):
            player.discard(number, good)
        player.gain("yen", terms.yen)
        player.gain("vp", terms.vp)
        if terms.steps:
            tracks.raise_marker(turn.game, player, "money", terms.steps)
        player.contracts_done = sorted({*player.contracts_done, self.contract})
        return "exports {} for {}".format(*self.describe(turn))


class Export(Action[Delivery]):
    name, title, cell, part, priced = "export", "Export", 1, Delivery, False
    questions = ("Which contract?", "With which goods?")
