"""The still reader is made to err, and video must put it right or at least not be sure."""

from dataclasses import replace

import pytest

from tests.vision.watch.rig import FLOOR, RADIUS, Rig, counts, model_of_the_table, on
from vision.reader import read_frame
from vision.reading import Frog
from vision.watch import round as round_module
from vision.watch.watcher import Watcher


@pytest.fixture
def rig():
    rig = Rig(order=["red", "blue"])
    rig.red = rig.throw("red", on("bass")).frogs[0]
    return rig


@pytest.fixture
def misread(monkeypatch):
    def from_now_on(alter=lambda frog: frog, extra=()):
        def wrong(*arguments):
            reading = read_frame(*arguments)
            frogs = (*filter(None, map(alter, reading.frogs)), *extra)
            return replace(reading, frogs=frogs, doubts=())

        monkeypatch.setattr(round_module, "read_frame", wrong)

    return from_now_on


def only(which, **changes):
    """Without changes, the frog is overlooked. With no belief, the reader is sure."""
    altered = {"belief": {}} | changes
    return lambda frog: frog if frog.colour != which else replace(frog, **altered) if changes else None


def test_an_untouched_frog_that_is_overlooked_is_still_there(rig, misread):
    misread(only("red"))
    reading = rig.throw("blue", FLOOR[0])
    assert counts(reading) == rig.truth() and reading.sure


@pytest.mark.parametrize("changes", [{"colour": "purple"}, {"place": "bottom"}])
def test_an_untouched_frog_keeps_its_first_verdict_but_is_in_doubt(rig, misread, changes):
    misread(only("red", **changes))
    reading = rig.throw("blue", FLOOR[0])
    assert counts(reading) == rig.truth()
    assert [doubt.frog for doubt in reading.doubts] == [1]


def test_a_new_frog_that_is_overlooked_is_found_from_its_flight_and_its_pixels(rig, misread):
    misread(only("blue"))
    reading = rig.throw("blue", on("alto"))
    assert counts(reading) == rig.truth() and not reading.sure


def test_a_new_frog_of_the_wrong_colour_is_put_right_by_its_flight(rig, misread):
    misread(only("blue", colour="yellow"))
    reading = rig.throw("blue", on("alto"))
    assert counts(reading) == rig.truth()
    assert reading.doubts[0].could_be[0] == ("yellow", "alto")


def test_a_flight_settles_a_doubt_of_colour_but_not_one_of_place(rig, misread):
    colours, places = {"blue": 0.6, "yellow": 0.4}, {"alto": 0.8, "bottom": 0.2}
    misread(only("blue", belief={(c, place): p * q for c, p in colours.items() for place, q in places.items()}))
    assert [doubt.reason for doubt in rig.throw("blue", on("alto")).doubts] == ["edge"]


def test_a_frog_where_nothing_changed_is_a_question_and_not_a_count(rig, misread):
    misread(extra=[Frog("yellow", "bottom", (200, 360), id=99)])
    reading = rig.throw("blue", FLOOR[0])
    assert counts(reading) == rig.truth()
    assert [doubt.could_be for doubt in reading.doubts] == [(("yellow", "bottom"),)]


def test_the_far_end_of_a_covered_frog_is_neither_a_new_frog_nor_a_hidden_one(rig, misread):
    rig.throw("red", on("alto"), under=True)
    x, y = rig.red.xy
    misread(extra=[Frog("red", "bass", (x + 0.3 * RADIUS, y + 0.9 * RADIUS), id=99)])
    reading = rig.throw("blue", on("bass", 1.3, 0.3))
    assert counts(reading) == rig.truth() and not reading.sure


def test_a_hand_that_passes_two_frogs_read_as_one_raises_no_doubt(rig):
    stacked = [rig.red, replace(rig.red, id=2)]
    rig.watcher = Watcher(model_of_the_table(), start=rig.watcher.start_picture, known=stacked)
    assert rig.only("changed").sure
    rig.throw("blue", on("bass", 2.2, 0))
    rig.table.take_back()
    reading = rig.only("changed")
    assert counts(reading) == {"bass": {"red": 2}} and reading.sure
