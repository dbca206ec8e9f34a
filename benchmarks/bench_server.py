"""How quickly the server starts, stops, and brings a tap to 20 screens while the vision runs."""

import asyncio
import json
import signal
import statistics
import tempfile
import time
import uuid
from contextlib import closing, suppress
from pathlib import Path

import httpx

from benchmarks.crashes import SETUP, server
from server.services import Services

SCREENS = 20
TAPS = 200
TAP_TARGET_SECONDS = 0.05
HISTORY = 10_000
LONG_GAME = 5_000
_STARTS = 5


class _Connection:
    """Bare HTTP, since 20 full clients would take more of the machine than the server that is being measured."""

    def __init__(self, port: int) -> None:
        self._port = port

    async def open(self) -> "_Connection":
        self.reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)
        return self

    def send(self, path: str, body: bytes = b"") -> None:
        head = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
        self._writer.write(head.encode() + body)

    async def fetch(self, path: str, body: bytes = b"") -> tuple[dict[str, str], bytes]:
        self.send(path, body)
        lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().lower().strip().split("\r\n")
        headers = dict(line.split(": ", 1) for line in lines[1:])
        return headers, await self.reader.readexactly(int(headers["content-length"]))


class _Screen:
    """Does what a page does: listens, fetches itself again after a change, and polls the picture."""

    def __init__(self) -> None:
        self.shown: dict[int, float] = {}

    async def follow(self, port: int, game: str) -> None:
        stream, pages = await _Connection(port).open(), await _Connection(port).open()
        stream.send("/api/stream")
        while news := await stream.reader.read(65536):
            if any(topic in news for topic in (b'"all"', b'"table"', game.encode())):
                _, page = await pages.fetch(f"/games/{game}")
                revision = int(page.split(b'data-revision="')[1].split(b'"')[0])
                self.shown.setdefault(revision, time.perf_counter())

    async def watch(self, port: int) -> None:
        pictures = await _Connection(port).open()
        while True:
            headers, _ = await pictures.fetch("/api/camera.jpg")
            await asyncio.sleep(int(headers.get("next-poll-ms", 1000)) / 1000)

    def showed(self, revision: int) -> float | None:
        return min((at for seen, at in self.shown.items() if seen >= revision), default=None)


async def _delays(port: int, game: str) -> list[float]:
    screens, delays = [_Screen() for _ in range(SCREENS)], list[float]()
    tasks = [asyncio.create_task(job) for each in screens for job in (each.follow(port, game), each.watch(port))]
    hand = await _Connection(port).open()
    await hand.fetch("/api/demo/autoplay", b'{"mode": "all"}')
    await asyncio.sleep(2)
    async with asyncio.timeout(60):
        while not all(each.shown for each in screens):
            await asyncio.sleep(0.05)
    while len(delays) < TAPS:
        seen = max(screens[0].shown)
        command = {"type": "adjust", "player": 0, "points": 1 if len(delays) % 2 else -1}
        body = json.dumps({"id": uuid.uuid4().hex, "seen": seen, "command": command}).encode()
        tapped = time.perf_counter()
        revision = json.loads((await hand.fetch(f"/api/games/{game}/commands", body))[1]).get("revision")
        await asyncio.sleep(0.2)
        while revision and not all(each.showed(revision) for each in screens):
            await asyncio.sleep(0.05)
        if revision:
            delays.append(max(each.showed(revision) or 0 for each in screens) - tapped)
    for task in tasks:
        task.cancel()
    return delays


def _taps(label: str, folder: Path, game: str | None = None) -> None:
    with server("demo", "--data", folder) as (process, client):
        if game:
            client.post("/api/table/take", json={"game": game})
        else:
            game = client.post("/api/games", json={"kind": "nenuphar", "setup": SETUP | {"way": "referee"}}).json()[
                "id"
            ]
        delays = sorted(asyncio.run(_delays(client.base_url.port or 0, str(game))))
        median, slow = statistics.median(delays), delays[int(0.95 * len(delays))]
        print(f"A tap to {SCREENS} screens, {label}: median {1000 * median:.0f} ms, 95% within {1000 * slow:.0f} ms")
        if slow > TAP_TARGET_SECONDS:
            print(f"That misses the target of {1000 * TAP_TARGET_SECONDS:.0f} ms.")
        with suppress(httpx.TransportError), client.stream("GET", "/api/stream"):
            interrupted = time.perf_counter()
            process.send_signal(signal.SIGINT)
            process.wait()
        print(f"Ctrl+C with a screen open: {time.perf_counter() - interrupted:.2f} s")


def _start(label: str, *words: str | Path) -> None:
    times = []
    for _ in range(_STARTS):
        began = time.perf_counter()
        with server(*words) as (_, client):
            client.get("/").raise_for_status()
            times.append(time.perf_counter() - began)
    print(f"From launch to the home page, {label}: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s")


def _fill(folder: Path) -> str:
    with closing(Services(folder / "demo")) as app, app.database.transaction():
        for _ in range(HISTORY):
            game = app.games.start("nenuphar", SETUP | {"way": "referee"})
        for step in range(LONG_GAME):
            app.games.submit(game, {"type": "adjust", "player": 1, "points": 1 if step % 2 else -1})
    return game


def run(data: Path | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        fresh, full = Path(scratch) / "fresh", Path(scratch) / "full"
        _start("serve", "serve", "--data", fresh)
        _start("demo", "demo", "--data", fresh)
        _taps("new game", fresh)
        long_game = _fill(full)
        _taps(f"step {LONG_GAME:,} of game {HISTORY:,}", full, long_game)
        _start(f"serve with {HISTORY:,} games and a calibrated table", "serve", "--data", full / "demo")
