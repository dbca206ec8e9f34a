"""Invest, Produce and Machines: the actions on factories."""

from collections.abc import Iterator
from typing import Self

from core.dialect import RuleError, listed, msg, objection, plural, refusal, sentence, sentences
from core.nippon import components as c
from core.nippon import tracks
from core.nippon.commands.actions.base import Action, Part, Turn
from core.nippon.state import Factory


def _owned(turn: Turn, good: c.Good) -> list[Factory]:
    if factories := turn.player.making(good):
        return factories
    raise refusal("no_factory", "{name} has no {factory}.", name=turn.player.name, factory=c.factory_name(good))


def _cost(yen: str, schemes: int) -> str:
    return listed([yen, c.scheme_count(schemes)]) if schemes else yen


class NewFactory(Part):
    good: c.Good

    @classmethod
    def candidates(cls, turn: Turn, topic: str) -> Iterator[Self]:
        return (cls(good=good) for good in sorted(c.GOODS, key=lambda good: bool(turn.player.making(good))))

    @property
    def knowledge(self) -> int:
        return c.KNOWLEDGE_NEEDED[c.LEVELS[self.good]]

    def shortfall(self, turn: Turn) -> int:
        return max(0, self.knowledge - tracks.value(turn.state, turn.player, "knowledge"))

    def describe(self, turn: Turn) -> tuple[str, str]:
        return sentence(c.NAMES[self.good]), _cost(c.yen(turn.price(c.FACTORY_PRICE)), self.shortfall(turn))

    def objections(self, turn: Turn) -> Iterator[RuleError]:
        player = turn.player
        yield from turn.afford(c.FACTORY_PRICE)
        if player.making(self.good):
            said = msg("{name} already has a {factory}.", name=player.name, factory=c.factory_name(self.good))
            yield objection("owned", said)
        if (short := self.shortfall(turn)) > player.schemes:
            needs = {"factory": c.factory_name(self.good), "level": self.knowledge, "schemes": c.scheme_count(short)}
            has = {"name": player.name, "n": player.schemes}
            text = msg("A {factory} needs knowledge {level}. {name} would need {schemes}, and has {n}.", **needs, **has)
            yield objection("knowledge", text)

    def apply(self, turn: Turn) -> str:
        player = turn.player
        machine = min(player.spare_machines, c.BEST_MACHINE)
        player.factories.append(Factory(good=self.good, coal=turn.state.need(f"coal.{self.good}"), machine=machine))
        player.spare_machines -= machine
        schemes = player.spend("schemes", self.shortfall(turn))
        cost, factory = _cost(turn.pay(c.FACTORY_PRICE), schemes), c.factory_name(self.good)
        built = msg("{name} builds a {factory} for {cost}.", name=player.name, factory=factory, cost=cost)
        return sentences(built, msg("Stored machines make it +{n}.", n=machine) if machine else "")


class Run(Part):
    good: c.Good

    @classmethod
    def lack(cls, turn: Turn) -> str:
        return "" if turn.player.factories else msg("{name} has no factory.", name=turn.player.name)

    @classmethod
    def candidates(cls, turn: Turn, topic: str) -> Iterator[Self]:
        return (cls(good=good) for good in turn.player.goods_made)

    def factory(self, turn: Turn) -> Factory:
        factories = _owned(turn, self.good)
        return factories[turn.done.count(self) % len(factories)]

    def output(self, turn: Turn) -> tuple[int, int]:
        """How many of the goods made fit in the factory, and how many are lost."""
        factory = self.factory(turn)
        made = 1 + factory.machine
        kept = max(0, min(made, int(turn.state.need("storage")) - factory.stored))
        return kept, made - kept

    def describe(self, turn: Turn) -> tuple[str, str]:
        kept, lost = self.output(turn)
        values = {"coal": self.factory(turn).coal, "goods": c.goods(kept, self.good)}
        wasteful = msg("{coal} coal for {goods}, with no room for {lost} more", lost=lost, **values)
        return sentence(c.NAMES[self.good]), wasteful if lost else msg("{coal} coal for {goods}", **values)

    def objections(self, turn: Turn) -> Iterator[RuleError]:
        factory, title, player = self.factory(turn), c.factory_name(self.good), turn.player
        if turn.done.count(self) >= len(player.making(self.good)):
            yield objection("repeated.factory", "The {title} runs only once in an action.", title=title)
        if factory.stored >= turn.state.need("storage"):
            yield objection("full", "The {title} is full.", title=title)
        if factory.coal > player.coal:
            values = {"title": title, "burnt": factory.coal, "name": player.name, "held": player.coal}
            yield objection("coal", "The {title} burns {burnt} coal, and {name} has {held}.", **values)

    def apply(self, turn: Turn) -> str:
        factory, (kept, lost), player = self.factory(turn), self.output(turn), turn.player
        factory.stored += kept
        values = {"name": player.name, "coal": player.spend("coal", factory.coal), "goods": c.goods(kept, self.good)}
        wasted = plural("{n} more is lost, as the factory is full.", "{n} more are lost, as the factory is full.", lost)
        return sentences(msg("{name} burns {coal} coal to make {goods}.", **values), wasted if lost else "")


class Upgrade(Part):
    good: c.Good | None = None
    """None keeps the machine for a later factory."""

    @classmethod
    def candidates(cls, turn: Turn, topic: str) -> Iterator[Self]:
        return (cls(good=good) for good in (*turn.player.goods_made, None))

    def factory(self, turn: Turn) -> Factory | None:
        return min(_owned(turn, self.good), key=lambda factory: factory.machine) if self.good else None

    def describe(self, turn: Turn) -> tuple[str, str]:
        factory, price = self.factory(turn), c.yen(turn.price(c.UPGRADE_PRICE))
        if not factory:
            return msg("Keep for later"), price
        return msg("{good:cap} to +{n}", good=c.NAMES[factory.good], n=factory.machine + 1), price

    def objections(self, turn: Turn) -> Iterator[RuleError]:
        factory = self.factory(turn)
        yield from turn.afford(c.UPGRADE_PRICE)
        if factory and factory.machine >= c.BEST_MACHINE:
            text = msg("The {factory} already has a +2 machine.", factory=c.factory_name(factory.good))
            yield objection("best_machine", text)
        if not factory and any(each.machine < c.BEST_MACHINE for each in turn.player.factories):
            yield objection("machine_fits", "A machine is kept for later only if it fits on no factory.")

    def apply(self, turn: Turn) -> str:
        paid = turn.pay(c.UPGRADE_PRICE)
        if factory := self.factory(turn):
            factory.machine += 1
            values = {"factory": c.factory_name(factory.good), "machine": factory.machine, "paid": paid}
            return msg("{name} upgrades the {factory} to +{machine} for {paid}.", name=turn.player.name, **values)
        turn.player.spare_machines += 1
        return msg("{name} buys a machine for {paid}, and stores it for later.", name=turn.player.name, paid=paid)


class Invest(Action[NewFactory], name="invest"):
    title, cell, part, most = msg("Invest"), 1, NewFactory, 1
    questions = (msg("Which factory?"),)


class Produce(Action[Run], name="produce"):
    title, cell, part, priced = msg("Produce"), 0, Run, False
    questions = (msg("Which factory runs?"),)


class Machines(Action[Upgrade], name="machines"):
    title, cell, part = msg("Machines"), 3, Upgrade
    questions = (msg("Where does the machine go?"),)
