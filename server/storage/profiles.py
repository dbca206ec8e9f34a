"""The calibrated tables: one profile file each, in the data folder."""

import itertools
import secrets
import shutil
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from calibration.errors import CalibrationError
from calibration.profile import (
    SAVING_PREFIX,
    Profile,
    load_profile,
    profile_name,
    profile_taps,
    save_profile,
    with_pictures_changed,
)
from core.messages import msg
from core.names import is_visible, tidy
from hardware.photos import decode_photo, without_metadata
from server.errors import NotFound, StorageFault

_LONGEST_NAME = 60
_BIN = ".bin"


@dataclass(frozen=True)
class Listed:
    id: str
    name: str
    problem: str = ""


@dataclass(frozen=True)
class BinnedProfile:
    id: str
    """The time of deletion in nanoseconds, a dash, and the id that it had."""
    name: str
    deleted: float


def new_table_id() -> str:
    return f"{secrets.token_hex(8)}.profile"


class Profiles:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = threading.RLock()

    def all(self) -> list[Listed]:
        return sorted(map(_listed, _files(self.folder)), key=lambda each: each.name.casefold())

    def path(self, id: str) -> Path:
        return _find(self.folder, id)

    def name(self, id: str) -> str:
        return _listed(self.path(id)).name

    def load(self, id: str) -> Profile:
        return _load(self.path(id))

    def for_sharing(self, id: str) -> bytes:
        """The table's file. An old one may hold the position at which its photos were taken, and the copy does not."""
        return with_pictures_changed(self.path(id), without_metadata)

    def named(self, name: str) -> str | None:
        return next((each.id for each in self.all() if each.name.casefold() == tidy(name).casefold()), None)

    def save(self, profile: Profile, id: str | None = None) -> str:
        """Returns the table's id. Only a call with `id` replaces a table."""
        id = id or new_table_id()
        try:
            save_profile(profile, self.folder / id)
        except CalibrationError as fault:
            if isinstance(fault.__context__, OSError):
                raise StorageFault(
                    msg(
                        "Could not save the table in {folder}: {problem}. Check the disk's free space.",
                        folder=self.folder,
                        problem=fault.__context__.strerror,
                    )
                ) from None
            raise
        return id

    def add_file(self, path: Path) -> str:
        """The id of the table with this file's pictures and taps. A new one comes in beside any of the same name."""
        profile = _load(path)
        with self._lock:
            return self._holding(profile) or self.save(replace(profile, name=self._free_name(profile.name)))

    def add_upload(self, path: Path) -> str:
        """As `add_file`, for a temporary file whose name would mean nothing to the player."""
        try:
            return self.add_file(path)
        except CalibrationError as fault:
            raise CalibrationError(str(fault).replace(str(path), "This file")) from None

    def delete(self, id: str) -> None:
        """Moves the table to the bin."""
        with self._lock:
            path = self.path(id)
            (self.folder / _BIN).mkdir(exist_ok=True)
            path.replace(self.folder / _BIN / f"{time.time_ns()}-{id}")

    def remove_litter(self) -> None:
        """What a save left behind when the server was killed."""
        for folder in self.folder.glob(f"{SAVING_PREFIX}*"):
            shutil.rmtree(folder, ignore_errors=True)

    def binned(self) -> list[BinnedProfile]:
        files = ((path, path.name.partition("-")[0]) for path in _files(self.folder / _BIN))
        return [BinnedProfile(path.name, _listed(path).name, int(at) / 1e9) for path, at in files if at.isdecimal()]

    def bring_back(self, binned_id: str) -> str:
        """Returns the table's id: its old one, which its round pictures refer to, unless that id or name is taken."""
        with self._lock:
            path, id = _find(self.folder / _BIN, binned_id), binned_id.partition("-")[2]
            if (self.folder / id).exists() or self.named(_listed(path).name):
                id = self.add_file(path)
                path.unlink()
            else:
                path.replace(self.folder / id)
            return id

    def purge(self, deleted_before: float) -> None:
        with self._lock:
            for table in self.binned():
                if table.deleted < deleted_before:
                    (self.folder / _BIN / table.id).unlink()

    def _holding(self, profile: Profile) -> str | None:
        for path in _files(self.folder):
            # Loading can mean learning the table again, so most are ruled out by their taps alone.
            with suppress(CalibrationError):
                if profile_taps(path) == profile.taps.to_json() and _load(path).pictures == profile.pictures:
                    return path.name
        return None

    def _free_name(self, name: str) -> str:
        marks = (f" (imported {number})" if number > 1 else " (imported)" for number in itertools.count(1))
        names = itertools.chain([name], (name[: _LONGEST_NAME - len(mark)].rstrip() + mark for mark in marks))
        taken = {each.name.casefold() for each in self.all()}
        return next(each for each in names if each.casefold() not in taken)


def _files(folder: Path) -> list[Path]:
    return [path for path in folder.glob("*") if path.is_file() and not path.name.startswith(".")]


def _find(folder: Path, id: str) -> Path:
    for path in _files(folder):
        if path.name == id:
            return path
    raise NotFound(msg("That table is no longer here. Choose another, or teach it again."))


def _load(path: Path) -> Profile:
    profile = load_profile(path, decode_photo)
    pictures = {step: without_metadata(picture) for step, picture in profile.pictures.items()}
    return replace(profile, name=_tidy_name(profile.name), pictures=pictures)


def _listed(path: Path) -> Listed:
    try:
        return Listed(path.name, _tidy_name(profile_name(path)))
    except CalibrationError as fault:
        return Listed(path.name, _tidy_name(path.name), str(fault))


def _tidy_name(name: str) -> str:
    """A profile may come from anywhere, and its name is shown in pages and terminals."""
    name = tidy(name)[:_LONGEST_NAME].rstrip()
    return name if is_visible(name) else "Unnamed table"
