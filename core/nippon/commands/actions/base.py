"""What the actions share: a worker is taken, and the action is done in one to three parts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Self, TypeVar

from pydantic import Field

from core.dialect import Command, Journal, RuleError, Strict, msg, objection, refusal, sentences
from core.nippon import clock, labour
from core.nippon import components as c
from core.nippon.carrying import same_seat
from core.nippon.state import Player, State

MOST_PARTS_OVERRULED = 6


@dataclass
class Turn:
    """An action under way."""

    state: State
    seat: int
    action: type["Action[Any]"]
    extra: bool = False
    done: list[Any] = field(default_factory=list)

    @property
    def player(self) -> Player:
        return self.state.players[self.seat]

    def price(self, printed: int) -> int:
        return 0 if self.extra else max(0, printed + self.player.price_changes.get(self.action.type_name, 0))

    def afford(self, printed: int) -> Iterator[RuleError]:
        if (price := self.price(printed)) > self.player.yen:
            values = {"cost": c.yen(price), "name": self.player.name, "funds": c.yen(self.player.yen)}
            yield objection("yen", "It costs {cost}, and {name} has {funds}.", **values)

    def pay(self, printed: int) -> str:
        return c.yen(self.player.spend("yen", self.price(printed)))

    def supply(self, number: int, good: c.Good) -> Iterator[RuleError]:
        if (stock := self.player.stock(good)) < number:
            values = {"goods": c.goods(number, good), "name": self.player.name, "stock": stock}
            yield objection("goods", "It takes {goods}, and {name} has {stock}.", **values)

    def opening_objections(self) -> Iterator[RuleError]:
        if not self.extra:
            yield from clock.turn_objections(self.state, self.seat)
            if (held := len(self.player.workers)) >= c.MOST_WORKERS:
                text = msg("{name} holds {held} workers, so must consolidate.", name=self.player.name, held=held)
                yield objection("must_consolidate", text)

    def objections(self, part: "Part") -> Iterator[RuleError]:
        if len(self.done) == self.action.most:
            text = msg("{title} allows at most {most} in one action.", title=self.action.title, most=self.action.most)
            yield objection("too_many", text)
        yield from part.objections(self)

    def do(self, part: "Part") -> str:
        said = part.apply(self)
        self.done.append(part)
        return said


class Part(Strict):
    """One factory run, one train built, one contract filled."""

    @classmethod
    def lack(cls, turn: Turn) -> str:
        """Why no part of this kind is possible at all. Empty if one may be."""
        return ""

    @classmethod
    def topics(cls, turn: Turn) -> Mapping[str, str]:
        """Labels by key, for a choice that takes two questions: first a topic, then one of its candidates."""
        return {}

    @classmethod
    def candidates(cls, turn: Turn, topic: str) -> Iterator[Self]:
        """Every part that a screen should list for the topic, legal or not."""
        raise NotImplementedError

    def describe(self, turn: Turn) -> tuple[str, str]:
        """A button's label, and its smaller line."""
        raise NotImplementedError

    def objections(self, turn: Turn) -> Iterator[RuleError]:
        """The rules that this part breaks and the players may overrule. One that they may not is raised."""
        raise NotImplementedError

    def apply(self, turn: Turn) -> str:
        """Changes the game, and returns the sentences for the log."""
        raise NotImplementedError


P = TypeVar("P", bound=Part)


class Action(Command[State], Generic[P]):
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

    def carried(self, then: State, now: State) -> Self:
        return self.model_copy(update={"player": same_seat(self.player, then, now)})

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.check_turns_are_entered()
        turn = Turn(state, state.seat(self.player), type(self), self.extra)
        if (self.worker is None) != self.extra:
            text = msg("Say which worker is taken. Only an extra action from a factory's ability takes none.")
            raise refusal("malformed.which_worker", text)
        journal.enforce(turn.opening_objections())
        if self.worker is not None:
            journal.enforce(labour.worker_objections(state, self.cell, self.worker))
            labour.take(state, turn.seat, self.cell, self.worker)
        deeds = []
        for part in self.parts:
            journal.enforce(turn.objections(part))
            deeds.append(turn.do(part))
        if not self.extra:
            clock.end_turn(state, turn.seat)
        journal.record(self.type_name, sentences(*deeds, self._worker_said(state)), player=turn.seat)
        if not self.extra:
            labour.refill(journal, self.cell)

    def _worker_said(self, state: State) -> str:
        if self.worker is None:
            return msg("This is an extra action, so it takes no worker and no yen.")
        return msg("The worker taken is {colour}.", colour=state.worker_name(self.worker))
