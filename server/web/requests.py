"""What routes are given: the services, and bodies that were read within their limits."""

import asyncio
import time
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Annotated, Any

from fastapi import Depends, Request

from core.messages import msg
from server.errors import Refusal
from server.play.file_formats import LARGEST_FILE
from server.play.json_files import read_object
from server.services import Services
from server.storage.scratch import scratch_folder, writing_scratch
from server.web.guard import is_host

LARGEST_JSON = 256_000
LONGEST_PAUSE_SECONDS = 30.0
OFFSET_PARAMETER = {"parameters": [{"name": "offset", "in": "query", "schema": {"type": "integer", "default": 0}}]}
"""The `openapi_extra` of a route that calls `offset_of`."""

_SLOWEST_BYTES_PER_SECOND = 1000


async def chunks(request: Request, limit: int) -> AsyncIterator[bytes]:
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared[:18]) > limit:
        raise _too_large(limit)
    stream, received, began = request.stream(), 0, time.monotonic()
    while True:
        behind = time.monotonic() - began - received / _SLOWEST_BYTES_PER_SECOND
        try:
            async with asyncio.timeout(LONGEST_PAUSE_SECONDS - max(0, behind)):
                chunk = await anext(stream, None)
        except TimeoutError:
            message = msg("The request stopped arriving. Check the Wi-Fi, and try again.")
            raise Refusal(message, status=408, code="timeout") from None
        if chunk is None:
            return
        if (received := received + len(chunk)) > limit:
            raise _too_large(limit)
        yield chunk


def require_host(request: Request, refusal: str) -> None:
    if not is_host(request):
        raise Refusal(refusal, status=403, code="host_only")


def offset_of(request: Request) -> int:
    return whole_number(request, "offset", 0, 0, 10**9)


def whole_number(request: Request, name: str, default: int, low: int, high: int) -> int:
    """From the query string, and brought within range, so that an old link still shows something."""
    try:
        return max(low, min(high, int(request.query_params[name])))
    except (KeyError, ValueError):
        return default


def saved_upload(limit: int) -> Any:
    """A dependency that gives the body as a temporary file, for uploads that may be too large for memory."""

    async def saved(request: Request) -> AsyncIterator[Path]:
        with scratch_folder(request.app.state.services.folder) as folder:
            path = Path(folder) / "upload"
            with writing_scratch(), path.open("wb") as file:
                async for chunk in chunks(request, limit):
                    file.write(chunk)
            yield path

    return Depends(saved)


def _too_large(limit: int) -> Refusal:
    size = msg("{n:,} MB", n=limit // 10**6) if limit >= 10**6 else msg("{n} kB", n=limit // 1000)
    return Refusal(
        msg("That is larger than {size}, the most that is taken here.", size=size), status=413, code="too_large"
    )


async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


async def read_json(request: Request) -> dict[str, Any]:
    data = b"".join([chunk async for chunk in chunks(request, LARGEST_JSON)])
    return read_object(data, msg("The request")) if data else {}


async def _file(request: Request) -> bytes:
    return b"".join([chunk async for chunk in chunks(request, LARGEST_FILE)])


App = Annotated[Services, Depends(_services)]
File = Annotated[bytes, Depends(_file)]
