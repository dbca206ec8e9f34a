"""Lists and capitals for the pages and the command line. The rules use `core.messages`."""

from collections.abc import Iterable
from typing import Literal

from core.messages import Message, msg


def listed(items: Iterable[str], word: Literal["and", "or"] = "and") -> str:
    """Ann, Ben and Cy."""
    return msg("{items:and}", items=items) if word == "and" else msg("{items:or}", items=items)


def sentence(text: str) -> str:
    """Capitalises the first letter only, so that names inside keep their case."""
    return msg("{text:cap}", text=text) if isinstance(text, Message) else text[:1].upper() + text[1:]
