"""From readings to events, on a clock that the test turns."""

import math

import pytest

from benchmarks.bench_scale import SENSORS, measure
from hardware.scales.decoder import Decoder
from hardware.scales.module_lines import module_line
from hardware.scales.readings import Cells
from hardware.scales.tracker import Tracker
from tests.hardware.scales.helpers import sics

BOX = 240.0


class Bench:
    def __init__(self, frog_grams=2.0, rate=10):
        self.tracker = Tracker(frog_grams)
        self.events = []
        self.now = 0.0
        self._decoder = Decoder()
        self._rate = rate
        self._sequence = 0

    def send(self, line, seconds=None):
        for _ in range(round(seconds * self._rate) if seconds else 1):
            self.now += 1 / self._rate
            for reading in self._decoder.feed(line):
                self.events += self.tracker.feed(reading, self.now)
        return self

    def hold(self, *extras, seconds=1.5):
        for extra in extras:
            self.send(sics(BOX + extra), seconds)
        return self

    def move(self, grams_at, seconds):
        for step in range(round(seconds * self._rate)):
            self.send(sics(BOX + grams_at(step / self._rate)))
        return self

    def cells(self, *grams, per_pad=True):
        for _ in range(15):
            self._sequence += 1
            self.send(f"{module_line(Cells(self._sequence, self.now, per_pad, grams))}\r\n".encode())
        return self

    @property
    def news(self):
        return [" ".join(str(part) for part in (e.kind, e.count, e.pad) if part) for e in self.events]


@pytest.mark.parametrize("rate", [2, 5, 10, 20])
def test_frogs_are_counted_as_they_come_and_go(rate):
    bench = Bench(rate=rate).hold(0, 2.1, 6, 4, 12.2, seconds=2)
    assert bench.news == ["landed 1", "landed 2", "left 1", "landed 4"]
    assert [event.grams for event in bench.events] == [2.1, 3.9, -2.0, 8.2]
    assert [event.t for event in bench.events] == pytest.approx([2, 4, 6, 8], abs=0.1)


def test_before_weighing_any_frog_sized_step_is_one_frog():
    assert Bench(frog_grams=None).hold(0, 1, 5, 5.3, 1.3).news == ["landed 1", "landed 1", "left 1"]


def test_drift_creep_and_flicker_are_not_frogs():
    assert Bench(1.0).move(lambda t: 0.05 * t + 0.1 * (round(t * 10) % 2), seconds=120).news == []


def test_a_frog_that_bounces_out_is_no_landing():
    assert Bench().hold(0).move(lambda t: 6 * math.exp(-t / 0.25), 2).hold(1.5, seconds=0.5).hold(0).news == []


def test_a_knock_is_neither_a_hand_nor_a_frog():
    assert Bench().hold(0).move(lambda t: 80 * math.exp(-t / 0.3) * math.cos(27 * t), 3).news == []


@pytest.mark.parametrize("approach", [lambda t: 1 - math.exp(-t / 0.6), lambda t: min(1, t / 2)])
def test_a_sluggish_scale_gives_one_landing(approach):
    assert Bench().hold(0).move(lambda t: 2 * approach(t), 5).news == ["landed 1"]


def test_a_hand_is_reported_and_so_is_the_frog_that_it_took():
    bench = Bench().hold(0).move(lambda t: 90 + 20 * math.sin(9 * t), 3).hold(-2)
    assert bench.news == ["pressing", "returned", "left 1"]


@pytest.mark.parametrize("pad_grams", [10, 45])
def test_a_pad_that_is_put_in_becomes_part_of_the_box(pad_grams):
    assert Bench().hold(0).hold(pad_grams, seconds=3).hold(pad_grams + 2).news == ["pressing", "returned", "landed 1"]


@pytest.mark.parametrize("comes_back", [0, 2, -4, -40])
@pytest.mark.parametrize("away", [0.7, 5])
def test_a_box_that_was_lifted_comes_back_with_no_landing(comes_back, away):
    bench = Bench().hold(0).hold(-BOX, seconds=away)
    assert bench.news == ["lifted"]
    assert bench.hold(comes_back).news == ["lifted", "returned"]
    assert bench.hold(comes_back + 2).news[2:] == ["landed 1"]


def test_play_goes_on_when_what_was_lifted_never_comes_back():
    assert Bench().hold(0, -145, -145, -143).news == ["lifted", "returned", "landed 1"]


def test_a_box_that_is_emptied_by_hand_is_soon_at_rest_again():
    assert Bench().hold(0, -32).news == ["lifted", "returned"]


