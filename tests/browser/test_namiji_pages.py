"""Every Namiji page renders at every point of a game, whatever a screen has left in its address."""

from random import Random

import httpx
import pytest

from core.errors import MissingValue
from core.namiji.rules import RULES

QUERIES = [
    "tab=Mats",
    "tab=Scores",
    "tab=Corrections",
    "tab=Log",
    "who=0",
    "who=2&how=send",
    "who=1&how=place",
    "leg=whale,,x,net",
    "who=-1&how=x&tab=../x",
]


@pytest.mark.parametrize(
    ("setup", "known"),
    [
        ({"players": ["Ann"], "difficulty": "harder"}, ()),
        ({"players": ["Ann", "Ben"], "mode": "two_player", "mat": "other"}, ("route", "card")),
        ({"players": ["Ann", "Ben", "Cy"], "mode": "sheet"}, ()),
    ],
)
def test_a_random_game_can_be_shown_at_every_step(site, setup, known):
    site.app.editions.enter(RULES, {key: value for key, value in RULES.sample.items() if key.startswith(known)})
    rng, shown = Random(1), set()
    game = site.app.games.start("namiji", setup, seed=1)
    with httpx.Client(base_url=f"{site.url}/games", trust_env=False) as client:
        while True:
            position = site.app.games.timeline(game).position
            for query in [rng.choice(QUERIES)] if position.prompt.kind in shown else QUERIES:
                assert 'id="question"' in client.get(f"/{game}?{query}").text, (position.prompt, query)
            shown.add(position.prompt.kind)
            if position.summary.over:
                break
            try:
                site.app.games.submit(game, rng.choice(position.prompt.choices).command)
            except MissingValue as missing:
                site.app.games.submit(game, {"type": "learn", "values": dict.fromkeys(missing.keys, 1)})
        assert 'id="question"' in client.get(f"/{game}/replay?replay=5").text
