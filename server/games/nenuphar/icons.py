"""How each kind of instrument is shown: by one of our drawings, or else by letters. No two kinds look the same."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations

_NAMES = {
    "bass-guitar": r"bass guitar|electric bass|bajo( electrico)?|(guitare )?basse( electrique)?",
    "double-bass": r"(double |upright )?bass|contrabass|contrabajo|contrebasse",
    "drums": r"drums?( set| kit)?|bateria|batterie|tambour|tambor",
    "sax": r"sax\w*",
    "piano": r"piano|keyboard|teclado|clavier",
    "trumpet": r"trumpet|trompeta|trompette",
    "guitar": r"guitar\w*",
    "banjo": r"banjo",
    "clarinet": r"clarinet\w*",
    "trombone": r"trombone?",
    "violin": r"violin|violon|fiddle",
    "congas": r"congas?|bongos?",
    "tuba": r"tuba",
    "flute": r"flute|flauta",
    "microphone": r"mic|micro|micro(ph|f)on[eo]",
    "harmonica": r"h?armonica",
    "accordion": r"acc?ord[ie]on",
    "xylophone": r"(x[yi]lo|vibra)(ph|f)on[eo]",
}
"""Each drawing, and its names in English, Spanish and French, without accents."""
_LETTERS = 3


@dataclass(frozen=True)
class Icon:
    drawing: str = ""
    letters: str = ""


def icons(names: Mapping[str, str]) -> dict[str, Icon]:
    """By kind. A name that is just the instrument's gets the drawing before one that only contains it."""
    plain, drawn = {kind: _plain(name) for kind, name in names.items()}, dict[str, str]()
    for matches in (re.fullmatch, re.search):
        for drawing, pattern in _NAMES.items():
            # "Bass" alone is a double bass, but a bass clarinet is not.
            if drawing not in drawn.values() and (matches is re.fullmatch or drawing != "double-bass"):
                fitting = [kind for kind in names if kind not in drawn and matches(rf"\b({pattern})\b", plain[kind])]
                drawn |= dict.fromkeys(fitting[:1], drawing)
    letters = _letters({kind: name for kind, name in names.items() if kind not in drawn})
    return {kind: Icon(drawn.get(kind, ""), letters.get(kind, "")) for kind in names}


def _plain(name: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFD", name.casefold()) if not unicodedata.combining(each))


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
