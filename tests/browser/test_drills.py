"""Each drill to its end: on the demo table with no tap, and by hand."""

import re

import pytest
from playwright.sync_api import expect

from server.services import Services
from tests.browser.screen import PHONE
from tests.site import serving

A_WHOLE_DRILL_MS = 400_000


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    app = Services(tmp_path_factory.mktemp("demo"), demo=True)
    app.start_demo(seed=5)
    with serving(app) as site:
        yield site


@pytest.mark.parametrize(("title", "handfuls"), [("Called pads", 2), ("Round the clefs", 0), ("Heart of the lily", 1)])
def test_a_drill_on_the_demo_table_takes_no_tap(demo, open_screen, title, handfuls):
    demo.app.demo.autoplay = "off"
    screen = open_screen(demo, "/new/drills")
    screen.tap(title)
    if handfuls:
        screen.tap(str(handfuls))
    screen.fill("Player 1: name", "Ann")
    screen.tap("Start")
    screen.tap("Throw for us")
    expect(screen.page.locator(".frog-mark").nth(1)).to_be_attached(timeout=A_WHOLE_DRILL_MS)
    screen.check_layout(f"drills-{title.split()[0]}")
    expect(screen.page.locator("#finale")).to_be_visible(timeout=A_WHOLE_DRILL_MS)
    screen.shows("A first personal best")
    screen.check_layout(f"drills-{title.split()[0]}-over")
    timeline = demo.app.games.timeline(screen.game)
    seen = [(frog.colour, frog.place) for frog in timeline.position.state.frogs]
    assert seen == [(frog["colour"], frog["place"]) for frog in demo.app.demo.world.truth()["frogs"]]
    assert {played.step.command["type"] for played in timeline.played_steps()[1:]} <= {"see", "score", "next_handful"}


def test_a_drill_by_hand_with_a_mistake_and_then_against_its_ghost(site, open_screen):
    screen = open_screen(site, "/new/drills", PHONE)
    screen.tap("Round the clefs")
    screen.tap("2 players")
    screen.fill("Player 1: name", "Ann")
    screen.check_layout("drills-new")
    screen.tap("Start")
    for place in ("Treble", "Treble", "No pad", "Alto"):
        screen.tap(place)
    screen.tap(re.compile("^Correct this: Blue lands on the alto pad"))
    screen.check_layout("drills-correct")
    screen.tap("Bass")
    for place in ("Bass", "No pad", "Alto", "No pad", "Alto"):
        screen.tap(place)
    screen.shows("Ann wins in 4 throws.")
    screen.tap("Rematch")
    screen.shows("Ghost to beat: 4 throws")
    for place in ("Treble", "No pad", "Bass"):
        screen.tap(place)
    expect(screen.page.locator(".ghost")).to_have_count(1)  # Blue gave no name.
    screen.check_layout("drills-ghost")
    screen.tap("No pad")
    screen.tap("Alto")
    for place in ("Treble", "Bass", "Alto"):
        screen.tap(place)
    screen.shows("New personal best, after 4 throws")
    screen.check_layout("drills-ending")


def test_heart_of_the_lily_by_hand_asks_for_the_ring(site, open_screen):
    game = site.app.games.start("drills", {"players": [{"colour": "red"}], "drill": "heart", "handfuls": 1})
    screen = open_screen(site, f"/games/{game}", PHONE)
    for place in ("Bass: Heart", "Alto: Inner ring", "No pad"):
        screen.tap(place)
    screen.check_layout("drills-rings")
    screen.tap("Treble: Outer ring")
    screen.shows("Red scores 9 points.")
    expect(screen.page.locator("#finale")).not_to_contain_text("personal best")
