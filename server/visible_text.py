"""What of users' text is safe to print in a terminal."""

import unicodedata


def printable(text: str) -> str:
    """Without control characters, which a terminal would obey. Line breaks stay."""
    return "".join(char for char in text if char == "\n" or unicodedata.category(char) not in ("Cc", "Cs"))
