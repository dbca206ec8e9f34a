"""Turns a scale's bytes into readings, and works out their protocol if nobody named it."""

import re

from hardware.scales.protocols import BY_NAME
from hardware.scales.readings import OTHER, ScaleReading

MAX_LINE_BYTES = 200

# CR or LF, with and without a parity bit. ETX ends a line too, and stays part of it.
_LINE_END = re.compile(rb"[\r\n\x8d\x8a]|(?<=[\x03\x83])")
_PLAIN_TEXT = re.compile(r"[ -~\x02\x03\t\r\n]*")
_SHOWN_CONTROLS = str.maketrans({"\x02": "<STX>", "\x03": "<ETX>", "\t": "<TAB>", "\r": "<CR>", "\n": "<LF>"})
_LEAST_DIGITS = 0.1
_SEVEN_BITS = bytes(byte & 0x7F for byte in range(256))
_WORDS = re.compile(r"(?=.*[A-Za-z]{3})[ -~]{4,}")
_OPENING_WORD = re.compile(r"[A-Z][a-z]{2}")
# The share of its score that a protocol keeps at each line. At this rate the fourth foreign line in a row is believed.
_MEMORY = 0.8
_COLUMNS_BONUS = 0.1


class Decoder:
    def __init__(self, protocol: str | None = None) -> None:
        self.protocol = protocol
        """The one that was named, or else the one that recent lines suit best."""
        self.understood = 0
        """How many lines have made sense. Text that no protocol knows is passed on, but not counted."""
        self._scores = dict.fromkeys([protocol, *BY_NAME[protocol].also] if protocol else BY_NAME, 0.0)
        self._pending = b""
        self._first = True
        self._overlong = False

    def start_afresh(self) -> None:
        """Forgets the line in progress. The next one may have lost its start."""
        self._pending, self._first, self._overlong = b"", True, False

    def feed(self, data: bytes) -> list[ScaleReading]:
        *lines, self._pending = _LINE_END.split(self._pending + data)
        readings = []
        for line in lines:
            if line and not self._overlong and len(line) <= MAX_LINE_BYTES and (reading := self._read(line)):
                readings.append(reading)
            self._first = self._first and not line
            self._overlong = False
        if len(self._pending) > MAX_LINE_BYTES:
            self._pending, self._overlong = b"", True
        return readings

    def _read(self, line: bytes) -> ScaleReading | None:
        if not _parity_agrees(line):
            return None
        text = line.translate(_SEVEN_BITS).decode("ascii")
        meanings = {name: meaning for name in self._scores if (meaning := BY_NAME[name].parse(text))}
        if self._first and any(meaning.could_be_cut for meaning in meanings.values()):
            # Makers pad differently, so a line that is whole for one of them can look cut to another.
            meanings = {
                name: meaning
                for name, meaning in meanings.items()
                if not meaning.could_be_cut and BY_NAME[name].has_columns(text)
            }
        if not meanings:
            return OTHER if _WORDS.fullmatch(text) and (not self._first or _OPENING_WORD.match(text)) else None
        for name in self._scores:
            fit = (name in meanings) * (1 + _COLUMNS_BONUS * BY_NAME[name].has_columns(text))
            self._scores[name] = self._scores[name] * _MEMORY + fit
        best = max(self._scores.values())
        self.protocol = next(name for name, score in self._scores.items() if score > best - _COLUMNS_BONUS / 2)
        # Otherwise it is most likely a damaged line that happens to look like another maker's.
        reading = meanings.get(self.protocol)
        self.understood += reading is not None
        return reading


def legible(data: bytes) -> str:
    """The data as text, if it is text with numbers in it. Data that is heard at the wrong rate is not."""
    text = data.translate(_SEVEN_BITS).decode("ascii")
    is_clean = _parity_agrees(data) and _PLAIN_TEXT.fullmatch(text) and len(set(text)) > 2
    return (
        text.translate(_SHOWN_CONTROLS) if is_clean and sum(map(str.isdigit, text)) > _LEAST_DIGITS * len(text) else ""
    )


def _parity_agrees(line: bytes) -> bool:
    """Whether the eighth bits are all clear, all set, or all the same parity. Noise is none of these."""
    return line.isascii() or min(line) >= 0x80 or len({byte.bit_count() % 2 for byte in line}) == 1
