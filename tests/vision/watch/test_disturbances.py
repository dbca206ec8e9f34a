import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from hardware.simulated.world import Piece
from tests.vision.watch.rig import FLOOR, Rig, counts, on
from vision import scene as scene_module
from vision.box.floor import moved
from vision.box.locate import locate_box
from vision.flaws import TEXTS
from vision.view import TopView
from vision.watch import round as round_module


@pytest.fixture
def rig():
    rig = Rig()
    rig.fly(Piece("red", on("bass")), Piece("blue", FLOOR[0]))
    rig.before = rig.only("changed")
    return rig


def goes_on_unharmed(rig, seconds=0.6):
    """No frog came or went, and the next throw is read as usual."""
    for update in rig.run(seconds):
        assert (update.kind, counts(update.reading), update.reading.sure) == ("changed", counts(rig.before), True)
    reading = rig.throw("yellow", on("alto"))
    assert counts(reading) == rig.truth() and reading.sure
    assert [frog.id for frog in reading.frogs] == [1, 2, 3]


def test_a_still_scene_is_never_read(rig, monkeypatch):
    monkeypatch.setattr(round_module, "survey", lambda *_: pytest.fail("it was read"))
    assert rig.run(5) == []


@pytest.mark.parametrize("gain", [(0.6, 0.6, 0.6), (1.0, 1.2, 1.4)])
def test_a_lamp_is_switched(rig, gain):
    rig.optics.gain = gain
    goes_on_unharmed(rig)


def test_exposure_and_white_balance_drift(rig):
    rig.each_frame = lambda t: setattr(rig.optics, "gain", (1 - 0.06 * t, 1 - 0.04 * t, 1 + 0.01 * t))
    goes_on_unharmed(rig, 4)


def test_mains_flicker(rig):
    rig.optics.flicker = 0.25
    goes_on_unharmed(rig)


def test_a_hunting_autofocus(rig):
    rig.each_frame = lambda t: setattr(rig.optics, "blur", 1.01 + math.sin(5 * t))
    goes_on_unharmed(rig, 2)


def test_a_throw_is_not_read_while_the_picture_is_far_out_of_focus(rig):
    rig.optics.blur = 7
    rig.fly(Piece("yellow", on("alto")))
    assert rig.run(1) == []
    rig.optics.blur = 0
    assert counts(rig.only("changed")) == rig.truth()


def test_a_shadow_passes_and_then_stays(rig):
    start = rig.t
    rig.each_frame = lambda t: setattr(rig.optics, "shadow", (min(300 * (t - start), 380), 240))
    goes_on_unharmed(rig, 2)


@pytest.mark.parametrize("shift", [(3, -2), (40, 25)])
def test_the_camera_is_knocked(rig, shift):
    rig.optics.shift = shift
    goes_on_unharmed(rig, 2)


@pytest.mark.parametrize(("xy", "angle"), [((326, 236), 2), ((360, 250), -9)])
def test_the_box_is_knocked(rig, xy, angle):
    rig.world.box_xy, rig.world.box_angle = xy, angle
    goes_on_unharmed(rig, 2)


def test_a_stand_that_sways_is_as_good_as_a_steady_one(rig):
    rig.each_frame = lambda t: setattr(rig.optics, "shift", (3 * math.sin(9 * t), 5 * math.sin(7 * t)))
    goes_on_unharmed(rig, 2)


def test_a_round_starts_at_once_on_a_stand_that_sways():
    rig = Rig(begin=False)
    rig.each_frame = lambda t: setattr(rig.optics, "shift", (3 * math.sin(9 * t), 5 * math.sin(7 * t)))
    assert rig.only("ready").frogs == ()


def test_a_frog_that_lands_on_its_like_during_a_pause_is_counted_by_the_order_of_the_throws(rig):
    rig.watcher.expect(["red", "purple", "blue"])
    rig.world.frogs = [*rig.world.frogs, Piece("red", on("bass", 0.3), 80), Piece("purple", on("treble"))]
    rig.t += 30
    assert counts(rig.only("changed")) == rig.truth()


