"""The real program, in a process of its own."""

import signal
import socket
import sys

import pytest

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
