"""Games as rows: their steps, and the summaries that lists are made from."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from pydantic import BaseModel, Field, TypeAdapter

from core.game import Summary
from core.journal import Event
from server.errors import NotFound
from server.storage.database import Database

_EVENTS = TypeAdapter(list[Event])
_SUMMARY = TypeAdapter(Summary)
_LISTED = "SELECT id, kind, format, started, played, summary FROM games"
_LAST_TIME = 32_000_000_000


class Step(BaseModel):
    """One acknowledged command and what it did. Undo and redo are steps too, with no events."""

    id: str
    at: float = Field(ge=0, lt=_LAST_TIME)
    command: dict[str, Any]
    events: list[Event] = []
    scores: list[int] = []


@dataclass(frozen=True)
class Listing:
    id: str
    kind: str
    format: int
    started: float
    played: float
    summary: Summary


@dataclass(frozen=True)
class PlayerRecord:
    name: str
    games: int
    finished: int
    wins: int


class GameRows:
    def __init__(self, database: Database) -> None:
        self.database = database

    def exists(self, game: str) -> bool:
        return bool(self.database.rows("SELECT 1 FROM games WHERE id = ?", game))

    def listing(self, game: str) -> Listing:
        rows = self.database.rows(f"{_LISTED} WHERE id = ?", game)
        if not rows:
            raise NotFound("There is no such game. It may have been deleted: look in History.")
        return self._listing(rows[0])

    def newest(self, limit: int, offset: int = 0, *, unfinished: bool = False) -> list[Listing]:
        where = "WHERE over = 0" if unfinished else ""
        rows = self.database.rows(f"{_LISTED} {where} ORDER BY played DESC LIMIT ? OFFSET ?", limit, offset)
        return [self._listing(row) for row in rows]

    def everything(self) -> Iterator[Listing]:
        return map(self._listing, self.database.rows(f"{_LISTED} ORDER BY started"))

    def count(self) -> int:
        return int(self.database.rows("SELECT count(*) FROM games")[0][0])

    def steps(self, game: str) -> list[Step]:
        rows = self.database.rows("SELECT * FROM steps WHERE game = ? ORDER BY revision", game)
        try:
            if not rows or rows[-1]["revision"] != len(rows):
                raise ValueError("a step is missing")
            return [
                Step(
                    id=row["id"],
                    at=row["at"],
                    command=json.loads(row["command"]),
                    events=_EVENTS.validate_json(row["events"]),
                    scores=json.loads(row["scores"]),
                )
                for row in rows
            ]
        except ValueError:
            raise self.database.damaged("This game") from None

    def add(self, game: str, kind: str, format: int, started: float) -> None:
        sql = "INSERT INTO games (id, kind, format, started, played, over, summary) VALUES (?, ?, ?, ?, ?, 0, '')"
        self.database.rows(sql, game, kind, format, started, started)

    def append(self, game: str, revision: int, step: Step) -> None:
        events = _EVENTS.dump_json(step.events, exclude_defaults=True).decode()
        values = (game, revision, step.id, step.at, json.dumps(step.command), events, json.dumps(step.scores))
        self.database.rows("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)", *values)

    def summarise(self, game: str, summary: Summary, played: float) -> None:
        sql = "UPDATE games SET summary = ?, over = ?, played = ? WHERE id = ?"
        self.database.rows(sql, json.dumps(asdict(summary)), summary.over, played, game)
        self.database.rows("DELETE FROM seats WHERE game = ?", game)
        for seat in summary.standings:
            if seat.human:
                sql = "INSERT INTO seats SELECT id, ?, ?, kind, started, over, ? FROM games WHERE id = ?"
                self.database.rows(sql, seat.name.casefold(), seat.name, seat.won, game)

    def set_tallies(self, game: str, tallies: dict[str, Any]) -> None:
        self.database.rows("UPDATE games SET tallies = ? WHERE id = ?", json.dumps(tallies), game)

    def tallies(self, game: str) -> dict[str, Any]:
        try:
            return dict(json.loads(self.database.rows("SELECT tallies FROM games WHERE id = ?", game)[0][0]))
        except ValueError:
            raise self.database.damaged("A game") from None

    def delete(self, game: str) -> None:
        self.database.rows("DELETE FROM games WHERE id = ?", game)

    def recent_names(self, limit: int = 24) -> list[str]:
        rows = self.database.rows("SELECT name FROM seats ORDER BY rowid DESC LIMIT 400")
        return list({row["name"].casefold(): row["name"] for row in rows}.values())[:limit]

    def players(self, limit: int) -> list[PlayerRecord]:
        sql = "SELECT name, count(*), sum(over), sum(won), max(started) FROM seats GROUP BY player ORDER BY 5 DESC"
        return [PlayerRecord(*row[:4]) for row in self.database.rows(f"{sql} LIMIT ?", limit)]

    def record_by_kind(self, name: str) -> dict[str, PlayerRecord]:
        sql = "SELECT kind, name, count(*), sum(over), sum(won) FROM seats WHERE player = ? GROUP BY kind"
        return {row[0]: PlayerRecord(*row[1:]) for row in self.database.rows(sql, name.casefold())}

    def games_of(self, name: str, kind: str, limit: int) -> Sequence[str]:
        """The player's latest games, oldest first."""
        sql = "SELECT game FROM seats WHERE player = ? AND kind = ? ORDER BY started DESC LIMIT ?"
        return [row[0] for row in reversed(self.database.rows(sql, name.casefold(), kind, limit))]

    def _listing(self, row: sqlite3.Row) -> Listing:
        try:
            summary = _SUMMARY.validate_json(row["summary"])
        except ValueError:
            # One bad row must not hide the rest of the history. The game's steps may well be whole.
            summary = Summary((), "Its summary is damaged")
        return Listing(row["id"], row["kind"], row["format"], row["started"], row["played"], summary)
