"""What a game asks its players, and the answers that it offers."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from core.commands import Command, Learn


@dataclass(frozen=True)
class Choice:
    label: str
    command: dict[str, Any]


@dataclass(frozen=True)
class Prompt:
    """Who must decide what, and the legal choices."""

    kind: str
    text: str
    who: int | None = None
    """A seat, or None for everyone."""
    choices: tuple[Choice, ...] = ()


class Unanswered(Exception):
    """Stops `settle` or `prompt` at a question, which becomes the prompt. Raise it before changing anything.

    `settle` runs again after every command, so it goes on once the question is answered.
    """

    def __init__(self, prompt: Prompt) -> None:
        super().__init__(prompt.text)
        self.prompt = prompt


def choice(label: str | int, command: Command[Any]) -> Choice:
    fields = command.model_dump(mode="json", by_alias=True, exclude_unset=True)
    return Choice(label if isinstance(label, str) else str(label), {"type": command.name, **fields})


def ask(kind: str, text: str, who: int | None = None, choices: Iterable[Choice] = ()) -> Prompt:
    return Prompt(kind, text, who, tuple(choices))


def ask_for_value(
    key: str, kind: str, text: str, answers: Iterable[tuple[str | int, Any]], who: int | None = None
) -> Unanswered:
    """As `BaseState.need`, for a printed value that `settle` needs. Each answer is a label and the value to learn."""
    return Unanswered(ask(kind, text, who, (choice(label, Learn(values={key: value})) for label, value in answers)))
