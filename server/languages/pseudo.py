"""A made-up language: English that is accented, bracketed and a third longer. What stays plain missed the catalogue."""

import re
from datetime import datetime
from functools import lru_cache
from gettext import NullTranslations
from string import ascii_letters

from babel import Locale

from core.messages import AFTER_CONTEXT, PLACEHOLDER
from server.languages.translation import Translation

_ACCENTED = str.maketrans(ascii_letters, "áƀçďéƒĝĥíĵķľɱñóþʠŕšťúʋŵẋýžÁƁÇĎÉƑĜĤÍĴĶĽṀÑÓÞǪŔŠŤÚṼŴẊÝŽ")
_WORD = re.compile(rf"{PLACEHOLDER.pattern}|(?P<word>[A-Za-z]+)")


def _stretched(word: str) -> str:
    return (word + word[-1].lower() * round(len(word) / 3)).translate(_ACCENTED)


@lru_cache(maxsize=4096)
def _disguised(template: str) -> str:
    template = template.rpartition(AFTER_CONTEXT)[2]
    changed = _WORD.sub(lambda found: _stretched(found["word"]) if found["word"] else found[0], template)
    return template if changed == template else f"[{changed}]"


class PseudoCatalogue(NullTranslations):
    def gettext(self, message: str) -> str:
        return _disguised(message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return _disguised(msgid1 if n == 1 else msgid2)


class _Pseudo(Translation):
    def series(self, items: list[str], conjunction: str) -> str:
        return super(Translation, self).series(items, _stretched(conjunction))

    def date(self, moment: datetime, with_time: bool) -> str:
        return super().date(moment, with_time).translate(_ACCENTED)


PSEUDO = _Pseudo("en-XA", Locale("fr"), PseudoCatalogue())
"""Its code is the one that Android and Chrome give to theirs. No switch offers it."""
