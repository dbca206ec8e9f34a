"""Turns whatever goes wrong into a message: JSON for the API, and a page for a page."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from calibration.errors import CalibrationError
from core.errors import Malformed, RuleError
from hardware.errors import DeviceError
from server.errors import Refusal
from server.web.pages import render
from vision.errors import CannotSee

_EXPECTED = (Refusal, RuleError, CalibrationError, CannotSee, DeviceError, HTTPException, RequestValidationError)


def handle_faults(app: FastAPI) -> None:
    for kind in (*_EXPECTED, ClientDisconnect, OSError, Exception):
        app.add_exception_handler(kind, _answer)


async def _answer(request: Request, fault: Exception) -> Response:
    status, code, message = _described(fault)
    if request.url.path.startswith("/api/"):
        can_overrule = isinstance(fault, RuleError) and fault.can_overrule
        return JSONResponse({"code": code, "message": message, "can_overrule": can_overrule}, status)
    return HTMLResponse(render(request, "fault.html", message=message), status)


def _described(fault: Exception) -> tuple[int, str, str]:
    match fault:
        case Refusal():
            return fault.status, fault.code, str(fault)
        case RuleError():
            return 400 if isinstance(fault, Malformed) else 409, fault.code, str(fault)
        case CalibrationError() | CannotSee() | DeviceError():
            return 400, "device", str(fault)
        case HTTPException():
            return fault.status_code, "not_found", "There is nothing of that kind at this address. Start from Home."
        case RequestValidationError() | ClientDisconnect():
            return 400, "malformed", "The request was incomplete. Reload the page, and try again."
        case OSError():
            return 507, "storage", f"A file could not be used: {fault.strerror}. Check the disk's free space."
        case _:
            return 500, "bug", "Swampside could not do that, through a fault of its own. Your games are safe."
