"""A phone as the camera: its frames, its hints, its certificate and the way to its page."""

import html
import io
import re
import ssl
from datetime import UTC, datetime, timedelta

import numpy as np
import PIL.Image
import pytest
from cryptography import x509

from hardware.cameras.phone import FRAMES_A_SECOND, LARGEST_FRAME, PhoneCamera, Replaced, TooFast
from hardware.photos import encode_jpeg
from hardware.simulated.table import SimulatedTable
from server.devices.aiming import hint_for
from server.services import Services
from server.web.certificate import FILE_NAME, tls_context
from tests.server.client import Client, running
from tests.site import serving, until

FRAMES = "/api/camera/frames"
SMALL = encode_jpeg(np.full((48, 64, 3), 128, np.uint8))


@pytest.fixture(scope="module")
def box():
    world = SimulatedTable(seed=3)
    world.show_pads()
    return world.render(0)


@pytest.fixture
def phone(guest):
    assert guest.post("/api/camera", json={"source": "phone"}).is_success
    return guest


def test_frames_are_refused_until_the_phone_is_chosen(host):
    assert host.post(FRAMES, content=SMALL).json()["code"] == "not_the_camera"


def test_a_bare_jpeg_is_the_picture_and_silence_is_a_pause_that_the_next_frame_ends(host, phone, box):
    assert "No phone is sending" in host.get("/devices").text
    until(lambda: phone.post(FRAMES, content=encode_jpeg(box)).json().get("view") == "good")
    until(lambda: "camera has paused" in host.get("/devices").text)
    assert host.get("/api/camera.jpg").status_code == 404
    until(lambda: phone.post(FRAMES, content=SMALL) and host.get("/api/camera.jpg").is_success)


def test_a_bad_frame_is_refused_with_its_cause(phone):
    huge = io.BytesIO()
    PIL.Image.new("L", (5000, 4000)).save(huge, "JPEG")
    for body, status, words in (
        (b"", 400, "not a JPEG"),
        (b"words", 400, "not a JPEG"),
        (SMALL[:-40], 400, "cut short"),
        (huge.getvalue(), 400, "more pixels"),
        (bytes(LARGEST_FRAME + 1), 413, "2 MB"),
    ):
        reply = phone.post(FRAMES, content=body)
        assert (reply.status_code, words in reply.json()["message"]) == (status, True), words
    assert phone.post(FRAMES, params={"taken": "nan"}, content=SMALL).status_code == 400
    assert phone.post(FRAMES, content=SMALL).is_success


def test_a_second_phone_takes_over_without_ending_the_watching(site, phone):
    feed = site.app.devices.feed
    for sender in ("first", "second"):
        phone.post("/api/camera/phone", json={"sender": sender})
    assert site.app.devices.feed is feed


def test_the_newest_phone_wins_until_it_falls_silent():
    now = [0.0]
    camera = PhoneCamera(lambda: now[0])
    camera.receive(SMALL, "first")
    camera.claim("second")
    with pytest.raises(Replaced):
        camera.receive(SMALL, "first")
    now[0] = 60
    camera.receive(SMALL, "first")
    assert camera.read().t == 60


def test_frames_past_the_rate_are_refused_until_time_has_passed():
    now = [0.0]
    camera = PhoneCamera(lambda: now[0])
    for _ in range(FRAMES_A_SECOND):
        camera.receive(SMALL)
    with pytest.raises(TooFast):
        camera.receive(SMALL)
    now[0] = 0.1
    camera.receive(SMALL)


def test_a_frame_that_the_wifi_held_up_keeps_the_time_when_it_was_taken():
    now, times = [0.0], []
    camera = PhoneCamera(lambda: now[0])
    # The last one comes after a lock, during which the phone's clock stood still.
    for now[0], taken in ((100.0, 5.0), (100.6, 5.1), (100.62, 5.2), (130.0, 5.3)):
        camera.receive(SMALL, taken=taken)
        times.append(camera.read().t)
    assert times == pytest.approx([100, 100.1, 100.2, 130])


def test_each_fault_of_the_view_has_its_hint(box):
    glaring = box.copy()
    glaring[260:460, 540:740] = 255
    assert hint_for(box).kind == "good"
    assert hint_for(box // 8).kind == "dark"
    assert hint_for(np.full_like(box, 150)).kind == "no_box"
    assert hint_for(box, [(2, 100), (600, 100), (600, 700), (2, 700)]).kind == "cut_off"
    assert hint_for(box, [(560, 280), (720, 280), (720, 440), (560, 440)]).kind == "far"
    assert hint_for(box, [(450, 250), (830, 250), (950, 520), (330, 520)]).kind == "slanted"
    assert "Glare" in hint_for(glaring, [(340, 60), (940, 60), (940, 660), (340, 660)]).text


def test_the_certificate_is_kept_until_it_expires_whatever_address_the_computer_gets(tmp_path):
    def made(hosts, days=0):
        tls_context(tmp_path, hosts, datetime.now(UTC) + timedelta(days=days))
        return x509.load_pem_x509_certificate((tmp_path / FILE_NAME).read_bytes())

    first = made(["localhost", "192.168.1.5"])
    assert first.not_valid_after_utc - first.not_valid_before_utc < timedelta(days=398)
    assert made(["192.168.1.6", "10.8.0.2"], days=388) == first != made(["192.168.1.6"], days=390)
    (tmp_path / FILE_NAME).write_text("damaged")
    assert isinstance(tls_context(tmp_path, ["localhost"]), ssl.SSLContext)


def test_a_certificate_that_cannot_be_saved_leaves_the_rest_running(tmp_path):
    (tmp_path / FILE_NAME).mkdir()
    with running("serve", "--data", tmp_path) as (_, url), Client(url) as host:
        assert "live camera is not available" in host.get("/phone").text


def test_the_qr_code_leads_by_the_explanation_to_the_camera_page_with_one_joining(tmp_path):
    with (
        serving(Services(tmp_path), https=True) as site,
        Client(site.url, headers={"X-Forwarded-For": "phone"}, follow_redirects=True) as phone,
    ):
        assert phone.post(f"https://127.0.0.1:{site.app.ports.https}{FRAMES}", content=SMALL).status_code == 401
        explanation = phone.get("/join", params={"code": site.app.access.code, "then": "phone"}).text
        assert "Show Details" in explanation and "Advanced" in explanation
        camera = phone.get(html.unescape(re.search(r'href="(https:[^"]+)', explanation)[1]))
        assert (camera.url.scheme, camera.url.path) == ("https", "/phone/camera")
        assert "strict-transport-security" not in camera.headers
        assert len(site.app.access.guests) == 1
        assert phone.get("/join", params={"then": "//elsewhere.example"}).url.path == "/"


def test_the_flag_chooses_the_phone_and_is_remembered(tmp_path):
    for flags in (("--camera", "phone"), ()):
        with running("serve", "--data", tmp_path, *flags) as (_, url), Client(url) as host:
            assert host.post(FRAMES, content=SMALL).is_success
