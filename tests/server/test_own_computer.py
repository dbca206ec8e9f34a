"""What a family's computer does otherwise than the one that Swampside was written on."""

import os
import subprocess
import sys
import threading
import webbrowser
from contextlib import closing, contextmanager

import pytest

from hardware.cameras import devices
from server import staying_awake
from server.cli import hosting
from server.services import Services
from server.storage import folder
from server.web import running
from tests.core.nenuphar_table import setup
from tests.server.client import Client, swampside
from tests.server.client import running as started


def test_a_taken_port_gives_way_to_the_next_if_none_was_named(monkeypatch):
    with running.listen("127.0.0.1", 0) as other:
        taken = other.getsockname()[1]
        monkeypatch.setattr(running, "_USUAL_PORTS", range(taken, taken + 50))
        with running.listen_for_http("127.0.0.1", None) as listener:
            assert taken < listener.getsockname()[1] < taken + 50


def test_a_second_double_click_opens_the_running_swampside_on_whatever_port_it_took(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    with started("serve", "--data", tmp_path) as (_, url):
        hosting.run(tmp_path, "127.0.0.1", None, pytest.fail, open_browser=True)
        assert f"listens on port {url.rpartition(':')[2]}" in swampside("doctor", "--data", tmp_path).stdout
    assert (opened, folder.running_ports(tmp_path)) == ([url.replace("127.0.0.1", "localhost")], [])


def test_on_windows_the_games_of_the_stores_python_are_brought_along_and_others_are_named(tmp_path, monkeypatch):
    local = tmp_path / "AppData/Local"
    store = local / "Packages/PythonSoftwareFoundation.Python.3.13_abc/LocalCache/Local/swampside"
    for age, place in enumerate((local / "swampside", store), 1):
        with closing(Services(place)) as app:
            game = app.games.start("nenuphar", setup(2))
        os.utime(place / "swampside.db", (age, age))
    monkeypatch.setattr(folder, "SYSTEM", "win32")
    monkeypatch.setattr(folder.Path, "home", lambda: tmp_path)
    monkeypatch.setenv("LOCALAPPDATA", str(local))
    with closing(Services(folder.data_folder(None))) as app:
        assert (app.folder, app.games.rows.exists(game)) == (tmp_path / "Swampside data", True)
        assert folder.other_data_folders(app.folder) == [local / "swampside"]


def test_the_computer_stays_awake_while_a_game_is_open_and_no_longer(app, monkeypatch):
    awake, asleep = threading.Event(), threading.Event()

    @contextmanager
    def no_sleep():
        awake.set()
        yield
        asleep.set()

    monkeypatch.setattr(staying_awake, "_CHECK_SECONDS", 0.01)
    with closing(staying_awake.StayingAwake(app.games.rows, no_sleep)):
        assert not awake.wait(0.1)
        game = app.games.start("nenuphar", setup(2))
        assert awake.wait(30) and not asleep.is_set()
        app.games.submit(game, {"type": "finish"})
        assert asleep.wait(30)


def test_lists_and_a_video_library_that_cannot_load_are_named_and_break_nothing_else(host, monkeypatch, tmp_path):
    monkeypatch.setattr(devices, "SYSTEM", "win32")
    for module in ("cv2_enumerate_cameras", "serial.tools.list_ports", "hardware.cameras.video"):
        monkeypatch.setitem(sys.modules, module, None)
    page = host.get("/devices")
    assert page.is_success and "webcams cannot be listed" in page.text and "ports cannot be listed" in page.text
    (tmp_path / "clip.mp4").touch()
    assert "av, does not load" in host.post("/api/camera", json={"source": str(tmp_path / "clip.mp4")}).text
    assert host.post("/api/camera", json={"source": "phone"}).is_success


def test_the_server_loads_no_video_library_until_a_video_is_chosen():
    code = "import sys, server.cli.main, server.web.running; sys.exit('av' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_command_line_keeps_numpy_to_one_thread():
    code = (
        "import contextlib, threadpoolctl, server.cli.main\n"
        "with contextlib.suppress(SystemExit): server.cli.main.main()\n"
        "import numpy; print({pool['num_threads'] for pool in threadpoolctl.threadpool_info()} - {1})"
    )
    unset = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
    done = subprocess.run([sys.executable, "-c", code, "--help"], env=unset, capture_output=True, text=True)
    assert done.stdout.splitlines()[-1] == "set()"


def test_the_doctor_knows_whether_another_device_ever_came_and_its_report_holds_no_secret(site, host):
    site.app.addresses = ["http://192.0.2.7:8000"]
    assert "No other device has ever reached" in host.get("/doctor").text
    with Client(site.url, headers={"X-Forwarded-For": "phone"}) as phone:
        assert phone.get("/doctor").headers["location"] == "/join"
    page = host.get("/doctor").text
    assert "Another device last reached" in page and "firewall" in page
    assert not any(secret in page for secret in (site.app.access.code, str(site.app.folder), "192.0.2.7"))


def test_a_tablet_is_offered_the_computers_name_and_the_qr_code_keeps_the_number(site, host):
    site.app.addresses, site.app.lasting_address = ["http://192.0.2.7:8000"], "http://pond.local:8000"
    page = host.get("/screens").text
    assert f'href="http://pond.local:8000/join?code={site.app.access.code}"' in page and "open http://192.0.2.7" in page


def test_joining_from_a_games_address_leads_back_to_that_game_and_to_no_other_site(site, stranger):
    assert stranger.get("/games/friday").headers["location"] == "/join?then=%2Fgames%2Ffriday"
    for then, go in (("/games/friday", "/games/friday"), ("//example.org", "/")):
        assert stranger.post("/api/join", json={"code": site.app.access.code, "then": then}).json() == {"go": go}
