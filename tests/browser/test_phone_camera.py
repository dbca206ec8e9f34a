"""A phone's browser as the camera, under a name that is not localhost and through the real certificate warning."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from benchmarks.phone.chromium import HOST, PHONE, launch, new_device, pass_the_warning
from hardware.photos import encode_jpeg
from hardware.simulated.table import SimulatedTable
from server.services import Services
from tests.browser.screen import Screen
from tests.site import serving, until

REFUSABLE = """
const real = MediaDevices.prototype.getUserMedia;
MediaDevices.prototype.getUserMedia = async function (wanted) {
  if (window.refuses) throw new DOMException("", "NotAllowedError");
  return real.call(this, wanted);
};
"""


@pytest.fixture
def site(tmp_path):
    with serving(Services(tmp_path / "data"), https=True) as running:
        yield running


@pytest.fixture
def open_phone(browser, site, tmp_path):
    world, film, phones = SimulatedTable(seed=3), tmp_path / "box.mjpeg", []
    world.show_pads()
    film.write_bytes(encode_jpeg(world.render(0), max_width=640))

    def opened():
        phones.append(phone := Screen(new_device(own_browser, PHONE), site.url.replace("127.0.0.1", HOST)))
        phone.page.add_init_script(f"if (window.MediaDevices) {{ {REFUSABLE} }}")
        phone.open(f"/join?code={site.app.access.code}&then=phone")
        phone.check_layout("phone-explanation")
        pass_the_warning(phone.page)
        return phone

    with closing(launch(browser.browser_type, film)) as own_browser:
        yield opened
    assert [fault for phone in phones for fault in phone.faults] == []


def test_a_phone_becomes_the_camera_comes_back_by_itself_and_gives_way_to_another(site, open_phone, open_screen):
    def frame():
        return site.app.devices.feed.camera.newest()

    laptop, phone = open_screen(site, "/devices"), open_phone()
    phone.check_layout("phone-before")
    phone.page.evaluate("window.refuses = true")
    phone.tap("Start the camera")
    phone.shows("may not use the camera")
    phone.page.evaluate("window.refuses = false")
    phone.tap("Start the camera")
    phone.shows("The view is good")
    phone.tap("What this phone supports")
    expect(phone.page.locator("[data-check=size]")).to_have_text("640 × 360")
    phone.check_layout("phone-camera")
    laptop.shows("The phone is the camera")
    laptop.check_layout("devices-phone")

    phone.page.context.set_offline(True)
    phone.shows("No connection")
    laptop.shows("camera has paused")
    # A call takes the camera meanwhile.
    phone.page.evaluate("document.querySelector('video').srcObject.getTracks()[0].stop()")
    phone.page.context.set_offline(False)
    laptop.shows("The phone is the camera")

    older = open_phone()
    older.page.add_init_script("delete window.OffscreenCanvas; delete Navigator.prototype.wakeLock")
    older.page.reload()
    older.tap("Start the camera")
    phone.shows("Another phone is the camera")
    older.shows("may lock its screen")
    before = frame()
    until(lambda: frame() not in (before, None))
    assert older.page.locator("[data-check=worker]").text_content() == "No"
    assert len(site.app.access.guests) == 2


LENSES = """
const real = MediaDevices.prototype.getUserMedia;
const labels = { wide: "camera2 2, facing back", front: "camera2 1, facing front", main: "camera2 0, facing back" };
window.asked = [];
MediaDevices.prototype.enumerateDevices = async () =>
  Object.entries(labels).map(([deviceId, label]) => ({ kind: "videoinput", deviceId, label }));
MediaDevices.prototype.getUserMedia = async function ({ video }) {
  window.asked.push(video.deviceId?.exact ?? "any");
  await window.allowed;
  if (video.deviceId?.exact === "wide") throw new DOMException("", "NotReadableError");
  return real.call(this, { video: true });
};
window.allowed = new Promise((resolve) => (window.allow = resolve));
"""


def test_the_phone_waits_for_allow_takes_its_main_lens_and_remembers_only_one_that_worked(open_phone):
    phone = open_phone()
    phone.page.evaluate(f"() => {{ {LENSES} }}")
    phone.tap("Start the camera")
    phone.shows("tap “Allow”")
    phone.page.evaluate("window.allow()")
    phone.shows("The view is good")
    phone.page.locator("#lenses select").select_option("wide")
    phone.page.wait_for_function("() => window.asked.length === 4")
    assert phone.page.evaluate("[window.asked, localStorage['swampside-lens']]") == [
        ["any", "main", "wide", "main"],
        "main",
    ]
