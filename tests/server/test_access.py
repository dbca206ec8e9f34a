"""Only the table gets in."""

import csv
import io
import re

import pytest

from server.access import GUESSES_PER_MINUTE, Access
from server.errors import Refusal
from server.web.app import ROUTERS


def test_a_stranger_gets_nothing_from_any_route(host, stranger):
    game = host.start()
    routes = [route for router in ROUTERS for route in router.routes if not route.path.endswith(("/join", "/language"))]
    assert len(routes) > 40
    for route in routes:
        reply = stranger.request(next(iter(route.methods)), re.sub(r"\{\w+\}", game, route.path))
        assert reply.status_code == (401 if route.path.startswith("/api/") else 303), route.path


def test_the_qr_codes_address_and_a_typed_code_both_let_a_device_in(site, stranger):
    code = site.app.access.code
    assert "That is not the code" in stranger.get("/join", params={"code": "WRONG"}).text
    assert stranger.get("/join", params={"code": f" {code[:3].lower()}-{code[3:]}"}).headers["location"] == "/"
    assert stranger.get("/api/games").status_code == 200


def test_guesses_are_limited_even_for_the_right_code_until_a_minute_has_passed(app):
    now = [0.0]
    access = Access(app.settings, lambda: now[0])
    for _ in range(GUESSES_PER_MINUTE):
        with pytest.raises(Refusal, match="not the code"):
            access.join("WRONG", "a", "")
    with pytest.raises(Refusal, match="Wait a minute"):
        access.join(access.code, "a", "")
    assert access.admits(access.join(access.code, "b", ""))
    now[0] = 61
    token = access.join(access.code, "a", "")
    assert Access(app.settings).admits(token)


def test_a_revoked_device_loses_its_stream_and_cannot_use_the_old_code(site, host, guest):
    code = site.app.access.code
    assert guest.post("/api/guests/revoke").status_code == 403
    with guest.stream("GET", "/api/stream") as open_stream:
        lines = open_stream.iter_lines()
        next(lines)
        host.post("/api/guests/revoke", json={"guest": site.app.access.guests[0].id})
        assert "access" not in "".join(lines)
    assert guest.get("/api/games").status_code == 401
    assert guest.post("/api/join", json={"code": code}).status_code == 403


@pytest.mark.parametrize("name", ["elsewhere.example", "localhost.elsewhere.example", "a@localhost", "localhost:x", ""])
def test_another_host_name_is_refused(host, name):
    assert host.get("/", headers={"Host": name}).status_code == 421


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_page_on_the_hosts_machine_cannot_drive_it_or_see_the_camera(host, headers):
    game = host.start()
    assert host.post(f"/api/games/{game}/delete", headers=headers).status_code == 403
    assert host.get("/api/camera.jpg", headers=headers).status_code == 403
    assert host.game(game)["revision"] == 1


def test_only_the_host_names_a_file_or_an_address_as_a_device(site, host, guest, tmp_path):
    for name in (str(tmp_path / "film.mp4"), f"{site.url}/stream", "loop://"):
        assert guest.post("/api/camera", json={"source": name}).json()["code"] == "host_only"
        assert guest.post("/api/scale", json={"port": name}).json()["code"] == "host_only"
    assert (
        "There is no video" in host.post("/api/camera", json={"source": str(tmp_path / "film.mp4")}).json()["message"]
    )
    assert host.post("/api/scale", json={"port": "loop://"}).status_code == 200


def test_names_stay_text_in_pages_and_spreadsheets(host):
    players = [{"name": "<script>x</script>", "colour": '"><i>'}, {"name": "=1+1", "colour": "blue"}]
    game = host.post("/api/games", json={"kind": "nenuphar", "setup": {"players": players}}).json()["id"]
    host.command(game, "add_frog", player=0, place="bass")
    pages = ["/", "/history", "/players", "/new/nenuphar", "/player?name=<script>x</script>"]
    for path in [*pages, *(f"/games/{game}{rest}" for rest in ("", "?frog=1", "?player=0", "/log", "/replay"))]:
        text = host.get(path).text
        assert ("&lt;script&gt;" in text, "<script>x" in text, "<i>" in text) == (True, False, False), path
    rows = csv.DictReader(io.StringIO(host.get("/api/results.csv").text))
    assert [row["player"] for row in rows] == ["<script>x</script>", "'=1+1"]


@pytest.mark.parametrize("name", ["\u200d", "\u3164", "\u2800 \u2060", "\ufe0f"])
@pytest.mark.parametrize("kind", ["nenuphar", "namiji", "nippon"])
def test_an_invisible_name_is_refused(host, kind, name):
    players = [{"name": name, "colour": "red"}, {"name": "Ben", "colour": "blue"}]
    body = {"kind": kind, "setup": {"players": {"nenuphar": players, "namiji": [name], "nippon": [name, "Ben"]}[kind]}}
    reply = host.post("/api/games", json=body)
    assert (reply.status_code, reply.json()["message"]) == (400, "A name is empty. Type at least one letter.")


def test_right_to_left_names_are_isolated_from_their_scores_and_each_other(host):
    players = [{"name": "שרה", "colour": "red"}, {"name": "علي", "colour": "blue"}]
    game = host.post("/api/games", json={"kind": "nenuphar", "setup": {"players": players}}).json()["id"]
    for path in ("/", "/history", "/players", f"/games/{game}/log"):
        assert set(re.findall("<bdi[^>]*>(.*?)</bdi>", host.get(path).text)) == {"שרה", "علي"}, path
