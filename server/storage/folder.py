"""The data folder, and the lock that keeps a second server out of it."""

import sqlite3
from pathlib import Path

import platformdirs

from server.storage.database import StorageFault

TABLES = "tables"


def data_folder(chosen: Path | None) -> Path:
    return (chosen or platformdirs.user_data_path("swampside", appauthor=False)).expanduser()


class FolderLock:
    """SQLite's own file lock: it works on every system, and ends with the process however that ends."""

    def __init__(self, folder: Path) -> None:
        advice = "Name another folder with --data."
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._connection = sqlite3.connect(folder / "lock", timeout=0.3, check_same_thread=False)
            self._connection.execute("PRAGMA journal_mode = OFF")
            self._connection.execute("BEGIN EXCLUSIVE")
        except OSError as fault:
            raise StorageFault(f"Cannot use {folder} as the data folder: {fault.strerror}. {advice}") from None
        except sqlite3.DatabaseError as fault:
            if fault.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise StorageFault(f"Swampside is already running with {folder}. Use that one, or stop it.") from None
            raise StorageFault(f"Cannot write in {folder}: {fault}. {advice}") from None

    def release(self) -> None:
        self._connection.close()
