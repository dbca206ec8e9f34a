"""Keeps the catalogues in step with the English, and finds what a translator has still to do."""

import re
from collections.abc import Iterator
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages.catalog import Catalog
from babel.messages.catalog import Message as Entry

from core.messages import ENGLISH, PLACEHOLDER
from server.errors import Refusal
from server.languages.po_files import read, write
from server.languages.translation import BETWEEN_FORMS

_TEXT_STYLES = ("", "cap")


def add(folder: Path, code: str) -> Path:
    """Starts an empty catalogue, unless there is one."""
    try:
        locale = Locale.parse(code.strip().replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        raise Refusal(f"“{code}” is not the code of a language. Give one such as de, nl or pt_BR.") from None
    if locale.language == ENGLISH.code:
        raise Refusal("Swampside is written in English, which needs no catalogue.")
    path = folder / f"{locale}.po"
    if not path.exists():
        heading = f"# Swampside in {locale.english_name}. docs/translating.md says how to work on this file."
        nobody = {"msgid_bugs_address": "-", "last_translator": "-", "language_team": "-"}
        write(path, Catalog(locale, header_comment=heading, project="Swampside", version="1", fuzzy=False, **nobody))
    return path


def update(path: Path, english: Catalog, tidy: bool = False) -> Catalog:
    """Adds the new sentences, and sets aside as comments the translations of those that are gone."""
    catalogue = read(path)
    catalogue.update(english, no_fuzzy_matching=True)
    catalogue.obsolete = {key: old for key, old in catalogue.obsolete.items() if any(_strings(old)) and not tidy}
    for entry in catalogue:
        entry.flags &= {"fuzzy"}
    write(path, catalogue)
    return catalogue


def missing(catalogue: Catalog, english: Catalog) -> list[Entry]:
    """The English that has no finished translation."""
    entries = ((wanted, _counterpart(wanted, catalogue)) for wanted in english if wanted.id)
    return [wanted for wanted, entry in entries if entry is None or entry.fuzzy or not all(_strings(entry))]


def stale(catalogue: Catalog, english: Catalog) -> list[Entry]:
    """The translations of English that is no longer used."""
    unused = [entry for entry in catalogue if entry.id and _counterpart(entry, english) is None]
    return [*unused, *catalogue.obsolete.values()]


def mistakes(catalogue: Catalog) -> Iterator[tuple[Entry, str]]:
    """Each translation whose placeholders are not those of its English, with what is wrong."""
    for entry in catalogue:
        sources = [entry.id] if isinstance(entry.id, str) else entry.id
        offered = set().union(*map(_placeholders, sources))
        # "One frog" may leave its number out, and another language may need it after all.
        counts = {("n", ""), *(each for each in offered if each[0] == "n")} if entry.pluralizable else set()
        texts = [text for text in _strings(entry) if text and entry.id]
        for text in texts if BETWEEN_FORMS in sources[0] else BETWEEN_FORMS.join(texts).split(BETWEEN_FORMS):
            used = _placeholders(text)
            if re.search("[{}]", PLACEHOLDER.sub("", text)) and not re.search("[{}]", PLACEHOLDER.sub("", sources[0])):
                yield entry, "A brace is unmatched, or has something in it that the English has not."
            elif unknown := used - offered - counts:
                yield entry, f"The English has no {_written(unknown)}. Keep what is in braces as it is."
            elif texts and (left_out := offered - used - counts):
                yield entry, f"{_written(left_out)} is left out."


def _counterpart(entry: Entry, catalogue: Catalog) -> Entry | None:
    other = catalogue.get(entry.id, entry.context)
    return other if other and other.id == entry.id else None


def _strings(entry: Entry) -> list[str]:
    return [entry.string or ""] if isinstance(entry.string, str | None) else list(entry.string)


def _placeholders(text: str) -> set[tuple[str, str]]:
    """By name and style. Where a capital falls is the translator's to say."""
    found = ((each["name"], each["style"] or "") for each in PLACEHOLDER.finditer(text))
    return {(name, "" if style in _TEXT_STYLES else style) for name, style in found}


def _written(placeholders: set[tuple[str, str]]) -> str:
    return ", ".join(f"{{{name}:{style}}}" if style else f"{{{name}}}" for name, style in sorted(placeholders))
