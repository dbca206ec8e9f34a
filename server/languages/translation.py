"""A language other than English: its sentences from a catalogue, and its lists, numbers and dates from Babel."""

import re
from collections.abc import Mapping
from datetime import datetime
from gettext import NullTranslations
from typing import Any

from babel import Locale, dates, lists, numbers

from core.messages import Language
from server.languages.vocabulary import FIRST_ORDINALS, LATER_ORDINAL, known_term

BETWEEN_FORMS = "|"

# Spanish says "Ana e Inés" and "siete u ocho". Babel's list patterns do not look at the next word.
_SPANISH_CONJUNCTIONS = {
    "and": (re.compile(r"h?[ií](?![aeoáéó])", re.IGNORECASE), " e "),
    "or": (re.compile(r"h?[oó]|8|11(?!\d)", re.IGNORECASE), " u "),
}


class Translation(Language):
    def __init__(self, code: str, locale: Locale, catalogue: NullTranslations) -> None:
        super().__init__(catalogue)
        self.code = code
        self.locale = locale
        self._signs = str.maketrans({",": numbers.get_group_symbol(locale), ".": numbers.get_decimal_symbol(locale)})

    def template_for(self, stored: Mapping[str, Any], form: int) -> str:
        if isinstance(count := stored.get("values", {}).get("n"), float):  # gettext counts in whole numbers.
            whole = int(count) if count.is_integer() else 1 if self.locale.plural_form(count) == "one" else 2
            stored = {**stored, "values": {"n": whole}}
        template = super().template_for(stored, form)
        forms = [template] if BETWEEN_FORMS in stored["template"] else template.split(BETWEEN_FORMS)
        return forms[form - 1] if form <= len(forms) else forms[0]

    def term(self, placeholder: str, text: str, form: int) -> str:
        known = known_term(placeholder, text)
        if known is None:
            return text
        word = self.fill(known.stored, form=form)
        return word[:1].upper() + word[1:] if text[:1].isupper() else word

    def series(self, items: list[str], conjunction: str) -> str:
        if len(items) < 2:
            return super().series(items, conjunction)
        sound, instead = _SPANISH_CONJUNCTIONS[conjunction]
        if self.locale.language == "es" and sound.match(items[-1]):
            return ", ".join(items[:-1]) + instead + items[-1]
        return lists.format_list(items, "or" if conjunction == "or" else "standard", self.locale)

    def ordinal(self, number: int, form: int = 1) -> str:
        pattern = FIRST_ORDINALS.get(number, LATER_ORDINAL)
        return self.fill({"template": pattern.template, "values": {"n": number}}, form=form)

    def number(self, number: float, style: str) -> str:
        plain = format(number, style)
        if style.endswith("%"):
            share = float(plain[:-1].replace(",", "")) / 100
            return numbers.format_percent(round(share, 12), locale=self.locale, decimal_quantization=False)
        return plain.translate(self._signs)

    def date(self, moment: datetime, with_time: bool) -> str:
        day = dates.format_date(moment, "medium", self.locale)
        if not with_time:
            return day
        pattern = str(dates.get_datetime_format("medium", self.locale)).replace("'", "")
        return pattern.format(dates.format_time(moment.time(), "short", locale=self.locale), day)
