"""Letting other devices in, and sending them away."""

import segno
from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from markupsafe import Markup

from core.commands import Strict
from core.messages import msg
from server.errors import Refusal
from server.services import Services
from server.web.guard import cookie_name, is_admitted
from server.web.pages import page, render
from server.web.replies import Go, Notice, notice
from server.web.requests import App, require_host
from server.web.routing import api_router

_A_YEAR = 365 * 24 * 3600
_DEVICES = ("iPad", "iPhone", "Android", "Windows", "Macintosh", "Linux")

router = api_router()


class JoinCode(Strict):
    code: str = ""


class Revocation(Strict):
    guest: str | None = None


@router.get("/join")
def join_page(request: Request, app: App) -> Response:
    if is_admitted(request, app.access):
        return RedirectResponse("/", 303)
    if "code" not in request.query_params:
        return page(request, "join.html", problem="")
    try:
        return _admitted(request, app, request.query_params["code"], RedirectResponse("/", 303))
    except Refusal as refusal:
        return HTMLResponse(render(request, "join.html", problem=refusal.message), refusal.status)


@router.post("/api/join")
def join(request: Request, app: App, body: JoinCode, response: Response) -> Go:
    """Lets this device in. Keep the cookie that the reply sets."""
    _admitted(request, app, body.code, response)
    return Go(go="/")


@router.get("/screens")
def screens(request: Request, app: App) -> HTMLResponse:
    qr = ""
    if app.addresses:
        symbol = segno.make(f"{app.addresses[0]}/join?code={app.access.code}")
        qr = Markup(symbol.svg_inline(light="#fff", omitsize=True, title="QR code to join this table"))
    return page(request, "screens.html", access=app.access, addresses=app.addresses, qr=qr)


@router.post("/api/guests/revoke")
def revoke(request: Request, app: App, body: Revocation) -> Notice:
    require_host(request, msg("Only the machine that runs Swampside can remove a device. Do it there."))
    app.access.revoke(body.guest)
    app.changes.announce("access")
    return notice(request, msg("Removed. The code has changed too."))


def _admitted(request: Request, app: Services, code: str, response: Response) -> Response:
    browser = request.headers.get("user-agent", "")
    label = next((device for device in _DEVICES if device in browser), "Device")
    token = app.access.join(code, request.client.host if request.client else "", label)
    response.set_cookie(cookie_name(request), token, max_age=_A_YEAR, httponly=True, samesite="lax")
    app.changes.announce("access")
    return response
