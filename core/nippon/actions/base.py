"""What the actions share: a worker is taken, and the action is done in one to three parts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Self, TypeVar

from pydantic import Field

from core.commands import Command, Strict
from core.errors import Malformed
from core.journal import Journal
from core.nippon import clock, labour
from core.nippon import components as c
from core.nippon.objections import Objection, enforce
from core.nippon.state import Game, Player

MOST_PARTS_OVERRULED = 6


@dataclass
class Turn:
    """An action under way."""

    game: Game
    seat: int
    action: type["Action[Any]"]
    extra: bool = False
    done: list[Any] = field(default_factory=list)

    @property
    def player(self) -> Player:
        return self.game.players[self.seat]

    def price(self, printed: int) -> int:
        return 0 if self.extra else max(0, printed + self.player.price_changes.get(self.action.name, 0))

    def afford(self, printed: int) -> Iterator[Objection]:
        if (price := self.price(printed)) > self.player.yen:
            yield Objection("yen", f"It costs {c.yen(price)}, and {self.player.name} has {c.yen(self.player.yen)}.")

    def pay(self, printed: int) -> str:
        return c.yen(self.player.spend("yen", self.price(printed)))

    def supply(self, number: int, good: c.Good) -> Iterator[Objection]:
        if (stock := self.player.stock(good)) < number:
            yield Objection("goods", f"It takes {c.goods(number, good)}, and {self.player.name} has {stock}.")

    def opening_objections(self) -> Iterator[Objection]:
        if not self.extra:
            yield from clock.turn_objections(self.game, self.seat)
            if (held := len(self.player.workers)) >= c.MOST_WORKERS:
                yield Objection("must_consolidate", f"{self.player.name} holds {held} workers, so must consolidate.")

    def objections(self, part: "Part") -> Iterator[Objection]:
        if len(self.done) == self.action.most:
            yield Objection("too_many", f"{self.action.title} allows at most {self.action.most} in one action.")
        yield from part.objections(self)

    def do(self, part: "Part") -> str:
        said = part.apply(self)
        self.done.append(part)
        return said


class Part(Strict):
    """One factory run, one train built, one contract filled."""

    @classmethod
    def lack(cls, turn: Turn) -> str:
        """Why no part of this kind is possible at all, or nothing."""
        return ""

    @classmethod
    def topics(cls, turn: Turn) -> Mapping[str, str]:
        """Key to label, if the choice is too wide for one question: first the topic, then its candidates."""
        return {}

    @classmethod
    def candidates(cls, turn: Turn, topic: str) -> Iterator[Self]:
        """What a player might want, legal or not."""
        raise NotImplementedError

    def describe(self, turn: Turn) -> tuple[str, str]:
        """A button's label, and its smaller line."""
        raise NotImplementedError

    def objections(self, turn: Turn) -> Iterator[Objection]:
        """Raises RuleError for what cannot be done even by overruling."""
        raise NotImplementedError

    def apply(self, turn: Turn) -> str:
        """Changes the game, and returns a clause for the log."""
        raise NotImplementedError


P = TypeVar("P", bound=Part)


class Action(Command[Game], Generic[P]):
    title: ClassVar[str]
    cell: ClassVar[int]
    part: ClassVar[type[Part]]
    questions: ClassVar[tuple[str, ...]]
    """What a screen asks: one question, or one for the topic and one for its candidates."""
    most: ClassVar[int] = 3
    priced: ClassVar[bool] = True

    player: c.Seat | None = None
    worker: c.Worker | None = None
    extra: bool = False
    """Granted by a factory's ability: it takes no worker, no yen and no turn."""
    parts: list[P] = Field(min_length=1, max_length=MOST_PARTS_OVERRULED)

    def run(self, journal: Journal[Game]) -> None:
        game = journal.state
        turn = Turn(game, game.seat(self.player), type(self), self.extra)
        if (self.worker is None) != self.extra:
            raise Malformed("Say which worker is taken. Only an extra action from a factory's ability takes none.")
        enforce(journal, turn.opening_objections())
        opening = "takes an extra action, with no worker and at no price,"
        if self.worker is not None:
            enforce(journal, labour.worker_objections(game, self.cell, self.worker))
            labour.take(game, turn.seat, self.cell, self.worker)
            colour = game.worker_name(self.worker)
            opening = f"takes {'an' if colour[0] in 'aeiou' else 'a'} {colour} worker"
        clauses = []
        for part in self.parts:
            enforce(journal, turn.objections(part))
            clauses.append(turn.do(part))
        if not self.extra:
            clock.end_turn(game, turn.seat)
        journal.record(self.name, f"{turn.player.name} {opening} and {'; '.join(clauses)}.", player=turn.seat)
        if not self.extra:
            labour.refill(journal, self.cell)
