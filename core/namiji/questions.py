"""How a step that lacks an answer from the players stops, and says what it lacks."""

from typing import Any

from core.game import Choice, Prompt


class Unanswered(Exception):
    """Raised before anything is changed. The step is tried again after every command."""

    def __init__(self, prompt: Prompt) -> None:
        super().__init__(prompt.text)
        self.prompt = prompt


def choice(label: object, command: str, **fields: Any) -> Choice:
    return Choice(str(label), {"type": command, **fields})


def learning(label: object, key: str, value: Any) -> Choice:
    """An answer that is printed in the game, and so is remembered."""
    return choice(label, "learn", values={key: value})
