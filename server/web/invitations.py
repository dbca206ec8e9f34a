"""Links and QR codes that let a device in, and lead it to a page."""

import re
from dataclasses import dataclass

import segno
from markupsafe import Markup
from starlette.requests import Request

from server.services import Services
from server.web.addresses import url

DESTINATIONS = {"phone": "/phone", "camera": "/phone/camera", "show": "/show"}
_GAME_PAGE = re.compile(r"/games/[\w-]{1,64}", re.ASCII)


def destination(then: str) -> str:
    """Where `/join?then=…` leads: to a named page or a game's, and never to another site."""
    return then if _GAME_PAGE.fullmatch(then) else DESTINATIONS.get(then, "/")


@dataclass(frozen=True)
class Invitation:
    qr: Markup
    """As SVG. Empty if no other device can reach this machine."""
    addresses: list[str]
    lasting_link: str | None
    """Joins by the computer's name. None if there is no such name, or the page is open by it already."""
    code: str
    at_the_computer: bool
    """The page is open at the address that only this machine has, so on no phone."""


def invitation(request: Request, app: Services, then: str = "") -> Invitation:
    qr = ""
    if app.addresses:
        qr = segno.make(joining_link(app.addresses[0], app, then)).svg_inline(light="#fff", omitsize=True)
    lasting = app.lasting_address if app.addresses and app.lasting_address != str(request.base_url)[:-1] else None
    at_the_computer = request.url.hostname in ("localhost", "127.0.0.1")
    return Invitation(
        Markup(qr), app.addresses, lasting and joining_link(lasting, app), app.access.code, at_the_computer
    )


def camera_link(request: Request, app: Services) -> str | None:
    """The camera page, over HTTPS. The link holds the code, in case the browser leaves its cookie behind."""
    if not app.ports:
        return None
    return joining_link(url(request.url.hostname or "localhost", app.ports.https, "https"), app, "camera")


def dashboard_link(request: Request, app: Services) -> str:
    """Back to plain HTTP, so that no address with a warning ends up on a home screen."""
    return url(request.url.hostname or "localhost", app.ports.http) if app.ports else "/"


def joining_link(address: str, app: Services, then: str = "") -> str:
    return f"{address}/join?code={app.access.code}" + (f"&then={then}" if then else "")
