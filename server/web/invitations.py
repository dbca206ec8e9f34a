"""Links and QR codes that let a device in, and lead it to a page."""

from dataclasses import dataclass

import segno
from markupsafe import Markup
from starlette.requests import Request

from server.services import Services
from server.web.addresses import url

DESTINATIONS = {"phone": "/phone", "camera": "/phone/camera", "show": "/show"}
"""Where `/join?then=…` may lead."""


@dataclass(frozen=True)
class Invitation:
    qr: Markup
    """As SVG. Empty if no other device can reach this machine."""
    addresses: list[str]
    code: str
    at_the_computer: bool
    """The page is open at the address that only this machine has, so on no phone."""


def invitation(request: Request, app: Services, then: str = "") -> Invitation:
    qr = ""
    if app.addresses:
        qr = segno.make(joining_link(app.addresses[0], app, then)).svg_inline(light="#fff", omitsize=True)
    return Invitation(Markup(qr), app.addresses, app.access.code, request.url.hostname in ("localhost", "127.0.0.1"))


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
