import math
from dataclasses import replace
from functools import partial

import cv2
import numpy as np
import pytest

from calibration.box import box_shape, learn_box
from calibration.checks import check_box, check_pads, picture_advice
from calibration.errors import CalibrationError
from calibration.learn import calibrate
from calibration.proposals import propose_box, propose_frogs, propose_pads
from calibration.taps import Taps
from hardware.simulated.table import SimulatedTable
from tests.vision.stills import FLOOR, LOOK, PAD_AT, aside, calibration_set, from_aside, model, picture, tally_of
from vision.reader import read
from vision.view import project, rectangle


def refusal(pictures=None, **changes):
    originals, taps = calibration_set()
    with pytest.raises(CalibrationError) as caught:
        calibrate(*(pictures or originals), Taps.from_json(taps | changes))
    return caught.value.step, str(caught.value)


def in_picture(xy):
    return [640 + xy[0], 360 + xy[1]]


def test_learns_the_colours_of_the_frogs():
    assert set(model().colours) == set(LOOK.colours)
    for name, paint in LOOK.colours.items():
        assert list(bytes.fromhex(model().swatches[name][1:])) == pytest.approx(paint[::-1], abs=40)


def test_rough_taps_in_any_order_give_the_same_table():
    pictures, taps = calibration_set()
    box = [np.add(taps["box"][n], off).tolist() for n, off in ((2, (9, -8)), (0, (-7, 9)), (3, (8, 8)), (1, (0, -9)))]
    pads = {name: np.add(xy, (35, -30)).tolist() for name, xy in taps["pads"].items()}
    result = calibrate(*pictures, Taps.from_json(taps | {"box": box, "pads": pads}))
    assert result.advice == []
    assert result.model.view.corners == pytest.approx(model().view.corners, abs=12)
    for pad in result.model.pads:
        assert pad.radius * result.model.view.scale == pytest.approx(LOOK.pad_radius, rel=0.06)


def test_each_picture_may_come_from_another_spot():
    originals, taps = calibration_set()
    spots = [(20, 10, (900, 1200)), (38, 130, (1280, 720)), (28, 250, (1200, 900))]
    pictures = [from_aside(image, *spot) for image, spot in zip(originals, spots, strict=True)]
    empty, pads, frogs = (partial(project, aside(*spot)) for spot in spots)
    moved = Taps(
        empty(taps["box"]).tolist(),
        {name: pads(xy).tolist() for name, xy in taps["pads"].items()},
        {name: frogs(xy).tolist() for name, xy in taps["frogs"].items()},
    )
    reading = read(calibrate(*pictures, moved).model, picture([("blue", PAD_AT["bass"]), ("red", FLOOR[1])]))
    assert tally_of(reading) == {("blue", "bass"): 1, ("red", "bottom"): 1}


def test_proposes_what_a_person_would_tap():
    (empty, pads, frogs), taps = calibration_set()
    corners = propose_box(empty)
    for proposed, tapped, slack in (
        (corners, taps["box"], 15),
        (propose_pads(empty, pads, corners), list(taps["pads"].values()), 15),
    ):
        assert len(proposed) == len(tapped)
        assert np.linalg.norm(np.array(proposed)[:, None] - tapped, axis=2).min(0).max() < slack
    seen = read(model(), frogs).frogs
    chosen = [min(seen, key=lambda frog: math.dist(frog.xy, xy)) for xy in propose_frogs(empty, pads, frogs, corners)]
    assert sorted(frog.colour for frog in chosen) == sorted(LOOK.colours)
    assert propose_box(np.full_like(empty, 120)) == ()


def test_two_frogs_with_any_names_are_enough():
    frogs = [("red", FLOOR[0]), ("blue", FLOOR[2])]
    taps = Taps(
        calibration_set()[1]["box"],
        {name: in_picture(xy) for name, xy in PAD_AT.items()},
        {"Rüdiger": in_picture(FLOOR[0]), "sky blue": in_picture(FLOOR[2])},
    )
    table = calibrate(picture(pads={}), picture(), picture(frogs, shift=(3, 2)), taps).model
    reading = read(table, picture([("blue", PAD_AT["bass"]), ("red", FLOOR[1])]))
    assert tally_of(reading) == {("sky blue", "bass"): 1, ("Rüdiger", "bottom"): 1}


