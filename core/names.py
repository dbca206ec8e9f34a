"""Text that users type: names of players, tables and instruments."""

import unicodedata
from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator

from core.errors import refusal
from core.messages import msg

LONGEST_NAME = 24
_INVISIBLE = {"Cc", "Cs"}
_DIRECTION_MARKS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff\u200b")
# The Hangul fillers and the empty Braille cell count as letters or a symbol, but are drawn as blanks.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800")
_APOSTROPHES = str.maketrans("\u2018\u2019\u02bc", "'''")
_NOT_DRAWN_ALONE = frozenset({"Cc", "Cf", "Cs", "Mn", "Me", "Zs", "Zl", "Zp"})


def is_visible(text: str) -> bool:
    return any(char not in _BLANKS and unicodedata.category(char) not in _NOT_DRAWN_ALONE for char in text)


def tidy(text: str) -> str:
    """One line, with single spaces and without control characters."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    kept = (char for char in line if unicodedata.category(char) not in _INVISIBLE and char not in _DIRECTION_MARKS)
    return "".join(kept).strip()


def checked_name(text: str) -> str:
    name = tidy(text)
    if not is_visible(name):
        raise refusal("malformed.empty_name", "A name is empty. Type at least one letter.")
    if len(name) > LONGEST_NAME:
        raise refusal(
            "malformed.long_name",
            "A name can have at most {n} characters. Shorten “{name}…”.",
            n=LONGEST_NAME,
            name=name[:LONGEST_NAME],
        )
    return name


Name = Annotated[str, AfterValidator(checked_name)]


def team_name(name: str, colour: str) -> str:
    """A team with no name of its own goes by its colour, in the reader's language."""
    by_colour = msg("{colour:cap}", colour=colour)
    return by_colour if by_colour == name else name


def name_key(name: str) -> str:
    """Equal for two spellings of one name. A phone types a curly apostrophe where a computer types a straight one."""
    return name.casefold().translate(_APOSTROPHES)


def check_distinct(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if name_key(name) in seen:
            raise refusal(
                "malformed.same_name", "Two players are called {name}. Give one of them another name.", name=name
            )
        seen.add(name_key(name))
