"""Lists, counts and capitals for the pages and the command line. The rules use `core.messages`."""

from collections.abc import Iterable

from core.messages import ENGLISH, Message, msg


def listed(items: Iterable[str], word: str = "and") -> str:
    """Ann, Ben and Cy."""
    if word == "and":
        return msg("{items:and}", items=items)
    return msg("{items:or}", items=items) if word == "or" else ENGLISH.series(list(items), word)


def counted(number: int, noun: str, plural: str = "") -> str:
    """1 frog, 2 frogs. English only: `core.messages.plural` can be translated."""
    return f"{number:,} {noun if abs(number) == 1 else plural or noun + 's'}"


def sentence(text: str) -> str:
    """Capitalises the first letter only, so that names inside keep their case."""
    return msg("{text:cap}", text=text) if isinstance(text, Message) else text[:1].upper() + text[1:]
