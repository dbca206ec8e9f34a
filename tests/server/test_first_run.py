"""From an empty data folder to a counted frog, and what a new host needs on the way."""

import io
import mimetypes
import re

import PIL.Image

from hardware.photos import encode_jpeg
from hardware.simulated.table import SimulatedTable
from server.cli import hosting
from server.services import Services
from server.web.running import listen, listen_for_https
from tests.english import IN_PSEUDO, english_in_page
from tests.server.calibrating import mark
from tests.server.client import Client
from tests.site import serving


def guide_step(host):
    found = re.search(r'data-reached="(\d)"', host.get("/").text)
    return found and int(found[1])


def test_the_guide_leads_from_photos_alone_to_a_test_frog_and_ends_with_the_first_game(site, host):
    def assert_translatable(*paths):
        for path in paths:
            page = host.get(path, headers=IN_PSEUDO).text
            assert english_in_page(page, typed=["My table"]) == [], path

    world, now = SimulatedTable(seed=3), 0.0
    assert guide_step(host) == 1
    assert_translatable("/devices", "/phone", "/phone/camera", "/screens")
    assert host.post("/api/wizard/begin").json() == {"go": "/calibrate"}
    for step in ("empty", "pads", "frogs"):
        assert_translatable("/calibrate")
        mark(site.app, world, step)
        assert guide_step(host) == 2
    assert_translatable("/calibrate")
    assert host.post("/api/wizard/finish").json() == {"go": "/test-frog"}
    assert guide_step(host) == 3
    world.show_pads()
    world.throw("blue", world.taps()["pads"]["bass"])
    while world.busy:
        picture = world.render(now := now + 0.5)
    host.post("/api/trial/photo", content=encode_jpeg(picture, 92))
    assert "On the bass pad: blue × 1" in host.get("/test-frog").text
    assert_translatable("/devices", "/test-frog")
    marked = [host.get("/api/trial/photo.jpg", headers={"Accept-Language": each}) for each in ("en", "en", "es")]
    assert marked[0].content == marked[1].content != marked[2].content
    host.start()
    assert guide_step(host) is None


def test_two_phones_of_one_kind_are_told_apart_and_each_may_name_only_itself(site, host):
    headers = {"X-Forwarded-For": "phone", "User-Agent": "iPhone"}
    with Client(site.url, headers=headers) as one, Client(site.url, headers=headers) as other:
        for phone in (one, other):
            phone.post("/api/join", json={"code": site.app.access.code})
        first, second = site.app.access.guests
        assert (first.label, second.label) == ("iPhone", "iPhone 2")
        assert re.search(r'value="iPhone 2".*\s*.*This device', other.get("/screens").text)
        assert other.post("/api/guests/rename", json={"guest": first.id, "name": "Mine"}).status_code == 403
        other.post("/api/guests/rename", json={"guest": second.id, "name": "Ben's"})
    host.post("/api/guests/rename", json={"guest": first.id, "name": "Ann's"})
    assert [guest.label for guest in site.app.access.guests] == ["Ann's", "Ben's"]


def test_a_television_comes_back_to_the_big_screen_after_joining(site, stranger):
    assert stranger.get("/show").headers["location"] == "/join?then=show"
    assert stranger.post("/api/join", json={"code": site.app.access.code, "then": "show"}).json() == {"go": "/show"}


def test_a_home_screen_gets_its_manifest_and_icons_without_a_cookie(host, stranger):
    manifest = stranger.get(re.search(r'rel="manifest" href="([^"]+)', host.get("/").text)[1])
    assert manifest.headers["content-type"].startswith("application/manifest+json")
    sizes = {icon["sizes"]: icon["src"] for icon in manifest.json()["icons"]}
    for side in (192, 512):
        assert PIL.Image.open(io.BytesIO(stranger.get(sizes[f"{side}x{side}"]).content)).size == (side, side)


def test_scripts_are_served_as_scripts_whatever_the_system_calls_them(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    with serving(Services(tmp_path)) as site, Client(site.url) as host:
        assert host.get("/static/app.js").headers["content-type"].startswith("text/javascript")


def test_the_terminals_qr_code_sets_both_its_colours(monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    hosting.print_qr_code("http://192.168.1.5:8000")
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) > 10
    assert all(line.startswith("\x1b[97;40m█") for line in lines[:-1])


def test_a_busy_https_port_does_not_stop_the_start():
    with listen("127.0.0.1", 0) as other:
        taken = other.getsockname()[1]
        with listen_for_https("127.0.0.1", None, taken - 443) as listener:
            assert listener.getsockname()[1] != taken
