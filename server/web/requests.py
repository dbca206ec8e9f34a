"""What routes are given: the services, and bodies that were read within their limits."""

import tempfile
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Annotated, Any

from fastapi import Depends, Request

from server.errors import Refusal
from server.play.json_files import read_object
from server.services import Services
from server.web.guard import is_host

LARGEST_JSON = 256_000
LARGEST_FILE = 30_000_000


async def chunks(request: Request, limit: int) -> AsyncIterator[bytes]:
    size = f"{limit // 1_000_000:,} MB" if limit >= 1_000_000 else f"{limit // 1000} kB"
    too_large = Refusal(f"That is larger than {size}, the most that is taken here.", status=413, code="too_large")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared[:18]) > limit:
        raise too_large
    received = 0
    async for chunk in request.stream():
        received += len(chunk)
        if received > limit:
            raise too_large
        yield chunk


def require_host(request: Request, action: str) -> None:
    if not is_host(request):
        raise Refusal(f"Only the machine that runs Swampside can {action}. Do it there.", status=403, code="host_only")


def whole_number(request: Request, name: str, default: int, low: int, high: int) -> int:
    """From the query string, and brought within range, so that an old link still shows something."""
    try:
        return max(low, min(high, int(request.query_params[name])))
    except (KeyError, ValueError):
        return default


def saved_upload(limit: int) -> Any:
    """A dependency that gives the body as a temporary file, for uploads that may be too large for memory."""

    async def saved(request: Request) -> AsyncIterator[Path]:
        with tempfile.TemporaryDirectory(prefix="swampside-") as folder:
            path = Path(folder) / "upload"
            with path.open("wb") as file:
                async for chunk in chunks(request, limit):
                    file.write(chunk)
            yield path

    return Depends(saved)


async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


async def read_json(request: Request) -> dict[str, Any]:
    data = b"".join([chunk async for chunk in chunks(request, LARGEST_JSON)])
    return read_object(data, "The request") if data else {}


async def _file(request: Request) -> bytes:
    return b"".join([chunk async for chunk in chunks(request, LARGEST_FILE)])


App = Annotated[Services, Depends(_services)]
Json = Annotated[dict[str, Any], Depends(read_json)]
File = Annotated[bytes, Depends(_file)]
Reply = dict[str, Any]
"""A page shows a reply's `message`, and opens its `go`."""
