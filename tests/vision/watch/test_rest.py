"""The rest detector on its own, over a patterned board that no table model knows."""

import cv2
import numpy as np
import pytest

from vision.watch.motion.detector import HOLD_SECONDS, RestDetector

AREA = [(80, 20), (240, 20), (240, 160), (80, 160)]
SKINS = [(150, 175, 225), (40, 55, 85), (250, 250, 250), (20, 20, 20), (110, 140, 170)]


def board():
    picture = np.full((180, 320, 3), (70, 110, 150), np.uint8)
    rows, columns = np.indices((140, 160)) // 14
    picture[20:160, 80:240] = np.where(((rows + columns) % 2)[..., None], (170, 200, 210), (60, 90, 140))
    return picture


def with_piece(x=160, y=90):
    return cv2.circle(board(), (x, y), 6, (200, 60, 30), -1)


class Film:
    def __init__(self, fps=20):
        self.detector, self.fps, self.t = RestDetector(AREA), fps, 0.0
        self.rng = np.random.default_rng(0)
        assert len(self.hold(board())) == 1

    def show(self, pictures):
        rests = []
        for picture in pictures:
            self.t += 1 / self.fps
            noisy = cv2.add(picture, self.rng.integers(-3, 4, picture.shape, np.int8), dtype=cv2.CV_8U)
            rests.append(self.detector.feed(noisy, self.t))
        return [rest for rest in rests if rest]

    def hold(self, picture, seconds=0.8):
        return self.show([picture] * round(seconds * self.fps))


@pytest.mark.parametrize("fps", [6, 20, 60])
def test_a_new_piece_gives_one_rest_soon_after_it_stops(fps):
    film = Film(fps)
    assert not film.show(with_piece(x) for x in range(100, 161, 10))
    stopped = film.t
    (rest,) = film.hold(with_piece())
    assert rest.rearranged and rest.motion.reach is None
    assert HOLD_SECONDS - 0.07 <= rest.t - stopped <= 0.5


def test_a_piece_that_rolls_slowly_is_not_at_rest():
    assert not Film(30).show(with_piece(100 + step // 2) for step in range(60))


@pytest.mark.parametrize("skin", SKINS)
def test_there_is_no_rest_under_a_still_arm_of_any_colour(skin):
    film = Film()
    assert not film.hold(cv2.line(with_piece(), (170, 100), (330, 170), skin, 26), 1.2)
    assert film.detector.hand
    (rest,) = film.hold(with_piece())
    assert rest.rearranged and rest.motion.reach[100, 180] and not film.detector.hand


def test_a_hand_beside_the_area_holds_nothing_up():
    film = Film()
    rests = film.show(cv2.line(with_piece(), (275, 30 + 5 * step), (330, 90), SKINS[0], 26) for step in range(16))
    assert [rest.rearranged for rest in rests] == [True]


def test_shadows_exposure_and_a_knock_are_no_new_arrangement():
    film = Film()
    shade = np.interp(np.arange(320), (130, 170), (0.55, 1))[None, :, None]
    for picture in ((board() * shade).astype(np.uint8), board() // 3 * 2, np.roll(board(), (2, 4), (0, 1))):
        assert not any(rest.rearranged or rest.covered for rest in film.hold(picture, 2))


def test_a_video_that_starts_with_a_busy_hand_rests_soon_after_it_has_left():
    film = Film()
    film.detector = RestDetector(AREA)
    assert not film.show(cv2.line(board(), (130 + 12 * step, 100), (330, 170), SKINS[4], 26) for step in range(10))
    (rest,) = film.hold(with_piece(), 0.7)
    assert not rest.covered and not film.detector.hand
    assert not film.hold(cv2.line(with_piece(), (170, 100), (330, 170), SKINS[4], 26), 1.2)
