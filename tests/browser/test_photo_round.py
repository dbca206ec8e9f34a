"""A round from one photo, taken on a phone and followed on a tablet."""

import io

import PIL.Image
from playwright.sync_api import expect

from hardware.photos import encode_jpeg
from hardware.simulated.table import SimulatedTable
from server.games.nenuphar.sensors import THROWS
from server.storage.pictures import photo_key
from server.table.photo import photo_report
from server.web import photo_uploads
from tests.browser.screen import PHONE
from tests.core.nenuphar_table import setup
from tests.server.calibrating import calibrate
from tests.server.test_round_pictures import RED_AND_BLUE, WHOLE_ROUND, referee, use_table
from tests.vision.stills import model, picture
from tests.vision.test_poor_pictures import CORNERS, without_rim_or_print


def as_a_file(jpeg):
    return {"name": "image.jpg", "mimeType": "image/jpeg", "buffer": jpeg}


def test_a_phones_photo_gives_the_marked_picture_and_the_picks_and_a_second_replaces_it(site, open_screen):
    world, now, photos = SimulatedTable(seed=3), 0.0, []
    calibrate(site.app, world)
    for colour, pad in (("blue", "bass"), ("red", "alto")):
        world.throw(colour, world.taps()["pads"][pad])
        while world.busy:
            frame = world.render(now := now + 0.5)
        photos.append(as_a_file(encode_jpeg(frame)))
    phone, tablet = open_screen(site, "/", PHONE), open_screen(site, "/")
    for way in ("referee", "real", "drawn"):
        game = site.app.games.start("nenuphar", setup(2, way=way), seed=1)
        if way == "drawn":
            site.app.games.submit(game, {"type": "deal"})
        if way == "real":
            site.app.games.submit(game, {"type": "skip_contracts"})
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


def test_a_large_sideways_photo_is_sent_small_and_upright(site, open_screen, monkeypatch):
    use_table(site.app)
    sideways, exif, file = PIL.Image.fromarray(picture(WHOLE_ROUND)[..., ::-1]), PIL.Image.Exif(), io.BytesIO()
    exif[PIL.Image.ExifTags.Base.Orientation] = 6
    sideways.resize((4000, 2250)).rotate(90, expand=True).save(file, "JPEG", exif=exif)
    received, read_photo = [], photo_uploads.read_photo

    def noting_the_size(upload, *others, **named):
        received.append(PIL.Image.open(upload).size)
        return read_photo(upload, *others, **named)

    monkeypatch.setattr(photo_uploads, "read_photo", noting_the_size)
    phone = open_screen(site, f"/games/{referee(site.app)}", PHONE)
    phone.page.get_by_label("Photograph the box").set_input_files(as_a_file(file.getvalue()))
    phone.shows("Ben picks")
    assert received == [(1920, 1080)]


def test_several_doubts_about_a_pad_are_one_question_on_every_screen(site, open_screen, size):
    use_table(site.app)
    game = referee(site.app)
    photo = picture(RED_AND_BLUE)
    report = photo_report(model(), photo, {"red": 1, "blue": 1}, photo_key(jpeg := encode_jpeg(photo)))
    position = site.app.games.timeline(game).position
    command = THROWS.command(position, report)
    command["unsure"] = [
        {"text": "One more?", "could_be": [(colour, "bass")], "probabilities": [0.3]}
        for colour in ("blue", "blue", "red")
    ]
    site.app.pictures.keep_photo(game, 1, site.app.devices.profile_id, jpeg)
    site.app.games.submit(game, command)
    screen, other = (open_screen(site, f"/games/{game}", size) for _ in range(2))
    screen.shows("Who is on the bass pad?")
    expect(screen.page.get_by_role("img", name="The pad in question, enlarged")).to_be_visible()
    screen.check_layout("pad-question")
    screen.tap("None of these")
    screen.page.get_by_role("spinbutton", name="Ben").fill("4")
    screen.check_layout("pad-question-other")
    screen.tap("Done")
    expect(other.page.locator("body")).not_to_contain_text("Who is on")
    frogs = site.app.games.timeline(game).position.state.frogs
    assert [frog.colour for frog in frogs if frog.place == "bass"].count("blue") == 4


def test_a_photo_whose_box_is_not_found_is_counted_once_its_corners_are_dragged(site, open_screen, size):
    use_table(site.app)
    game = site.app.games.start("nenuphar", setup(4, way="referee"))
    screen = open_screen(site, f"/games/{game}", size)
    screen.page.get_by_label("Photograph the box").set_input_files(as_a_file(encode_jpeg(without_rim_or_print())))
    screen.shows("Mark the box's corners in the last photo")
    screen.check_layout("photo-refused")
    screen.open(f"/games/{game}/corners")
    screen.check_layout("corners")
    for mark, corner in enumerate(CORNERS):
        area = screen.page.locator(".picture img").first.bounding_box()
        screen.page.locator(f'[data-mark="{mark}"]').hover()
        screen.page.mouse.down()
        screen.page.mouse.move(*(corner * area["width"] / 1280 + (area["x"], area["y"])), steps=3)
        screen.page.mouse.up()
        screen.settle()
    screen.tap("Count the frogs")
    expect(screen.page.locator("#view .ring")).to_have_count(6)
