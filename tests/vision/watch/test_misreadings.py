"""The still reader is made to err, and video must put it right or at least not be sure."""

from dataclasses import replace

import numpy as np
import pytest

from hardware.simulated.world import Piece
from tests.vision.watch.rig import FLOOR, Rig, counts, model_of_the_table, on
from vision import scene
from vision.box.locate import locate_box
from vision.pads.regions import find_regions
from vision.reader import candidates_in
from vision.verdict.candidates import Candidate
from vision.watch import recount
from vision.watch.watcher import Watcher


@pytest.fixture
def rig():
    rig = Rig(order=["red", "blue"])
    rig.red = rig.throw("red", on("bass")).frogs[0]
    return rig


@pytest.fixture
def misread(monkeypatch):
    def from_now_on(alter=lambda candidate: candidate, extra=lambda seen: ()):
        def wrong(seen, pieces):
            return [*filter(None, map(alter, candidates_in(seen, pieces))), *extra(seen)]

        monkeypatch.setattr(recount, "candidates_in", wrong)

    return from_now_on


def odds(**by_colour):
    return np.array([by_colour.get(colour, 0.0) for colour in model_of_the_table().colours])


def only(colour, **changes):
    """Without changes, the frog is overlooked."""

    def alter(candidate):
        if candidate.beneath or model_of_the_table().colours[candidate.odds.argmax()] != colour:
            return candidate
        return replace(candidate, **changes) if changes else None

    return alter


@pytest.mark.parametrize("changes", [{}, {"odds": odds(purple=1e4)}, {"on_pad": 0.0}], ids=str)
def test_an_untouched_frog_keeps_its_verdict_however_it_is_read_later(rig, misread, changes):
    misread(only("red", **changes))
    reading = rig.throw("blue", on("bass", 2.1))
    assert counts(reading) == rig.truth() and reading.frogs[0] == rig.red


def test_a_new_frog_that_is_overlooked_is_found_from_its_flight_and_its_pixels(rig, misread):
    misread(only("blue"))
    reading = rig.throw("blue", on("alto"))
    assert counts(reading) == rig.truth() and not reading.sure


def test_a_new_frog_of_the_wrong_colour_is_put_right_by_its_flight(rig, misread):
    misread(only("blue", odds=odds(yellow=990, blue=10)))
    reading = rig.throw("blue", on("alto"))
    assert counts(reading) == rig.truth()
    assert [doubt.could_be for doubt in reading.doubts] == [(("yellow", "alto"),)]


def test_a_flight_settles_a_doubt_of_colour_but_not_one_of_place(rig, misread):
    misread(only("blue", odds=odds(blue=600, yellow=400), on_pad=0.8))
    assert [doubt.reason for doubt in rig.throw("blue", on("alto")).doubts] == ["edge"]


def test_a_piece_where_nothing_changed_is_not_counted(rig, misread):
    misread(
        extra=lambda seen: [Candidate(seen.scene.view.rim[3] + (30, -30), odds(yellow=1e4), "alto", 0, np.eye(3)[2])]
    )
    assert counts(rig.throw("blue", FLOOR[0])) == rig.truth()


def test_a_hand_that_passes_two_frogs_read_as_one_raises_no_doubt(rig):
    stacked = [rig.red, replace(rig.red, id=2)]
    rig.watcher = Watcher(model_of_the_table(), start=rig.watcher.start_picture, known=stacked)
    assert rig.only("changed").sure
    rig.throw("blue", on("bass", 2.2, 0))
    rig.table.take_back()
    reading = rig.only("changed")
    assert counts(reading) == {"bass": {"red": 2}} and reading.sure


def test_a_new_frog_that_is_read_as_several_scraps_is_one_throw_and_not_a_lap_of_them(misread):
    rig = Rig(order=["red", "blue", "yellow", "purple"] * 2)

    def scraps(seen):
        xy = max(seen.pieces, key=lambda piece: piece.size).xy
        return [Candidate(xy + shift, odds(red=0.2), "bass", 1.0, np.eye(3)[1]) for shift in ((1, 0), (0, 1))]

    misread(extra=scraps)
    assert counts(rig.throw("red", on("bass"))) == {"bass": {"red": 1}}


def test_a_frog_that_was_overlooked_in_one_pause_is_found_after_the_next(rig, misread):
    misread(only("blue"))
    rig.world.frogs = [*rig.world.frogs, Piece("blue", on("alto"))]
    rig.t += 30
    assert rig.run() == []
    misread()
    rig.t += 30
    assert counts(rig.only("changed")) == rig.truth()


def test_a_pad_that_the_network_loses_is_still_there_if_no_hand_has_come(rig, monkeypatch):
    monkeypatch.setattr(scene, "find_regions", lambda *seen: find_regions(*seen)[:2])
    reading = rig.throw("blue", on("alto"))
    assert counts(reading) == rig.truth() and reading.sure


def test_a_pad_that_the_network_loses_after_a_pause_is_found_against_the_empty_box(rig, monkeypatch):
    def against_the_empty_box(*known):
        monkeypatch.setattr(scene, "find_regions", find_regions)
        return locate_box(*known)

    monkeypatch.setattr(scene, "find_regions", lambda *seen: find_regions(*seen)[:2])
    monkeypatch.setattr(scene, "locate_box", against_the_empty_box)
    rig.world.frogs.append(Piece("blue", on("alto")))
    rig.t += 5
    assert counts(rig.only("changed")) == rig.truth()


def test_a_scrap_beside_a_new_frog_is_no_frog_though_its_pixels_have_changed(rig, misread):
    def scrap(seen):
        blue = seen.scene.view.from_picture(np.array(rig.table.truth()["frogs"][-1]["xy"]))
        return [Candidate(blue + 3, odds(yellow=5), "alto", 1.0, np.array([0.0, 0, 1]))]

    misread(extra=scrap)
    rig.world.frogs.append(Piece("blue", on("alto")))
    rig.t += 5
    assert counts(rig.only("changed")) == rig.truth()
