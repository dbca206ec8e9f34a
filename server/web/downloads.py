"""Responses that a browser saves as files."""

import json
import re
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from fastapi.responses import FileResponse, Response
from starlette.background import BackgroundTask


def attachment(name: str) -> dict[str, str]:
    plain = re.sub(r"[^A-Za-z0-9.]+", "-", name).lstrip("-.")
    return {"Content-Disposition": f'attachment; filename="{plain}"'}


def json_download(content: Mapping[str, Any], name: str, indent: int | None = None) -> Response:
    text = json.dumps(content, ensure_ascii=False, indent=indent) + "\n"
    return Response(text, media_type="application/json", headers=attachment(name))


def file_download(write: Callable[[Path], None], name: str) -> Response:
    """For what may be too large for memory. If the download breaks off, the folder goes when it is collected."""
    folder = tempfile.TemporaryDirectory(prefix="swampside-")
    path = Path(folder.name) / "download"
    write(path)
    return FileResponse(path, headers=attachment(name), background=BackgroundTask(folder.cleanup))


def zip_download(files: Iterable[tuple[str, bytes]], name: str) -> Response:
    def write(path: Path) -> None:
        with zipfile.ZipFile(path, "w") as archive:
            for member, data in files:
                archive.writestr(member, data)

    return file_download(write, name)
