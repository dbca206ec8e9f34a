import cv2
import numpy as np
import pytest

from vision.light import gain_between, matched, relit


@pytest.mark.parametrize("gain", [(0.9, 0.9, 0.9), (0.8, 0.9, 1.0), (0.4, 0.7, 1.1), (1.1, 0.65, 0.4)])
def test_the_gain_of_a_very_different_lamp_is_found_beside_a_glint_that_stays_white(gain):
    before = np.random.default_rng(0).integers(90, 220, (100, 100, 3), np.uint8)
    after = relit(before, np.array(gain))
    before[:5] = after[:5] = 255
    assert gain_between(before, after) == pytest.approx(gain, rel=0.05)


def green_floor_with_flowers():
    floor = np.full((400, 400, 3), (35, 120, 30), np.uint8)
    for spot in range(40, 400, 80):
        cv2.circle(floor, (spot, spot), 12, (200, 200, 200) if spot % 160 == 40 else (40, 190, 220), -1)
    return floor


def more_vivid(image):
    lab = cv2.cvtColor(image.astype(np.float32) / 255, cv2.COLOR_BGR2Lab) * np.float32([1, 1.3, 1.3])
    return cv2.convertScaleAbs(cv2.cvtColor(lab, cv2.COLOR_Lab2BGR), alpha=255)


@pytest.mark.parametrize("retaken", [more_vivid, lambda image: relit(image, np.array([0.6, 1.0, 0.55]))])
def test_the_print_keeps_its_colours_when_a_green_floor_loses_its_red(retaken):
    floor = green_floor_with_flowers()
    picture = retaken(floor)
    reference, _ = matched(floor, picture, np.ones(floor.shape[:2], np.uint8))
    for flower_or_floor in ((40, 40), (40, 200)):
        assert reference[flower_or_floor].tolist() == pytest.approx(picture[flower_or_floor].tolist(), abs=15)


def test_blue_frogs_on_a_blue_floor_under_a_warm_lamp_are_not_taken_for_its_print():
    floor, lamp = np.full((400, 400, 3), (170, 130, 60), np.uint8), np.array([0.55, 0.8, 1.1])
    picture = relit(cv2.circle(floor.copy(), (200, 200), 30, (230, 90, 60), -1), lamp)
    assert matched(floor, picture, np.ones(floor.shape[:2], np.uint8))[1] == pytest.approx(lamp, rel=0.05)
