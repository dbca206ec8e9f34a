"""Starts games and applies commands. A step is on disk before its sender or any screen hears of it."""

import secrets
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from core.errors import Malformed
from core.game import Position, Rules
from core.messages import msg
from core.names import is_visible
from server.errors import NewerFormat, NotFound, Refusal
from server.play.editions import Editions
from server.play.timeline import REDO, UNDO, Timeline
from server.storage.games import GameRows, Step

ID_PATTERN = r"^[A-Za-z0-9_-]{1,64}$"
_KEPT_OPEN = 16
REPLAY_ERRORS = (ValueError, LookupError, TypeError, AttributeError, Refusal)
"""What replaying damaged steps can raise."""


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(msg("The game had already moved on. This is how it stands now."), status=409, code="stale")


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
        self.lock = threading.RLock()
        """Held while a game changes. Take it before the database's own, never inside a transaction."""

    def rules(self, kind: str) -> Rules[Any]:
        if kind not in self._rules:
            raise NotFound(
                msg("There is no game called “{kind}”. There are {kinds:and}.", kind=kind[:40], kinds=self._rules)
            )
        return self._rules[kind]

    def timeline(self, game: str) -> Timeline:
        return (self._open.get(game) or self._load(game)).timeline

    def start(self, kind: str, setup: Mapping[str, Any], game: str | None = None, seed: int | None = None) -> str:
        """Returns the game's id. Asking twice with one id starts one game."""
        rules, game = self.rules(kind), game or new_id()
        with self.lock:
            if self.rows.exists(game):
                return game
            events = rules.start(setup, self._editions.get(rules), secrets.randbits(48) if seed is None else seed)
            standings = Position(rules).after(events).summary.standings
            if not all(is_visible(standing.name) for standing in standings):
                raise Malformed(msg("A name is empty. Type at least one letter."))
            scores = [standing.score for standing in standings]
            first = Step(id=game, at=time.time(), command=dict(setup), events=events, scores=scores)
            self.store(game, rules, [first], rules.format)
        self.on_start(game, kind)
        return game

    def rematch(self, game: str, new_game: str | None = None) -> str:
        timeline = self.timeline(game)
        return self.start(timeline.position.rules.kind, timeline.played_steps()[0].step.command, new_game)

    def store(self, game: str, rules: Rules[Any], steps: Sequence[Step], format: int, already_stored: int = 0) -> None:
        """Stores steps that are already judged: all of a new game, or those that follow the ones that are here."""
        timeline = Timeline.replay(rules, steps)
        with self.lock, self.rows.database.transaction():
            if not already_stored:
                self.rows.add(game, rules.kind, format, steps[0].at)
            for revision, step in enumerate(steps[already_stored:], already_stored + 1):
                self.rows.append(game, revision, step)
            self.rows.summarise(game, timeline.position.summary, steps[-1].at, format)
            self.rows.set_tallies(game, timeline.tallies())
            self._open.pop(game, None)
        self.on_change(game)

    def submit(self, game: str, command: Mapping[str, Any], id: str | None = None, seen: int | None = None) -> Timeline:
        """A repeat of `id` changes nothing. With `seen`, a command made on an older revision is refused."""
        with self.lock:
            entry = self._load(game)
            before = entry.timeline
            if id in entry.step_ids:
                return before
            if seen is not None and seen != before.revision:
                raise Stale
            step = _judged(before, command, id or new_id())
            after = before.then(step)
            step.scores = _scores(after)
            self._store_step(game, before, after)
            entry.timeline = after
            entry.step_ids.add(step.id)
        self.on_change(game)
        return after

    def delete(self, game: str) -> None:
        """Moves the game to the bin."""
        with self.lock:
            self.rows.move_to_bin(game)
            self._open.pop(game, None)
        self.on_change(game)

    def _store_step(self, game: str, before: Timeline, after: Timeline) -> None:
        old, new = before.position.document["edition"], after.position.document["edition"]
        touched = before.now if after.last.command["type"] == UNDO else after.now
        with self.rows.database.transaction():
            self.rows.append(game, after.revision, after.last)
            self.rows.summarise(game, after.position.summary, after.last.at, after.position.rules.format)
            if any("tally" in event.facts for event in touched.step.events):
                self.rows.set_tallies(game, after.tallies())
            if old is not new:
                self._editions.follow(after.position.rules, old, new)

    def _load(self, game: str) -> _Open:
        with self.lock:
            if game not in self._open:
                listing = self.rows.listing(game)
                rules, steps = self.rules(listing.kind), self.rows.steps(game)
                if listing.format > rules.format:
                    raise NewerFormat
                try:
                    timeline = Timeline.replay(rules, steps)
                    _scores(timeline)
                except REPLAY_ERRORS:
                    raise self.rows.database.damaged(game) from None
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
