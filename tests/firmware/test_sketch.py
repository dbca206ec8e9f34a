"""The compiled sketch on a simulated Uno, read through a pseudo-terminal by the real driver."""

import json
import os
import subprocess
from contextlib import closing
from itertools import pairwise

import pytest

from hardware.scales.reader import ScaleReader
from hardware.scales.settings import ScaleSettings
from tests.hardware.scales.helpers import wait_for, watching
from tests.hardware.scales.terminal import Terminal

COUNTS_PER_GRAM = 2150
FROG = 2.0


@pytest.fixture
def terminal(tmp_path):
    with Terminal(tmp_path) as terminal:
        os.set_blocking(terminal.fd, True)
        yield terminal


@pytest.fixture
def power_on(board, sketch, terminal, tmp_path):
    """Starts the board. A script is a list of (seconds, cell, grams or a fault), in the board's own time."""
    boards = []

    def start(script, seconds, rate=10, jumper=False):
        lines = (
            f"{round(at * 1000)} {cell} {load if isinstance(load, str) else round(load * COUNTS_PER_GRAM)}\n"
            for at, cell, load in sorted(script, key=lambda step: step[0])
        )
        (tmp_path / "script").write_text("".join(lines))
        command = [board, sketch, str(round(seconds * 1000)), str(rate), str(int(jumper))]
        with (tmp_path / "script").open() as steps:
            boards.append(subprocess.Popen(command, stdin=steps, stdout=terminal.fd, stderr=subprocess.PIPE))
        return boards[-1]

    yield start
    for running in boards:
        running.kill()
        running.communicate()


@pytest.fixture
def read_all(terminal, power_on):
    """Every reading of one run, and the chips' account of how they were treated."""

    def run(*script, **options):
        readings = []
        with closing(ScaleReader(ScaleSettings(terminal.port, baud=115200))) as reader:
            reader.open()
            running = power_on(*script, **options)
            wait_for(lambda: running.poll() is not None, lambda: readings.extend(reader.read()), seconds=120)
            readings += reader.read()
        assert running.returncode == 0
        assert reader.protocol == "module"
        return readings, json.loads(running.stderr.read())

    return run


@pytest.fixture
def play(terminal, power_on):
    """The events of one run, once `expected` of them have come and the board has stopped."""

    def run(expected, *script, **options):
        with watching(ScaleSettings(terminal.port, frog_grams=FROG)) as watched:
            wait_for(lambda: watched.status.state == "listening")
            assert power_on(*script, **options).wait(120) == 0
            wait_for(lambda: len(watched.events) >= expected)
            return watched

    return run


@pytest.mark.parametrize(("cells", "rate"), [(1, 10), (2, 80), (3, 10), (4, 80)])
def test_every_conversion_arrives_in_order_with_the_right_weight(read_all, cells, rate):
    loads = [250.0, -1234.5, 3800.0, 0.0][:cells]
    readings, chips = read_all([(0, cell, grams) for cell, grams in enumerate(loads)], seconds=2, rate=rate)

    assert 0.9 * rate <= len(readings) <= 1.1 * rate + 1  # Lines begin after one second.
    for reading in readings:
        assert reading.cells.grams == pytest.approx((*loads, *[None] * (4 - cells)), abs=0.025)
        assert reading.grams == pytest.approx(sum(loads), abs=0.1)
        assert not reading.cells.per_pad
    assert [reading.cells.sequence for reading in readings] == list(range(len(readings)))
    assert all(0 < b.cells.seconds - a.cells.seconds < 2 / rate for a, b in pairwise(readings))
    assert chips["reads"] >= 1.7 * rate * cells
    assert chips["bad_reads"] == 0
    assert 0 < chips["longest_pulse_us"] < 50
    assert chips["baud"] == pytest.approx(115200, rel=0.025)


def test_a_saturated_cell_is_out_of_range_and_not_a_weight(read_all):
    readings, _ = read_all([(0, 0, 100), (1.3, 0, 5000), (1.6, 0, -5000)], seconds=2)
    assert list(dict.fromkeys(reading.kind for reading in readings)) == ["weight", "overload", "underload"]


def test_a_board_with_no_cells_says_so(read_all):
    readings, _ = read_all([], seconds=2)
    assert {reading.kind for reading in readings} == {"error"}
    assert "no load cell" in readings[0].advice


@pytest.mark.parametrize("fault", ["loose", "shorted"])
def test_a_failed_cell_is_named_and_never_weighed(read_all, fault):
    readings, _ = read_all([(0, 0, 100), (0, 1, 50), (1.35, 1, fault), (2.2, 1, 50)], seconds=3.2)
    assert {reading.advice[:11] for reading in readings if reading.kind == "error"} == {"Load cell 2"}
    assert {round(reading.grams) for reading in readings if reading.kind == "weight"} == {150}
    assert readings[-1].kind == "weight"


@pytest.mark.parametrize("rate", [10, 80])
def test_frogs_land_in_a_box_on_four_cells(play, rate):
    def box(at, frogs):
        return [(at, cell, 60 + frogs * FROG * share) for cell, share in enumerate((0.1, 0.2, 0.3, 0.4))]

    watched = play(3, box(0, 0) + box(2, 4) + box(2.1, 1) + box(3, 3) + box(4, 2), seconds=5, rate=rate)
    assert watched.news == [("landed", 1, None), ("landed", 2, None), ("left", 1, None)]
    assert (watched.status.protocol, watched.status.cells, watched.status.per_pad) == ("module", 4, False)


def test_a_cell_under_each_pad_says_where_and_the_fourth_notices_a_miss(play):
    script = [(0, 0, 20), (0, 1, 20), (0, 2, 20), (0, 3, 300)]
    for throw, cell in enumerate((1, 0, None, 2), start=1):
        script += [(1 + throw, 3, 300 + throw * FROG)] + ([] if cell is None else [(1 + throw, cell, 20 + FROG)])
    watched = play(4, script, seconds=6, jumper=True)
    assert watched.news == [("landed", 1, pad) for pad in ("bass", "treble", None, "alto")]
    assert watched.status.per_pad


def test_a_reset_of_the_board_invents_no_landing(terminal, power_on):
    with watching(ScaleSettings(terminal.port, frog_grams=FROG)) as watched:
        wait_for(lambda: watched.status.state == "listening")
        power_on([(0, 0, 100)], seconds=2).wait(120)
        power_on([(0, 0, 100 + FROG), (2, 0, 100 + 3 * FROG)], seconds=3).wait(120)
        wait_for(lambda: watched.events)
        assert watched.news == [("landed", 2, None)]
