"""Replies that many routes share. A page shows a reply's `message`, and opens its `go`."""

from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.requests import Request

from core.messages import Message, StoredMessage, as_message
from server.web.wording import worded


class Done(BaseModel):
    """The request was carried out."""


class Notice(BaseModel):
    """The request was carried out, and `message` tells the player what it did."""

    message: str


class Go(BaseModel):
    """The request was carried out, and `go` is the page to open next."""

    go: str


class Refused(BaseModel):
    """The request was not carried out, and nothing was changed."""

    code: str = Field(description="The kind of refusal. It is stable.")
    reason: str = Field(description="The one rule that was broken, as `code.detail`, or else the same as `code`.")
    message: str = Field(description="For players. Its words may change.")
    wording: StoredMessage | None = Field(description="The template and values that `message` was made from.")
    can_overrule: bool = Field(description='Whether the command may be sent again with `"overrule": true`.')


def notice(request: Request, message: str) -> Notice:
    return Notice(message=worded(request, message))


def refused(request: Request, code: str, message: str, reason: str = "", can_overrule: bool = False) -> Refused:
    message = as_message(message)
    wording = message.stored if isinstance(message, Message) else None
    text = worded(request, message)
    return Refused(code=code, reason=reason or code, message=text, wording=wording, can_overrule=can_overrule)


def json_reply(reply: BaseModel, status: int) -> JSONResponse:
    return JSONResponse(reply.model_dump(mode="json"), status)
