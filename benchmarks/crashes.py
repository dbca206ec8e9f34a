"""Kills a real server at random moments of play, and checks what it had acknowledged."""

import re
import subprocess
import sys
import threading
import uuid
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

import httpx

from server.games import COMPANIONS
from server.play.edition_files import export_edition

TEAMS = [{"colour": colour} for colour in ("red", "blue", "yellow", "purple")]
SETUP = {"players": TEAMS, "way": "drawn"}
_SETUPS = {"nenuphar": SETUP, "namiji": {"players": ["Ann"]}, "nippon": {"players": ["Ann", "Ben"]}}
_ROTA = ("nenuphar", "namiji", "nenuphar", "nippon")
_PLACES = ("treble", "bass", "alto", "bottom")


@contextmanager
def server(*words: str | Path) -> Iterator[tuple[subprocess.Popen[str], httpx.Client]]:
    program = [sys.executable, "-c", "from server.cli.main import main; main()", *map(str, words)]
    with subprocess.Popen(
        [*program, "--host", "127.0.0.1", "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            port = re.search(r"localhost:(\d+)", process.stdout.readline() if process.stdout else "")
            if not port:
                raise RuntimeError("The server did not start.")
            with httpx.Client(
                base_url=f"http://127.0.0.1:{port[1]}", trust_env=False, verify=False, timeout=60
            ) as client:
                yield process, client
        finally:
            process.kill()


@dataclass
class Outcome:
    kills: int = 0
    in_mid_round: int = 0
    acknowledged: int = 0
    faults: list[str] = field(default_factory=list)


def kill_repeatedly(data: Path, kills: int, seed: int = 0) -> Outcome:
    random, outcome = Random(seed), Outcome()
    acknowledged: dict[str, list[str]] = defaultdict(list)
    playing: dict[str, dict[str, Any]] = {}
    while True:
        with server("serve", "--data", data) as (process, client):
            for game in playing.values():
                _check(client, game, acknowledged[game["id"]], outcome)
            if outcome.kills == kills:
                return outcome
            kind = _ROTA[outcome.kills % len(_ROTA)]
            if kind not in playing or playing[kind]["summary"]["over"]:
                playing[kind] = _start(client, kind)
            playing = {each: client.get(f"/api/games/{game['id']}").json() for each, game in playing.items()}
            killer = threading.Timer(random.uniform(0, 0.4), process.kill)
            killer.start()
            with suppress(httpx.TransportError):
                while not (game := playing[kind])["summary"]["over"]:
                    body = {"id": uuid.uuid4().hex, "seen": game["revision"], "command": _move(game, random)}
                    if client.post(f"/api/games/{game['id']}/commands", json=body).is_success:
                        acknowledged[game["id"]].append(body["id"])
                        outcome.acknowledged += 1
                    playing[kind] = client.get(f"/api/games/{game['id']}").json()
            killer.join()
            outcome.kills += 1


def _start(client: httpx.Client, kind: str) -> dict[str, Any]:
    rules = COMPANIONS[kind].rules
    client.post(f"/api/editions/{kind}/import", json=export_edition(rules, rules.sample_edition()))
    game = client.post("/api/games", json={"kind": kind, "setup": _SETUPS[kind]}).json()["id"]
    return dict(client.get(f"/api/games/{game}").json())


def _move(game: dict[str, Any], random: Random) -> dict[str, Any]:
    prompt = game["prompt"]
    if random.random() < 0.05 or not prompt["choices"]:
        return {"type": "undo"}
    if prompt["kind"] == "throw" and prompt["who"] is not None:
        frog = {"key": uuid.uuid4().hex, "place": random.choice(_PLACES), "xy": [random.uniform(0, 999), 300]}
        return {"type": "see", "new": [frog]}
    return dict(random.choice(prompt["choices"])["command"])


def _check(client: httpx.Client, last: dict[str, Any], ids: list[str], outcome: Outcome) -> None:
    now = client.get(f"/api/games/{last['id']}").json()
    stored = {step["id"] for step in client.get(f"/api/games/{last['id']}/export").json()["steps"]}
    outcome.in_mid_round += now["prompt"]["kind"] == "throw" and bool(now["state"]["frogs"])
    if lost := set(ids) - stored:
        outcome.faults.append(f"after kill {outcome.kills}, {len(lost)} acknowledged steps were gone")
    # One more step may have been stored, with its answer cut off.
    if now["revision"] not in (last["revision"], last["revision"] + 1):
        outcome.faults.append(f"after kill {outcome.kills}, the revision was {now['revision']}, not {last['revision']}")
    elif now["revision"] == last["revision"] and now["state"] != last["state"]:
        outcome.faults.append(f"after kill {outcome.kills}, the state was another")
