"""Each round's start and end pictures, within a disk budget."""

import time
from typing import Literal

from server.storage.database import Database

BUDGET_BYTES = 200_000_000
Moment = Literal["start", "end"]


class Pictures:
    def __init__(self, database: Database, budget: int = BUDGET_BYTES) -> None:
        self._database = database
        self._budget = budget

    def keep(self, game: str, round: int, moment: Moment, profile: str, jpeg: bytes) -> None:
        """Past the budget, the oldest pictures go. Their games stay whole."""
        rows = self._database.rows
        with self._database.transaction():
            values = (game, round, moment, profile, time.time(), len(jpeg), jpeg)
            rows("INSERT OR REPLACE INTO pictures VALUES (?, ?, ?, ?, ?, ?, ?)", *values)
            while self.size() > self._budget:
                rows("DELETE FROM pictures WHERE rowid = (SELECT rowid FROM pictures ORDER BY at LIMIT 1)")

    def get(self, game: str, round: int, moment: str) -> bytes | None:
        sql = "SELECT jpeg FROM pictures WHERE game = ? AND round = ? AND moment = ?"
        rows = self._database.rows(sql, game, round, moment)
        return bytes(rows[0][0]) if rows else None

    def taken(self, game: str, round: int, moment: Moment) -> float | None:
        sql = "SELECT at FROM pictures WHERE game = ? AND round = ? AND moment = ?"
        rows = self._database.rows(sql, game, round, moment)
        return float(rows[0][0]) if rows else None

    def of_game(self, game: str) -> list[tuple[int, Moment, str, bytes]]:
        sql = "SELECT round, moment, profile, jpeg FROM pictures WHERE game = ? ORDER BY at"
        return [(row[0], row[1], row[2], bytes(row[3])) for row in self._database.rows(sql, game)]

    def size(self) -> int:
        return int(self._database.rows("SELECT total(size) FROM pictures")[0][0])

    def rounds_of(self, profile: str) -> list[tuple[str, int]]:
        """The game and round of each pair of pictures that was taken with this calibration, oldest first."""
        sql = "SELECT game, round FROM pictures WHERE profile = ? GROUP BY 1, 2 HAVING count(*) = 2 ORDER BY min(at)"
        return [(row[0], row[1]) for row in self._database.rows(sql, profile)]
