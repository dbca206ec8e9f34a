"""What a command works on: a private copy of the state, and the events that say what it did."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, Self, TypeVar

from pydantic import model_validator
from pydantic_core import to_jsonable_python

from core.changes import Change, Document, diff
from core.draws import Draw, Draws, SeenDraws
from core.edition import Edition, read_edition
from core.errors import MissingValue, RuleError
from core.formats import Stored
from core.messages import Text, Worded, msg
from core.prompts import Prompt
from core.standings import Standing

FOLLOWED = "followed"
"""A fact of the events by which a game took printed values from their home. The first of them holds the entries."""


class BaseState(Stored):
    """A game at one moment. It holds no growing history: the events are the history."""

    state_format: int = 1
    seed: int = 0
    rolls: int = 0
    edition: Edition = {}
    final_standings: list[Standing] = []
    """Kept while the game is over, so that a later change to the scoring leaves its result as played."""

    def known(self, key: str) -> Any:
        """A printed value, or None."""
        entry = self.edition.get(key)
        return entry.value if entry else None

    def need(self, key: str, *also: str) -> Any:
        """The printed value of `key`. If it or any of `also` is missing, the players are asked for those at once."""
        if missing := [name for name in (key, *also) if name not in self.edition]:
            raise MissingValue(*missing)
        return self.edition[key].value

    def need_all(self, keys: Sequence[str]) -> list[Any]:
        """Several printed values, with one question for all that are missing."""
        self.need(*keys)
        return [self.edition[key].value for key in keys]

    @property
    def uses_stand_ins(self) -> bool:
        return any(entry.source == "sample" for entry in self.edition.values())


S = TypeVar("S", bound=BaseState)
T = TypeVar("T")


class Event(Worded):
    type: str
    say: Text
    """The log's line, in plain words. Empty for bookkeeping."""
    facts: dict[str, Any] = {}
    """For statistics and screens. `call` is spoken aloud, and `sound` names a sound to play."""
    changes: list[Change] = []
    draws: list[Draw] = []

    @model_validator(mode="after")
    def _pair_call_with_message(self) -> Self:
        if isinstance(call := self.facts.get("call"), str):
            self.facts["call"] = self.say if call == self.say else self._paired("call", call)
        return self


def own_events(events: Iterable[Event]) -> list[Event]:
    """What a step's command did, without the printed values that reached the game just before it."""
    return [event for event in events if FOLLOWED not in event.facts]


def followed_events(events: Iterable[Event]) -> list[Event]:
    """The events by which printed values reached the game from their home, just before a step's command."""
    return [event for event in events if FOLLOWED in event.facts]


def value_keys(events: Iterable[Event]) -> set[str]:
    """The printed values that a step's command changed."""
    paths = (change[0] for event in own_events(events) for change in event.changes)
    return {path[1] for path in paths if path[0] == "edition" and len(path) > 1}


class Journal(Generic[S]):
    def __init__(
        self,
        state: S,
        document: Document,
        *,
        overrule: bool = False,
        prompt: Callable[[], Prompt] | None = None,
        seen: SeenDraws | None = None,
    ) -> None:
        self.state = state
        self.events: list[Event] = []
        self._recorded = document
        self._overrule = overrule
        self._prompt = prompt
        self._seen = seen or SeenDraws()
        self._draws: list[Draw] = []

    def prompt(self) -> Prompt:
        """What the game would ask in `state` as it now stands."""
        if self._prompt is None:
            raise TypeError("this journal was made without its game's prompt")
        return self._prompt()

    def record(self, type: str, say: str, **facts: Any) -> None:
        """Ends an event: it holds every change to `state` since the last one."""
        document = self._document()
        changes = diff(self._recorded, document)
        self.events.append(Event(type=type, say=say, facts=facts, changes=changes, draws=self._draws))
        self._recorded = document
        self._draws.clear()

    def enforce(self, objections: RuleError | Iterable[RuleError]) -> None:
        """Refuses the command with the first objection, or logs each one if the players overrule them."""
        for broken in [objections] if isinstance(objections, RuleError) else objections:
            if not (self._overrule and broken.can_overrule):
                raise broken
            text = msg("The players overruled this: {rule}", rule=broken.message)
            self.record("overruled", text, code=broken.code, reason=broken.reason)

    def random(self, name: str = "") -> Draws:
        """A generator that gives the same draw again after an undo, a restart or a mend.

        `name` says which draw this is, such as `restock/3`, if a mend could move it to another step.
        """
        self.state.rolls += 1
        return Draws(f"{self.state.seed}/{self.state.rolls}", name, self._seen, self._draws.append)

    def as_played(self, name: str, fresh: T, possible: Sequence[T]) -> T:
        """For something that the app told the players to do. It is `fresh` at first, and a mend keeps it if it can."""
        kept = possible[self._seen.place(name, possible, possible.index(fresh))]
        self._draws.append((name, to_jsonable_python(kept)))
        return kept

    def _document(self) -> Document:
        edition = self._recorded.get("edition")
        if edition is None or read_edition(edition) != self.state.edition:
            return self.state.model_dump(mode="json")
        return self.state.model_dump(mode="json", exclude={"edition"}) | {"edition": edition}

    def close(self) -> list[Event]:
        """The events, with any changes after the last one added to it."""
        self.record("bookkeeping", "")
        if len(self.events) > 1:
            rest = self.events.pop()
            self.events[-1].changes += rest.changes
            self.events[-1].draws += rest.draws
        return self.events
