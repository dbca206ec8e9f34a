"""Every link that a Nippon page offers leads to a page, and every button to a command that the rules accept."""

import html
import json
import re
from random import Random

import httpx
import pytest

from core.errors import MissingValue
from core.nippon.sample import SAMPLE

LINKS = re.compile(r'href="(\?[^"]*)" data-view')
COMMANDS = re.compile(r'<button[^>]*data-command="([^"]*)"(?![^>]*disabled)')


def question(client, path):
    response = client.get(path)
    assert response.status_code == 200, path
    return response.text.split('id="question"')[1].split("</section>")[0].split("<details")[0]


@pytest.mark.parametrize(("players", "workers"), [(2, "drawn"), (4, "counted")])
def test_tapping_at_random_reaches_the_third_scoring_with_no_refusal(site, players, workers):
    random, games = Random(players), site.app.games
    game = games.start("nippon", {"players": list("ABCD"[:players]), "workers": workers}, seed=1)
    query, kinds = "", set()
    with httpx.Client(base_url=site.url, trust_env=False) as client:
        while not games.timeline(game).position.state.play_has_ended:
            panel = question(client, f"/games/{game}{query}")
            if 'data-panel="ask"' in panel:
                keys = set(re.findall(r"[\w.]+", html.unescape(panel))) & SAMPLE.keys()
                games.submit(game, {"type": "learn", "values": {key: SAMPLE[key] for key in keys}})
                continue
            if "This breaks a rule" in panel:
                assert "overrule" not in panel, "nobody tapped Anyway"
                query = ""
                continue
            links = [html.unescape(link) for link in LINKS.findall(panel)]
            commands = [json.loads(html.unescape(command)) for command in COMMANDS.findall(panel)]
            if commands and (random.random() < 0.7 or not links[1:]):
                command, query = random.choice(commands), ""
                submit(games, game, command)
                kinds.add(command["type"])
            else:
                query = random.choice(links if 'data-panel="menu"' in panel else links[1:] or links)
    assert len(kinds) >= 9


def submit(games, game, command):
    try:
        games.submit(game, command)
    except MissingValue as missing:
        games.submit(game, {"type": "learn", "values": {key: SAMPLE[key] for key in missing.keys}})
        submit(games, game, command)


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("open=trains&parts=[{", "This link is damaged"),
        ('open=produce&parts=[{"good":"silk"}]', "Ann has no silk factory"),
        ("open=trains&at=7", 'data-panel="menu"'),
        ("open=score&at=0.1", 'data-panel="menu"'),
        ("open=vp_table&at=0.0", "Probably 10 / 7 / 5"),
        ("open=adjust", "Moves of the counting marker"),
        ("open=nothing&me=9&who=x", 'data-panel="menu"'),
        ("open=market&topic=atlantis", "Ann has no goods"),
    ],
)
def test_an_old_or_damaged_link_still_gives_a_page(site, query, words):
    game = site.app.games.start("nippon", {"players": ["Ann", "Ben"]})
    with httpx.Client(base_url=site.url, trust_env=False) as client:
        assert words in question(client, f"/games/{game}?{query}")
