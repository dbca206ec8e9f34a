"""Finds English that would stay English in another language. `python -m tests.untranslated` lists it."""

import re
from contextlib import contextmanager
from functools import cache
from html.parser import HTMLParser
from unittest.mock import patch

from core.messages import AFTER_CONTEXT, PLACEHOLDER
from server.games import COMPANIONS
from server.languages.extraction import extract
from server.languages.pseudo import PSEUDO, PseudoCatalogue

IN_PSEUDO = {"Accept-Language": PSEUDO.code}

_READ_ALOUD = {"alt", "aria-description", "aria-label", "aria-valuetext", "label", "placeholder", "title"}
_SHOWN_BY_SCRIPTS = {"data-call", "data-confirm", "data-said"}
_NOT_TEXT = {"code", "kbd", "samp", "script", "style"}
_VOID = {"area", "br", "col", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
_PLAYERS = ("Ann", "Ben", "Cy", "Dee", "Eve")
_ENGLISH_WORD = re.compile(r"(?<!\w)[A-Za-z]{2,}(?!\w)")
_ADDRESS = re.compile(r"\w+://\S+")
_PHRASE = re.compile(r"[A-Za-z]{2,}[,.:]? [a-z]{2,}|^[A-Z][a-z]+[.…!?]?$")


@cache
def _names():
    """Titles, and the samples of what an owner types from the box."""
    names = ["Swampside", *_PLAYERS]
    for rules in (companion.rules for companion in COMPANIONS.values()):
        edition = rules.sample_edition()
        typed = [field.key for field in rules.fields(edition) if field.kind == "text" and field.key in edition]
        names += [rules.title, *(edition[key].value for key in typed)]
    return names


def english_in_text(text, typed=()):
    """The words of a text in the pseudo-language that it did not touch. `typed` are the players' own."""
    text = _ADDRESS.sub("", text)
    for name in sorted({*_names(), *typed}, key=len, reverse=True):
        if name in text:
            text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "", text)
    return _ENGLISH_WORD.findall(text)


def english_in_page(html, typed=()):
    """Each text or attribute with English in it. Code, and what is marked translate="no", is exempt."""
    return list(dict.fromkeys(text for text in Page(html).texts if english_in_text(text, typed)))


class Page(HTMLParser):
    """What a player can read or hear on a page, and where its links lead."""

    def __init__(self, html):
        super().__init__()
        self.texts, self.links, self._open = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = {name: value or "" for name, value in attributes}
        exempt = self._exempt or tag in _NOT_TEXT or attributes.get("translate") == "no"
        if tag not in _VOID:
            self._open.append((tag, exempt))
        if tag == "a" and "href" in attributes and "download" not in attributes:
            self.links.append(attributes["href"])
        if not exempt:
            self.texts += [value for name, value in attributes.items() if _is_text(name, value)]

    def handle_endtag(self, tag):
        if tag in (name for name, _ in self._open):
            while self._open.pop()[0] != tag:
                pass

    def handle_data(self, data):
        if data.strip() and not self._exempt:
            self.texts.append(" ".join(data.split()))

    @property
    def _exempt(self):
        return bool(self._open) and self._open[-1][1]


def _is_text(attribute, value):
    if attribute in _READ_ALOUD | _SHOWN_BY_SCRIPTS:
        return True
    is_free = attribute.startswith("data-") and attribute not in ("data-topics", "data-key", "data-chip", "data-fill")
    return is_free and not value.startswith(("{", "[{", '["', '"')) and bool(_PHRASE.search(value))


@cache
def _extracted():
    firsts = [(each.context, each.id[0] if each.pluralizable else each.id) for each in extract()]
    return {context + AFTER_CONTEXT + template if context else template for context, template in firsts}


class _OnlyExtracted(PseudoCatalogue):
    def gettext(self, template):
        return super().gettext(template) if template in _extracted() else _marked(template)

    def ngettext(self, one, many, n):
        return super().ngettext(one, many, n) if one in _extracted() else _marked(many)


def _marked(template):
    return f"(template is no literal) {template}" if re.search("[A-Za-z]", PLACEHOLDER.sub("", template)) else template


@contextmanager
def strict_pseudo_language():
    """A template that is not extracted reaches no translator, so it stays English in the pseudo-language too."""
    _extracted()
    with patch.object(PSEUDO, "catalogue", _OnlyExtracted()):
        yield PSEUDO
