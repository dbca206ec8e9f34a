"""The SQLite file: its layout, its transactions, and its faults in plain words."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from server.errors import Refusal

FILE_NAME = "swampside.db"
VERSION = 1
_APPLICATION_ID = 0x5357414D

_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id TEXT PRIMARY KEY, kind TEXT NOT NULL, format INTEGER NOT NULL, started REAL NOT NULL, played REAL NOT NULL,
    over INTEGER NOT NULL, summary TEXT NOT NULL, tallies TEXT NOT NULL DEFAULT '{{}}'
);
CREATE INDEX games_by_time ON games (played);
CREATE INDEX games_unfinished ON games (over, played);
CREATE TABLE steps (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, revision INTEGER NOT NULL, id TEXT NOT NULL,
    at REAL NOT NULL, command TEXT NOT NULL, events TEXT NOT NULL, scores TEXT NOT NULL, PRIMARY KEY (game, revision)
);
CREATE TABLE seats (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, player TEXT NOT NULL, name TEXT NOT NULL,
    kind TEXT NOT NULL, started REAL NOT NULL, over INTEGER NOT NULL, won INTEGER NOT NULL
);
CREATE INDEX seats_by_game ON seats (game);
CREATE INDEX seats_by_player ON seats (player, started);
CREATE TABLE pictures (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, round INTEGER NOT NULL, moment TEXT NOT NULL,
    profile TEXT NOT NULL, at REAL NOT NULL, size INTEGER NOT NULL, jpeg BLOB NOT NULL,
    PRIMARY KEY (game, round, moment)
);
CREATE INDEX pictures_by_age ON pictures (at, size);
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {VERSION};
COMMIT;
"""


class StorageFault(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(message, status=507, code="storage")


class Database:
    """One connection, shared by all threads. A transaction is on disk when it ends."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        with self._explained():
            self._connection = sqlite3.connect(path, check_same_thread=False, isolation_level=None, timeout=2)
            self._connection.row_factory = sqlite3.Row
            try:
                self._prepare()
            except BaseException:
                self._connection.close()
                raise

    def rows(self, sql: str, *values: Any) -> list[sqlite3.Row]:
        with self._lock, self._explained():
            return self._connection.execute(sql, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. One inside another is part of the outer one."""
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            self.rows("BEGIN IMMEDIATE")
            try:
                yield
                self.rows("COMMIT")
            finally:
                if self._connection.in_transaction:
                    self.rows("ROLLBACK")

    def copy_to(self, path: Path) -> None:
        """Reads through a connection of its own, so that play goes on meanwhile."""
        with self._explained(), closing(sqlite3.connect(self.path)) as source, closing(sqlite3.connect(path)) as copy:
            source.backup(copy)

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def damaged(self, what: str) -> StorageFault:
        return StorageFault(
            f"{what} in {self.path} is damaged. The file was left as it is. Keep a copy of it; to play on, start "
            "Swampside with --data and a new folder, and restore a backup there from History."
        )

    def _prepare(self) -> None:
        # Nothing is written until the file is known to be ours, or new.
        version = self.rows("PRAGMA user_version")[0][0]
        is_new = not self.rows("SELECT 1 FROM sqlite_master LIMIT 1")
        if not is_new and self.rows("PRAGMA application_id")[0][0] != _APPLICATION_ID:
            raise StorageFault(
                f"{self.path} is not Swampside's file. Move it away, or name another folder with --data."
            )
        if version > VERSION:
            raise StorageFault(f"{self.path} was written by a newer Swampside. Update Swampside to open it.")
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            self.rows(f"PRAGMA {pragma}")
        if is_new:
            self._connection.executescript(_SCHEMA)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as fault:
            code = getattr(fault, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                problem = "the disk is full or has failed. Free some space, then try again. Earlier moves are safe"
            elif code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
                problem = "it cannot be written to. Check the folder's permissions, or name another with --data"
            elif code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                problem = "another program is holding it. Close that program, then try again"
            else:
                raise self.damaged("The data") from fault
            raise StorageFault(f"Could not save to {self.path}: {problem}.") from fault
