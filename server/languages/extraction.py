"""Finds every template in the Python and in the pages.

Babel's own reader of Python works on tokens, and takes `msg("a" if x else "b")` for the template "ab".
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import jinja2
from babel.messages.catalog import Catalog
from babel.messages.frontend import parse_keywords
from jinja2 import nodes

from core.messages import BABEL_KEYWORDS, PLACEHOLDER

ROOT = Path(__file__).parents[2]
PACKAGES = ("server", "core", "vision", "calibration", "hardware")

_KEYWORDS = parse_keywords([*BABEL_KEYWORDS.split(), "Wording", "Notice", "DeviceError"])
_TERMINAL = ROOT / "server" / "cli"
_WORDS_OR_PUNCTUATION = re.compile(r"[^\W\d]|[:;?!“%]")


@dataclass(frozen=True)
class Call:
    file: str
    line: int
    function: str
    arguments: list[list[str]]
    """For each positional argument, the literal texts that it may be."""


def extract() -> Catalog:
    """Every message, in the order of the source, so that a translator meets a page's sentences together."""
    catalogue = Catalog()
    for call in calls():
        if call.function not in _KEYWORDS:
            continue
        places = _KEYWORDS[call.function] or (1,)
        numbers = [place[0] if isinstance(place, tuple) else place for place in places]
        if max(numbers) > len(call.arguments):
            continue
        for texts in product(*(call.arguments[number - 1] for number in numbers)):
            context, templates = (texts[0], texts[1:]) if isinstance(places[0], tuple) else (None, texts)
            if _WORDS_OR_PUNCTUATION.search(PLACEHOLDER.sub("", "".join(templates))):
                key = templates if len(templates) > 1 else templates[0]
                catalogue.add(key, locations=[(call.file, call.line)], context=context)
    for message in catalogue:
        # Babel would guess Python's formats, and editors would then refuse a translation's `{colour#2}`.
        message.flags.clear()
    return catalogue


def calls() -> Iterator[Call]:
    """Every call of a function by its bare name, but for the terminal's, which stays English."""
    for path in (path for package in PACKAGES for path in sorted((ROOT / package).rglob("*"))):
        if path.suffix in (".py", ".html") and _TERMINAL not in path.parents:
            read = _python_calls if path.suffix == ".py" else _page_calls
            found = read(path.relative_to(ROOT).as_posix(), path.read_text(encoding="utf-8"))
            yield from sorted(found, key=lambda call: call.line)


def _python_calls(file: str, source: str) -> Iterator[Call]:
    for node in ast.walk(ast.parse(source, file)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            yield Call(file, node.lineno, node.func.id, [_literals(each) for each in node.args])


def _page_calls(file: str, source: str) -> Iterator[Call]:
    for node in jinja2.Environment().parse(source, filename=file).find_all(nodes.Call):
        if isinstance(node.node, nodes.Name):
            yield Call(file, node.lineno, node.node.name, [_literals(each) for each in node.args])


def _literals(node: object) -> list[str]:
    match node:
        case ast.Constant(value=str(text)) | nodes.Const(value=str(text)):
            return [text]
        case ast.IfExp(body=one, orelse=other) | nodes.CondExpr(expr1=one, expr2=other):
            return _literals(one) + _literals(other)
    return []
