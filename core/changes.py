"""The difference between two JSON documents. Events store this, so a replay needs no rules."""

from collections.abc import Iterable, Iterator
from typing import Any

Document = dict[str, Any]
Path = list[str | int]
Change = list[Any]
"""`[path, value]` sets a value, and `[path]` removes a key."""


def diff(old: Document, new: Document) -> list[Change]:
    return list(_differences(old, new, []))


def _differences(old: Any, new: Any, path: Path) -> Iterator[Change]:
    if type(old) is type(new) and old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        yield from ([[*path, key]] for key in old if key not in new)
        for key, value in new.items():
            if key in old:
                yield from _differences(old[key], value, [*path, key])
            else:
                yield [[*path, key], value]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            yield from _differences(before, after, [*path, index])
    else:
        yield [path, new]


def patch(document: Document, changes: Iterable[Change]) -> Document:
    """A new document that shares whatever did not change, so keeping every snapshot is cheap."""
    for path, *value in changes:
        document = _changed(document, path, value)
    return document


def _changed(node: Any, path: Path, value: list[Any]) -> Any:
    key, *rest = path
    copy = node.copy()
    if rest:
        copy[key] = _changed(node[key], rest, value)
    elif value:
        copy[key] = value[0]
    else:
        del copy[key]
    return copy
