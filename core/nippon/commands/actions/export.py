"""Export: filling contracts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import permutations
from typing import Self

from pydantic import Field

from core.dialect import BaseState, RuleError, listed, msg, objection, plural, refusal
from core.nippon import components as c
from core.nippon import tracks
from core.nippon.commands.actions.base import Action, Part, Turn
from core.nippon.edition import contract_keys


@dataclass(frozen=True)
class Contract:
    cubes: list[int]
    yen: int
    vp: int
    steps: int

    @property
    def payout(self) -> str:
        vp, steps = msg("{n} VP", n=self.vp), plural("{n} money step", "{n} money steps", self.steps)
        return listed(words for n, words in ((self.yen, c.yen(self.yen)), (self.vp, vp), (self.steps, steps)) if n)

    @property
    def terms(self) -> str:
        if self.cubes == [1]:
            return msg("1 good for {payout}", payout=self.payout)
        return msg("{cubes:plus} goods for {payout}", cubes=self.cubes, payout=self.payout)


def contract(state: BaseState, number: int) -> Contract:
    return Contract(*state.need_all(contract_keys(number)))


def is_entered(state: BaseState, number: int) -> bool:
    return all(key in state.edition for key in contract_keys(number))


def contract_name(state: BaseState, number: int) -> str:
    if is_entered(state, number):
        return contract(state, number).terms
    return msg("Contract {number}", number=number)


def lack_of_goods(turn: Turn) -> str:
    has_goods = any(factory.stored for factory in turn.player.factories)
    return "" if has_goods else msg("{name} has no goods.", name=turn.player.name)


class Delivery(Part):
    contract: int = Field(ge=1, le=c.CONTRACTS)
    goods: list[c.Good] = Field(min_length=1, max_length=len(c.GOODS))
    """The good chosen for each of the contract's cubes, in their order."""

    @classmethod
    def lack(cls, turn: Turn) -> str:
        if len(turn.player.contracts_done) == c.CONTRACTS:
            return msg("{name} has completed every contract.", name=turn.player.name)
        return lack_of_goods(turn)

    @classmethod
    def topics(cls, turn: Turn) -> Mapping[str, str]:
        """The open contracts. They have no printed number, so all that are not yet entered are one choice."""
        open_ones = [number for number in range(1, c.CONTRACTS + 1) if number not in turn.player.contracts_done]
        entered = {str(n): contract(turn.state, n).terms for n in open_ones if is_entered(turn.state, n)}
        unknown = [str(number) for number in open_ones if str(number) not in entered]
        return entered | dict.fromkeys(unknown[:1], msg("A contract not entered yet"))

    @classmethod
    def candidates(cls, turn: Turn, topic: str) -> Iterator[Self]:
        """Every way to pay in full or, failing that, the nearest one."""
        cubes, stock = contract(turn.state, int(topic)).cubes, turn.player.stock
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
        cubes = contract(turn.state, self.contract).cubes
        if len(cubes) != len(self.goods):
            shows = plural("{n} cube", "{n} cubes", len(cubes))
            raise refusal(
                "malformed.goods_per_cube", "This contract shows {cubes}. Name one good for each.", cubes=shows
            )
        return list(zip(cubes, self.goods, strict=True))

    def describe(self, turn: Turn) -> tuple[str, str]:
        return listed(c.goods(*each) for each in self.payment(turn)), contract(turn.state, self.contract).payout

    def objections(self, turn: Turn) -> Iterator[RuleError]:
        if self.contract in turn.player.contracts_done:
            yield objection("done", "{name} has already completed this contract.", name=turn.player.name)
        if len(set(self.goods)) < len(self.goods):
            yield objection("same_good", "Each cube of a contract stands for a different good.")
        for number, good in self.payment(turn):
            yield from turn.supply(number, good)

    def apply(self, turn: Turn) -> str:
        player, terms = turn.player, contract(turn.state, self.contract)
        for number, good in self.payment(turn):
            player.discard(number, good)
        player.gain("yen", terms.yen)
        player.gain("vp", terms.vp)
        if terms.steps:
            tracks.raise_marker(turn.state, player, "money", terms.steps)
        player.contracts_done = sorted({*player.contracts_done, self.contract})
        goods, payout = self.describe(turn)
        return msg("{name} exports {goods} for {payout}.", name=player.name, goods=goods, payout=payout)


class Export(Action[Delivery], name="export"):
    title, cell, part, priced = msg("Export"), 1, Delivery, False
    questions = (msg("Which contract?"), msg("With which goods?"))
