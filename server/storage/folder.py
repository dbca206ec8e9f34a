"""The data folder, and the lock that keeps a second server out of it."""

import sqlite3
from pathlib import Path

import platformdirs

from core.messages import msg
from server.errors import StorageFault

TABLES = "tables"


def data_folder(chosen: Path | None) -> Path:
    return (chosen or platformdirs.user_data_path("swampside", appauthor=False)).expanduser()


class FolderLock:
    """SQLite's own file lock: it works on every system, and ends with the process however that ends."""

    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._connection = sqlite3.connect(folder / "lock", timeout=0.3, check_same_thread=False)
            try:
                self._connection.execute("PRAGMA journal_mode = OFF")
                self._connection.execute("BEGIN EXCLUSIVE")
            except BaseException:
                self.release()
                raise
        except OSError as fault:
            raise StorageFault(
                msg(
                    "Cannot use {folder} as the data folder: {problem}. Name another folder with --data.",
                    folder=folder,
                    problem=fault.strerror,
                )
            ) from None
        except sqlite3.DatabaseError as fault:
            if fault.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise StorageFault(
                    msg("Swampside is already running with {folder}. Use that one, or stop it.", folder=folder)
                ) from None
            raise StorageFault(
                msg(
                    "Cannot write in {folder}: {problem}. Name another folder with --data.",
                    folder=folder,
                    problem=fault,
                )
            ) from None

    def release(self) -> None:
        self._connection.close()
