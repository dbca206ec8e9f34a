"""How users' text shows: whether a name shows as anything, and what is safe to print in a terminal."""

import unicodedata

# The Hangul fillers and the empty Braille cell count as letters or a symbol, but are drawn as blanks.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800")
_NOT_DRAWN_ALONE = frozenset({"Cc", "Cf", "Cs", "Mn", "Me", "Zs", "Zl", "Zp"})


def is_visible(text: str) -> bool:
    return any(char not in _BLANKS and unicodedata.category(char) not in _NOT_DRAWN_ALONE for char in text)


def printable(text: str) -> str:
    """Without control characters, which a terminal would obey. Line breaks stay."""
    return "".join(char for char in text if char == "\n" or unicodedata.category(char) not in ("Cc", "Cs"))
