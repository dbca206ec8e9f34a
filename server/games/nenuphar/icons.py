"""How each kind of instrument is shown: by one of our drawings, or else by letters. No two kinds look the same."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations

from core.nenuphar.instrument_names import meanings

_LETTERS = 3


@dataclass(frozen=True)
class Icon:
    drawing: str = ""
    letters: str = ""


def icons(names: Mapping[str, str]) -> dict[str, Icon]:
    drawn = meanings(names)
    letters = _letters({kind: name for kind, name in names.items() if kind not in drawn})
    return {kind: Icon(drawn.get(kind, ""), letters.get(kind, "")) for kind in names}


def _letters(names: Mapping[str, str]) -> dict[str, str]:
    """Each name's first abbreviation that would suit none of the others."""
    options = {kind: list(_abbreviations(name)) for kind, name in names.items()}
    result = {}
    for number, (kind, name) in enumerate(names.items(), 1):
        others = {each for other in names if other != kind for each in options[other]}
        result[kind] = next((each for each in options[kind] if each not in others), f"{name[:2]}{number}")
    return result


def _abbreviations(name: str) -> Iterator[str]:
    first, *rest = list(name.replace(" ", ""))
    for letters in combinations(rest, min(len(rest), _LETTERS - 1)):
        yield first.upper() + "".join(letters).lower()
