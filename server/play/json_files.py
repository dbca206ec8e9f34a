"""Reads JSON from outside, however an editor saved it, within limits."""

import json
import re
from typing import Any

from calibration.text_files import decode_text
from core.messages import msg
from server.errors import Refusal

DEEPEST = 32
_STRINGS = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)
_BRACKETS = re.compile(r"[\[\]{}]")
_HALF_CHARACTER = re.compile(r"\\u[dD][89a-fA-F]")


class _Unusable(ValueError):
    """Valid JSON that cannot be stored. Its argument is a message."""


def read_object(data: bytes, what: str) -> dict[str, Any]:
    """`what` is the subject of each refusal, such as “The file”."""
    try:
        text = decode_text(data).strip().rstrip("\x1a\x00")
    except UnicodeError:
        raise Refusal(
            msg("{what} is not in UTF-8, UTF-16 or Windows-1252, or mixes them. Save it as UTF-8.", what=what)
        ) from None
    if not text:
        raise Refusal(msg("{what} is empty. Export or save it again.", what=what))
    _check_depth(text, what)
    try:
        value = json.loads(text, parse_constant=_no_constant, parse_float=_finite, object_pairs_hook=_no_repeats)
        if _HALF_CHARACTER.search(text):
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as fault:
        raise Refusal(
            msg(
                "{what} is not valid JSON: {problem} at line {line}, column {column}. "
                "Mend it there, or export it again.",
                what=what,
                problem=fault.msg,
                line=fault.lineno,
                column=fault.colno,
            )
        ) from None
    except ValueError as fault:
        problem = fault.args[0] if isinstance(fault, _Unusable) else str(fault)[:100]
        raise Refusal(
            msg("{what} holds something that cannot be used: {problem}. Mend it.", what=what, problem=problem)
        ) from None
    if not isinstance(value, dict):
        raise Refusal(msg("{what} must be a JSON object, in curly brackets.", what=what))
    return value


def _check_depth(text: str, what: str) -> None:
    depth = 0
    for bracket in _BRACKETS.finditer(_STRINGS.sub("", text)):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > DEEPEST:
            raise Refusal(
                msg(
                    "{what} is nested more than {n} levels deep. Swampside writes nothing like it.",
                    what=what,
                    n=DEEPEST,
                )
            )


def _no_constant(name: str) -> None:
    raise _Unusable(msg("{name} is not a number", name=name))


def _finite(text: str) -> float:
    if abs(number := float(text)) == float("inf"):
        raise _Unusable(msg("{number} is too large", number=text[:20]))
    return number


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if entries.setdefault(key, value) != value:
            raise _Unusable(
                msg("“{key}” is given twice, with different values", key=key.encode(errors="replace").decode()[:40])
            )
    return entries
