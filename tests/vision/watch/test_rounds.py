from dataclasses import replace

import numpy as np
import pytest

from hardware.simulated.world import Piece
from tests.vision.watch.rig import FLOOR, Rig, counts, model_of_the_table, on
from vision.reading import PADS
from vision.watch.watcher import Watcher


@pytest.fixture
def rig():
    rig = Rig()
    rig.throw("red", on("bass"))
    rig.before = rig.throw("blue", FLOOR[0])
    return rig


def kinds(updates):
    return [update.kind for update in updates]


def test_a_round_starts_with_the_box_and_three_pads():
    rig = Rig()
    assert ({pad.name for pad in rig.ready.reading.pads}, rig.ready.reading.frogs) == (set(PADS), ())
    assert rig.watcher.start_picture is rig.ready.picture


def test_a_missing_pad_is_named_until_it_is_placed():
    rig = Rig(begin=False)
    pads, rig.world.pads = rig.world.pads, rig.world.pads[:2]
    rig.only("blind", 3)
    assert "alto" in rig.last.message and rig.watcher.start_picture is None
    rig.world.pads = pads
    rig.only("ready")


def test_a_missing_box_is_named_until_it_is_set_down():
    rig = Rig(begin=False)
    rig.world.box_xy = (320, 2000)
    rig.only("blind")
    assert "box" in rig.last.message
    rig.world.box_xy = (320, 240)
    rig.only("ready", 2)


def test_a_round_starts_though_something_beside_the_box_never_rests():
    rig = Rig(begin=False)
    rig.each_frame = lambda t: setattr(rig.world, "flying", [Piece("red", (260, 150 * np.sin(3 * t)))])
    rig.only("ready", 3)


def test_a_round_starts_after_a_hand_that_was_there_from_the_first_frame():
    rig = Rig(begin=False)
    rig.table.reach((190, 370), hold=1)
    for tick in range(8):
        rig.table.render(tick / 10)
    rig.t = 0.8
    updates = rig.run(2)
    assert updates[-1].kind == "ready" and "lifted" not in kinds(updates) and not updates[-1].reading.frogs
    reading = rig.throw("red", (-120, 130))
    assert counts(reading) == {"bottom": {"red": 1}} and reading.sure


def test_frogs_left_in_the_box_are_listed_and_can_be_taken_out():
    rig = Rig(begin=False)
    rig.world.frogs = [Piece("red", FLOOR[0]), Piece("yellow", on("alto"))]
    assert counts(rig.only("ready")) == rig.truth()
    rig.table.take_back()
    assert counts(rig.only("changed")) == rig.truth()
    rig.table.take_back()
    assert counts(rig.only("ready")) == {}
    assert counts(rig.throw("blue", on("alto"))) == {"alto": {"blue": 1}}


def test_moving_a_pad_before_the_first_throw_is_a_new_start():
    rig = Rig()
    rig.table.reach()
    assert rig.run() == []
    rig.world.move_pad("alto", (80, 0))
    rig.only("ready")
    assert counts(rig.throw("red", on("alto", 5))) == {"alto": {"red": 1}}


@pytest.mark.parametrize("pad", ["bass", "treble"])
def test_lifting_a_pad_holds_the_last_still_picture(rig, pad):
    still = rig.last.picture
    rig.table.lift_pad(pad)
    lifted, blind = rig.run()
    assert (lifted.kind, lifted.reading, blind.kind) == ("lifted", rig.before, "blind")
    assert lifted.picture is still


def test_a_pad_lifted_before_the_last_frog_has_settled_leaves_a_doubt(rig):
    rig.fly(Piece("yellow", on("alto")))
    rig.table.lift_pad("alto")
    changed, lifted = rig.run()[:2]
    assert (changed.kind, lifted.kind, changed.reading) == ("changed", "lifted", lifted.reading)
    assert any("yellow" in doubt.text for doubt in lifted.reading.doubts)
    assert lifted.reading.frogs[:2] == rig.before.frogs


