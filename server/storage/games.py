"""Games as rows: their steps, and the summaries that lists are made from."""

import json
import secrets
import sqlite3
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf
from typing import Annotated, Any

from pydantic import BaseModel, Field, TypeAdapter

from core.journal import Event
from core.messages import Text, Worded, msg
from core.names import name_key
from core.past import StepKind
from core.standings import Standing, Summary
from server.errors import NotFound
from server.storage.database import Database
from server.storage.players import Players

_BREAK_SECONDS = 30 * 60
_EVENTS = TypeAdapter(list[Event])
_LISTED = "SELECT id, kind, format, started, played, summary FROM games WHERE deleted IS NULL"
_BINNED = "SELECT id, kind, format, started, played, summary, deleted FROM games WHERE deleted IS NOT NULL"

Time = Annotated[float, Field(ge=0, lt=32_000_000_000)]
"""Seconds since 1970, within the years that every system can show."""


Scores = list[Annotated[int, Field(gt=-(2**53), lt=2**53)]]


class RewrittenStep(BaseModel):
    revision: int
    kind: StepKind = "played"
    at: Time
    command: dict[str, Any]
    events: list[Event] = []
    scores: Scores = []


class Rewrite(BaseModel):
    """The log after a mend: its first `kept` steps as they were, and then the rest."""

    kept: int = Field(ge=0)
    differences: str = ""
    """The rest, as `server.play.rewrites` packs it."""
    steps: list[RewrittenStep] = []
    """The rest in full, as version 2 of the database stored it."""


class Step(BaseModel):
    """One acknowledged command and what it did. Undo, redo and amend are steps too, whose events only tell of them."""

    id: str
    at: Time
    command: dict[str, Any]
    events: list[Event] = []
    scores: Scores = []
    silent: bool = False
    """No player gave it, and it said nothing. Redo outlasts it."""
    rewrite: Rewrite | None = None


class StoredSummary(Worded):
    standings: tuple[Standing, ...]
    stage: Text
    over: bool = False
    throws: tuple[int, ...] = ()


@dataclass(frozen=True)
class Listing:
    id: str
    kind: str
    format: int
    started: float
    played: float
    summary: Summary


@dataclass(frozen=True)
class BinnedGame(Listing):
    """In the bin, a game's id is a token, a colon, and the id that it had. So that one is free to be used again."""

    deleted: float

    @property
    def former_id(self) -> str:
        return self.id.partition(":")[2]


@dataclass(frozen=True)
class PlayerRecord:
    name: str
    games: int
    finished: int
    wins: int


