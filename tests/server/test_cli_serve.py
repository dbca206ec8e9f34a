"""The real program, in a process of its own."""

import signal
import socket
import sys
from contextlib import closing

import pytest

from server.storage.database import Database
from server.storage.games import GameRows
from tests.server.client import Client, running, swampside


def refusal(*arguments):
    result = swampside(*arguments)
    assert (result.returncode, "Traceback" in result.stderr) == (1, False), result.stderr
    return result.stderr


def test_a_busy_port_says_what_to_do(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is in use" in refusal("serve", "--host", "127.0.0.1", "--port", port, "--data", tmp_path)


@pytest.mark.parametrize(
    ("option", "message"),
    [("--camera", "There is no video"), ("--table", "There is no table profile")],
)
def test_a_missing_file_says_what_to_do(tmp_path, option, message):
    words = ("serve", "--host", "127.0.0.1", "--port", 0, "--data", tmp_path, option, tmp_path / "missing.mp4")
    assert message in refusal(*words)


def test_a_data_folder_that_is_a_file_says_what_to_do(tmp_path):
    (tmp_path / "file").write_text("mine")
    assert "Name another folder" in refusal("serve", "--host", "127.0.0.1", "--port", 0, "--data", tmp_path / "file")


def test_exporting_with_no_table_says_what_to_do(tmp_path):
    assert "no calibrated table" in refusal("export-table", "--data", tmp_path)


def test_an_interrupt_ends_the_demo_with_a_screen_open_and_its_games_stay_out_of_the_history(tmp_path):
    with running("demo", "--data", tmp_path) as (process, url), Client(url) as host:
        host.start()
        with host.stream("GET", "/api/stream") as stream:
            lines = stream.iter_lines()
            next(lines)
            process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
            assert process.communicate(timeout=60)[1] == ""
    with running("serve", "--data", tmp_path) as (_, url), Client(url) as host:
        assert host.get("/api/games").json() == {"games": []}


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"] if sys.platform != "win32" else [])
def test_however_it_is_stopped_the_one_file_holds_every_game(tmp_path, name, request):
    # The server would inherit a signal that is ignored here, as under nohup. One that is handled gets its default back.
    before = signal.signal(getattr(signal, name), signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(getattr(signal, name), before))
    with running("serve", "--data", tmp_path / "data") as (process, url), Client(url) as host:
        game = host.start()
        process.send_signal(getattr(signal, name))
        assert (process.communicate(timeout=60)[1], process.returncode) == ("", 0)
    assert [path.name for path in (tmp_path / "data").glob("swampside.*")] == ["swampside.db"]
    with closing(Database(tmp_path / "data/swampside.db")) as database:
        assert GameRows(database).exists(game)


def test_no_control_character_reaches_the_terminal(tmp_path):
    words = ("serve", "--host", "127.0.0.1", "--port", 0, "--data", tmp_path, "--table", "\x1b[2Jgone")
    assert "profile at [2Jgone" in refusal(*words)