def test_the_box_is_tipped_out_and_put_back_turned(rig):
    rig.table.new_round()
    lifted, ready = rig.run(2)
    assert (lifted.kind, lifted.reading, ready.kind, ready.reading.frogs) == ("lifted", rig.before, "ready", ())
    rig.table.throw("purple", rig.table.taps()["pads"]["treble"])
    assert [(frog.id, frog.place) for frog in rig.only("changed").frogs] == [(1, "treble")]


def test_the_box_is_carried_away(rig):
    rig.table.reach()
    for _ in range(8):
        rig.step()
    rig.world.box_xy = (320, 2000)
    assert kinds(rig.run(2)) == ["lifted", "blind"]


def test_restart_forgets_the_round(rig):
    rig.watcher.restart()
    assert counts(rig.only("ready")) == rig.truth()


def test_a_round_resumes_with_its_ids_its_hidden_frogs_and_the_throw_that_it_missed(rig):
    rig.throw("white", on("treble"))
    known = rig.throw("yellow", on("alto"), under=True).frogs
    rig.watcher = Watcher(model_of_the_table(), start=rig.watcher.start_picture, known=known)
    rig.world.frogs = [*rig.world.frogs, Piece("white", FLOOR[2])]
    reading = rig.only("changed")
    assert [replace(frog, xy=None) for frog in reading.frogs[:4]] == [replace(frog, xy=None) for frog in known]
    assert (reading.frogs[4].id, reading.frogs[4].place) == (5, "bottom")
    assert not any("white" in doubt.text for doubt in reading.doubts)


@pytest.mark.parametrize("move", ["new_round", "lift_pad"])
def test_a_round_that_was_cleared_away_during_a_restart_is_over(rig, move):
    start = rig.watcher.start_picture
    getattr(rig.table, move)()
    rig.run()
    rig.watcher = Watcher(model_of_the_table(), start=start, known=rig.before.frogs)
    lifted = rig.run(1)[0]
    assert (lifted.kind, lifted.reading.frogs) == ("lifted", rig.before.frogs)


def test_a_video_that_starts_again_starts_a_new_round(rig):
    rig.throw("yellow", on("alto"))
    rig.world.frogs = []
    assert kinds(rig.run(1)) == ["lifted", "ready"]


def test_a_round_resumes_after_the_camera_was_moved_in_the_middle_of_it(rig):
    """The known frogs have their spots in the later view, and the start picture has the earlier one."""
    rig.optics.shift = (60, 25)
    known = rig.only("changed", 2.5).frogs
    rig.watcher = Watcher(model_of_the_table(), start=rig.watcher.start_picture, known=known)
    reading = rig.only("changed")
    assert counts(reading) == rig.truth() and reading.sure
    assert [(frog.id, frog.colour) for frog in reading.frogs] == [(frog.id, frog.colour) for frog in known]


def test_the_next_round_that_is_set_up_and_thrown_in_one_pause_is_not_taken_for_the_last(rig):
    last = rig.throw("yellow", on("alto"))
    pads = rig.world.pads
    rig.world.pads = [replace(pad, xy=other.xy) for pad, other in zip(pads, [*pads[1:], pads[0]], strict=True)]
    spots = FLOOR[0], on("treble", 1), on("bass", 1), on("bass", -1.2)
    rig.world.frogs = [replace(frog, xy=xy) for frog, xy in zip(rig.world.frogs, spots, strict=False)]
    rig.t += 30
    lifted, ready = rig.run(2.5)
    assert (lifted.kind, lifted.reading, ready.kind, counts(ready.reading)) == ("lifted", last, "ready", rig.truth())


def test_a_round_starts_as_soon_as_the_hands_have_left_a_box_that_was_put_down_elsewhere(rig):
    rig.table.lift_pad("bass")
    assert kinds(rig.run()) == ["lifted", "blind"]
    rig.table.new_round()
    assert kinds(rig.run(0.6))[-1] == "ready"
    rig.table.throw("purple", rig.table.taps()["pads"]["treble"])
    assert counts(rig.only("changed")) == {"treble": {"purple": 1}}