@pytest.mark.parametrize(
    ("line", "event", "word"), [(b"S +\r\n", "pressing", "overloaded"), (b"S -\r\n", "lifted", "below")]
)
def test_out_of_range_is_a_disturbance(line, event, word):
    bench = Bench().hold(0).send(line, seconds=5)
    assert (bench.news, bench.tracker.grams) == ([event], None)
    assert word in bench.tracker.fault
    assert bench.hold(0, 2).news == [event, "returned", "landed 1"]
    assert not bench.tracker.fault


def test_a_scale_that_restarts_or_is_zeroed_invents_nothing():
    assert Bench().hold(0).send(b'I4 A "42"\r\n').hold(2).send(b"Z A\r\n").hold(-BOX, 2 - BOX).news == ["landed 1"]


@pytest.mark.parametrize(("line", "word"), [(b"S I\r\n", "error"), (b"S S         12 pcs\r\n", "plain weighing")])
def test_a_moment_without_weights_is_bridged_and_a_long_one_is_a_fault(line, word):
    bench = Bench().hold(0).send(line, seconds=0.3).hold(2).send(line, seconds=3)
    assert word in bench.tracker.fault
    assert bench.hold(4).news == ["landed 1"]


def test_lines_that_arrive_in_a_bunch_still_give_their_landing():
    tracker = Tracker(2.0)
    readings = Decoder().feed(sics(BOX) * 15 + sics(BOX + 2) * 15)
    assert [event.kind for reading in readings for event in tracker.feed(reading, 0.0)] == ["landed"]


def test_a_blank_unit_keeps_the_unit_that_the_scale_was_using():
    bench = Bench().send(b"       8.000 oz \r\n", 1.5).send(b"       8.070    \r\n", 1).send(b"       8.070 oz \r\n", 1)
    assert bench.news == ["landed 1"]


def test_a_coarse_scale_reports_no_frogs_however_it_flickers():
    bench = Bench(1.0)
    for grams in (240, 241, 240, 241, 245):
        bench.send(f"S S {grams:10d} g\r\n".encode(), seconds=2)
    assert (bench.news, bench.tracker.resolution) == ([], 1.0)


def test_a_display_that_counts_in_fives_is_found_out():
    assert Bench().move(lambda t: round(t * 10) * 0.5, 2).tracker.resolution == pytest.approx(0.5)


def test_three_pad_cells_say_where_a_frog_lands_and_hops():
    bench = Bench().cells(20, 20, 20, None).cells(20, 20, 22, None).cells(22, 20, 20, None)
    assert bench.news == ["landed 1 alto", "left 1 alto", "landed 1 treble"]
    assert (bench.tracker.cells, bench.tracker.per_pad) == (3, True)


def test_a_fourth_cell_tells_a_frog_on_the_bottom_from_one_on_a_pad():
    bench = Bench().cells(20, 20, 20, 300).cells(20, 22, 20, 302).cells(20, 22, 20, 304).cells(20, 20, 20, 304)
    assert bench.news == ["landed 1 bass", "landed 1", "left 1 bass", "landed 1"]


@pytest.mark.parametrize("pad_grams", [8, 16, 60])
def test_a_pad_that_is_taken_off_its_cell_and_put_back_is_not_frogs(pad_grams):
    bench = Bench().cells(pad_grams, 20, 20, None).cells(0, 20, 20, None).cells(pad_grams, 20, 20, None)
    assert bench.news == ["lifted treble", "returned treble"]


def test_a_cell_that_is_plugged_in_later_is_not_a_frog():
    assert Bench().cells(240, None, None, None, per_pad=False).cells(240, 2, None, None, per_pad=False).news == []


@pytest.mark.parametrize(
    ("sequence", "seconds", "events"), [(65536, 101.5, 1), (65540, 101.9, 1), (0, 1.0, 0), (65600, 108.0, 0)]
)
def test_the_modules_count_may_wrap_or_skip_but_a_reset_or_a_long_gap_is_a_break(sequence, seconds, events):
    bench = Bench()
    for first, start, grams in ((65521, 100.0, BOX), (sequence, seconds, BOX + 2)):
        for n in range(15):
            line = module_line(Cells(first + n, start + n / 10, False, (grams, None, None, None)))
            bench.send(f"{line}\r\n".encode() * 2)
    assert bench.news == ["landed 1"] * events


@pytest.mark.parametrize("sensor", SENSORS, ids=lambda sensor: sensor.name)
def test_a_rough_stretch_of_play_is_followed(sensor):
    score = measure(sensor, range(1))
    assert score.found["landed"] == score.happened["landed"] > 10
    assert score.false_landings.total() == 0
