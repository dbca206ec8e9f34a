"""Letting other devices in, and sending them away."""

from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from core.commands import Strict
from core.messages import msg
from server.errors import Refusal
from server.services import Services
from server.web.guard import cookie_name, is_admitted, token_of
from server.web.invitations import destination, invitation
from server.web.pages import page, render
from server.web.replies import Done, Go, Notice, notice
from server.web.requests import App, require_host
from server.web.routing import api_router
from server.web.wording import worded

_A_YEAR = 365 * 24 * 3600
# By a word of the User-Agent. An iPad's Safari calls itself a Macintosh.
_DEVICES = {
    "iPad": "iPad",
    "iPhone": "iPhone",
    "Android": "Android",
    "Windows": "Windows",
    "Macintosh": "iPad/Mac",
    "CrOS": "Chromebook",
    "Linux": "Linux",
}

router = api_router()


class JoinCode(Strict):
    code: str = ""
    then: str = ""


class GuestName(Strict):
    guest: str
    name: str = ""


class Revocation(Strict):
    guest: str | None = None


@router.get("/join")
def join_page(request: Request, app: App) -> Response:
    onward = RedirectResponse(destination(request.query_params.get("then", "")), 303)
    if is_admitted(request, app.access):
        return onward
    if "code" not in request.query_params:
        return page(request, "join.html", problem="")
    try:
        return _admitted(request, app, request.query_params["code"], onward)
    except Refusal as refusal:
        return HTMLResponse(render(request, "join.html", problem=refusal.message), refusal.status)


@router.post("/api/join")
def join(request: Request, app: App, body: JoinCode, response: Response) -> Go:
    """Lets this device in. Keep the cookie that the reply sets."""
    _admitted(request, app, body.code, response)
    return Go(go=destination(body.then))


@router.get("/screens")
def screens(request: Request, app: App) -> HTMLResponse:
    own = app.access.guest(token_of(request))
    return page(request, "screens.html", guests=app.access.guests, own=own, invitation=invitation(request, app))


@router.post("/api/guests/rename")
def rename(request: Request, app: App, body: GuestName) -> Done:
    own = app.access.guest(token_of(request))
    if not own or own.id != body.guest:
        require_host(request, msg("Only the machine that runs Swampside can rename another device. Do it there."))
    app.access.rename(body.guest, body.name)
    app.changes.announce("access")
    return Done()


@router.post("/api/guests/revoke")
def revoke(request: Request, app: App, body: Revocation) -> Notice:
    require_host(request, msg("Only the machine that runs Swampside can remove a device. Do it there."))
    app.access.revoke(body.guest)
    app.changes.announce("access")
    return notice(request, msg("Removed. The code has changed too."))


def _admitted(request: Request, app: Services, code: str, response: Response) -> Response:
    browser = request.headers.get("user-agent", "")
    label = next((name for word, name in _DEVICES.items() if word in browser), worded(request, msg("Device")))
    token = app.access.join(code, request.client.host if request.client else "", label)
    response.set_cookie(cookie_name(request), token, max_age=_A_YEAR, httponly=True, samesite="lax")
    app.changes.announce("access")
    return response
