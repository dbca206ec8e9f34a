from collections import Counter

import cv2
import numpy as np
import pytest

from tests.vision.stills import ALIKE, FLOOR, LOOK, PAD_AT, from_aside, model, on, picture, start, tally_of
from vision.draw import mark_up
from vision.errors import CannotSee
from vision.reader import read
from vision.scene import find_scene

FROGS = [
    ("red", on("treble", -1.3)),
    ("blue", on("treble", 1.3, 0.5)),
    ("yellow", on("bass", 0, 1.5)),
    ("white", on("alto", 1.5, -1)),
    ("purple", FLOOR[0]),
    ("red", FLOOR[2]),
]
PLACES = ["treble", "treble", "bass", "alto", "bottom", "bottom"]
TRUTH = Counter((colour, place) for (colour, _), place in zip(FROGS, PLACES, strict=True))
THROWN = Counter(colour for colour, _ in FROGS)
EDGE = LOOK.pad_radius / LOOK.frog_radius


def assert_right_and_sure(reading, truth=TRUTH):
    assert tally_of(reading) == truth
    assert reading.doubts == ()


@pytest.mark.parametrize("thrown", [None, THROWN])
@pytest.mark.parametrize("with_start", [False, True])
def test_reads_a_round(with_start, thrown):
    reading = read(model(), picture(FROGS), start() if with_start else None, thrown)
    assert_right_and_sure(reading)
    assert len({frog.id for frog in reading.frogs}) == len(FROGS)
    purple = next(frog for frog in reading.frogs if frog.colour == "purple")
    assert purple.xy == pytest.approx(np.add(FLOOR[0], (640, 360)), abs=6)
    assert reading.frog_radius == pytest.approx(LOOK.frog_radius, rel=0.25)


@pytest.mark.parametrize("edition", [2, 3, 5, 6])
def test_reads_other_editions(edition):
    colours = dict(zip(model().colours, model(edition).colours, strict=True))
    frogs = [(colours[colour], xy) for colour, xy in FROGS]
    truth = Counter((colours[colour], place) for colour, place in TRUTH)
    assert_right_and_sure(read(model(edition), picture(frogs, edition=edition), start(edition)), truth)


def test_printed_flowers_are_not_frogs():
    assert_right_and_sure(read(model(), picture(turn=180)), Counter())


@pytest.mark.parametrize(("shift", "turn"), [((4, -3), 1), ((90, 20), 8), ((-120, 0), 172), ((30, -10), 93)])
def test_the_box_may_move_after_the_start(shift, turn):
    assert_right_and_sure(read(model(), picture(FROGS, shift=shift, turn=turn), start()))


@pytest.mark.parametrize("gain", [(0.45, 0.45, 0.45), (0.85, 1.0, 1.15), (1.2, 1.05, 0.88)])
def test_the_light_may_change(gain):
    assert_right_and_sure(read(model(), picture(FROGS, gain=gain), start()))


@pytest.mark.parametrize("with_start", [False, True])
@pytest.mark.parametrize(("trim", "size"), [(0, (1920, 1080)), (160, (640, 480))])
def test_the_resolution_may_change(trim, size, with_start):
    image = cv2.resize(picture(FROGS)[:, trim : 1280 - trim], size, interpolation=cv2.INTER_AREA)
    assert_right_and_sure(read(model(), image, start() if with_start else None))


def test_the_camera_may_be_knocked_further_away():
    matrix = cv2.getRotationMatrix2D((600, 380), 5, 0.82)
    assert_right_and_sure(read(model(), cv2.warpAffine(picture(FROGS), matrix, (1280, 720), borderMode=1)))


@pytest.mark.parametrize("with_start", [False, True])
@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_the_picture_may_be_turned(quarters, with_start):
    image = np.ascontiguousarray(np.rot90(picture(FROGS), quarters))
    assert_right_and_sure(read(model(), image, start() if with_start else None, THROWN))


@pytest.mark.parametrize(
    ("tilt", "bearing", "size"), [(25, 40, (1280, 720)), (42, 200, (900, 1200)), (35, 305, (800, 600))]
)
def test_a_photo_may_come_from_any_viewpoint(tilt, bearing, size):
    assert_right_and_sure(read(model(), from_aside(picture(FROGS), tilt, bearing, size), None, THROWN))


def test_every_answer_has_a_probability():
    for frog in read(model(), picture([*FROGS, ("blue", on("alto", -EDGE))]), start()).frogs:
        assert sum(frog.belief.values()) == pytest.approx(1)
        assert frog.probability == max(frog.belief.values())


def test_a_nudged_and_turned_pad_is_followed():
    pads = PAD_AT | {"alto": on("alto", 1.6, 0.4)}
    image = picture([("red", on("alto", 4, 0.4))], pads, pad_turn=60)
    assert_right_and_sure(read(model(), image, start()), Counter([("red", "alto")]))


