"""The calibration wizard, by a finger."""

from math import dist

import pytest
from playwright.sync_api import expect

from hardware.photos import encode_jpeg
from hardware.simulated.table import SimulatedTable
from tests.browser.screen import PHONE
from tests.server.calibrating import mark, photograph


def on_screen(screen, xy, width):
    to_screen = (
        "(svg, [x, y]) => { const p = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()); return [p.x, p.y] }"
    )
    return screen.page.locator("[data-marks]").evaluate(to_screen, [1000 * value / width for value in xy])


def test_a_corner_is_dragged_under_a_loupe_and_the_next_picture_is_a_photo(site, open_screen):
    world = SimulatedTable(seed=3)
    site.app.wizard.begin("Kitchen")
    mark(site.app, world, "empty")
    right = site.app.wizard.draft.shots["empty"].points[0]
    off = (right[0] + 35, right[1] + 35)
    site.app.wizard.edit("empty", lambda shot: shot.moved(0, off))
    screen = open_screen(site, "/calibrate", PHONE)
    finger = screen.page.context.new_cdp_session(screen.page)
    for kind, xy in (("touchStart", off), ("touchMove", right)):
        x, y = on_screen(screen, xy, world.size[0])
        # A finger is seldom on the mark's middle.
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x + 9, "y": y + 14}]})
    expect(screen.page.locator("#loupe")).to_be_visible()
    screen.check_layout("wizard-loupe")
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(screen.page.locator("#loupe")).to_be_hidden()
    screen.settle()
    assert dist(site.app.wizard.draft.shots["empty"].points[0], right) == pytest.approx(0, abs=3)
    photo = {"name": "pads.jpg", "mimeType": "image/jpeg", "buffer": encode_jpeg(photograph(world, "pads"))}
    screen.page.get_by_label("Take a photo").set_input_files(photo)
    screen.shows("the treble clef")
    screen.check_layout("wizard-pads")
