"""Reads JSON from outside, however an editor saved it, within limits."""

import codecs
import json
import re
from typing import Any

from server.errors import Refusal

DEEPEST = 32
_STRINGS = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)
_BRACKETS = re.compile(r"[\[\]{}]")
_HALF_CHARACTER = re.compile(r"\\u[dD][89a-fA-F]")


def read_object(data: bytes, what: str) -> dict[str, Any]:
    """`what` begins a sentence: "The file"."""
    text = _decoded(data).strip().rstrip("\x1a\x00")
    if not text:
        raise Refusal(f"{what} is empty. Export or save it again.")
    _check_depth(text, what)
    try:
        value = json.loads(text, parse_constant=_no_constant, parse_float=_finite, object_pairs_hook=_no_repeats)
        if _HALF_CHARACTER.search(text):
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as fault:
        place = f"line {fault.lineno}, column {fault.colno}"
        raise Refusal(f"{what} is not valid JSON: {fault.msg} at {place}. Mend it there, or export it again.") from None
    except ValueError as fault:
        raise Refusal(f"{what} holds something that cannot be used: {str(fault)[:100]}. Mend it.") from None
    if not isinstance(value, dict):
        raise Refusal(f"{what} must be a JSON object, in curly brackets.")
    return value


def check_format(content: dict[str, Any], name: str, newest: int, called: str) -> None:
    version = re.fullmatch(r"([0-9]{1,9})(\.0)?", str(content.get("version")).strip())
    if str(content.get("format")).strip().lower() != name or not version:
        raise Refusal(f"This is not {called} from Swampside: it must have “format”: “{name}”, and a “version”.")
    if int(version[1]) > newest:
        raise Refusal("This file was written by a newer Swampside. Update Swampside to open it.")


def _decoded(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data)).lstrip("\ufeff")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def _check_depth(text: str, what: str) -> None:
    depth = 0
    for bracket in _BRACKETS.finditer(_STRINGS.sub("", text)):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > DEEPEST:
            raise Refusal(f"{what} is nested more than {DEEPEST} levels deep. Swampside writes nothing like it.")


def _no_constant(name: str) -> None:
    raise ValueError(f"{name} is not a number")


def _finite(text: str) -> float:
    if abs(number := float(text)) == float("inf"):
        raise ValueError(f"{text[:20]} is too large")
    return number


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if entries.setdefault(key, value) != value:
            raise ValueError(f"“{key[:40]}” is given twice, with different values")
    return entries