def test_pads_of_one_colour_that_swap_places_are_told_by_their_clefs():
    colour = model(ALIKE).colours[0]
    pads = PAD_AT | {"treble": PAD_AT["bass"], "bass": PAD_AT["treble"]}
    image = picture([(colour, on("treble", 2.3))], pads, edition=ALIKE)
    assert tally_of(read(model(ALIKE), image, start(ALIKE))) == Counter([(colour, "bass")])


def test_touching_frogs_of_one_colour_are_counted_apart():
    frogs = [("red", on("bass", dx, dy)) for dx, dy in ((-0.9, -0.6), (0.9, -0.6), (0, 1))]
    assert tally_of(read(model(), picture(frogs), start())) == {("red", "bass"): 3}


def test_a_frog_under_another_shows_by_its_colour():
    image = picture([("blue", on("bass", 0.45, 0.2)), ("yellow", on("bass"))])
    reading = read(model(), image, start(), {"blue": 1, "yellow": 1})
    assert tally_of(reading) == {("blue", "bass"): 1, ("yellow", "bass"): 1}


def test_frogs_left_in_at_the_start_are_counted():
    scene = find_scene(model(), picture(FROGS[:1] + FROGS[4:]))
    assert tally_of(read(model(), picture(FROGS), scene)) == TRUTH


def test_spare_frogs_outside_the_box_do_not_count():
    assert_right_and_sure(read(model(), picture([*FROGS, ("blue", (305, 0))]), start()))


def test_a_frog_on_the_edge_is_in_doubt():
    reading = read(model(), picture([("red", on("alto", EDGE))]), start(), {"red": 1})
    (frog,), (doubt,) = reading.frogs, reading.doubts
    assert (doubt.reason, doubt.frog) == ("edge", frog.id)
    assert doubt.text == "The red frog lies on the edge of the alto pad"
    assert {frog.place, doubt.could_be[0][1]} == {"alto", "bottom"}
    assert frog.probability + sum(doubt.probabilities) == pytest.approx(1, abs=0.01)


def test_an_unseen_frog_is_on_the_bottom_when_no_pad_can_hide_it():
    reading = read(model(), picture([("red", FLOOR[0])]), start(), {"red": 1, "blue": 1})
    assert_right_and_sure(reading, Counter([("red", "bottom"), ("blue", "bottom")]))
    assert [(frog.colour, frog.xy) for frog in reading.frogs if frog.hidden] == [("blue", None)]


def test_an_unseen_frog_may_be_under_a_heap():
    image = picture([("red", on("bass", -0.7)), ("yellow", on("bass", 0.7))])
    reading = read(model(), image, start(), {"red": 1, "yellow": 1, "blue": 1})
    assert ("count", (("blue", "bass"),)) in [(doubt.reason, doubt.could_be) for doubt in reading.doubts]


def test_a_frog_more_than_were_thrown_is_doubted_and_not_counted():
    reading = read(model(), picture(FROGS), start(), THROWN - Counter(["red"]))
    assert TRUTH - tally_of(reading) in ({("red", "treble"): 1}, {("red", "bottom"): 1})
    assert [(doubt.reason, doubt.text) for doubt in reading.doubts] == [
        ("count", "I see more red frogs than were thrown. Check this one")
    ] * 2


def test_a_hand_over_a_pad_is_in_doubt():
    image = picture()
    x, y = np.add(on("bass", 2), (640, 360)).astype(int)
    cv2.line(image, (x, y), (1280, y), LOOK.skin, 60)
    reading = read(model(), image, start(), {"red": 1})
    (frog,), (doubt,) = reading.frogs, reading.doubts
    assert (frog.colour, frog.place, frog.hidden) == ("red", "bass", True)
    assert ("red", "bottom") in doubt.could_be


@pytest.mark.parametrize("with_start", [False, True])
@pytest.mark.parametrize(
    ("image", "why"),
    [
        (lambda: picture() // 12, "too dark"),
        (lambda: cv2.resize(picture()[:, :300], (1280, 720)), "cannot find the box"),
        (lambda: np.full((720, 1280, 3), 128, np.uint8), "cannot find the box"),
        (lambda: picture(pads={}), "no pads"),
        (lambda: picture(pads={name: PAD_AT[name] for name in ("treble", "alto")}), "The bass pad is missing"),
        (lambda: picture()[:40, :40], "too small"),
        (lambda: cv2.resize(picture(), (180, 101), interpolation=cv2.INTER_AREA), "Come closer"),
    ],
)
def test_says_why_it_cannot_see(image, why, with_start):
    with pytest.raises(CannotSee, match=why):
        read(model(), image(), start() if with_start else None)


def test_refuses_a_colour_that_the_table_lacks():
    with pytest.raises(CannotSee, match="no mauve frogs"):
        read(model(), picture(), thrown={"mauve": 1})


def test_marks_up_a_copy():
    image = picture(FROGS)
    original, reading = image.copy(), read(model(), image, start())
    changed = (mark_up(image, reading, model()) != image).any(2)
    assert (image == original).all()
    for frog in reading.frogs:
        assert changed[round(frog.xy[1]), round(frog.xy[0] + 1.25 * reading.frog_radius)]
    assert not changed[:, :300].any()
