"""Pictures as phones and people take them: each is read if it is plain to the eye, or else refused with its cause."""

import cv2
import numpy as np
import pytest

from calibration.proposals import propose_box
from tests.vision.stills import FLOOR, LOOK, PAD_AT, model, on, picture, tally_of
from tests.vision.test_reader import FROGS, TRUTH
from vision.errors import BoxNotFound, CannotSee
from vision.flaws import find_flaws
from vision.reader import read

MIDDLE = np.array([640, 360])
CORNERS = MIDDLE + LOOK.box_side / 2 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def saturated(factor):
    image = picture(FROGS)
    grey = cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    return cv2.addWeighted(image, factor, grey, 1 - factor, 0)


def shaken(pixels):
    return cv2.filter2D(picture(FROGS), -1, np.eye(pixels) / pixels)


def with_patch(colour, radius):
    return cv2.circle(picture(FROGS), (MIDDLE + PAD_AT["bass"]).tolist(), radius, colour, -1)


def without_its_rim():
    """The floor runs on beyond the walls, as if the box stood on a mat of its own colour."""
    inset = round(LOOK.box_side / 2) - 30
    inner = picture(FROGS)[360 - inset : 360 + inset, 640 - inset : 640 + inset]
    rims = (360 - inset,) * 2 + (640 - inset,) * 2
    return cv2.copyMakeBorder(inner, *rims, cv2.BORDER_CONSTANT, value=np.median(inner, (0, 1)).tolist())


def without_rim_or_print():
    """Only the pads and the frogs show, on the floor's colour."""
    image, rimless = picture(FROGS), without_its_rim()
    is_floor = cv2.absdiff(image, picture(pads={})).max(2, keepdims=True) < 25
    return np.where(is_floor, rimless[0, 0], image)


def with_its_print_out_of_sight():
    image, inset = picture(FROGS), round(LOOK.box_side / 2) - 12
    floor = np.s_[360 - inset : 360 + inset, 640 - inset : 640 + inset]
    image[floor] = without_rim_or_print()[floor]
    return image


def with_a_lid(lid):
    """The box on the left, and the lid nearly touching it."""
    image, reach = picture(FROGS, shift=(-300, 0)), round(LOOK.box_side / 2) + 12
    image[:, 640 : 640 + 2 * reach] = lid[:, 640 - reach : 640 + reach]
    return image


@pytest.mark.parametrize(
    "image",
    [
        lambda: saturated(1.45),
        lambda: saturated(0.6),
        lambda: picture(FROGS, gain=(0.55, 0.8, 1.05)),
        lambda: shaken(7),
        lambda: with_a_lid(picture(pads={})),
        lambda: with_a_lid(picture(pads={}, edition=3)),
        lambda: with_a_lid(cv2.rectangle(picture(pads={}), (400, 380), (880, 600), (60, 60, 200), -1)),
        without_its_rim,
        with_its_print_out_of_sight,
    ],
    ids=[
        "vivid",
        "dull",
        "warm lamp",
        "a little shaken",
        "a lid with the same print",
        "a lid with another",
        "a lid with a leaflet in it",
        "no rim",
        "no print",
    ],
)
def test_a_picture_that_is_plain_to_the_eye_is_read(image):
    assert tally_of(read(model(), image())) == TRUTH


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (lambda: saturated(0), "no colour"),
        (lambda: shaken(35), "blurred"),
        (lambda: cv2.GaussianBlur(picture(FROGS), (0, 0), 12), "blurred"),
        (lambda: picture(FROGS)[:, 600:], "cut off"),
        (lambda: picture(FROGS)[:500], "cut off"),
        (lambda: with_patch((255, 255, 255), 70), "Glare"),
        (lambda: picture(edition=3), "does not look like the box that Swampside knows"),
    ],
    ids=["black and white", "shaken", "out of focus", "half the box", "a side missing", "burnt out", "another box"],
)
def test_a_poor_picture_is_refused_with_its_cause(image, cause):
    with pytest.raises(CannotSee, match=cause):
        read(model(), image())


def test_a_good_picture_has_no_flaw():
    assert find_flaws(picture(FROGS), CORNERS) == find_flaws(picture(FROGS)) == []


@pytest.mark.parametrize("seed", range(3))
def test_no_box_is_proposed_in_a_picture_of_sweets(seed):
    rng = np.random.default_rng(seed)
    image = np.full((720, 960, 3), rng.integers(60, 230, 3), np.uint8)
    for spot in rng.integers(100, 620, (30, 2)).tolist():
        cv2.circle(image, spot, 24, rng.integers(0, 255, 3).tolist(), -1)
    assert propose_box(image) == ()


def test_a_box_that_is_not_found_is_read_once_its_corners_are_marked():
    with pytest.raises(BoxNotFound):
        read(model(), without_rim_or_print())
    assert (
        tally_of(
            read(model(), without_rim_or_print(), corners=(CORNERS + [(6, -4), (-5, 3), (4, 6), (0, -7)]).tolist())
        )
        == TRUTH
    )


def test_a_finger_that_could_cover_a_frog_is_a_doubt_about_its_pad():
    image, tip = picture([("red", spot) for spot in FLOOR[:3]]), np.add(on("bass", 1.5), MIDDLE).astype(int)
    cv2.line(image, tip.tolist(), (1280, int(tip[1])), LOOK.skin, round(1.8 * LOOK.frog_radius))
    reading = read(model(), image, thrown={"red": [0, 0, 0, 0.3, 0.7]})
    assert ("red", "bass") in {answer for doubt in reading.doubts for answer in doubt.could_be}
