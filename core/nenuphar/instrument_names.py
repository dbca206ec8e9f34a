"""Which instrument a typed name means: "Drum set" and "Batterie" are both drums."""

import re
import unicodedata
from collections.abc import Mapping

_NAMES = {
    "bass-guitar": r"(guitare )?basse( electrique)?|bajo( electrico)?|bass guitar|electric bass",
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
"""Each instrument, and its names in English, Spanish and French, without accents."""


def meanings(names: Mapping[str, str]) -> dict[str, str]:
    """By kind, for the names that are known. One that is just an instrument's comes before one that contains it."""
    plain, meant = {kind: _plain(name) for kind, name in names.items()}, dict[str, str]()
    for matches in (re.fullmatch, re.search):
        for instrument, pattern in _NAMES.items():
            # "Bass" alone is a double bass, but a bass clarinet is not.
            if instrument not in meant.values() and (matches is re.fullmatch or instrument != "double-bass"):
                fitting = [kind for kind in names if kind not in meant and matches(rf"\b({pattern})\b", plain[kind])]
                meant |= dict.fromkeys(fitting[:1], instrument)
    return meant


def _plain(name: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFD", name.casefold()) if not unicodedata.combining(each))