class GameRows:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.names = Players(database)

    def exists(self, game: str) -> bool:
        return bool(self.database.rows("SELECT 1 FROM games WHERE id = ?", game))

    def listing(self, game: str) -> Listing:
        rows = self.database.rows(f"{_LISTED} AND id = ?", game)
        if not rows:
            raise NotFound(msg("There is no such game. It may have been deleted: look in History."))
        return self._listing(rows[0])

    def newest(self, limit: int, offset: int = 0, *, unfinished: bool = False, kind: str = "") -> list[Listing]:
        where = "AND ? IN ('', kind)" + (" AND over = 0" if unfinished else "")
        rows = self.database.rows(f"{_LISTED} {where} ORDER BY played DESC LIMIT ? OFFSET ?", kind, limit, offset)
        return [self._listing(row) for row in rows]

    def everything(self) -> Iterator[Listing]:
        return map(self._listing, self.database.rows(f"{_LISTED} ORDER BY started"))

    def older_than(self, kind: str, format: int) -> list[Listing]:
        return [
            self._listing(row) for row in self.database.rows(f"{_LISTED} AND kind = ? AND format < ?", kind, format)
        ]

    def count(self) -> int:
        return int(self.database.rows("SELECT count(*) FROM games WHERE deleted IS NULL")[0][0])

    def started_at(self, kind: str, started: float) -> list[str]:
        sql = "SELECT id FROM games WHERE started = ? AND kind = ? AND deleted IS NULL ORDER BY id"
        return [row[0] for row in self.database.rows(sql, started, kind)]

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
                    silent=row["silent"],
                    rewrite=row["rewrite"] and Rewrite.model_validate_json(row["rewrite"]),
                )
                for row in rows
            ]
        except ValueError:
            raise self.database.damaged(game) from None

    def add(self, game: str, kind: str, format: int, started: float) -> None:
        sql = "INSERT INTO games (id, kind, format, started, played, over, summary) VALUES (?, ?, ?, ?, ?, 0, '')"
        self.database.rows(sql, game, kind, format, started, started)

    def append(self, game: str, revision: int, step: Step) -> None:
        events = _EVENTS.dump_json(step.events, exclude_defaults=True).decode()
        values = (game, revision, step.id, step.at, json.dumps(step.command), events, json.dumps(step.scores))
        rewrite = step.rewrite and step.rewrite.model_dump_json(exclude_defaults=True)
        self.database.rows("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", *values, step.silent, rewrite)

    def put_first(self, game: str) -> None:
        """Makes it the latest game, which the big screen follows."""
        self.database.rows("UPDATE games SET played = ? WHERE id = ?", time.time(), self.listing(game).id)

    def link_rematch(self, game: str, rematch: str) -> None:
        self.database.rows("UPDATE games SET rematch_of = ? WHERE id = ?", game, rematch)

    def rematch_of(self, game: str) -> str | None:
        """The rematch of this game that is being played, if there is one."""
        sql = "SELECT id FROM games WHERE rematch_of = ? AND over = 0 AND deleted IS NULL ORDER BY started DESC"
        return next((row[0] for row in self.database.rows(sql, game)), None)

    def seconds_played(self, game: str) -> float:
        """From the first step to the last, without the breaks."""
        gaps = "SELECT at - lag(at) OVER (ORDER BY revision) AS gap FROM steps WHERE game = ?"
        sql = f"SELECT total(gap) FROM ({gaps}) WHERE gap BETWEEN 0 AND ?"
        return float(self.database.rows(sql, game, _BREAK_SECONDS)[0][0])

    def finished_by(self, name: str, kind: str, before: float = inf) -> Iterator[tuple[int, dict[str, Any]]]:
        """The player's seat and the tallies, in each of their finished games, oldest first."""
        sql = (
            "SELECT game, played_as FROM seats WHERE player = ? AND kind = ? AND over AND started < ? ORDER BY started"
        )
        for game, played_as in self.database.rows(sql, name_key(name), kind, before):
            seated = [name_key(each.name) for each in self.listing(game).summary.standings]
            if played_as in seated:
                yield seated.index(played_as), self.tallies(game)

    def present_names(self, game: str) -> dict[str, str]:
        """What each player is called now, by the key of the name that they played this game under."""
        return {key: player.name for key, player in self.names.in_game(game).items()}

    def summarise(self, game: str, summary: Summary, played: float, format: int) -> None:
        """`format` is that of the state after the latest step. It only ever goes up."""
        stored = StoredSummary(
            standings=summary.standings, stage=summary.stage, over=summary.over, throws=summary.throws
        )
        sql = "UPDATE games SET summary = ?, over = ?, played = ?, format = max(format, ?) WHERE id = ?"
        self.database.rows(sql, stored.model_dump_json(), summary.over, played, format, game)
        self._seat_players(game, summary)

    def set_tallies(self, game: str, tallies: dict[str, Any]) -> None:
        self.database.rows("UPDATE games SET tallies = ? WHERE id = ?", json.dumps(tallies), game)

    def tallies(self, game: str) -> dict[str, Any]:
        try:
            return dict(json.loads(self.database.rows("SELECT tallies FROM games WHERE id = ?", game)[0][0]))
        except ValueError:
            raise self.database.damaged(game) from None

    def move_to_bin(self, game: str) -> None:
        with self.database.transaction():
            if self.database.rows(f"{_LISTED} AND id = ?", game):
                self._rename(game, f"{secrets.token_hex(8)}:{game}", deleted=time.time())

    def binned(self, limit: int, offset: int = 0) -> list[BinnedGame]:
        rows = self.database.rows(f"{_BINNED} ORDER BY deleted DESC LIMIT ? OFFSET ?", limit, offset)
        return [self._binned(row) for row in rows]

    def binned_game(self, id: str) -> BinnedGame:
        rows = self.database.rows(f"{_BINNED} AND id = ?", id)
        if not rows:
            raise NotFound(msg("That game is no longer in the bin. Look in History."))
        return self._binned(rows[0])

    def bring_back(self, binned: BinnedGame) -> None:
        with self.database.transaction():
            self._rename(binned.id, binned.former_id, deleted=None)
            self._seat_players(binned.former_id, binned.summary)

    def purge(self, deleted_before: float) -> None:
        self.database.rows("DELETE FROM games WHERE deleted < ?", deleted_before)
        self.names.forget_unused()

    def erase(self, game: str) -> None:
        self.database.rows("DELETE FROM games WHERE id = ?", game)

    def recent_names(self, limit: int = 24) -> list[str]:
        rows = self.database.rows("SELECT name FROM seats ORDER BY rowid DESC LIMIT 400")
        return list({name_key(row["name"]): row["name"] for row in rows}.values())[:limit]

    def players(self, limit: int) -> list[PlayerRecord]:
        sql = "SELECT name, count(*), sum(over), sum(won), max(started) FROM seats GROUP BY player ORDER BY 5 DESC"
        return [PlayerRecord(*row[:4]) for row in self.database.rows(f"{sql} LIMIT ?", limit)]

    def record_by_kind(self, name: str) -> dict[str, PlayerRecord]:
        sql = "SELECT kind, name, count(*), sum(over), sum(won) FROM seats WHERE player = ? GROUP BY kind"
        return {row[0]: PlayerRecord(*row[1:]) for row in self.database.rows(sql, name_key(name))}

    def games_of(self, name: str, kind: str, limit: int) -> Sequence[tuple[str, str]]:
        """The player's latest games, oldest first, each with the key of the name that they played under."""
        sql = "SELECT game, played_as FROM seats WHERE player = ? AND kind = ? ORDER BY started DESC LIMIT ?"
        return [(row[0], row[1]) for row in reversed(self.database.rows(sql, name_key(name), kind, limit))]

    def _seat_players(self, game: str, summary: Summary) -> None:
        self.database.rows("DELETE FROM seats WHERE game = ?", game)
        has_points = any(seat.score for seat in summary.standings)
        for seat in summary.standings:
            if seat.human and seat.name.casefold() != seat.colour:  # A team with no name goes by its colour.
                name = self.names.seat(game, seat.name).name
                sql = "INSERT INTO seats SELECT id, ?, ?, kind, started, over, ?, ? FROM games WHERE id = ?"
                self.database.rows(sql, name_key(name), name, seat.won and has_points, name_key(seat.name), game)

    def _rename(self, old: str, new: str, deleted: float | None) -> None:
        self.database.rows("PRAGMA defer_foreign_keys = ON")  # Until this transaction ends.
        self.database.rows("DELETE FROM seats WHERE game = ?", old)
        self.database.rows("UPDATE games SET id = ?, deleted = ? WHERE id = ?", new, deleted, old)
        self.database.rows("UPDATE games SET rematch_of = ? WHERE rematch_of = ?", new, old)
        for table in ("steps", "pictures", "played_as"):
            self.database.rows(f"UPDATE {table} SET game = ? WHERE game = ?", new, old)

    def _binned(self, row: sqlite3.Row) -> BinnedGame:
        return BinnedGame(**vars(self._listing(row)), deleted=row["deleted"])

    def _listing(self, row: sqlite3.Row) -> Listing:
        try:
            stored = StoredSummary.model_validate_json(row["summary"])
            summary = Summary(stored.standings, stored.stage, stored.over, stored.throws)
        except ValueError:
            # One bad row must not hide the rest of the history. The game's steps may well be whole.
            summary = Summary((), msg("Its summary is damaged"))
        return Listing(row["id"], row["kind"], row["format"], row["started"], row["played"], summary)
