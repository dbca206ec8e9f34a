"""A round from one photo, taken on a phone and followed on a tablet."""

from playwright.sync_api import expect

from hardware.photos import encode_jpeg
from hardware.simulated.table import SimulatedTable
from tests.browser.screen import PHONE
from tests.server.calibrating import calibrate


def test_a_phones_photo_gives_the_marked_picture_and_the_picks_on_every_screen(site, open_screen):
    world, now = SimulatedTable(seed=3), 0.0
    calibrate(site.app, world)
    world.throw("blue", world.taps()["pads"]["bass"])
    while world.busy:
        picture = world.render(now := now + 0.5)
    phone = open_screen(site, "/new/nenuphar", PHONE)
    phone.tap("Start")
    tablet = open_screen(site, f"/games/{phone.game}")
    phone.check_layout("photo-before")
    photo = {"name": "image.jpg", "mimeType": "image/jpeg", "buffer": encode_jpeg(picture)}
    phone.page.get_by_label("Photograph the box").set_input_files(photo)
    for screen in (phone, tablet):
        screen.shows("Blue picks one")
        expect(screen.page.locator("#view .ring")).to_have_count(1)
        screen.check_layout("photo-after")
