"""The big screen, and the ending."""

import os
import re
from itertools import product
from random import Random

import pytest
from PIL import Image
from playwright.sync_api import expect

from server.games import COMPANIONS
from server.services import Services
from tests.core.test_contract import PLAYS
from tests.site import serving, until

TELEVISION = {"width": 1920, "height": 1080}
TEAMS = [{"name": name, "colour": colour} for name, colour in (("Ann", "red"), ("Ben", "blue"))]
HEAD_START = 6
"""For both players, so that the game takes fewer rounds."""
A_WHOLE_GAME_MS = 600_000
OFF_SCREEN = """() => [...document.querySelectorAll(".side *")].filter((each) => {
  const box = each.getBoundingClientRect();
  return !each.closest("figure") && (box.right > innerWidth + 1 || box.bottom > innerHeight + 1);
}).map((each) => each.outerHTML.slice(0, 80))"""


@pytest.fixture
def demo(tmp_path):
    app = Services(tmp_path / "demo", demo=True)
    app.start_demo(seed=5)
    with serving(app) as site:
        yield site


def check(screen, name):
    screen.page.wait_for_function("() => !document.querySelector('.call, .winners-band')?.getAnimations().length")
    screen.check_layout(name)
    assert screen.page.evaluate(OFF_SCREEN) == []
    expect(screen.page.locator("button:visible, a:visible, input:visible")).to_have_count(0)


def test_a_whole_game_of_nenuphar_on_a_television(demo, open_screen):
    screen, app = open_screen(demo, "/show", TELEVISION), demo.app
    check(screen, "show-waiting")
    players = [team | {"head_start": HEAD_START} for team in TEAMS]
    game = app.games.start("nenuphar", {"players": players, "way": "drawn"}, seed=1)
    app.games.submit(game, {"type": "deal"})
    pads = {pad: (1000 * x / 1280, 1000 * y / 1280) for pad, (x, y) in app.demo.world.taps()["pads"].items()}
    until(lambda: app.table.status.layout, patience=240)
    for count, pad in enumerate(("alto", "bass", "bass"), 1):
        app.demo.throw(pads[pad])
        expect(screen.page.locator(".frog-mark")).to_have_count(count)
    expect(screen.page.locator(".call")).to_contain_text("Ann takes the bass pad from Ben.")
    expect(screen.page.locator("[data-replay]")).to_have_attribute("src", re.compile("^data:image/jpeg"))
    assert screen.page.locator(".box-picture").bounding_box()["height"] == pytest.approx(1080, abs=1)
    check(screen, "show-call")
    app.demo.autoplay = "all"
    expect(screen.page.locator("#finale")).to_contain_text(re.compile(r"wins with \d+ points"), timeout=A_WHOLE_GAME_MS)
    expect(screen.page.locator(".podium li")).to_have_count(2)
    assert "landed" not in [played.step.command["type"] for played in app.games.timeline(game).played_steps()[1:]]
    screen.shows(re.compile("Sharpest aim|Pad pirate|Bullseye", re.IGNORECASE))
    check(screen, "show-over")


def test_with_reduced_motion_nothing_moves(site, open_screen):
    game = site.app.games.start("drills", {"players": TEAMS, "drill": "round"})
    screen = open_screen(site, "/show", TELEVISION, reduced_motion="reduce")
    screen.page.evaluate(
        "window.moved = []; for (const kind of ['animationstart', 'transitionrun'])"
        " addEventListener(kind, (event) => moved.push(event.target.className))"
    )
    for place in ("treble", "bottom", "bass"):
        site.app.games.submit(game, {"type": "throw", "place": place})
    screen.shows("Match point!")
    check(screen, "show-by-hand")
    assert screen.page.evaluate("moved") == []


def test_a_call_and_the_picks_with_long_names_are_whole_on_a_small_television(site, open_screen):
    colours = ("red", "blue", "yellow", "purple")
    players = [{"name": f"Grandma Wilhelmina {colour}"[:24], "colour": colour} for colour in colours]
    game = site.app.games.start("nenuphar", {"players": players})
    screen = open_screen(site, "/show", {"width": 1280, "height": 720})
    for seat, points in ((0, 1), (1, 7)):
        site.app.games.submit(game, {"type": "adjust", "player": seat, "points": points})
    screen.shows("moves ahead of Grandma Wilhelmina red.")
    check(screen, "show-long-call")
    for part in (".call", ".call p"):
        assert screen.page.locator(part).evaluate("each => each.scrollHeight - each.clientHeight") <= 1
    for seat, place in product((2, 3), ("treble", "bass", "alto")):
        site.app.games.submit(game, {"type": "add_frog", "player": seat, "place": place})
    site.app.games.submit(game, {"type": "score"})
    expect(screen.page.locator(".steps li")).to_have_count(6)
    check(screen, "show-long-picks")


@pytest.mark.parametrize("kind", ["namiji", "nippon"])
def test_a_companion_shows_its_instruction_and_standings(sample_site, open_screen, kind):
    games, random = sample_site.app.games, Random(1)
    game = games.start(kind, next(setup for each, setup in PLAYS if each == kind), seed=1)
    for _ in range(30):
        if choices := games.timeline(game).position.prompt.choices:
            games.submit(game, random.choice(choices).command)
    position = games.timeline(game).position
    screen = open_screen(sample_site, "/show", TELEVISION)
    screen.shows(position.prompt.text)
    screen.shows(COMPANIONS[kind].rules.title)
    expect(screen.page.locator(".race-lane .name")).to_have_text([each.name for each in position.summary.standings])
    check(screen, f"show-{kind}")


def test_a_game_that_ends_on_an_open_page_gives_a_picture_to_save(site, open_screen, size, tmp_path):
    game = site.app.games.start("nenuphar", {"players": TEAMS, "way": "referee"})
    screen = open_screen(site, f"/games/{game}", size)
    for player, points in ((0, 5), (1, 8)):
        site.app.games.submit(game, {"type": "adjust", "player": player, "points": points})
    screen.shows("Won from 5 points behind")
    screen.check_layout("ending")
    with screen.page.expect_download() as download:
        screen.tap("Save a picture")
    download.value.save_as(saved := f"{os.environ.get('SCREENSHOTS', tmp_path)}/souvenir.png")
    with Image.open(saved) as picture:
        assert (picture.format, picture.width) == ("PNG", 1200)
        assert picture.convert("RGB").getpixel((5, 200)) == (243, 201, 105), "the band is gold, whoever wins"
        assert picture.convert("RGB").getpixel((600, 425)) == (0x3C, 0x78, 0xE0), "the winner's frog is blue"
