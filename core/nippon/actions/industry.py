"""Invest, Produce and Machines: the actions on factories."""

from collections.abc import Iterator
from typing import Self

from core.errors import RuleError
from core.nippon import components as c
from core.nippon import tracks
from core.nippon.actions.base import Action, Part, Turn
from core.nippon.objections import Objection
from core.nippon.state import Factory
from core.words import counted, sentence


def _owned(turn: Turn, good: c.Good) -> list[Factory]:
    if factories := turn.player.making(good):
        return factories
    raise RuleError(f"{turn.player.name} has no {c.factory_name(good)}.", code="no_factory")


class NewFactory(Part):
    good: c.Good

    @classmethod
    def candidates(cls, turn: Turn, topic: str) -> Iterator[Self]:
        return (cls(good=good) for good in sorted(c.GOODS, key=lambda good: bool(turn.player.making(good))))

    @property
    def knowledge(self) -> int:
        return c.KNOWLEDGE_NEEDED[c.LEVELS[self.good]]

    def shortfall(self, turn: Turn) -> int:
        return max(0, self.knowledge - tracks.value(turn.game, turn.player, "knowledge"))

    def describe(self, turn: Turn) -> tuple[str, str]:
        schemes = f" and {counted(short, 'scheme')}" if (short := self.shortfall(turn)) else ""
        return sentence(self.good), c.yen(turn.price(c.FACTORY_PRICE)) + schemes

    def objections(self, turn: Turn) -> Iterator[Objection]:
        player = turn.player
        yield from turn.afford(c.FACTORY_PRICE)
        if player.making(self.good):
            yield Objection("owned", f"{player.name} already has a {c.factory_name(self.good)}.")
        if (short := self.shortfall(turn)) > player.schemes:
            needs = f"A {c.factory_name(self.good)} needs knowledge {self.knowledge}"
            yield Objection("knowledge", f"{needs}, or {counted(short, 'scheme')}; {player.name} has {player.schemes}.")

    def apply(self, turn: Turn) -> str:
        player = turn.player
        machine = min(player.spare_machines, c.BEST_MACHINE)
        player.factories.append(Factory(good=self.good, coal=turn.game.need(f"coal.{self.good}"), machine=machine))
        player.spare_machines -= machine
        schemes = player.spend("schemes", self.shortfall(turn))
        said = f"builds a {c.factory_name(self.good)} for {turn.pay(c.FACTORY_PRICE)}"
        said += f" and {counted(schemes, 'scheme')}" if schemes else ""
        return said + (f", with a +{machine} machine from the store" if machine else "")


class Run(Part):
    good: c.Good

    @classmethod
    def lack(cls, turn: Turn) -> str:
        return "" if turn.player.factories else f"{turn.player.name} has no factory."

    @classmethod
    def candidates(cls, turn: Turn, topic: str) -> Iterator[Self]:
        return (cls(good=good) for good in turn.player.goods_made)

    def factory(self, turn: Turn) -> Factory:
        factories = _owned(turn, self.good)
        return factories[turn.done.count(self) % len(factories)]

    def output(self, turn: Turn) -> tuple[int, str]:
        """The goods that fit in the factory, and the words for them."""
        factory = self.factory(turn)
        made = 1 + factory.machine
        kept = max(0, min(made, int(turn.game.need("storage")) - factory.stored))
        return kept, c.goods(kept, self.good) + (f" ({made - kept} more lost)" if kept < made else "")

    def describe(self, turn: Turn) -> tuple[str, str]:
        return sentence(self.good), f"{self.factory(turn).coal} coal for {self.output(turn)[1]}"

    def objections(self, turn: Turn) -> Iterator[Objection]:
        factory, name, player = self.factory(turn), c.factory_name(self.good), turn.player
        if turn.done.count(self) >= len(player.making(self.good)):
            yield Objection("repeated", f"The {name} runs only once in an action.")
        if factory.stored >= turn.game.need("storage"):
            yield Objection("full", f"The {name} is full.")
        if factory.coal > player.coal:
            yield Objection("coal", f"The {name} burns {factory.coal} coal, and {player.name} has {player.coal}.")

    def apply(self, turn: Turn) -> str:
        factory, (kept, words) = self.factory(turn), self.output(turn)
        factory.stored += kept
        return f"burns {turn.player.spend('coal', factory.coal)} coal for {words}"


class Upgrade(Part):
    good: c.Good | None = None
    """None keeps the machine for a later factory."""

    @classmethod
    def candidates(cls, turn: Turn, topic: str) -> Iterator[Self]:
        return (cls(good=good) for good in (*turn.player.goods_made, None))

    def factory(self, turn: Turn) -> Factory | None:
        return min(_owned(turn, self.good), key=lambda factory: factory.machine) if self.good else None

    def describe(self, turn: Turn) -> tuple[str, str]:
        factory = self.factory(turn)
        label = f"{sentence(factory.good)} to +{factory.machine + 1}" if factory else "Keep for later"
        return label, c.yen(turn.price(c.UPGRADE_PRICE))

    def objections(self, turn: Turn) -> Iterator[Objection]:
        factory = self.factory(turn)
        yield from turn.afford(c.UPGRADE_PRICE)
        if factory and factory.machine >= c.BEST_MACHINE:
            yield Objection("best_machine", f"The {c.factory_name(factory.good)} already has a +2 machine.")
        if not factory and any(each.machine < c.BEST_MACHINE for each in turn.player.factories):
            yield Objection("machine_fits", "A machine is kept for later only if it fits on no factory.")

    def apply(self, turn: Turn) -> str:
        paid = turn.pay(c.UPGRADE_PRICE)
        if factory := self.factory(turn):
            factory.machine += 1
            return f"upgrades the {c.factory_name(factory.good)} to +{factory.machine} for {paid}"
        turn.player.spare_machines += 1
        return f"stores a machine for {paid}"


class Invest(Action[NewFactory]):
    name, title, cell, part, most = "invest", "Invest", 1, NewFactory, 1
    questions = ("Which factory?",)


class Produce(Action[Run]):
    name, title, cell, part, priced = "produce", "Produce", 0, Run, False
    questions = ("Which factory runs?",)


class Machines(Action[Upgrade]):
    name, title, cell, part = "machines", "Machines", 3, Upgrade
    questions = ("Where does the machine go?",)
