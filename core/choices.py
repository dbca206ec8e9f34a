"""Makes the choices of a prompt from commands."""

from collections.abc import Iterable
from typing import Any

from core.commands import Command, Learn
from core.prompts import Choice, Unanswered, ask


def choice(label: str | int, command: Command[Any]) -> Choice:
    fields = command.model_dump(mode="json", by_alias=True, exclude_unset=True)
    return Choice(label if isinstance(label, str) else str(label), {"type": command.type_name, **fields})


def ask_for_value(
    key: str, kind: str, text: str, answers: Iterable[tuple[str | int, Any]], who: int | None = None
) -> Unanswered:
    """As `BaseState.need`, for a printed value that `settle` needs. Each answer is a label and the value to learn."""
    return Unanswered(ask(kind, text, who, (choice(label, Learn(values={key: value})) for label, value in answers)))
