"""Stores a mend as the differences between the log before it and the log after it.

A mend near a game's start changes a number or two in every later step. Storing those steps whole would repeat the rest
of the game with each mend.
"""

import base64
import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from core.changes import Document, diff, patch
from core.journal import Event
from server.storage.games import Rewrite, RewrittenStep

_LARGEST_UNPACKED = 30_000_000
_Identity = tuple[int, bool]
"""A step's revision, and whether it is a mend's own line. A correction shares its revision with that line."""


@dataclass(frozen=True)
class LogEntry:
    """A step of the log, with the JSON form that differences are taken from."""

    step: RewrittenStep
    json: Document

    @classmethod
    def of(cls, step: RewrittenStep) -> "LogEntry":
        return cls(step, step.model_dump(mode="json", exclude_defaults=True))

    @property
    def identity(self) -> _Identity:
        return self.step.revision, self.step.kind == "mend"


def packed(kept: int, before: Sequence[LogEntry], after: Sequence[LogEntry]) -> Rewrite:
    """`before` and `after` are the log without its first `kept` steps."""
    old = {entry.identity: entry.json for entry in before}
    rows = [[*entry.identity, diff(old.get(entry.identity, {}), entry.json)] for entry in after]
    compressed = zlib.compress(json.dumps(rows, separators=(",", ":")).encode(), 9)
    return Rewrite(kept=kept, differences=base64.b64encode(compressed).decode())


def unpacked(rewrite: Rewrite, before: Sequence[LogEntry]) -> Iterator[LogEntry]:
    """The log after a mend, without the steps that it kept. Raises ValueError if the mend is damaged."""
    yield from map(LogEntry.of, rewrite.steps)
    old = {entry.identity: entry for entry in before}
    for revision, is_mend, changes in _rows(rewrite.differences) if rewrite.differences else ():
        entry = old.get((revision, is_mend))
        yield entry if entry and not changes else _changed(entry, changes)


def _rows(differences: str) -> Any:
    try:
        return json.loads(zlib.decompressobj().decompress(base64.b64decode(differences), _LARGEST_UNPACKED))
    except (zlib.error, RecursionError):
        raise ValueError("a mend's differences are damaged") from None


def _changed(entry: LogEntry | None, changes: list[Any]) -> LogEntry:
    content = patch(entry.json if entry else {}, changes)
    # `patch` shares what it leaves alone, so an event that has not changed need not be read again.
    known: dict[int, Event] = (
        dict(zip(map(id, entry.json.get("events", ())), entry.step.events, strict=True)) if entry else {}
    )
    events = [known.get(id(event), event) for event in content.get("events", ())]
    return LogEntry(RewrittenStep.model_validate(content | {"events": events}), content)
