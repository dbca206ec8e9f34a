"""Reads JSON from outside, in any encoding of Unicode, within limits."""

import json
from typing import Any

from core.messages import msg
from server.errors import Refusal

DEEPEST = 32


class _Unusable(ValueError):
    """Valid JSON that cannot be stored. Its argument is a message."""


def read_object(data: bytes, what: str) -> dict[str, Any]:
    """`what` is the subject of each refusal, such as “The file”."""
    too_deep = Refusal(
        msg("{what} is nested more than {n} levels deep. Swampside writes nothing like it.", what=what, n=DEEPEST)
    )
    if not data.strip():
        raise Refusal(msg("{what} is empty. Export or save it again.", what=what))
    try:
        value = json.loads(data, parse_constant=_no_constant, parse_float=_finite, object_pairs_hook=_no_repeats)
        # JSON can spell half a character, which no database or page can hold.
        json.dumps(value, ensure_ascii=False).encode()
    except RecursionError:
        raise too_deep from None
    except UnicodeDecodeError:
        raise Refusal(msg("{what} is not in Unicode. Save it as UTF-8.", what=what)) from None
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
    if _is_too_deep(value):
        raise too_deep
    return value


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(DEEPEST):
        parts = (part for each in level for part in (each.values() if isinstance(each, dict) else each))
        level = [part for part in parts if isinstance(part, dict | list)]
    return bool(level)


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
