"""The simulated table, by taps alone."""

import os
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from server.services import Services
from tests.site import serving


@pytest.fixture
def demo(tmp_path):
    app = Services(tmp_path / "demo", demo=True)
    app.start_demo(seed=5)
    with serving(app) as site:
        yield site


def tap_picture(screen, site, xy):
    surface = screen.page.locator("[data-tap], [data-marks]")
    left, top, across, _ = map(float, surface.get_attribute("viewBox").split())
    x, y = (1000 * value / site.app.demo.world.size[0] for value in xy)
    scale = surface.bounding_box()["width"] / across
    screen.tap(surface, position={"x": (x - left) * scale, "y": (y - top) * scale})


def calibrate(screen, site):
    world = site.app.demo.world
    screen.tap("Camera")
    screen.check_layout("devices")
    screen.tap("Teach it your table")
    screen.tap("Take the picture")
    screen.shows("four top corners?")
    screen.check_layout("wizard-box")
    screen.tap("Take the picture")
    for pad in ("treble", "bass"):
        screen.shows(f"the {pad} clef")
        tap_picture(screen, site, world.taps()["pads"][pad])
    screen.check_layout("wizard-clefs")
    screen.tap("Take the picture")
    screen.shows("Are there 18 frogs")
    screen.check_layout("wizard-learnt")
    screen.tap("Yes, done")
    assert screen.taps <= 8
    screen.tap("Start a game")


def asking_for(screen):
    return screen.page.locator("[data-prompt]").get_attribute("data-prompt")


def wait_for_decision(screen):
    expect(screen.page.locator("[data-prompt]")).not_to_have_attribute("data-prompt", "throw", timeout=240_000)


def test_the_wizard_and_then_a_whole_game(demo, open_screen, tmp_path):
    screen = open_screen(demo)
    calibrate(screen, demo)
    assert set(demo.app.devices.profile.model.colours) == set(demo.app.demo.world.colours)
    screen.tap("2 players")
    screen.check_layout("nenuphar-new")
    screen.tap("Start")
    screen.check_layout("nenuphar-draft")
    while asking_for(screen) == "draft":
        screen.tap(screen.page.locator("#panel .contract:enabled").first)
    screen.tap("Throw for us")
    while wait_for_decision(screen) or (kind := asking_for(screen)) != "over":
        panel = screen.page.locator("[data-prompt]")
        screen.check_layout(f"nenuphar-{kind}")
        if kind == "savings":
            for saver in panel.locator(".saver").all():
                screen.tap(saver.locator("button:enabled").last)
            screen.tap("Done")
        else:
            best = panel.locator("button:enabled:has(.hint, .golden)")
            screen.tap((best if best.count() else panel.locator("button:enabled[data-command]")).first)
        assert screen.taps < 300, f"the game is stuck at {kind}"
    screen.shows(re.compile(r"wins with \d+ points"))
    screen.check_layout("nenuphar-over")
    with screen.page.expect_download() as download:
        screen.tap("Save a picture")
    download.value.save_as(saved := f"{os.environ.get('SCREENSHOTS', tmp_path)}/souvenir-with-photo.png")
    with Image.open(saved) as picture:
        assert len(picture.crop((400, 500, 800, 1100)).getcolors(10**6)) > 5_000, "the best round's photo is there"


def test_a_sure_round_of_four_takes_no_tap_before_the_first_pick(demo, open_screen):
    screen = open_screen(demo, "/new/nenuphar")
    screen.tap("Start")
    screen.tap("Deal the rest at random")
    world = demo.app.demo.world
    expect(screen.page.locator(".pad-mark")).to_have_count(3)
    tap_picture(screen, demo, world.taps()["pads"]["bass"])
    screen.shows("Red's frog lands on the bass pad")
    screen.check_layout("nenuphar-throw")
    screen.tap("Throw for us")
    wait_for_decision(screen)
    assert asking_for(screen) == "pick"
    screen.check_layout("nenuphar-four")
    seen = [(frog.colour, frog.place) for frog in demo.app.games.timeline(screen.game).position.state.frogs]
    assert seen == [(frog["colour"], frog["place"]) for frog in world.truth()["frogs"]]
    assert len(seen) == 16
    screen.tap("Replay the last throw")
    expect(screen.page.locator("#last-throw")).to_have_attribute("src", re.compile("^data:image/jpeg"))
