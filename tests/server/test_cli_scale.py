"""`swampside scale`, run as a user runs it, against a scale on a local socket."""

import json
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

from server.cli.main import main
from tests.hardware.scales.helpers import sics, wait_for


@contextmanager
def running(*options):
    """The scale's end of the socket, and the lines that the command has printed so far."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(60)
        port = f"socket://127.0.0.1:{server.getsockname()[1]}"
        command = [sys.executable, "-c", "from server.cli.main import main; main()", "scale", "--port", port, *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
            printed = []
            collector = threading.Thread(target=lambda: printed.extend(line.strip() for line in process.stdout))
            collector.start()
            try:
                with server.accept()[0] as scale:
                    scale.settimeout(60)
                    yield scale, printed
            finally:
                process.kill()
                collector.join()


def test_json_is_one_line_for_each_reading_of_a_polled_scale():
    with running("--protocol", "SICS", "--baud", "9600", "--json") as (scale, printed):
        assert scale.recv(4) == b"SI\r\n"
        scale.sendall(b"S S       12.3 g\r\nS D      -0.50 oz\r\n\xfe\x01\r\nS +\r\nS -\r\nES\r\nZ A\r\n")
        wait_for(lambda: len(printed) >= 6)
    assert printed[0] == '{"kind": "weight", "grams": 12.3, "stable": true}'
    assert [json.loads(line) for line in printed[1:]] == [
        {"kind": "weight", "grams": -14.174762, "stable": False},
        *({"kind": kind, "grams": None, "stable": None} for kind in ("overload", "underload", "error", "other")),
    ]


def test_without_json_it_shows_the_weight_and_the_landings():
    with running("--frog-grams", "2") as (scale, printed):
        wait_for(lambda: "240.0 g" in printed, lambda: scale.sendall(sics(240)))
        wait_for(lambda: "2 frogs landed (+4.0 g)" in printed, lambda: scale.sendall(sics(244)))
    assert "The scale is connected. Mettler Toledo (MT-SICS), 9600 baud." in printed


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ([], "with --port"),
        (["--port", "{folder}/absent"], "There is no port"),
        (["--port", "{folder}/absent", "--json"], "There is no port"),
        (["--port", "nonsense://"], "Check the address"),
        (["--port", "loop://", "--protocol", "acme"], "Choose from sics, and,"),
        (["--port", "loop://", "--baud", "-1"], "baud rate"),
        (["--port", "loop://", "--frog-grams", "0"], "frog must weigh"),
    ],
)
def test_a_mistake_gets_a_message(options, words, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["swampside", "scale", *(option.format(folder=tmp_path) for option in options)])
    with pytest.raises(SystemExit, match=words):
        main()
