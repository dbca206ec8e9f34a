"""How long it takes to mend a step 200 steps back, and how many questions it takes to mend one slip."""

import statistics
import tempfile
import time
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.slips import WAYS, mended, slips
from core.errors import RuleError
from core.game import Position
from server.games import COMPANIONS
from server.play.games import Games
from server.services import Services

STEPS_BACK = 200
TARGET_SECONDS = 1.0
_TRIES = 5
_SLIPS = 100
_TEAMS = [{"name": colour.title(), "colour": colour} for colour in ("red", "blue", "yellow", "purple")]
_SETUPS: dict[str, dict[str, Any]] = {
    "nenuphar": {"players": _TEAMS, "way": "drawn"},
    "namiji": {"players": ["Ann"]},
    "nippon": {"players": _TEAMS},
}


def run(data: Path | None, tries: int = _TRIES, count: int = _SLIPS) -> None:
    with tempfile.TemporaryDirectory() as folder, closing(Services(Path(folder), demo=True)) as app:
        for kind, setup in _SETUPS.items():
            game = app.games.start(kind, setup, seed=1)
            for command in _commands(app.games.timeline(game).position):
                app.games.submit(game, command)
            # One more point shows in every later state, so no later step can be kept without judging it.
            amend = {"type": "amend", "step": 2, "command": _points(kind, 2)}
            times = []
            for _ in range(tries):
                began = time.perf_counter()
                app.games.submit(game, amend)
                times.append(time.perf_counter() - began)
                app.games.submit(game, {"type": "undo"})
            print(
                f"{kind}: {STEPS_BACK} steps back in {statistics.median(times):.2f} s, at worst {max(times):.2f} s "
                f"(target {TARGET_SECONDS:g} s)"
            )
        for way in WAYS:
            _count_questions(app.games, way, count)


def _count_questions(games: Games, way: str, count: int) -> None:
    questions, right = [], 0
    for number, slip in enumerate(islice(slips(way), count)):
        mend = mended(slip, partial(games.preview, slip.store(games, f"{way}-{number}")))
        questions.append(mend.questions)
        right += mend.position.document == slip.table().document
    few = sum(each <= 1 for each in questions)
    print(f"{way}: {right} of {count} slips end right; {few} take at most one question, and the worst {max(questions)}")


def _points(kind: str, points: int) -> dict[str, Any]:
    fields = {"what": "vp", "by": points} if kind == "nippon" else {"points": points}
    return {"type": "adjust", "player": 0, **fields}


def _commands(position: Position[Any]) -> list[dict[str, Any]]:
    """The step to mend, and `STEPS_BACK` more. Where a game has fewer moves, corrections of points fill it up."""
    kind, random = position.rules.kind, Random(1)
    first = _points(kind, 1)
    position, moves = position.play(first), list[dict[str, Any]]()
    while len(moves) < STEPS_BACK and (move := _move(position, random)):
        with suppress(RuleError):
            position = position.play(move)
            moves.append(move)
    filling = [_points(kind, (1, -1)[number % 2]) for number in range(STEPS_BACK - len(moves))]
    print(f"{kind}: {len(moves)} moves and {len(filling)} corrections")
    return [first, *filling, *moves]


def _move(position: Position[Any], random: Random) -> dict[str, Any] | None:
    """None at the end, and where Nippon's count has to be typed."""
    throws, prompt = COMPANIONS[position.rules.kind].throws, position.prompt
    if throws and throws.view(position).stage == "throwing" and prompt.who is not None and random.random() < 0.8:
        return {"type": "add_frog", "player": prompt.who, "place": random.choice(["treble", "bass", "bottom"])}
    choices = prompt.choices[:3] if prompt.kind == "sail" else prompt.choices  # Short moves make a long journey.
    return random.choice(choices).command if choices and not position.summary.over else None


if __name__ == "__main__":
    run(None)
