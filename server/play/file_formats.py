"""The formats of the files that players export: telling them apart, and upgrading old ones."""

import io
import re
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO, Any

from core.messages import msg
from server.errors import NewerFormat, Refusal
from server.play.json_files import read_object

Content = dict[str, Any]
LARGEST_FILE = 30_000_000
BACKUP_MANIFEST = "backup.json"
_PARSED_UNSEEN = 256_000
"""A file up to this size is parsed whatever it seems to be, so that a slip in editing is reported by its line."""
_FORMAT_NAME = re.compile(rb"swampside-(game|edition)", re.IGNORECASE)
_HEAD_AND_TAIL = 1_000_000


@dataclass(frozen=True)
class FileFormat:
    """A reader ignores keys that it does not know, so an optional key can be added. Any other change is an upgrade."""

    name: str
    wrong_file: str
    """The refusal of a file that is not in this format."""
    wrong_place: str
    """The refusal of a file in this format that was given where another is wanted."""
    upgrades: tuple[Callable[[Content], Content], ...] = ()
    """The first takes version 1 to version 2."""

    @property
    def version(self) -> int:
        return 1 + len(self.upgrades)

    @property
    def header(self) -> Content:
        return {"format": self.name, "version": self.version}

    def read(self, data: bytes) -> Content:
        """The file's content, upgraded to the present version."""
        if data.startswith(b"PK") or (len(data) > _PARSED_UNSEEN and _json_format(data) is not self):
            raise self.refusal_of(io.BytesIO(data))
        content = read_object(data, msg("The file"))
        version = re.fullmatch(r"([1-9][0-9]{0,8})(\.0)?", str(content.get("version")).strip())
        if str(content.get("format")).strip().lower() != self.name or not version:
            raise self.refusal_of(io.BytesIO(data))
        if int(version[1]) > self.version:
            raise NewerFormat
        for upgrade in self.upgrades[int(version[1]) - 1 :]:
            content = upgrade(content)
        return content | self.header

    def refusal_of(self, file: IO[bytes]) -> Refusal:
        """For a file that could not be read in this format. If it is in another of ours, this says where it goes."""
        with suppress(zipfile.BadZipFile, ValueError, NotImplementedError), zipfile.ZipFile(file) as archive:
            names = {PurePosixPath(name).name for name in archive.namelist()}
            if BACKUP_MANIFEST in names and self is not BACKUP:
                return Refusal(BACKUP.wrong_place)
            if "profile.json" in names:
                return Refusal(msg("This is a table's file. Use “Import a table” on the Camera page."))
        file.seek(0)
        other = _json_format(file.read(_HEAD_AND_TAIL))
        return Refusal(other.wrong_place if other and other is not self else self.wrong_file)


def _json_format(data: bytes) -> FileFormat | None:
    """Judged without parsing. Sorted keys put “format” first too, but another order may put it last."""
    # Dropping the zero bytes makes UTF-16 searchable.
    found = _FORMAT_NAME.search((data[:_HEAD_AND_TAIL] + data[-_HEAD_AND_TAIL:]).replace(b"\0", b""))
    return {b"game": GAME, b"edition": EDITION}[found[1].lower()] if found else None


def _name_the_table_in_use(manifest: Content) -> Content:
    """Version 1 did not say which table was in use."""
    return manifest | {"table": None}


def _reads_as_it_is(content: Content) -> Content:
    """The next version may store a mend as differences, and a replaced photo. The forms before it are still read."""
    return content


GAME = FileFormat(
    "swampside-game",
    msg("This is not a game from Swampside: it must have “format”: “swampside-game”, and a “version”."),
    msg("This is one game. Use “Import a game” in History."),
    upgrades=(_reads_as_it_is,),
)
EDITION = FileFormat(
    "swampside-edition",
    msg("This is not an edition file from Swampside: it must have “format”: “swampside-edition”, and a “version”."),
    msg("This is a file of box details. Use “Import” in that game's Box details."),
)
BACKUP = FileFormat(
    "swampside-backup",
    msg("This is not a whole backup from Swampside. Choose the zip file that History saved."),
    msg("This is a backup. Use “Restore a backup” in History."),
    upgrades=(_name_the_table_in_use, _reads_as_it_is),
)
