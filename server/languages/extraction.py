"""Finds every message in the Python and in the pages, with Babel.

Babel reads Python by its tokens, so a template must be a plain literal, and `msg` must not be nested in a list inside
another `msg`. The tests hold that it misses none.
"""

import re
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_keywords

from core.messages import BABEL_KEYWORDS, PLACEHOLDER

ROOT = Path(__file__).parents[2]
PACKAGES = ("server", "core", "vision", "calibration", "hardware")
KEYWORDS = parse_keywords([*BABEL_KEYWORDS.split(), "Wording", "Notice", "DeviceError"])

# The terminal stays English.
_READERS = (("cli/**", "ignore"), ("**.py", "python"), ("**.html", "jinja2.ext:babel_extract"))
_WORDS_OR_PUNCTUATION = re.compile(r"[^\W\d]|[:;?!“%]")


def extract() -> Catalog:
    """Every message, in the order of the source, so that a translator meets a page's sentences together."""
    catalogue = Catalog()
    for package in PACKAGES:
        for file, line, templates, _, context in extract_from_dir(ROOT / package, _READERS, keywords=KEYWORDS):
            if _WORDS_OR_PUNCTUATION.search(PLACEHOLDER.sub("", "".join(templates))):
                catalogue.add(templates, locations=[(f"{package}/{Path(file).as_posix()}", line)], context=context)
    for message in catalogue:
        # Babel would guess Python's formats, and editors would then refuse a translation's `{colour#2}`.
        message.flags.clear()
    return catalogue
