"""The one stream that each open screen listens to."""

import json
from collections.abc import AsyncIterator

from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse

from server.errors import Refusal
from server.web.guard import is_admitted
from server.web.requests import App

MOST_SCREENS = 64
HEARTBEAT_SECONDS = 3

router = APIRouter()


@router.get("/api/stream")
async def stream(request: Request, app: App) -> StreamingResponse:
    if len(app.changes) >= MOST_SCREENS:
        raise Refusal(f"{MOST_SCREENS} screens are open already. Close one.", status=503, code="too_many_screens")

    async def messages() -> AsyncIterator[str]:
        with app.changes.listening() as listener:
            topics = ["all"]
            while not app.changes.closed and is_admitted(request, app.access):
                yield f"data: {json.dumps(topics)}\n\n"
                topics = await listener.topics(HEARTBEAT_SECONDS)

    return StreamingResponse(messages(), media_type="text/event-stream")
