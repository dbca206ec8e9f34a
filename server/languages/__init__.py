"""The languages that Swampside speaks: English, and one for each file in `catalogues`."""

import logging
import re
from functools import cache, lru_cache
from gettext import NullTranslations
from pathlib import Path

from babel import Locale, UnknownLocaleError, localedata, negotiate_locale

from core.messages import ENGLISH, Language
from server.errors import Refusal
from server.languages import po_files
from server.languages.pseudo import PSEUDO
from server.languages.translation import Translation

CATALOGUES = Path(__file__).parent / "catalogues"

_WISH = re.compile(r"([a-z]{2,3}(?:-[a-z0-9]{2,8})*)(?: *; *q=([01](?:\.\d*)?))?", re.IGNORECASE)

log = logging.getLogger(__name__)


@cache
def language_names() -> dict[str, str]:
    """By code, each in its own words: Español."""
    names = {ENGLISH.code: "English"}
    for path in sorted(CATALOGUES.glob("*.po")):
        try:
            name = Locale.parse(path.stem).display_name or path.stem
        except (UnknownLocaleError, ValueError):
            log.warning("%s is not named by a language's code, as de.po or pt_BR.po are.", path)
        else:
            names[path.stem.replace("_", "-")] = name[:1].upper() + name[1:]
    return names


@lru_cache(maxsize=64)
def language_for(accepted: str, chosen: str = "") -> Language:
    """The language for an Accept-Language header, unless one of ours was chosen."""
    wishes = _in_order_of_preference(accepted)
    codes = {code.lower(): code for code in (*language_names(), PSEUDO.code)}
    code = codes.get((negotiate_locale([chosen, *wishes], codes, sep="-", aliases={}) or "").lower(), ENGLISH.code)
    if code in (ENGLISH.code, PSEUDO.code):
        return ENGLISH if code == ENGLISH.code else PSEUDO
    # Mexico and Spain share a catalogue, and write their numbers differently.
    regional = next((each for each in wishes if each.startswith(f"{code}-")), code)
    return _translation(code, _known_locale(regional, code))


def _in_order_of_preference(accepted: str) -> list[str]:
    wishes = [found for part in accepted.split(",") if (found := _WISH.fullmatch(part.strip()))]
    weighed = [(found[1].lower(), float(found[2] or 1)) for found in wishes]
    return [tag for tag, weight in sorted(weighed, key=lambda each: -each[1]) if weight > 0]


def _known_locale(regional: str, code: str) -> str:
    known = localedata.normalize_locale(regional.replace("-", "_"))
    return known or code.replace("-", "_")


@cache
def _translation(code: str, locale: str) -> Translation:
    return Translation(code, Locale.parse(locale), _catalogue(code))


@cache
def _catalogue(code: str) -> NullTranslations:
    """A translator's slip must not stop a game, so a damaged file leaves its language in English."""
    try:
        return po_files.compiled(po_files.read(CATALOGUES / f"{code.replace('-', '_')}.po"))
    except Refusal as fault:
        log.warning("%s", fault)
        return NullTranslations()
