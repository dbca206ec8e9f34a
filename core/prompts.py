"""What a game asks its players, and the answers that it offers."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any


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
    are_examples: bool = False
    """The choices are a few of the many legal commands, and so none of them may stand in for what a player did."""
    steps: tuple[str, ...] = ()
    """If `text` tells the players to do several things: each of them, in order."""


class Unanswered(Exception):
    """Stops `settle` or `prompt` at a question, which becomes the prompt. Raise it before changing anything.

    `settle` runs again after every command, so it goes on once the question is answered.
    """

    def __init__(self, prompt: Prompt) -> None:
        super().__init__(prompt.text)
        self.prompt = prompt


def ask(kind: str, text: str, who: int | None = None, choices: Iterable[Choice] = ()) -> Prompt:
    return Prompt(kind, text, who, tuple(choices))
