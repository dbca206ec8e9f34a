"""Opens the ports, and runs the server until it is told to stop."""

import asyncio
import errno
import logging
import os
import socket
from contextlib import suppress
from functools import partial
from types import FrameType

import uvicorn

from core.messages import msg
from server.errors import Refusal
from server.services import Ports, Services
from server.web.addresses import machine_names, network_hosts
from server.web.app import build_app
from server.web.certificate import tls_context
from server.web.connections import FIRST_REQUEST_SECONDS, KEEP_ALIVE_SECONDS, ImpatientProtocol

MOST_CONNECTIONS = 256
# Hyper-V and WSL reserve ports by the hundred.
_USUAL_PORTS = range(8000, 8400)
_HTTPS_ABOVE = 443
"""So that port 8000 goes with 8443."""
_log = logging.getLogger(__name__)


def listen(host: str, port: int, option: str = "--port") -> socket.socket:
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
                    "Port {port} is in use, perhaps by Swampside. Stop that, or add {option} {other}.",
                    port=port,
                    option=option,
                    other=other,
                )
            ) from None
        if number == errno.EACCES:
            raise Refusal(
                msg(
                    "This account may not use port {port}. Choose one above 1024 with {option}.",
                    port=port,
                    option=option,
                )
            ) from None
        raise Refusal(
            msg("“{host}” is not an address of this machine. Leave --host out to listen on all.", host=host)
        ) from None


def listen_for_http(host: str, port: int | None) -> socket.socket:
    """With no `port`, one that is taken or reserved gives way to the next, since a double-click cannot name another."""
    for usual in _USUAL_PORTS if port is None else ():
        with suppress(Refusal):
            return listen(host, usual)
    return listen(host, port or 0)


def listen_for_https(host: str, port: int | None, http_port: int) -> socket.socket:
    """With no `port`, it is the same at every start if it can be, so that a phone comes back by itself."""
    if port is not None:
        return listen(host, port, "--https-port")
    with suppress(Refusal, OverflowError):
        return listen(host, http_port + _HTTPS_ABOVE)
    return listen(host, 0)


class Server(uvicorn.Server):
    def __init__(self, services: Services, https_listener: socket.socket | None = None) -> None:
        """The same pages are served on `https_listener`, for a phone that is the camera."""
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
        self._services, self._https_listener = services, https_listener
        self._tls = None
        if https_listener:
            try:
                self._tls = tls_context(services.folder, [*machine_names(), *network_hosts(https_listener)])
            except OSError as fault:  # A full disk must not keep the players from their games.
                _log.warning("No phone can be the live camera, as its certificate cannot be saved: %s", fault)

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # Windows' default loop stops listening after one aborted connection: github.com/python/cpython/issues/93821
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self.serve(sockets))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn has TLS on all its sockets or on none. This one shares its limits and its shutdown."""
        await super().startup(sockets)
        if sockets and self._https_listener and self._tls:
            self._services.ports = Ports(sockets[0].getsockname()[1], self._https_listener.getsockname()[1])
            protocol = partial(ImpatientProtocol, self.config, self.server_state, {})
            self.servers.append(
                await asyncio.get_running_loop().create_server(
                    protocol, sock=self._https_listener, ssl=self._tls, ssl_handshake_timeout=FIRST_REQUEST_SECONDS
                )
            )

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # Uvicorn waits for open responses, and a screen's stream would never end by itself.
        self._services.changes.close()
        super().handle_exit(sig, frame)
