"""A real server in a process of its own, and what the benchmark asks it."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import psutil

from benchmarks.crashes import server
from benchmarks.phone.chromium import HOST
from benchmarks.score.truth import Counts
from vision.reading import BOTTOM


@dataclass(frozen=True)
class Served:
    process: psutil.Process
    host: httpx.Client

    @property
    def address(self) -> str:
        return f"http://{HOST}:{self.host.base_url.port}"

    def joining_link(self, then: str = "") -> str:
        """As a QR code has it."""
        camera_link = re.search(r"code=(\w+)", self.host.get("/phone").text)
        if not camera_link:
            raise RuntimeError("The page that leads to the camera has no code.")
        return f"{self.address}/join?code={camera_link[1]}&then={then}"

    def state(self, game: str) -> Mapping[str, Any]:
        state: Mapping[str, Any] = self.host.get(f"/api/games/{game}").json()["state"]
        return state


@contextmanager
def empty_server(*flags: str | Path) -> Iterator[Served]:
    with TemporaryDirectory() as folder, server("serve", "--data", folder, *flags) as (process, host):
        yield Served(psutil.Process(process.pid), host)


def counts_in_game(state: Mapping[str, Any]) -> Counts:
    return Counter((frog["colour"], frog["place"]) for frog in state["frogs"])


def on_pads(counts: Counts) -> Counts:
    """What decides the picks."""
    return Counter({(colour, place): n for (colour, place), n in counts.items() if place != BOTTOM})
