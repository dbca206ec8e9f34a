"""The SQLite file: opening it safely, its transactions, and its faults in plain words."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from core.messages import msg
from server.errors import DiskFull, StorageFault
from server.storage import schema

FILE_NAME = "swampside.db"
CHECKPOINT_AFTER_SECONDS = 2.0
_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    # On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore this.
    "fullfsync = ON",
    "foreign_keys = ON",
)


class Database:
    """One connection, shared by all threads. A transaction is on disk when it ends.

    SQLite first writes to a `-wal` file beside this one. Whenever writing pauses, and at closing, that is copied into
    the main file, so that a copy of the main file holds every game.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._checkpoint_timer: threading.Timer | None = None
        self._written_at = 0.0
        with self._explained():
            self._create_if_new()
            self._connection = sqlite3.connect(path, check_same_thread=False, isolation_level=None, timeout=2)
            self._connection.row_factory = sqlite3.Row
            try:
                self._prepare()
            except BaseException:
                self._connection.close()
                raise

    def rows(self, sql: str, *values: Any) -> list[sqlite3.Row]:
        with self._lock, self._explained():
            changes_before = self._connection.total_changes
            rows = self._connection.execute(sql, values).fetchall()
            if self._connection.total_changes != changes_before:
                self._written_at = time.monotonic()
                self._schedule_checkpoint()
            return rows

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
        with (
            self._explained(written=path),
            closing(sqlite3.connect(self.path)) as source,
            closing(sqlite3.connect(path)) as copy,
        ):
            source.backup(copy)

    def close(self) -> None:
        with self._lock:
            if self._checkpoint_timer:
                self._checkpoint_timer.cancel()
            self._checkpoint()  # Closing does this by itself only if no other program has the file open.
            self._connection.close()

    def damaged(self, game: str | None = None) -> StorageFault:
        """The fault to raise for the file, or for one game in it."""
        return StorageFault(
            msg(
                "{what} in {path} is damaged. The file was left as it is. Keep a copy of it; to play on, start "
                "Swampside with --data and a new folder, and restore a backup there from History.",
                what=msg("This game") if game else msg("The data"),
                path=self.path,
            )
        )

    def _create_if_new(self) -> None:
        """SQLite takes an empty file for a new database, and discards the log beside it. Ours is never empty."""
        log = Path(f"{self.path}-wal")
        if self.path.exists() and (self.path.is_dir() or self.path.stat().st_size):
            return
        if self.path.exists() or (log.exists() and log.stat().st_size):
            raise StorageFault(
                msg(
                    "{path} is empty or missing, though Swampside has run here. Nothing was changed. Put a copy of "
                    "that file back, or start Swampside with --data and a new folder, and restore a backup there.",
                    path=self.path,
                )
            )
        draft = Path(f"{self.path}.new")
        with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
            schema.upgrade(connection)
        draft.replace(self.path)

    def _prepare(self) -> None:
        # Nothing is written until the file is known to be ours. The first release could leave one with no tables.
        version = self.rows("PRAGMA user_version")[0][0]
        has_tables = self.rows("SELECT 1 FROM sqlite_master LIMIT 1")
        if has_tables and self.rows("PRAGMA application_id")[0][0] != schema.APPLICATION_ID:
            raise StorageFault(
                msg("{path} is not Swampside's file. Move it away, or name another folder with --data.", path=self.path)
            )
        if version > schema.VERSION:
            raise StorageFault(
                msg("{path} was written by a newer Swampside. Update Swampside to open it.", path=self.path)
            )
        for pragma in _PRAGMAS:
            self.rows(f"PRAGMA {pragma}")
        schema.upgrade(self._connection)

    def _schedule_checkpoint(self) -> None:
        if not self._checkpoint_timer:
            self._checkpoint_timer = threading.Timer(CHECKPOINT_AFTER_SECONDS, self._checkpoint_if_idle)
            self._checkpoint_timer.daemon = True
            self._checkpoint_timer.start()

    def _checkpoint_if_idle(self) -> None:
        with self._lock:
            self._checkpoint_timer = None
            if time.monotonic() - self._written_at < CHECKPOINT_AFTER_SECONDS:
                self._schedule_checkpoint()
            else:
                self._checkpoint()

    def _checkpoint(self) -> None:
        with suppress(sqlite3.Error):  # The log keeps whatever could not be copied, and the next start reads it.
            self._connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    @contextmanager
    def _explained(self, written: Path | None = None) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError as fault:
            if self._is_open():
                raise
            raise StorageFault(msg("Swampside is stopping. Start it again, and repeat that.")) from fault
        except (sqlite3.IntegrityError, sqlite3.DataError):
            raise  # A statement of ours was wrong. The file is healthy.
        except sqlite3.DatabaseError as fault:
            raise self._fault(getattr(fault, "sqlite_errorcode", 0) & 0xFF, written or self.path) from fault

    def _is_open(self) -> bool:
        try:
            self._connection.cursor()
        except sqlite3.ProgrammingError:
            return False
        return True

    def _fault(self, code: int, path: Path) -> StorageFault:
        match code:
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                return DiskFull(
                    msg(
                        "Could not save to {path}: the disk is full or has failed. Free some space, then try again. "
                        "Earlier moves are safe.",
                        path=path,
                    )
                )
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                return StorageFault(
                    msg(
                        "Could not save to {path}: it cannot be written to. Check the folder's permissions, or name "
                        "another with --data.",
                        path=path,
                    )
                )
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                return StorageFault(
                    msg(
                        "Could not save to {path}: another program is holding it. Close that program, then try again.",
                        path=path,
                    )
                )
            case _:
                return self.damaged()
