"""Middleware that lets a request through only from this site's own pages, on the host or a device that has joined."""

import ipaddress
from collections.abc import Callable
from urllib.parse import urlencode, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from core.messages import msg
from server.access import Access
from server.web.addresses import machine_names
from server.web.invitations import DESTINATIONS, destination
from server.web.replies import json_reply, refused
from server.web.wording import worded

LONGEST_QUERY = 8_000
_OPEN_TO_ALL = ("/join", "/api/join", "/api/language")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; style-src 'self' 'unsafe-inline'; "
        "frame-ancestors 'none'; base-uri 'none'; form-action 'self'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def cookie_name(request: Request) -> str:
    """Browsers share cookies between ports, and the demo may run beside the real thing. Our two ports share one."""
    ports, port = request.app.state.services.ports, request.url.port or 80
    return f"swampside-{ports.http if ports and request.url.scheme == 'https' else port}"


def is_host(request: Request) -> bool:
    """Whether the request was made on the machine that runs Swampside, and not passed on by a proxy there."""
    if not request.client or any(name in request.headers for name in ("forwarded", "x-forwarded-for", "x-real-ip")):
        return False
    own_address = (request.scope.get("server") or [None])[0]
    return request.client.host in ("127.0.0.1", "::1", "::ffff:127.0.0.1", own_address)


def token_of(request: Request) -> str | None:
    return request.cookies.get(cookie_name(request))


def is_admitted(request: Request, access: Access) -> bool:
    return is_host(request) or access.admits(token_of(request))


class Guard:
    def __init__(self, app: ASGIApp, access: Access, on_first_reached: Callable[[], None]) -> None:
        """`on_first_reached` is called at the first request from another device, joined or not."""
        self._on_first_reached: Callable[[], None] | None = on_first_reached
        self._app = app
        self._access = access
        self._names = set(machine_names())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-cache" if scope["path"].startswith("/static/") else "no-store")
            await send(message)

        request = Request(scope)
        if self._on_first_reached and not is_host(request):
            self._on_first_reached()
            self._on_first_reached = None
        await (self._refusal(request) or self._app)(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> Response | None:
        path = request.scope["path"]
        if not self._is_our_name(request.headers.get("host", "")):
            return PlainTextResponse(
                worded(request, msg("Open Swampside by the address that it printed when it started.")), 421
            )
        if _is_from_another_site(request):
            message = msg("Another web page cannot use Swampside. Open Swampside's own address.")
            return json_reply(refused(request, "other_site", message), 403)
        if len(request.scope["query_string"]) + len(path) > LONGEST_QUERY:
            message = msg("The address is longer than {n:,} characters. Start again.", n=LONGEST_QUERY)
            return json_reply(refused(request, "too_long", message), 414)
        if path in _OPEN_TO_ALL or path.startswith("/static/") or is_admitted(request, self._access):
            return None
        if path.startswith("/api/"):
            message = msg("This device has not joined the table. Scan the QR code, or type the code.")
            return json_reply(refused(request, "join", message), 401)
        then = next((word for word, page in DESTINATIONS.items() if page == path), path)
        return RedirectResponse(f"/join?{urlencode({'then': then})}" if destination(then) != "/" else "/join", 303)

    def _is_our_name(self, header: str) -> bool:
        """Guards against DNS rebinding: another site's domain that points here would otherwise count as this site."""
        try:
            address = urlsplit(f"//{header}")
            if address.netloc != header or "@" in header or address.port == 0:
                return False
            return address.hostname in self._names or bool(ipaddress.ip_address(address.hostname or ""))
        except ValueError:
            return False


def _is_from_another_site(request: Request) -> bool:
    origin = request.headers.get("origin")
    if origin is not None and origin.partition("://")[2].lower() != request.headers["host"].lower():
        return True
    opens_a_page = (
        request.method == "GET"
        and request.headers.get("sec-fetch-dest") == "document"
        and not request.scope["path"].startswith("/api/")
    )
    return request.headers.get("sec-fetch-site") in ("cross-site", "same-site") and not opens_a_page
