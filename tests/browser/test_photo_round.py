"""A round from one photo, taken on a phone and followed on a tablet."""

from playwright.sync_api import expect

from hardware.photos import encode_jpeg
from hardware.simulated.table import SimulatedTable
from tests.browser.screen import PHONE
from tests.core.nenuphar_table import setup
from tests.server.calibrating import calibrate


def test_a_phones_photo_gives_the_marked_picture_and_the_picks_and_a_second_replaces_it(site, open_screen):
    world, now, photos = SimulatedTable(seed=3), 0.0, []
    calibrate(site.app, world)
    for colour, pad in (("blue", "bass"), ("red", "alto")):
        world.throw(colour, world.taps()["pads"][pad])
        while world.busy:
            picture = world.render(now := now + 0.5)
        photos.append({"name": "image.jpg", "mimeType": "image/jpeg", "buffer": encode_jpeg(picture)})
    phone, tablet = open_screen(site, "/", PHONE), open_screen(site, "/")
    for way in ("referee", "real", "drawn"):
        game = site.app.games.start("nenuphar", setup(2, way=way), seed=1)
        if way == "drawn":
            site.app.games.submit(game, {"type": "deal"})
        for screen in (phone, tablet):
            screen.open(f"/games/{game}")
        phone.check_layout(f"photo-before-{way}")
        for frogs, (button, photo) in enumerate(
            zip(("Photograph the box", "Retake the photo"), photos, strict=True), 1
        ):
            phone.page.get_by_label(button).set_input_files(photo)
            phone.settle()
            for screen in (phone, tablet):
                expect(screen.page.locator("#view .ring")).to_have_count(frogs)
        for screen in (phone, tablet):
            if way == "referee":
                screen.shows("Ben picks one")
            screen.check_layout(f"photo-after-{way}")
