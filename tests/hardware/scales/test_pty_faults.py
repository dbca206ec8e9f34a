"""Faults on a real pseudo-terminal, in mid-round. None stops the scale or invents a landing."""

import errno
import os
import random

import pytest

from hardware.errors import DeviceError
from hardware.scales import connection
from hardware.scales.link import SerialLink
from hardware.scales.reader import ScaleReader
from hardware.scales.settings import ScaleSettings
from tests.hardware.scales.helpers import sics, wait_for, watching
from tests.hardware.scales.terminal import Terminal

BOX, FROG = 240.0, 2.0
ONE_LANDING = [("landed", 1, None)]


@pytest.fixture
def terminal(tmp_path):
    with Terminal(tmp_path) as terminal:
        yield terminal


@pytest.fixture
def watched(terminal):
    with watching(ScaleSettings(terminal.port, frog_grams=FROG)) as watched:
        wait_for(lambda: watched.status.state == "listening")
        yield watched


def settle(terminal, watched, grams, line=sics):
    def is_counting():
        return (watched.status.state, watched.status.stable, watched.status.grams) == ("live", True, grams)

    wait_for(is_counting, lambda: terminal.send(line(grams)))


def throw(terminal, watched, grams, line=sics):
    """Lands a frog, and checks that it is the only thing that was ever reported."""
    wait_for(lambda: watched.events, lambda: terminal.send(line(grams)))
    assert watched.news == ONE_LANDING
    assert (watched.events[0].grams, watched.status.grams) == (FROG, grams)


def test_a_first_line_that_lost_its_minus_sign_is_dropped(terminal):
    reader, readings = ScaleReader(ScaleSettings(terminal.port, baud=9600)), []
    reader.open()
    terminal.send(b"    8.04 g  \r\n-     8.04 g  \r\n")
    wait_for(lambda: readings, lambda: readings.extend(reader.read()))
    reader.close()
    assert [reading.grams for reading in readings] == [-8.04]


def test_noise_and_damaged_lines(terminal, watched):
    settle(terminal, watched, BOX)
    noise = random.Random(4)
    for _ in range(20):
        terminal.send(noise.randbytes(40) + sics(BOX) * 2 + sics(BOX + FROG) + sics(BOX).replace(b"4", b""))
    terminal.send(sics(BOX) * 15)
    throw(terminal, watched, BOX + FROG)


def test_a_line_that_never_ends(terminal, watched, monkeypatch):
    settle(terminal, watched, BOX)
    with monkeypatch.context() as patch:
        patch.setattr(connection, "LOST_AFTER", 0.3)
        wait_for(lambda: "unreadable" in watched.status.message, lambda: terminal.send(b"7" * 2000))
        assert watched.status.state == "lost"
    settle(terminal, watched, BOX + FROG)
    throw(terminal, watched, BOX + 2 * FROG)


def test_a_wrong_baud_rate(terminal, watched):
    noise = random.Random(5)

    def at_2400(grams):
        return sics(grams) if terminal.is_tuned_to(2400) else noise.randbytes(18)

    settle(terminal, watched, BOX, at_2400)
    assert watched.status.baud == 2400
    throw(terminal, watched, BOX + FROG, at_2400)
    assert terminal.take() == b""


def test_silence(terminal, watched, monkeypatch):
    settle(terminal, watched, BOX)
    with monkeypatch.context() as patch:
        patch.setattr(connection, "LOST_AFTER", 0.3)
        wait_for(lambda: watched.status.state == "lost")
        assert "gone silent" in watched.status.message
        assert watched.status.grams is None
    settle(terminal, watched, BOX + FROG)
    throw(terminal, watched, BOX + 2 * FROG)
    assert terminal.take() == b""


def test_a_reset_on_opening(terminal, watched):
    def openscale(grams):
        return f"1200,{grams / 1000:.4f},kg,21.50,\r\n".encode()

    # Old lines that the adapter still held, the bootloader's bytes, a banner, and then another zero.
    terminal.send(
        openscale(BOX - FROG) * 15 + b"\x00\xfe\xf0\r\nSerial Load Cell Converter version 1.2\r\nReadings:\r\n"
    )
    settle(terminal, watched, BOX, openscale)
    throw(terminal, watched, BOX + FROG, openscale)


def test_unplugging_and_replugging(terminal, watched):
    settle(terminal, watched, BOX)
    terminal.send(b"S S     24")
    terminal.unplug()
    wait_for(lambda: "no port" in watched.status.message)
    assert any(status.state == "lost" and "disconnected" in status.message for status in watched.changes)
    terminal.plug_in()
    settle(terminal, watched, BOX + FROG)
    throw(terminal, watched, BOX + 2 * FROG)


def test_polls_that_were_lost_in_a_reset_are_repeated_and_go_to_no_other_port(terminal, tmp_path):
    polls = []

    def answer():
        if poll := terminal.take():
            polls.append(poll)
            if len(polls) > 2:
                terminal.send(b"ST,+000240.0  g\r\n")

    # This maker's 7E1 is a framing that a pseudo-terminal refuses.
    with Terminal(tmp_path, "other") as other, watching(ScaleSettings(terminal.port, "and")) as watched:
        wait_for(lambda: watched.status.state == "live", answer)
        assert other.take() == b""
    assert watched.status.grams == BOX
    assert b"".join(polls).replace(b"Q\r\n", b"") == b""


def test_a_permission_error_names_the_fix(terminal, monkeypatch):
    real_open = os.open

    def refuse(path, *arguments, **options):
        if path == terminal.port:  # File modes would not stop root, who runs the tests in a container.
            raise PermissionError(errno.EACCES, "Permission denied")
        return real_open(path, *arguments, **options)

    monkeypatch.setattr(os, "open", refuse)
    with pytest.raises(DeviceError, match="usermod -aG dialout"):
        SerialLink(terminal.port, 9600)


def test_a_port_in_use_is_left_to_its_reader_and_is_free_after_stop(terminal, watched):
    with pytest.raises(DeviceError, match="Another program"):
        SerialLink(terminal.port, 9600)
    watched.scale.stop()
    with watching(ScaleSettings(terminal.port)) as second:
        settle(terminal, second, BOX)
