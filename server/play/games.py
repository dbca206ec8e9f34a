"""Judges a command, stores what it did, and only then tells anyone."""

import secrets
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from core.game import Rules
from core.words import listed
from server.errors import NotFound, Refusal
from server.play.editions import Editions
from server.play.timeline import REDO, UNDO, Timeline
from server.storage.games import GameRows, Step

_KEPT_OPEN = 16
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, Refusal)
"""What replaying damaged steps can raise."""


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__("The game had already moved on. This is how it stands now.", status=409, code="stale")


@dataclass
class _Open:
    timeline: Timeline
    step_ids: set[str]


def new_id() -> str:
    return secrets.token_hex(8)


class Games:
    def __init__(self, rows: GameRows, editions: Editions, rules: Mapping[str, Rules[Any]]) -> None:
        self.rows = rows
        self.on_change: Callable[[str], None] = lambda game: None
        self.on_start: Callable[[str, str], None] = lambda game, kind: None
        self._editions = editions
        self._rules = rules
        self._open: dict[str, _Open] = {}
        self._lock = threading.RLock()

    def rules(self, kind: str) -> Rules[Any]:
        if kind not in self._rules:
            raise NotFound(f"There is no game called “{kind[:40]}”. There are {listed(self._rules)}.")
        return self._rules[kind]

    def timeline(self, game: str) -> Timeline:
        return (self._open.get(game) or self._load(game)).timeline

    def start(self, kind: str, setup: Mapping[str, Any], game: str | None = None, seed: int | None = None) -> str:
        """Returns the game's id. Asking twice with one id starts one game."""
        rules, game = self.rules(kind), game or new_id()
        with self._lock:
            if self.rows.exists(game):
                return game
            events = rules.start(setup, self._editions.get(rules), secrets.randbits(48) if seed is None else seed)
            self.adopt(game, rules, [Step(id=game, at=time.time(), command=dict(setup), events=events)])
        self.on_start(game, kind)
        return game

    def rematch(self, game: str, new_game: str | None = None) -> str:
        timeline = self.timeline(game)
        return self.start(timeline.position.rules.kind, timeline.moments()[0].step.command, new_game)

    def adopt(self, game: str, rules: Rules[Any], steps: Sequence[Step]) -> None:
        """Stores a game that is new here."""
        timeline = Timeline.replay(rules, steps)
        with self._lock, self.rows.database.transaction():
            self.rows.add(game, rules.kind, rules.format, steps[0].at)
            steps[0].scores = _scores(Timeline.replay(rules, steps[:1]))
            for revision, step in enumerate(steps, 1):
                self.rows.append(game, revision, step)
            self.rows.summarise(game, timeline.position.summary, steps[-1].at)
            self.rows.set_tallies(game, timeline.tallies())
        self.on_change(game)

    def submit(self, game: str, command: Mapping[str, Any], id: str | None = None, seen: int | None = None) -> Timeline:
        """A repeat of `id` changes nothing. With `seen`, a command made on an older revision is refused."""
        with self._lock:
            entry = self._load(game)
            before = entry.timeline
            if id in entry.step_ids:
                return before
            if seen is not None and seen != before.revision:
                raise Stale
            step = _judged(before, command, id or new_id())
            after = before.then(step)
            step.scores = _scores(after)
            self._store(game, before, after)
            entry.timeline = after
            entry.step_ids.add(step.id)
        self.on_change(game)
        return after

    def delete(self, game: str) -> None:
        with self._lock:
            self.rows.delete(game)
            self._open.pop(game, None)
        self.on_change(game)

    def _store(self, game: str, before: Timeline, after: Timeline) -> None:
        old, new = before.position.document["edition"], after.position.document["edition"]
        touched = before.now if after.last.command["type"] == UNDO else after.now
        with self.rows.database.transaction():
            self.rows.append(game, after.revision, after.last)
            self.rows.summarise(game, after.position.summary, after.last.at)
            if any("tally" in event.facts for event in touched.step.events):
                self.rows.set_tallies(game, after.tallies())
            if old is not new:
                self._editions.follow(after.position.rules, old, new)

    def _load(self, game: str) -> _Open:
        with self._lock:
            if game not in self._open:
                listing = self.rows.listing(game)
                rules, steps = self.rules(listing.kind), self.rows.steps(game)
                if listing.format > rules.format:
                    raise Refusal("This game was played with a newer Swampside. Update Swampside to open it.")
                try:
                    timeline = Timeline.replay(rules, steps)
                    _scores(timeline)
                except DAMAGE:
                    raise self.rows.database.damaged("This game") from None
                if len(self._open) >= _KEPT_OPEN:
                    del self._open[min(self._open, key=lambda other: self._open[other].timeline.last.at)]
                self._open[game] = _Open(timeline, {step.id for step in steps})
            return self._open[game]


def _judged(timeline: Timeline, raw: Mapping[str, Any], id: str) -> Step:
    if raw.get("type") in (UNDO, REDO):
        return Step(id=id, at=time.time(), command={"type": raw["type"]})
    command = timeline.position.rules.read_command(raw)
    return Step(id=id, at=time.time(), command=command.as_json(), events=timeline.position.decide(command))


def _scores(timeline: Timeline) -> list[int]:
    return [standing.score for standing in timeline.position.summary.standings]
