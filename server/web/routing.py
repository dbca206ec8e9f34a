"""Routers whose routes declare their JSON body as a model: `def rename(app: App, body: Rename) -> Notice`."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import BaseModel
from starlette.datastructures import MutableHeaders

from core.commands import parse
from server.web.requests import read_json


class _ReadRequest(Request):
    """Hands FastAPI a body that is already parsed. FastAPI would skip one whose content type is not JSON."""

    def __init__(self, request: Request, content: dict[str, Any]) -> None:
        MutableHeaders(scope=request.scope)["content-type"] = "application/json"
        super().__init__(request.scope, request.receive)
        self._content = content

    async def body(self) -> bytes:
        return b"{}"

    async def json(self) -> dict[str, Any]:
        return self._content


class _JsonRoute(APIRoute):
    """Reads the body within the limits, whatever its content type: `curl -d` calls it a form. No body is `{}`."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        model = self.body_field.field_info.annotation if self.body_field else None
        if not (isinstance(model, type) and issubclass(model, BaseModel)):
            return handle

        async def handle_json(request: Request) -> Response:
            content = await read_json(request)
            try:
                return await handle(_ReadRequest(request, content))
            except RequestValidationError:
                parse(model, content)  # Raises the same refusal as a malformed command gets.
                raise

        return handle_json


def api_router(prefix: str = "") -> APIRouter:
    return APIRouter(prefix=prefix, route_class=_JsonRoute)
