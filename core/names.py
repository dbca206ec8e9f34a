"""Text that users type: names of players, tables and instruments."""

import unicodedata
from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator

from core.errors import Malformed

LONGEST_NAME = 24
_INVISIBLE = {"Cc", "Cs"}
_DIRECTION_MARKS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff\u200b")


def tidy(text: str) -> str:
    """One line, with single spaces and without control characters."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    kept = (char for char in line if unicodedata.category(char) not in _INVISIBLE and char not in _DIRECTION_MARKS)
    return "".join(kept).strip()


def checked_name(text: str) -> str:
    name = tidy(text)
    if not name:
        raise Malformed("A name is empty. Type at least one letter.")
    if len(name) > LONGEST_NAME:
        raise Malformed(f"A name can have at most {LONGEST_NAME} characters. Shorten “{name[:LONGEST_NAME]}…”.")
    return name


Name = Annotated[str, AfterValidator(checked_name)]


def check_distinct(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if name.casefold() in seen:
            raise Malformed(f"Two players are called {name}. Give one of them another name.")
        seen.add(name.casefold())
