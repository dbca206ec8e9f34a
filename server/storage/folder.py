"""The data folder, the lock that keeps a second server out of it, and what a running server notes there."""

import os
import shutil
import sqlite3
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import platformdirs

from core.messages import msg
from server.errors import StorageFault
from server.storage.database import FILE_NAME

SYSTEM: str = sys.platform
TABLES = "tables"
_PORTS, _REACHED, _MOVED = "ports", "reached", "moved.txt"


def data_folder(chosen: Path | None) -> Path:
    """On Windows, the first call brings along the games that an earlier Swampside kept in AppData."""
    if chosen:
        return chosen.expanduser()
    folder = _default_folder()
    if not folder.exists() and (earlier := _earlier_folders()):
        _move_games(earlier[0], folder)
    return folder


def other_data_folders(folder: Path) -> list[Path]:
    """Earlier places that still have games, as when Swampside was run under two Pythons."""
    return _earlier_folders() if folder == _default_folder() else []


def note_running(folder: Path, ports: Sequence[int]) -> None:
    with suppress(OSError):  # A full disk must not keep the players from their games.
        (folder / _PORTS).write_text(" ".join(map(str, ports)), encoding="ascii")


def running_ports(folder: Path) -> list[int]:
    """The ports of the Swampside that is running with this folder, the dashboard's first. Empty if none is."""
    try:
        ports = [int(word) for word in (folder / _PORTS).read_bytes().split()]
        FolderLock(folder).release()
    except (OSError, ValueError):
        return []
    except StorageFault as fault:
        return ports if isinstance(fault, FolderInUse) else []
    return []


def note_reached(folder: Path) -> None:
    with suppress(OSError):
        (folder / _REACHED).touch()


def last_reached(folder: Path) -> float | None:
    """When a device other than this computer last reached the server, to the start of that evening."""
    return (folder / _REACHED).stat().st_mtime if (folder / _REACHED).exists() else None


def _default_folder() -> Path:
    # The Store's Python redirects what is written in AppData, so each Python would have games of its own there.
    return Path.home() / "Swampside data" if SYSTEM == "win32" else platformdirs.user_data_path("swampside")


def _earlier_folders() -> list[Path]:
    """The one that was last played in comes first."""
    local = Path(os.environ.get("LOCALAPPDATA", Path.home() / "AppData/Local"))
    of_the_store = local.glob("Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/swampside")
    databases = [each / FILE_NAME for each in (local / "swampside", *of_the_store)] if SYSTEM == "win32" else []
    unmoved = [each for each in databases if each.exists() and not each.with_name(_MOVED).exists()]
    return [each.parent for each in sorted(unmoved, key=lambda each: each.stat().st_mtime, reverse=True)]


def _move_games(earlier: Path, folder: Path) -> None:
    """The earlier folder stays as it was, in case an older Swampside is started again."""
    lock, draft = FolderLock(earlier), folder.with_suffix(".part")
    try:
        shutil.copytree(earlier, draft, ignore=shutil.ignore_patterns("lock"), dirs_exist_ok=True)
        draft.rename(folder)
        (earlier / _MOVED).write_text(f"These games were copied to {folder}\n", encoding="utf-8")
    except OSError as fault:
        text = msg(
            "Your games could not be copied from {folder}: {problem}. Make room, or name that folder with --data.",
            folder=earlier,
            problem=fault.strerror or "",
        )
        raise StorageFault(text) from None
    finally:
        lock.release()


class FolderInUse(StorageFault):
    """Another Swampside is running with the data folder."""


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
                raise FolderInUse(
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
