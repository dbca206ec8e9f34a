"""Opens the port, finds the addresses to show, and runs the server until it is told to stop."""

import errno
import os
import socket
from contextlib import suppress
from types import FrameType

import ifaddr
import uvicorn

from core.messages import msg
from server.errors import Refusal
from server.services import Services
from server.web.app import build_app
from server.web.connections import KEEP_ALIVE_SECONDS, ImpatientProtocol

MOST_CONNECTIONS = 256
_EVERY_ADDRESS = ("0.0.0.0", "::")


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind((host, port))
            listener.listen(MOST_CONNECTIONS)
        except BaseException:
            listener.close()
            raise
        return listener
    except (OSError, UnicodeError, TypeError) as fault:
        number = getattr(fault, "errno", None)
        if number == errno.EADDRINUSE:
            other = port + 1 if port < 65535 else 8000
            raise Refusal(
                msg(
                    "Port {port} is in use, perhaps by Swampside. Stop that, or add --port {other}.",
                    port=port,
                    other=other,
                )
            ) from None
        if number == errno.EACCES:
            raise Refusal(
                msg("This account may not use port {port}. Choose one above 1024 with --port.", port=port)
            ) from None
        raise Refusal(
            msg("“{host}” is not an address of this machine. Leave --host out to listen on all.", host=host)
        ) from None


def own_address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return _url("localhost" if host in (*_EVERY_ADDRESS, "127.0.0.1") else host, port)


def network_addresses(listener: socket.socket) -> list[str]:
    """The default route's address comes first, since the others are often virtual adapters."""
    host, port = listener.getsockname()[:2]
    hosts = [host]
    if host in _EVERY_ADDRESS:
        hosts = [*_default_route(), *_adapters()]
    return [_url(each, port) for each in dict.fromkeys(hosts) if not each.startswith(("127.", "::1", "169.254."))]


class Server(uvicorn.Server):
    def __init__(self, services: Services) -> None:
        config = uvicorn.Config(
            build_app(services),
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            lifespan="off",
            http=ImpatientProtocol,
            ws="none",
            limit_concurrency=MOST_CONNECTIONS,
            timeout_graceful_shutdown=1,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
        )
        super().__init__(config)
        self._services = services

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # Uvicorn waits for open responses, and a screen's stream would never end by itself.
        self._services.changes.close()
        super().handle_exit(sig, frame)


def _default_route() -> list[str]:
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        # Connecting a datagram socket only looks up the route: nothing is sent. The address is one kept for examples.
        probe.connect(("192.0.2.1", 9))
        return [probe.getsockname()[0]]
    return []


def _adapters() -> list[str]:
    return [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
