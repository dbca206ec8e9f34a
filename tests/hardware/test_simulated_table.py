import numpy as np
import pytest

from hardware.errors import DeviceError
from hardware.simulated.camera import SimulatedCamera
from hardware.simulated.look import PADS, Look
from hardware.simulated.table import MAX_WAITING_MOVES, SimulatedTable

SMALL = Look(size=(640, 360))


def play_out(table, t=0.0, fps=10):
    picture = table.render(t)
    while table.busy:
        t += 1 / fps
        picture = table.render(t)
    return picture


def test_a_frog_lands_where_it_is_aimed_and_shows_there():
    table, landed = SimulatedTable(look=SMALL), []
    table.on_landing = landed.append
    table.throw("red", table.taps()["pads"]["bass"])
    picture = play_out(table)
    assert (table.truth()["pads"]["bass"], landed) == ({"red": 1}, ["red"])
    x, y = table.truth()["frogs"][0]["xy"]
    assert np.abs(picture[y, x].astype(int) - SMALL.colours["red"]).max() < 40


def test_a_throw_outside_the_box_leaves_nothing():
    table = SimulatedTable(look=SMALL)
    table.throw("red", (5, 5))
    play_out(table)
    assert table.frogs_in_box == 0


def test_a_seed_gives_the_same_round_at_any_frame_rate():
    def round_at(fps):
        table = SimulatedTable(4, SMALL)
        for colour in table.colours:
            table.throw(colour)
        play_out(table, fps=fps)
        return table.truth()

    assert round_at(3) == round_at(15)


def test_frogs_leave_by_hand_with_a_pad_or_with_the_box():
    table = SimulatedTable(look=SMALL)
    before = table.taps()
    for colour, pad in zip(table.colours, PADS, strict=False):
        table.throw(colour, before["pads"][pad])
    table.take_back()
    table.lift_pad("treble")
    play_out(table)
    assert [frog["colour"] for frog in table.truth()["frogs"]] == ["blue"]
    table.new_round()
    play_out(table, 100)
    after = table.taps()
    assert not after["frogs"] and set(after["pads"]) == set(PADS) and after["box"] != before["box"]


@pytest.mark.parametrize("seed", range(3))
def test_calibration_shows_all_eighteen_frogs(seed):
    table = SimulatedTable(seed, Look.varied(seed, (640, 360)))
    table.show_all_frogs()
    assert table.frogs_in_box == 18
    assert set(table.taps()["frogs"]) == set(table.colours)


def test_unknown_colours_and_floods_of_moves_are_refused():
    table = SimulatedTable(look=SMALL)
    with pytest.raises(DeviceError, match="no green frogs"):
        table.throw("green")
    for _ in range(MAX_WAITING_MOVES):
        table.reach()
    with pytest.raises(DeviceError, match="catch up"):
        table.reach()


def test_the_camera_keeps_its_pace_and_no_two_frames_are_alike():
    camera = SimulatedCamera(SimulatedTable(look=SMALL), fps=20)
    camera.open()
    frames = [camera.read() for _ in range(4)]
    assert frames[-1].t - frames[0].t >= 0.09
    assert not np.array_equal(frames[0].image, frames[1].image)
