"""Each round's start and end pictures, within a disk budget."""

import time
from collections.abc import Iterable
from typing import Literal, NamedTuple

from server.storage.database import Database

BUDGET_BYTES = 200_000_000
RoundEdge = Literal["start", "end"]


class RoundPicture(NamedTuple):
    round: int
    edge: RoundEdge
    profile: str
    """The id of the calibrated table that it was taken with."""
    at: float
    jpeg: bytes


class Pictures:
    def __init__(self, database: Database, budget: int = BUDGET_BYTES) -> None:
        self._database = database
        self._budget = budget

    def keep(self, game: str, round: int, edge: RoundEdge, profile: str, jpeg: bytes) -> None:
        """Past the budget, the oldest pictures go. Their games stay whole."""
        with self._database.transaction():
            self._insert(game, RoundPicture(round, edge, profile, time.time(), jpeg))
            while self.size() > self._budget:
                self._database.rows(
                    "DELETE FROM pictures WHERE rowid = (SELECT rowid FROM pictures ORDER BY at LIMIT 1)"
                )

    def add_missing(self, game: str, pictures: Iterable[RoundPicture]) -> int:
        """Adds imported pictures, and removes none to make room. Returns how many did not fit in the budget."""
        left_out = 0
        for picture in pictures:
            with self._database.transaction():
                if self.taken(game, picture.round, picture.edge) is not None:
                    continue
                if self.size() + len(picture.jpeg) > self._budget:
                    left_out += 1
                else:
                    self._insert(game, picture)
        return left_out

    def get(self, game: str, round: int, edge: str) -> bytes | None:
        sql = "SELECT jpeg FROM pictures WHERE game = ? AND round = ? AND moment = ?"
        rows = self._database.rows(sql, game, round, edge)
        return bytes(rows[0][0]) if rows else None

    def taken(self, game: str, round: int, edge: RoundEdge) -> float | None:
        sql = "SELECT at FROM pictures WHERE game = ? AND round = ? AND moment = ?"
        rows = self._database.rows(sql, game, round, edge)
        return float(rows[0][0]) if rows else None

    def of_game(self, game: str) -> list[RoundPicture]:
        sql = "SELECT round, moment, profile, at, jpeg FROM pictures WHERE game = ? ORDER BY at"
        return [RoundPicture(*row) for row in self._database.rows(sql, game)]

    def size(self) -> int:
        return int(self._database.rows("SELECT total(size) FROM pictures")[0][0])

    def latest_profile(self) -> str | None:
        rows = self._database.rows("SELECT profile FROM pictures ORDER BY at DESC LIMIT 1")
        return str(rows[0][0]) if rows else None

    def rounds_of(self, profile: str) -> list[tuple[str, int]]:
        """The game and round of the pictures that were taken with this calibration, oldest first."""
        sql = """SELECT game, round FROM pictures JOIN games ON id = game WHERE profile = ? AND deleted IS NULL
            GROUP BY 1, 2 ORDER BY min(at)"""
        return [(row[0], row[1]) for row in self._database.rows(sql, profile)]

    def _insert(self, game: str, picture: RoundPicture) -> None:
        sql = """INSERT OR REPLACE INTO pictures (game, size, round, moment, profile, at, jpeg)
            VALUES (?, ?, ?, ?, ?, ?, ?)"""
        self._database.rows(sql, game, len(picture.jpeg), *picture)