def test_the_resolution_changes(rig):
    rig.optics.size = (960, 720)
    goes_on_unharmed(rig)


def test_the_camera_drops_out_and_misses_a_throw(rig):
    rig.world.frogs = [*rig.world.frogs, Piece("purple", on("treble"))]
    rig.t += 30
    assert counts(rig.only("changed")) == rig.truth()


def test_it_is_busy_from_a_landing_until_the_report(rig):
    assert not rig.watcher.busy
    rig.world.frogs = [*rig.world.frogs, Piece("purple", on("treble"))]
    assert not rig.run(0.15) and rig.watcher.busy
    assert rig.only("changed") and not rig.watcher.busy


@pytest.mark.parametrize("fingertips", [(400, 130), (230, 300), (200, 405)])
def test_an_arm_holds_still_over_the_box(rig, fingertips):
    rig.table.reach(fingertips, hold=3)
    assert not any(rig.step() for _ in range(36))
    assert rig.watcher.busy
    goes_on_unharmed(rig)
    assert not rig.watcher.busy


def test_an_arm_that_hides_frogs_for_long_is_named_and_ends_nothing(rig):
    rig.table.play(lambda moves: moves.arm_to((400, 130)))
    rig.only("blind", 7)
    rig.table.play(lambda moves: moves.arm_away())
    assert counts(rig.only("changed")) == counts(rig.before)


def test_throws_are_followed_past_an_arm_that_rests_on_the_rim(rig):
    rig.table.play(lambda moves: moves.arm_to((190, 370)))
    assert rig.run() == []
    rig.fly(Piece("yellow", on("treble")))
    assert counts(rig.only("changed", 2)) == rig.truth()
    rig.table.play(lambda moves: moves.arm_away())
    assert rig.run(2) == []


def test_darkness_is_named_and_the_round_goes_on_after_it(rig):
    rig.optics.gain = (0.05, 0.05, 0.05)
    assert counts(rig.only("blind", 3)) == counts(rig.before)
    assert "dark" in rig.last.message
    rig.optics.gain = (1, 1, 1)
    assert counts(rig.only("changed", 2)) == counts(rig.before)
    goes_on_unharmed(rig)


def test_light_that_creeps_back_ends_the_blindness(rig):
    rig.optics.gain = (0.1, 0.1, 0.1)
    rig.only("blind", 3)
    start = rig.t
    rig.each_frame = lambda t: setattr(rig.optics, "gain", (min(0.1 + 0.1 * (t - start), 0.33),) * 3)
    assert counts(rig.only("changed", 5)) == counts(rig.before)


def test_a_picture_that_never_rests_is_named(rig):
    rig.each_frame = lambda t: setattr(rig.world, "flying", [Piece("white", (-120, 80 + 40 * math.sin(9 * t)))])
    rig.only("blind", 11)
    assert "never keeps still" in rig.last.message
    rig.each_frame, rig.world.flying = lambda t: None, []
    assert rig.only("changed").frogs[:2] == rig.before.frogs


@pytest.mark.parametrize("quarters", [1, 2])
def test_the_camera_is_turned_and_the_frogs_keep_their_ids(rig, quarters):
    rig.camera = lambda picture: np.ascontiguousarray(np.rot90(picture, quarters))
    assert counts(rig.only("changed", 2)) == counts(rig.before)
    goes_on_unharmed(rig)
    assert [frog.colour for frog in rig.last.reading.frogs[:2]] == [frog.colour for frog in rig.before.frogs]


