"""Turns whatever goes wrong into a message: JSON for the API, and a page for a page."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from calibration.errors import CalibrationError
from core.errors import Malformed, RuleError
from core.messages import msg
from hardware.errors import DeviceError
from server.errors import Refusal
from server.web.pages import render
from server.web.replies import json_reply, refused
from vision.errors import CannotSee

_EXPECTED = (Refusal, RuleError, CalibrationError, CannotSee, DeviceError, HTTPException, RequestValidationError)


def handle_faults(app: FastAPI) -> None:
    for kind in (*_EXPECTED, ClientDisconnect, OSError, Exception):
        app.add_exception_handler(kind, _answer)


async def _answer(request: Request, fault: Exception) -> Response:
    status, code, message = _described(fault)
    if not request.url.path.startswith("/api/"):
        return HTMLResponse(render(request, "fault.html", message=message), status)
    if isinstance(fault, RuleError):
        return json_reply(refused(request, code, message, fault.reason, fault.can_overrule), status)
    return json_reply(refused(request, code, message), status)


def _described(fault: Exception) -> tuple[int, str, str]:
    match fault:
        case Refusal():
            return fault.status, fault.code, fault.message
        case RuleError():
            return 400 if isinstance(fault, Malformed) else 409, fault.code, fault.message
        case CalibrationError() | CannotSee() | DeviceError():
            return 400, "device", fault.args[0]  # `str` would drop the message's template.
        case HTTPException():
            message = msg("There is nothing of that kind at this address. Start from Home.")
            return fault.status_code, "not_found", message
        case RequestValidationError() | ClientDisconnect():
            return 400, "malformed", msg("The request was incomplete. Reload the page, and try again.")
        case OSError():
            message = msg("A file could not be used: {problem}. Check the disk's free space.", problem=fault.strerror)
            return 507, "storage", message
        case _:
            return 500, "bug", msg("Swampside could not do that, through a fault of its own. Your games are safe.")
