"""Each round's start and end pictures, within a disk budget."""

import hashlib
import time
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from server.storage.database import Database

BUDGET_BYTES = 200_000_000
RoundEdge = Literal["start", "end"]
_PHOTO = "photo"
_LEAST_WANTED = """
    SELECT pictures.rowid FROM pictures JOIN games ON id = game ORDER BY
        game = ?,
        CASE WHEN json_valid(tallies) THEN 1 IN (
            json_extract(tallies, '$."' || round || '".corrected'),
            json_extract(tallies, '$."' || round || '".confirmed')
        ) END IS 1,
        at
    LIMIT 1"""


class RoundPicture(NamedTuple):
    round: int
    moment: str
    """A `RoundEdge`, or for a photo that a retake has replaced, its `photo_key`."""
    profile: str
    """The id of the calibrated table that it was taken with."""
    at: float
    jpeg: bytes


def photo_key(jpeg: bytes) -> str:
    """The key of each frog that was read from this photo begins with this."""
    return f"{_PHOTO}-{hashlib.sha256(jpeg).hexdigest()[:8]}"


def is_checked(tally: Mapping[str, Any]) -> bool:
    """Whether the players corrected a round's count, or confirmed it. Only then is it more than the camera's word."""
    return bool(tally.get("corrected") or tally.get("confirmed"))


class Pictures:
    def __init__(self, database: Database, budget: int = BUDGET_BYTES) -> None:
        self._database = database
        self._budget = budget

    def keep(self, game: str, round: int, edge: RoundEdge, profile: str, jpeg: bytes) -> None:
        """Past the budget, the oldest pictures go: last those of rounds that `is_checked`, and of this game."""
        with self._database.transaction():
            self._insert(game, RoundPicture(round, edge, profile, time.time(), jpeg))
            while self.size() > self._budget:
                self._database.rows(f"DELETE FROM pictures WHERE rowid = ({_LEAST_WANTED})", game)

    def keep_photo(self, game: str, round: int, profile: str, jpeg: bytes) -> None:
        """The photo becomes the round's end. The one that it replaces is kept too, since Undo may go back to it."""
        with self._database.transaction():
            if (before := self.get(game, round, "end")) and before != jpeg:
                sql = "UPDATE OR REPLACE pictures SET moment = ? WHERE game = ? AND round = ? AND moment = 'end'"
                self._database.rows(sql, photo_key(before), game, round)
            self.keep(game, round, "end", profile, jpeg)

    def showing(self, game: str, round: int, frog_keys: Iterable[str | None]) -> RoundPicture | None:
        """The picture of the round's end from which these frogs were read."""
        key = next((key.rpartition("-")[0] for key in frog_keys if key and key.startswith(_PHOTO)), None)
        sql = """SELECT round, moment, profile, at, jpeg FROM pictures
            WHERE game = ? AND round = ? AND moment IN ('end', ?)"""
        pictures = (RoundPicture(*row) for row in self._database.rows(sql, game, round, key))
        return next((picture for picture in pictures if key is None or key == photo_key(picture.jpeg)), None)

    def add_missing(self, game: str, pictures: Iterable[RoundPicture]) -> int:
        """Adds imported pictures, and removes none to make room. Returns how many did not fit in the budget."""
        left_out = 0
        for picture in pictures:
            with self._database.transaction():
                if self.get(game, picture.round, picture.moment):
                    continue
                if self.size() + len(picture.jpeg) > self._budget:
                    left_out += 1
                else:
                    self._insert(game, picture)
        return left_out

    def get(self, game: str, round: int, moment: str) -> bytes | None:
        sql = "SELECT jpeg FROM pictures WHERE game = ? AND round = ? AND moment = ?"
        rows = self._database.rows(sql, game, round, moment)
        return bytes(rows[0][0]) if rows else None

    def of_game(self, game: str) -> list[RoundPicture]:
        sql = "SELECT round, moment, profile, at, jpeg FROM pictures WHERE game = ? ORDER BY at"
        return [RoundPicture(*row) for row in self._database.rows(sql, game)]

    def size(self) -> int:
        return int(self._database.rows("SELECT total(size) FROM pictures")[0][0])

    def latest_profile(self) -> str | None:
        rows = self._database.rows("SELECT profile FROM pictures ORDER BY at DESC LIMIT 1")
        return str(rows[0][0]) if rows else None

    def rounds_of(self, profile: str, since: float = 0) -> list[tuple[str, int]]:
        """The game and round of the pictures that were taken with this calibration, oldest first."""
        sql = """SELECT game, round FROM pictures JOIN games ON id = game WHERE profile = ? AND deleted IS NULL
            AND at > ? GROUP BY 1, 2 ORDER BY min(at)"""
        return [(row[0], row[1]) for row in self._database.rows(sql, profile, since)]

    def _insert(self, game: str, picture: RoundPicture) -> None:
        sql = """INSERT OR REPLACE INTO pictures (game, size, round, moment, profile, at, jpeg)
            VALUES (?, ?, ?, ?, ?, ?, ?)"""
        self._database.rows(sql, game, len(picture.jpeg), *picture)
