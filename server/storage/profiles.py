"""The calibrated tables: one profile file each, in the data folder."""

import filecmp
import hashlib
from dataclasses import dataclass
from pathlib import Path

from calibration.errors import CalibrationError
from calibration.profile import Profile, load_profile, profile_name, save_profile
from hardware.photos import decode_photo
from server.errors import NotFound


@dataclass(frozen=True)
class Listed:
    id: str
    name: str
    problem: str = ""


class Profiles:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def all(self) -> list[Listed]:
        return sorted(map(_listed, self._files()), key=lambda each: each.name.casefold())

    def path(self, id: str) -> Path:
        for path in self._files():
            if path.name == id:
                return path
        raise NotFound("That table is no longer here. Choose another, or calibrate it again.")

    def name(self, id: str) -> str:
        return _listed(self.path(id)).name

    def load(self, id: str) -> Profile:
        return load_profile(self.path(id), decode_photo)

    def named(self, name: str) -> str | None:
        return next((each.id for each in self.all() if each.name.casefold() == name.strip().casefold()), None)

    def save(self, profile: Profile, id: str | None = None) -> str:
        """A new profile's id comes from its content, so that importing a file twice gives one table."""
        content = [profile.name.encode(), repr(profile.taps.to_json()).encode(), *profile.pictures.values()]
        id = id or f"{hashlib.sha256(b''.join(content)).hexdigest()[:16]}.profile"
        save_profile(profile, self.folder / id)
        return id

    def add_file(self, path: Path) -> str:
        profile = load_profile(path, decode_photo)
        for own in self._files():
            if own.samefile(path) or filecmp.cmp(own, path, shallow=False):
                return own.name
        return self.save(profile)

    def add_upload(self, path: Path) -> str:
        try:
            return self.add_file(path)
        except CalibrationError as fault:
            raise CalibrationError(str(fault).replace(str(path), "This file")) from None

    def delete(self, id: str) -> None:
        self.path(id).unlink()

    def _files(self) -> list[Path]:
        return [path for path in self.folder.glob("*") if path.is_file() and not path.name.startswith(".")]


def _listed(path: Path) -> Listed:
    try:
        return Listed(path.name, profile_name(path)[:60])
    except CalibrationError as fault:
        return Listed(path.name, path.name, str(fault))
