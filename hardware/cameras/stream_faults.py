"""Why a stream does not open. FFmpeg reports an unknown name and a refused certificate alike, as an I/O error."""

import socket
import ssl
from urllib.parse import urlsplit

import av.error

from hardware.notice import Notice

PORTS = {"http": 80, "https": 443, "rtsp": 554, "rtsps": 322, "rtmp": 1935}
TRUST = "#trust"
"""Ends the address of a camera whose certificate is taken on trust."""
EXAMPLE = "http://192.168.1.20:8080/video"

_SECURE = ("https", "rtsps")
_CONNECT_SECONDS = 3


def why_not_open(url: str, name: str, fault: Exception | None, trusted: bool) -> Notice:
    """`fault` is None if it opened, and had no video."""
    match fault:
        case av.error.HTTPUnauthorizedError() | av.error.HTTPForbiddenError() if "@" in url or "=" in url:
            return Notice("{camera} refuses the user name or the password. Check both.", camera=name)
        case av.error.HTTPUnauthorizedError() | av.error.HTTPForbiddenError():
            example = name.replace("://", "://USER:PASSWORD@")
            return Notice("{camera} wants a password. Write it like {example}", camera=name, example=example)
        case av.error.HTTPNotFoundError():
            return Notice("The camera answers, but has nothing at {camera}. Check the end of the address.", camera=name)
        case av.error.HTTPError():
            return Notice(
                "{camera} answers with an error. Close other programs that show it, or restart the camera.", camera=name
            )
    if cause := _why_no_connection(url, name, trusted):
        return cause
    if isinstance(fault, av.error.ExitError | ConnectionError | TimeoutError):
        return Notice(
            "{camera} is there, but sends no video. Restart it, and check how its address starts: http, https or rtsp.",
            camera=name,
        )
    return Notice(
        "{camera} answers, but not with video. Use the address of the video itself, like {example}",
        camera=name,
        example=EXAMPLE,
    )


def _why_no_connection(url: str, name: str, trusted: bool) -> Notice | None:
    parts = urlsplit(url)
    host, port = parts.hostname or "", parts.port or PORTS[parts.scheme]
    try:
        with socket.create_connection((host, port), _CONNECT_SECONDS) as connection:
            return _why_not_secure(connection, host, name, trusted) if parts.scheme in _SECURE else None
    except (socket.gaierror, UnicodeError):
        return Notice("No device is called {host}. Check the spelling, or use the camera's IP address.", host=host)
    except ConnectionRefusedError:
        return Notice(
            "{host} is there, but nothing answers on port {port}. Start the camera's app, and check that number.",
            host=host,
            port=port,
        )
    except OSError:
        return Notice("{host} cannot be reached. Check that the camera is on, and on the same Wi-Fi.", host=host)


def _why_not_secure(connection: socket.socket, host: str, name: str, trusted: bool) -> Notice | None:
    plain = name.replace("s://", "://", 1)
    try:
        ssl.create_default_context().wrap_socket(connection, server_hostname=host).close()
    except ssl.SSLCertVerificationError:
        if not trusted:
            return Notice(
                "The certificate of {camera} is not trusted, as is usual for a camera's own. "
                "If this is your camera, add {mark} to the end of its address, or try {plain}",
                camera=name,
                mark=TRUST,
                plain=plain,
            )
    except OSError:
        return Notice("{camera} does not take a secure connection. Try {plain}", camera=name, plain=plain)
    return None
