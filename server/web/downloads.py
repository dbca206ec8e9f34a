"""Responses that a browser saves as files."""

import json
import re
import zipfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from fastapi.responses import FileResponse, Response
from starlette.types import Receive, Scope, Send

from server.storage.scratch import scratch_folder, writing_scratch


def attachment(name: str) -> dict[str, str]:
    """A name that is not ASCII goes in `filename*` (RFC 6266), which browsers prefer to `filename`."""
    plain = re.sub(r"[^A-Za-z0-9.]+", "-", name).lstrip("-.")
    header = f'attachment; filename="{plain}"'
    if not name.isascii():
        safe = re.sub(r'[\x00-\x20\x7f/\\:*?"<>|]+', "-", name).lstrip("-.")
        header += f"; filename*=UTF-8''{quote(safe, safe='', errors='replace')}"
    return {"Content-Disposition": header}


def json_download(content: Mapping[str, Any], name: str, indent: int | None = None) -> Response:
    text = json.dumps(content, ensure_ascii=False, indent=indent) + "\n"
    return Response(text, media_type="application/json", headers=attachment(name))


class _TemporaryFileResponse(FileResponse):
    def __init__(self, folder: TemporaryDirectory[str], path: Path, name: str) -> None:
        super().__init__(path, headers=attachment(name))
        self._folder = folder

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._folder:  # It goes even if the download breaks off.
            await super().__call__(scope, receive, send)


def file_download(data: Path, write: Callable[[Path], None], name: str) -> Response:
    """For what may be too large for memory. `data` is the server's data folder."""
    folder = scratch_folder(data)
    path = Path(folder.name) / "download"
    try:
        with writing_scratch():
            write(path)
    except BaseException:
        folder.cleanup()
        raise
    return _TemporaryFileResponse(folder, path, name)


def zip_download(data: Path, files: Iterable[tuple[str, bytes]], name: str) -> Response:
    def write(path: Path) -> None:
        with zipfile.ZipFile(path, "w") as archive:
            for member, content in files:
                archive.writestr(member, content)

    return file_download(data, write, name)
