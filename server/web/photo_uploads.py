"""Uploaded photos, within a memory budget: they wait on disk, and are shrunk and used one at a time."""

import asyncio
import ctypes
import platform
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, TypeVar

from core.messages import msg
from hardware.photos import Image, read_photo
from server.play.file_formats import LARGEST_FILE
from server.web.requests import saved_upload
from server.wizard.wizard import WIDEST

T = TypeVar("T")
PhotoFile = Annotated[Path, saved_upload(LARGEST_FILE)]

_photo_thread = ThreadPoolExecutor(1, thread_name_prefix="photos")


async def use_photo(upload: Path, use: Callable[[Image], T]) -> T:
    return await asyncio.wrap_future(_photo_thread.submit(_read_and_use, upload, use))


def _read_and_use(upload: Path, use: Callable[[Image], T]) -> T:
    try:
        with upload.open("rb") as file:
            image = read_photo(file, msg("The photo"), WIDEST)
        _return_freed_memory()
        return use(image)
    finally:
        _return_freed_memory()


def _return_freed_memory() -> None:
    """glibc keeps what each thread has freed for that thread, so the process would grow with every photo."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