@pytest.mark.parametrize("wider_by", [-16, 0, 16])
def test_a_box_that_is_found_again_with_another_rim_keeps_its_frogs_and_its_pads(rig, monkeypatch, wider_by):
    """The rim is measured anew after a knock, and the top view's size goes with it, in steps of 16 pixels."""

    def located(*arguments):
        box = locate_box(*arguments)
        view = TopView(box.view.corners, (box.view.sides[0] + wider_by, box.view.sides[1]))
        view = replace(view, corners=box.view.to_picture(view.rim - view.rim.mean(0) + box.view.rim.mean(0) + 5))
        floor = moved(box.floor, view.matrix @ np.linalg.inv(box.view.matrix), view.size)
        return replace(box, view=view, top=view.of(arguments[0]), floor=floor)

    before = rig.watcher._round
    monkeypatch.setattr(scene_module, "locate_box", located)
    rig.optics.shift = (40, 25)
    goes_on_unharmed(rig, 2)
    after = rig.watcher._round
    assert after.seen.top.shape[1] == before.seen.top.shape[1] + wider_by
    assert before.pads_moved(after) == set()
    for old, new in zip(rig.before.frogs, after.reading.frogs, strict=False):
        assert new.xy == pytest.approx(np.add(old.xy, (40, 25)), abs=2)


@pytest.mark.parametrize(("degrees", "zoom", "shift"), [(14, 0.8, (60, 10)), (10, 0.75, (-90, 20)), (5, 0.9, (80, 0))])
def test_a_phone_that_is_put_back_elsewhere_counts_the_throws_that_it_missed(rig, degrees, zoom, shift):
    """The whole picture differs from the last, right up to its edge, as it does where an arm reaches in."""
    matrix = cv2.getRotationMatrix2D((320, 240), degrees, zoom)
    matrix[:, 2] += shift
    rig.camera = lambda picture: cv2.warpAffine(picture, matrix, (640, 480), borderMode=cv2.BORDER_REPLICATE)
    rig.world.frogs = [*rig.world.frogs, Piece("purple", on("treble")), Piece("yellow", FLOOR[2])]
    rig.t += 30
    assert counts(rig.only("changed")) == rig.truth()


def test_a_frog_that_lands_by_the_fingers_of_a_resting_arm_is_counted_when_the_arm_has_gone(rig):
    rig.table.play(lambda moves: moves.arm_to((190, 370)))
    assert rig.run() == []
    rig.fly(Piece("yellow", on("treble")), Piece("purple", (-118, 100)))
    assert counts(rig.only("changed", 2))["treble"] == {"yellow": 1}
    rig.table.play(lambda moves: moves.arm_away())
    assert counts(rig.only("changed", 2)) == rig.truth()


@pytest.mark.parametrize("shift", [(200, 0), (290, 0), (0, -190)])
def test_a_phone_that_slips_until_the_box_is_cut_off_ends_no_round(rig, shift):
    rig.throw("purple", on("bass", -2.2))
    rig.optics.shift = shift
    assert [(update.kind, update.message) for update in rig.run(8)] == [("blind", TEXTS["cut_off"])]
    rig.optics.shift = (0, 0)
    assert counts(rig.only("changed", 2.5)) == rig.truth() and rig.last.after_a_pause


def test_a_lens_that_stays_out_of_focus_is_named_and_ends_no_round(rig):
    rig.throw("purple", on("bass", -2.2))
    rig.optics.blur = 12
    assert [(update.kind, update.message) for update in rig.run(8)] == [("blind", TEXTS["blurred"])]
    rig.optics.blur = 0
    assert counts(rig.only("changed", 2.5)) == rig.truth()


def test_a_finger_on_the_lens_is_not_taken_for_a_plain_table_whose_box_was_carried_off():
    rig = Rig(begin=False)
    box = cv2.fillPoly(np.zeros((480, 640, 1), np.uint8), [np.int32(rig.table.taps()["box"])], 1)
    rig.camera = on_a_plain_table = lambda picture: np.where(box, picture, np.uint8((150, 150, 140)))
    rig.only("ready")
    rig.throw("red", on("bass"))
    rig.camera = lambda picture: np.full_like(picture, (40, 60, 190))
    assert [update.kind for update in rig.run(8)] == ["blind"]
    rig.camera = on_a_plain_table
    assert counts(rig.only("changed", 2.5)) == rig.truth()
