"""The scale's thread, fed by the demo's simulated scale."""

import threading

import pytest

from hardware.errors import DeviceError
from hardware.scales.live import LiveScale
from hardware.scales.settings import ScaleSettings
from hardware.simulated.scale import SimulatedScale
from tests.hardware.scales.helpers import wait_for, watching


class ReadClock:
    """Moves on only as the port is read, so the test runs fast and a stalled machine changes nothing."""

    def __init__(self, **options):
        self.now = 0.0
        self.scale = SimulatedScale(3, 2.5, clock=lambda: self.now, **options)

    def opener(self, port, baud):
        link = self.scale.opener(port, baud)
        read = link.read

        def read_later():
            self.now += 0.3
            return read()

        link.read = read_later
        return link


def wait_until_live(watched):
    wait_for(lambda: watched.status.state == "live")


def act(watched, action, events):
    expected = len(watched.events) + events
    action()
    wait_for(lambda: len(watched.events) >= expected and watched.status.stable)


def test_everything_that_the_simulated_scale_does_is_reported():
    demo = ReadClock(per_pad=True)
    with watching(ScaleSettings("demo", frog_grams=2.5), demo.opener) as watched:
        wait_until_live(watched)
        act(watched, lambda: demo.scale.add_frogs(2, "bass"), 1)
        act(watched, demo.scale.add_frogs, 1)
        act(watched, demo.scale.remove_frogs, 1)
        act(watched, demo.scale.press, 2)
        act(watched, demo.scale.lift, 4)
        demo.scale.remove_frogs(2)
        act(watched, demo.scale.put_back, 4)
    in_the_box = [(kind, count) for kind, count, pad in watched.news if pad is None]
    assert watched.news[0] == ("landed", 2, "bass")
    assert in_the_box[:5] == [("landed", 1), ("left", 1), ("pressing", 0), ("returned", 0), ("lifted", 0)]
    assert [kind for kind, _, _ in watched.news].count("landed") == 2
    assert (watched.status.protocol, watched.status.cells, watched.status.per_pad) == ("module", 4, True)
    assert 0.005 < watched.status.resolution < 0.1


def test_a_frogs_weight_is_learnt_and_then_used():
    demo = ReadClock()
    with watching(ScaleSettings("demo"), demo.opener) as watched:
        watched.scale.begin_weighing()
        with pytest.raises(DeviceError, match="not changed"):
            watched.scale.finish_weighing(3)
        demo.scale.add_frogs(3)
        weighing = watched.scale.finish_weighing(3)
        assert (weighing.frog_grams, weighing.too_coarse) == (pytest.approx(2.5, abs=0.1), False)
        assert watched.scale.settings == ScaleSettings("demo", frog_grams=weighing.frog_grams)
        demo.scale.add_frogs(2)
        wait_for(lambda: ("landed", 2, None) in watched.news)
        assert [event.kind for event in watched.events].count("landed") == 1
        with pytest.raises(DeviceError, match="not begun"):
            watched.scale.finish_weighing(3)
        with pytest.raises(DeviceError, match="from 1 to"):
            watched.scale.finish_weighing(0)


def test_tare_changes_the_shown_weight_and_nothing_else():
    demo = ReadClock()
    with watching(ScaleSettings("demo", frog_grams=2.5), demo.opener) as watched:
        wait_until_live(watched)
        assert (watched.status.grams, watched.status.resolution) == (pytest.approx(300, abs=0.11), 0.1)
        watched.scale.tare()
        act(watched, demo.scale.add_frogs, 1)
        assert watched.status.grams == pytest.approx(2.5, abs=0.5)
        assert watched.news == [("landed", 1, None)]


def test_a_scale_too_coarse_for_its_frogs_says_so():
    with watching(ScaleSettings("demo", frog_grams=0.3), ReadClock().opener) as watched:
        wait_until_live(watched)
        assert "too coarse" in watched.status.message


def test_without_a_scale_tare_and_weighing_say_why_not():
    demo = ReadClock()
    demo.scale.plugged_in = False
    with watching(ScaleSettings("demo"), demo.opener) as watched:
        wait_for(lambda: watched.changes)
        for action in (watched.scale.tare, watched.scale.begin_weighing):
            with pytest.raises(DeviceError, match="unplugged"):
                action()
    assert [status.state for status in watched.changes] == ["lost"]


def test_a_listener_that_fails_does_not_stop_the_scale(caplog):
    scale = LiveScale(ScaleSettings("demo"), print, lambda: 1 / 0, ReadClock().opener)
    scale.start()
    try:
        wait_for(lambda: scale.status.state == "live")
    finally:
        scale.stop()
    assert "ZeroDivisionError" in caplog.text


def test_stop_does_not_wait_for_a_port_that_hangs_on_opening():
    demo, opening, released, closed = ReadClock(), threading.Event(), threading.Event(), threading.Event()

    def hang(port, baud):
        opening.set()
        released.wait(60)
        link = demo.opener(port, baud)
        link.close = closed.set
        return link

    with watching(ScaleSettings("demo"), hang) as watched:
        assert opening.wait(30)
    assert not closed.is_set()
    released.set()
    assert closed.wait(30)
    assert watched.changes == []
