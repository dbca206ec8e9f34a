"""Random draws that are noted by what came up, so that a mended game can repeat what its players saw."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from random import Random
from typing import Any, TypeVar

from pydantic import JsonValue
from pydantic_core import to_jsonable_python

T = TypeVar("T")
Draw = tuple[str, JsonValue]
"""The draw's name, and what came up. One with no name belongs to its step."""


class SeenDraws:
    """What came up before, waiting to come up again in the same order."""

    def __init__(self, draws: Iterable[Draw] = ()) -> None:
        self.waiting: defaultdict[str, deque[JsonValue]] = defaultdict(deque)
        self.lost = 0
        """How many could not come up again, as they were no longer in the pile."""
        for name, value in draws:
            self.waiting[name].append(value)

    def copy(self) -> "SeenDraws":
        copy = SeenDraws((name, value) for name, values in self.waiting.items() for value in values)
        copy.lost = self.lost
        return copy

    def put_back(self, draws: Sequence[Draw]) -> None:
        """Named draws that came up in steps which are to be judged once more."""
        for name, value in reversed(draws):
            if name:
                self.waiting[name].appendleft(value)

    def place(self, name: str, pile: Sequence[Any], fresh: int) -> int:
        """Where in the pile the next draw is. `fresh` is where chance alone would have it."""
        if not (waiting := self.waiting[name]):
            return fresh
        seen, values = waiting.popleft(), to_jsonable_python(list(pile))
        if seen in values:
            return fresh if values[fresh] == seen else int(values.index(seen))
        self.lost += 1
        spare = [place for place, value in enumerate(values) if value not in waiting]
        return fresh if fresh in spare or not spare else spare[fresh % len(spare)]


class Draws(Random):
    """`choice`, `sample` and `take` are noted. Other methods follow only the seed."""

    def __init__(self, seed: str, name: str, seen: SeenDraws, note: Callable[[Draw], None]) -> None:
        super().__init__(seed)
        self._name, self._seen, self._note = name, seen, note

    def choice(self, seq: Sequence[T]) -> T:  # type: ignore[override]
        return self.take(list(seq))

    def take(self, pile: list[T]) -> T:
        """Removes one at random."""
        return self._take(pile, self.randrange(len(pile)))

    def sample(self, population: Sequence[T], k: int, *, counts: Iterable[int] | None = None) -> list[T]:
        copies = repeat(1) if counts is None else counts
        pile = [each for each, count in zip(population, copies, strict=False) for _ in range(count)]
        fresh = super().sample(pile, k)
        return [self._take(pile, pile.index(each) if each in pile else self.randrange(len(pile))) for each in fresh]

    def _take(self, pile: list[T], fresh: int) -> T:
        drawn = pile.pop(self._seen.place(self._name, pile, fresh))
        self._note((self._name, to_jsonable_python(drawn)))
        return drawn
