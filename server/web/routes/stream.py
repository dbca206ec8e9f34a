"""The one stream that each open screen listens to."""

import json
from collections.abc import AsyncIterator

from fastapi import Request
from fastapi.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from core.messages import msg
from server.errors import Refusal
from server.notifier import Listener
from server.services import Services
from server.web.guard import is_admitted
from server.web.openapi import file_reply
from server.web.requests import App
from server.web.routing import api_router

MOST_SCREENS = 64
HEARTBEAT_SECONDS = 3

router = api_router()


class _EventStream(Response):
    def __init__(self, request: Request, app: Services) -> None:
        super().__init__()
        self._request, self._app = request, app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # With no await between counting and joining, screens that come at once cannot all take the last place.
        if len(self._app.changes) >= MOST_SCREENS:
            message = msg("{n} screens are open already. Close one.", n=MOST_SCREENS)
            raise Refusal(message, status=503, code="too_many_screens")
        with self._app.changes.listening() as listener:
            await StreamingResponse(self._events(listener), media_type="text/event-stream")(scope, receive, send)

    async def _events(self, listener: Listener) -> AsyncIterator[str]:
        topics = ["all"]
        while not self._app.changes.closed and is_admitted(self._request, self._app.access):
            yield f"data: {json.dumps(topics)}\n\n"
            topics = await listener.topics(HEARTBEAT_SECONDS)


@router.get("/api/stream", response_class=Response, responses=file_reply("text/event-stream"))
async def stream(request: Request, app: App) -> Response:
    """Server-Sent Events. Each is a JSON list of the topics that changed, such as `["game:friday", "history"]`."""
    return _EventStream(request, app)
