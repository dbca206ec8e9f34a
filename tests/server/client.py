"""The HTTP API, and the real program in a process of its own."""

import re
import subprocess
import sys
import uuid
from contextlib import contextmanager

import httpx

from tests.core.nenuphar_table import setup

SWAMPSIDE = [sys.executable, "-c", "from server.cli.main import main; main()"]


class Client(httpx.Client):
    def __init__(self, url, **options):
        super().__init__(base_url=url, trust_env=False, timeout=60, verify=False, **options)

    def start(self, players=2, **options):
        return self.post("/api/games", json={"kind": "nenuphar", "setup": setup(players, **options)}).json()["id"]

    def game(self, game):
        return self.get(f"/api/games/{game}").json()

    def command(self, game, type, id=None, seen=None, **fields):
        seen = self.game(game)["revision"] if seen is None else seen
        body = {"id": id or uuid.uuid4().hex, "seen": seen, "command": {"type": type, **fields}}
        return self.post(f"/api/games/{game}/commands", json=body)

    def scores(self, game):
        return [standing["score"] for standing in self.game(game)["summary"]["standings"]]


def swampside(*arguments):
    return subprocess.run([*SWAMPSIDE, *map(str, arguments)], capture_output=True, text=True, timeout=120)


@contextmanager
def running(*arguments):
    """The process and its address."""
    words = [*SWAMPSIDE, *map(str, arguments), "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://localhost:(\d+)", process.stdout.readline())
            assert address, process.stderr.read()
            yield process, f"http://127.0.0.1:{address[1]}"
        finally:
            process.kill()
