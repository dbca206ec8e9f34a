"""The system's temporary folder, where uploads and downloads wait. It is often on another disk than the data."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from core.messages import msg
from server.errors import DiskFull


def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    with writing_scratch():
        return tempfile.TemporaryDirectory(prefix="swampside-")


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
