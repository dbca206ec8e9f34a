"""Finding the baud rate and polling, against a pretended wire and clock."""

import random
from itertools import pairwise

import pytest

from hardware.scales.reader import ScaleReader
from hardware.scales.settings import ScaleSettings
from tests.hardware.scales.helpers import sics


class Wire:
    """A scale at one baud rate. At any other, its bytes arrive as noise and it understands nothing."""

    def __init__(self, baud, /, streams=b"", answers=None, **settings):
        self.baud, self.streams, self.answers = baud, streams, answers or {}
        self.now = 0.0
        self.written = []
        self.tunings = []
        self._ticks = 0
        self._heard = self._reply = b""
        self._random = random.Random(1)
        self.reader = ScaleReader(ScaleSettings("wire", **settings), lambda port, baud: self, lambda: self.now)

    def run(self, seconds):
        until, weights = self.now + seconds, []
        while self.now < until:
            weights += [reading.grams for reading in self.reader.read() if reading.kind == "weight"]
            self.now += 0.02
        return weights

    def read(self):
        self._ticks += 1
        data, self._reply = self._reply + (self.streams if self._ticks % 5 == 0 else b""), b""
        return data if self.tunings[-1].baud == self.baud else self._random.randbytes(len(data))

    def write(self, data):
        self.written.append((self.now, data))
        if self.tunings[-1].baud == self.baud:
            self._heard += data
            if data in self.answers and not data.endswith(b"\n"):
                self._reply, self._heard = self.answers[data], b""
            elif self._heard.endswith(b"\n"):
                self._reply, self._heard = self.answers.get(self._heard, b""), b""

    def tune(self, tuning):
        self.tunings.append(tuning)

    def close(self):
        pass


@pytest.mark.parametrize("baud", [1200, 2400, 4800, 9600, 19200, 38400, 57600, 115200])
def test_the_rate_is_found_by_listening_alone(baud):
    wire = Wire(baud, streams=sics(12.5))
    assert set(wire.run(12)) == {12.5}
    assert (wire.reader.state, wire.reader.protocol, wire.reader.baud) == ("live", "sics", baud)
    assert wire.written == []


def test_a_protocol_that_was_only_heard_is_not_polled_even_in_silence():
    wire = Wire(9600, streams=sics(12.5))
    wire.run(2)
    wire.streams = b""
    wire.run(60)
    assert (wire.reader.state, wire.written, len(wire.tunings)) == ("lost", [], 1)
    assert "silent" in wire.reader.message


def test_a_scale_that_streams_is_not_polled():
    wire = Wire(9600, streams=sics(12.5), protocol="sics")
    assert wire.run(10)
    assert wire.written == []


@pytest.mark.parametrize(
    ("protocol", "baud", "poll", "answer"),
    [
        ("sics", 9600, b"SI\r\n", b"S S       12.5 g\r\n"),
        ("sics", 2400, b"SI\r\n", b"S S       12.5 g\r\n"),
        ("and", 2400, b"Q\r\n", b"ST,+000012.5  g\r\n"),
        ("kern", 9600, b"w", b"        12.5 g  \r\n"),
        ("kern", 4800, b"SI\r\n", b"S S       12.5 g\r\n"),
        ("kern", 19200, b"SI\r\n", b"S S       12.5 g\r\n"),
        ("ohaus", 9600, b"IP\r\n", b"       12.5     g     \r\n"),
        ("ohaus", 2400, b"P\r\n", b"        12.5 g    \r\n"),
        ("sbi", 1200, b"\x1bP\r\n", b"+     12.5 g  \r\n"),
        ("generic", 9600, b"R\r\n", b"ST,GS,+   12.5 g\r\n"),
        ("openscale", 9600, b"!", b"410,0.0125,kg,\r\n"),
    ],
)
def test_a_named_scale_is_polled_with_its_own_request_at_a_rate_that_it_can_bear(protocol, baud, poll, answer):
    wire = Wire(baud, answers={poll: answer}, protocol=protocol)
    wire.run(20)
    wire.written.clear()
    weights = wire.run(5)
    assert set(weights) == {12.5}
    assert len(weights) >= 5 * 7
    assert {data for _, data in wire.written} == {poll}
    assert min(b - a for (a, _), (b, _) in pairwise(wire.written)) > 0.1


def test_a_rate_that_the_user_named_is_kept_and_blamed():
    wire = Wire(2400, streams=sics(12.5), baud=9600)
    assert wire.run(10) == []
    assert {tuning.baud for tuning in wire.tunings} == {9600}
    assert "9600 baud" in wire.reader.message


def test_a_scale_whose_rate_is_changed_is_found_again():
    wire = Wire(9600, streams=sics(12.5))
    wire.run(2)
    wire.baud = 2400
    assert set(wire.run(10)) == {12.5}
    assert wire.reader.baud == 2400


def test_the_wrong_protocol_gives_no_weights_and_says_so():
    wire = Wire(9600, streams=sics(12.5), protocol="and")
    assert wire.run(20) == []
    assert "protocol" in wire.reader.message
    assert wire.reader.state == "listening"


@pytest.mark.parametrize(("data", "sample"), [(b"W:0241.7;\r", "W:0241.7;<CR>"), (b"=7.14200", "=7.14200")])
def test_clean_data_in_an_unknown_format_is_shown_and_its_rate_is_kept(data, sample):
    wire = Wire(2400, streams=data)
    wire.run(10)
    message = wire.reader.message
    assert "unknown format" in message and sample in message
    assert (wire.run(10), wire.tunings[-1].baud, wire.reader.message) == ([], 2400, message)
