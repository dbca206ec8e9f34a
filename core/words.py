"""Small helpers for the sentences in logs and prompts."""

from collections.abc import Iterable


def listed(items: Iterable[str], word: str = "and") -> str:
    """Ann, Ben and Cy."""
    *others, last = list(items) or ["nothing"]
    return f"{', '.join(others)} {word} {last}" if others else last


def counted(number: int, noun: str, plural: str = "") -> str:
    """1 frog, 2 frogs."""
    return f"{number:,} {noun if abs(number) == 1 else plural or noun + 's'}"


def sentence(text: str) -> str:
    """Capitalises the first letter only, so that names inside keep their case."""
    return text[:1].upper() + text[1:]
