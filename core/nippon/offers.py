"""What a player can do now, and why the rest is not possible."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from core.dialect import MissingValue, msg
from core.nippon import components as c
from core.nippon import labour
from core.nippon.commands.actions.base import Action, Part, Turn
from core.nippon.state import State


@dataclass(frozen=True)
class Offer:
    """A part to add to the action, or a topic that leads to several."""

    label: str
    detail: str = ""
    why_not: str = ""
    part: Part | None = None
    topic: str = ""


@dataclass
class Preview:
    """An action being composed, tried on a copy of the game."""

    turn: Turn
    said: list[str] = field(default_factory=list)
    broken: list[str] = field(default_factory=list)
    """The rules that would have to be overruled."""


def preview(state: State, action: type[Action[Any]], parts: Sequence[Part], seat: int, extra: bool = False) -> Preview:
    """Raises MissingValue if the parts need a printed value."""
    result = Preview(Turn(State.model_validate(state.model_dump()), seat, action, extra))
    result.broken += [broken.message for broken in result.turn.opening_objections()]
    for part in parts:
        result.broken += [broken.message for broken in result.turn.objections(part)]
        result.said.append(result.turn.do(part))
    return result


def why_not(turn: Turn, part: Part) -> str:
    """The first rule that the part breaks. Empty if it needs an unknown printed value: choosing it asks for that."""
    try:
        return next((broken.message for broken in turn.objections(part)), "")
    except MissingValue:
        return ""


def why_not_action(turn: Turn) -> str:
    """Why the action cannot be done, or cannot go on with another part."""
    kind = turn.action.part
    if lack := kind.lack(turn):
        return lack
    topics = kind.topics(turn)
    reason = _why_none(turn, chain.from_iterable(kind.candidates(turn, topic) for topic in topics or [""]))
    return msg("{name}'s goods fit nowhere.", name=turn.player.name) if reason and topics else reason


def part_offers(turn: Turn, topic: str = "") -> list[Offer]:
    parts = turn.action.part.candidates(turn, topic)
    return [Offer(*part.describe(turn), why_not(turn, part), part) for part in parts]


def topic_offers(turn: Turn) -> list[Offer]:
    kind = turn.action.part
    return [
        Offer(label, why_not=_why_none(turn, kind.candidates(turn, topic)), topic=topic)
        for topic, label in kind.topics(turn).items()
    ]


def legal_parts(turn: Turn, topic: str | None = None) -> Iterator[Part]:
    """The legal parts of one topic or of all, leaving out any topic whose printed values are unknown."""
    kind = turn.action.part
    for each in [topic] if topic else kind.topics(turn) or [""]:
        try:
            yield from (part for part in kind.candidates(turn, each) if not why_not(turn, part))
        except MissingValue:
            continue


def workers_on_offer(state: State, cell: int) -> list[int]:
    return [worker for worker in range(c.WORKER_COLOURS) if not any(labour.worker_objections(state, cell, worker))]


def _why_none(turn: Turn, parts: Iterable[Part]) -> str:
    first = ""
    try:
        for part in parts:
            if not (reason := why_not(turn, part)):
                return ""
            first = first or reason
    except MissingValue:
        return ""
    return first or turn.action.part.lack(turn)
