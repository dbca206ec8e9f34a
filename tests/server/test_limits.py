"""Screens, connections and uploads stay within their limits."""

import io
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

import PIL.Image
import pytest

from server.web import connections, photo_uploads, requests
from server.web.routes.stream import MOST_SCREENS
from tests.server.client import Client
from tests.site import until

STREAM = b"GET /api/stream HTTP/1.1\r\nHost: localhost\r\n\r\n"


@pytest.fixture
def connect(site):
    with ExitStack() as stack:
        yield lambda: stack.enter_context(socket.create_connection(("127.0.0.1", urlsplit(site.url).port), 60))


def until_closed(connection):
    return b"".join(iter(lambda: connection.recv(65536), b""))


def test_of_100_screens_that_come_at_once_64_get_a_stream_and_a_closed_one_makes_room(site, host, connect):
    screens = [connect() for _ in range(100)]
    for screen in screens:
        screen.sendall(STREAM)
    statuses = [screen.recv(12)[-3:] for screen in screens]
    assert (statuses.count(b"200"), statuses.count(b"503")) == (MOST_SCREENS, 100 - MOST_SCREENS) == (64, 36)
    assert host.get("/api/stream").json()["code"] == "too_many_screens"
    screens[statuses.index(b"200")].close()
    until(lambda: len(site.app.changes) == MOST_SCREENS - 1)


@pytest.mark.parametrize("said", [b"", b"GET / HTTP/1.1\r\nHost: loc"], ids=["nothing", "half a request"])
def test_a_connection_that_falls_silent_is_closed(connect, monkeypatch, said):
    monkeypatch.setattr(connections, "FIRST_REQUEST_SECONDS", 0.5)
    (connection := connect()).sendall(said)
    assert until_closed(connection) == b""


def test_half_a_second_request_does_not_keep_a_connection_but_a_stream_does(site, connect, monkeypatch):
    monkeypatch.setattr(connections, "KEEP_ALIVE_SECONDS", 0.5)
    first = b"GET /api/games HTTP/1.1\r\nHost: localhost\r\n\r\n"
    listening, stalling = connect(), connect()
    listening.sendall(first + STREAM)
    until(lambda: len(site.app.changes) == 1)
    stalling.sendall(first)
    assert stalling.recv(12).endswith(b"200")
    stalling.sendall(b"GET /")
    until_closed(stalling)
    assert len(site.app.changes) == 1


def test_a_body_that_stops_arriving_is_given_up(connect, monkeypatch):
    monkeypatch.setattr(requests, "LONGEST_PAUSE_SECONDS", 0.1)
    (connection := connect()).sendall(b"POST /api/games HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
    assert connection.recv(12).endswith(b"408")


def test_endless_headers_are_refused(connect):
    (connection := connect()).sendall(b"GET / HTTP/1.1\r\nPadding: " + b"x" * connections.LARGEST_HEAD)
    assert connection.recv(12).endswith(b"400")


def test_photos_are_shrunk_as_they_are_read_and_one_at_a_time(site, host, monkeypatch):
    decode, busy, shapes, photo = photo_uploads.read_photo, threading.Lock(), [], io.BytesIO()
    PIL.Image.new("RGB", (2400, 1200), "grey").save(photo, "JPEG")

    def decode_alone(*arguments):
        assert busy.acquire(blocking=False)
        time.sleep(0.05)
        shapes.append((image := decode(*arguments)).shape)
        busy.release()
        return image

    def upload(_):
        with Client(site.url) as phone:
            return phone.post("/api/wizard/empty/photo", content=photo.getvalue()).status_code

    monkeypatch.setattr(photo_uploads, "read_photo", decode_alone)
    host.post("/api/wizard/begin", json={"name": "Kitchen"})
    with ThreadPoolExecutor(4) as pool:
        assert (list(pool.map(upload, range(4))), shapes) == ([200] * 4, [(960, 1920, 3)] * 4)