def test_two_names_for_one_colour_look_alike():
    frogs = [("red", FLOOR[0]), ("red", FLOOR[2])]
    pads = {name: in_picture(xy) for name, xy in PAD_AT.items()}
    taps = Taps(calibration_set()[1]["box"], pads, {"red": in_picture(FLOOR[0]), "orange": in_picture(FLOOR[2])})
    (advice,) = calibrate(picture(pads={}), picture(), picture(frogs), taps).advice
    assert advice.startswith("The colours red and orange look alike.")


@pytest.mark.parametrize(
    ("corner", "words"),
    [([640, 360], "shape of a box"), ([2000, 90], "outside the 1280 x 720 picture"), ([240, 20], "no edge")],
)
def test_a_wrong_corner_is_refused(corner, words):
    pictures, taps = calibration_set()
    with pytest.raises(CalibrationError, match=words) as caught:
        check_box(pictures[0], [corner, *taps["box"][1:]])
    assert caught.value.step == "empty"


def test_an_oblong_box_keeps_its_shape():
    image, corners = np.full((720, 1280, 3), 150, np.uint8), rectangle(600, 400) + (640, 360)
    cv2.fillPoly(image, [corners.astype(np.int32)], (90, 70, 30))
    width, height = learn_box(image, corners.tolist()).sides
    assert width / height == pytest.approx(1.5, rel=0.02)


def test_wrong_pad_taps_are_named():
    (empty, pads, _), taps = calibration_set()
    check_pads(empty, pads, taps["box"], taps["pads"])
    for tap, words in ((taps["pads"]["treble"], "on the same pad"), ([50, 50], "bass pad is outside the box")):
        with pytest.raises(CalibrationError, match=words) as caught:
            check_pads(empty, pads, taps["box"], taps["pads"] | {"bass": tap})
        assert caught.value.step == "pads"


def test_wrong_frog_taps_are_named():
    frogs = calibration_set()[1]["frogs"]
    assert refusal(frogs=frogs | {"blue": frogs["red"]}) == (
        "frogs",
        "The marks for red and blue are on the same frog. Mark one frog of each colour.",
    )
    step, message = refusal(frogs=frogs | {"blue": [50, 50]})
    assert step == "frogs"
    assert "blue is outside the box" in message


@pytest.mark.parametrize(
    ("change", "step", "words"),
    [
        (lambda empty, pads, frogs: (empty, empty, frogs), "pads", "no pad at the mark"),
        (lambda empty, pads, frogs: (empty, pads, pads), "frogs", "no frog"),
        (lambda empty, pads, frogs: (pads, pads, frogs), "empty", "already in the first picture"),
        (lambda empty, pads, frogs: (empty, pads // 12, frogs), "pads", "too dark"),
        (lambda empty, pads, frogs: (empty, pads, np.full_like(frogs, 120)), "frogs", "cannot find the box"),
    ],
)
def test_a_wrong_picture_is_named(change, step, words):
    found, message = refusal(change(*calibration_set()[0]))
    assert found == step
    assert words in message


def test_advises_on_poor_pictures():
    good = calibration_set()[0][0]
    glaring = cv2.circle(good.copy(), (640, 360), 130, (255, 255, 255), -1)
    rim = calibration_set()[1]["box"]
    assert picture_advice(good, rim) == []
    for image, words in ((good // 4, "too dark"), (cv2.GaussianBlur(good, (0, 0), 5), "blurred"), (glaring, "Glare")):
        (advice,) = picture_advice(image, rim)
        assert words in advice


def test_pads_of_one_colour_with_no_clef_look_alike():
    green = LOOK.pads[0]
    table, pictures = SimulatedTable(look=replace(LOOK, pads=(green,) * 3, ink=green)), []
    for show in (table.show_empty, table.show_pads, table.show_all_frogs):
        show()
        pictures.append(table.render(0))
    (advice,) = calibrate(*pictures, Taps.from_json(table.taps())).advice
    assert advice.startswith("The pads look alike.")


def test_the_marks_of_a_box_seen_through_a_wide_lens_from_low_down_make_a_box():
    marks = [[140, 620], [1140, 620], [860, 150], [420, 150]]
    assert sorted(box_shape(marks).tolist()) == sorted(marks)
