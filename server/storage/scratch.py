"""The system's temporary folder, where uploads and downloads wait. It is often on another disk than the data."""

import hashlib
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from core.messages import msg
from server.errors import DiskFull


def scratch_folder(data: Path) -> tempfile.TemporaryDirectory[str]:
    """For the server that has this `data` folder."""
    with writing_scratch():
        return tempfile.TemporaryDirectory(prefix=_prefix(data))


def remove_scratch(data: Path) -> None:
    """What a killed server left behind. Only the holder of the data folder's lock may call this."""
    with suppress(OSError):  # With no temporary folder at all, the first upload says so.
        for folder in Path(tempfile.gettempdir()).glob(f"{_prefix(data)}*"):
            shutil.rmtree(folder, ignore_errors=True)


def _prefix(data: Path) -> str:
    return f"swampside-{hashlib.sha256(bytes(data.resolve())).hexdigest()[:12]}-"


@contextmanager
def writing_scratch() -> Iterator[None]:
    """For code that writes only there: a failure to write names that folder."""
    try:
        yield
    except (OSError, DiskFull) as fault:
        folder = tempfile.tempdir or "TMPDIR"
        # Bad data in a zip, or a file from elsewhere that cannot be read, is not the temporary folder's fault.
        if isinstance(fault, OSError) and not (fault.errno and str(fault.filename or folder).startswith(folder)):
            raise
        raise DiskFull(
            msg(
                "The temporary folder, {folder}, is full or cannot be written to. Free some space there, or start "
                "Swampside with TMPDIR set to another folder.",
                folder=folder,
            )
        ) from fault
