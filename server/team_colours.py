"""How a team is drawn: its colour, and a short mark for those who cannot tell colours apart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from core.messages import Language
from server.wizard.colour_names import SWATCHES

_UNKNOWN = "#9aa5a0"
_BY_SEAT = ("#f3c969", "#7cc4ff", "#86dba8", "#ff9d8f", "#d5b3ff", "#f58cbe")


def swatch(colour: str, learnt: Mapping[str, str] | None = None, seat: int | None = None) -> str:
    """As CSS. `learnt` holds the calibrated table's colours. A player with no known colour gets one by seat."""
    fallback = _UNKNOWN if seat is None else _BY_SEAT[seat % len(_BY_SEAT)]
    return SWATCHES.get(colour) or (learnt or {}).get(colour, fallback)


def lettering(swatch: str) -> str:
    """Black or white, whichever can be read on it."""
    red, green, blue = ((channel / 255) ** 2.2 for channel in bytes.fromhex(swatch[1:]))
    return "#000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 else "#fff"


def paint(colour: str, learnt: Mapping[str, str] | None = None, seat: int | None = None) -> str:
    """The CSS variables `--team` and `--on-team`."""
    fill = swatch(colour, learnt, seat)
    return f"--team:{fill};--on-team:{lettering(fill)}"


@dataclass(frozen=True)
class Mark:
    """A team's letters. A page prints them for its own language, since a team may be named after its colour."""

    names: tuple[str, ...]
    seat: int

    def letters(self, language: Language) -> str:
        names = [language.word(name).capitalize() for name in self.names]
        own = names.pop(self.seat)
        rivals = [name for name in names if name[0] == own[0]]
        if not rivals:
            return own[0]
        # As in Rojo and Rosa, the second letter may be shared too.
        for at, letter in enumerate(own[1:], 1):
            if letter.isalpha() and not any(letter in name[1 : at + 1] for name in rivals):
                return own[0] + letter
        return f"{own[0]}{self.seat + 1}"


def marks(names: Sequence[str]) -> list[Mark]:
    return [Mark(tuple(names), seat) for seat in range(len(names))]
