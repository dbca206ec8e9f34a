"""Turns the bytes of a hand-edited file into text."""

import re

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
# Windows-1252 accepts nearly any bytes, so a file in another encoding is known by what real names do not hold.
_GARBLED = re.compile(
    rb"[\xc0-\xff]{3}"  # Three accented letters in a row: Cyrillic or Greek.
    rb"|[a-z][\xa1-\xac\xb1-\xb3\xb9-\xbf][a-z\xe0-\xff]"  # A symbol inside a word: Central European.
    rb"|(?:[\xc2-\xc5]|\xe2\x80)[\x80-\xbf]"  # A piece of UTF-8.
)


def decode_text(data: bytes) -> str:
    """Reads UTF-8, UTF-16 or Windows-1252. Raises UnicodeError for anything else, so that no name is kept garbled."""
    from charset_normalizer import from_bytes  # Slow to import, and not needed to start.

    # The library scores text as prose. JSON with odd names is no prose, so no score rules a reading out.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    reading = max(readings, key=lambda each: each.encoding == "utf_8" and "\0" not in str(each)[:2], default=None)
    if reading is None or (reading.encoding == "cp1252" and _GARBLED.search(data)):
        raise UnicodeError("not UTF-8, UTF-16 or Windows-1252")
    return str(reading).lstrip("\ufeff")
