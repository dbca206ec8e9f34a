"""History, Players, the log, the replay, and the link to BG Stats."""

import html
import json
import re
from urllib.parse import unquote

import pytest

from server.players.heat_map import heat_map
from server.players.throwing import throwing_of_player
from server.storage.records import HeadToHead, Records
from server.wizard.colour_names import SWATCHES
from tests.english import IN_PSEUDO, english_in_page

FROG = {"type": "add_frog", "player": 0, "place": "bass"}


def finished(site, game, winner, *names):
    """The first player throws one frog, and the winner scores 3."""
    players = [{"name": name, "colour": colour} for name, colour in zip(names, SWATCHES, strict=False)]
    site.app.games.start("nenuphar", {"players": players}, game)
    won = {"type": "adjust", "player": names.index(winner), "points": 3}
    for command in (FROG, {"type": "score"}, won, {"type": "finish"}):
        site.app.games.submit(game, command)


@pytest.fixture
def games(site):
    finished(site, "a", "Ann", "Ann", "Ben")
    finished(site, "b", "Ben", "Anne", "Ben")
    finished(site, "c", "Cy", "Ann", "Ben", "Cy")
    site.app.games.start("nippon", {"players": ["Cy", "Ben"]}, "d")


@pytest.mark.usefixtures("games")
@pytest.mark.parametrize(
    ("query", "listed"),
    [("", "dcba"), ("game=nippon", "d"), ("player=ann", "ca"), ("player=Cy&show=finished", "c"), ("player=%25", "")],
)
def test_history_is_filtered(host, query, listed):
    assert "".join(re.findall(r'id="game-(\w)"', host.get(f"/history?{query}").text)) == listed


def test_history_shows_the_duration_and_last_picture_and_names_what_it_would_delete(site, host):
    finished(site, "a", "Ann", "Ann", "Ben")
    site.app.database.rows("UPDATE steps SET at = 1e9 + 1000 * revision")
    site.app.pictures.keep("a", 1, "end", "table", b"jpeg")
    page = html.unescape(host.get("/history").text)
    assert "1 h 7 min" in page
    assert 'src="/api/games/a/rounds/1/end.jpg"' in page
    assert "Delete the game of Nenuphar Jazz with Ann and Ben" in page


@pytest.mark.usefixtures("games")
def test_a_merge_needs_agreement_and_joins_wins_rivals_and_throws(site, host):
    records, merge = Records(site.app.database), {"name": "Anne", "to": "Ann"}
    assert records.head_to_head("ann", 9) == [HeadToHead("Ben", 2, 1, 0), HeadToHead("Cy", 1, 0, 1)]
    assert host.post("/api/players/rename", json=merge).json()["can_overrule"]
    assert host.post("/api/players/rename", json=merge | {"overrule": True}).json() == {"go": "/player?name=Ann"}
    assert records.head_to_head("Ann", 9)[0] == HeadToHead("Ben", 3, 1, 1)
    assert throwing_of_player(site.app.games.rows, "Ann").hits == 3
    assert "Make Anne a player of their own again" in host.get("/player?name=Ann").text


@pytest.mark.usefixtures("games")
@pytest.mark.parametrize(("name", "to"), [("Ann", "Ben"), ("Ann", " "), ("Ann", "x" * 25), ("Nobody", "Zed")])
def test_a_rename_that_makes_no_sense_changes_nothing(site, host, name, to):
    before = site.app.games.rows.players(9)
    assert host.post("/api/players/rename", json={"name": name, "to": to, "overrule": True}).is_client_error
    assert site.app.games.rows.players(9) == before


def test_the_link_to_bg_stats_has_every_field(site, host):
    finished(site, "a", "Zoë & Al", "Ann", "Zoë & Al", "Cy")
    link = re.search(r'href="https://app.bgstatsapp.com/createPlay.html\?data=([^"]+)"', host.get("/games/a").text)[1]
    assert "%20" in link
    assert not set(link) & set("+&")
    play = json.loads(unquote(link))
    top = "sourceName sourcePlayId playDate location board comments game players"
    assert " ".join(play) == top
    assert " ".join(play["game"]) == "name sourceGameId highestWins noPoints"
    assert " ".join(play["players"][0]) == "name sourcePlayerId score rank winner startPlayer role"
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", play["playDate"])
    ranks = [(each["name"], each["rank"], each["winner"]) for each in play["players"]]
    assert ranks == [("Ann", 2, False), ("Zoë & Al", 1, True), ("Cy", 2, False)]


def test_the_log_is_searched_and_charted_in_the_teams_colours(site, host):
    finished(site, "a", "Ben", "Ann", "Ben")
    page = host.get("/games/a/log?find=BASS").text
    steps = re.findall(r"amend\?step=(\d+)", page)
    assert "2" in steps
    assert "1" not in steps
    assert re.findall(r"<polyline[^>]*--team:(#\w+)", page) == [SWATCHES["red"], SWATCHES["blue"]]


def test_a_replay_shows_a_rounds_picture_only_once_its_frogs_have_landed(site, host):
    game = host.start()
    scene = {"height": 600, "frog_radius": 9, "box": [[0, 0], [900, 0], [900, 600], [0, 600]], "pads": {}}
    for key, colour in (("a", "red"), ("b", "blue")):
        seen = {"key": key, "colour": colour, "place": "bass", "xy": [100, 100]}
        assert host.command(game, "see", new=[seen], scene=scene).is_success
    site.app.pictures.keep(game, 1, "end", "table", b"jpeg")
    assert ["end.jpg" in host.get(f"/games/{game}/replay?replay={at}").text for at in (2, 3)] == [False, True]


def test_the_heat_map_leaves_out_what_is_off_the_picture():
    heat = heat_map([(0.3, 0.4), (0, 1), (9, 0)])
    assert (heat.count, heat.half_within) == (2, 1)
    assert heat_map([(9, 0)]) is None


@pytest.mark.parametrize("rest", ["?step=99", "?step=x", "/e30", "/AAAA", "/%C3%A9", "/new/add/99", "/new/other/2"])
def test_a_broken_address_of_a_mend_gets_a_page_that_says_so(site, host, rest):
    finished(site, "a", "Ann", "Ann", "Ben")
    assert host.get(f"/games/a/amend{rest}").is_client_error


@pytest.mark.usefixtures("games")
def test_the_shared_pages_can_be_translated(host):
    host.command("a", "amend", step=2, command=None)
    host.post("/api/games/b/delete")
    pages = ["/history", "/bin", "/players", "/player?name=Ann", "/teach/nenuphar", "/teach/nenuphar?at=contract-1"]
    pages += ["/editions/nenuphar", "/games/a/log", "/games/a/amend?step=2", "/games/a/amend?step=3"]
    pages += re.findall(r'href="(/games/a/amend/\w{9,}[^"]*)"', host.get(pages[-1]).text)
    for path in pages:
        assert english_in_page(host.get(path, headers=IN_PSEUDO).text, ["Anne"]) == [], path
