import cv2
import numpy as np

from vision.segmentation.close_up import MASK_SIDE, CloseUp
from vision.verdict.silhouettes import silhouette_features

MISFIT = 6
"""The column that says how much worse than usual a piece's outline matches the others'."""


def frog(turn, face_down=False):
    """Lopsided, so that no turn makes it its own mirror image."""
    outline = np.array([(-9, -10), (9, -10), (9, -2), (13, 0), (2, 10), (-13, 12), (-9, 0)]) * (
        -1 if face_down else 1,
        1,
    )
    corners = outline @ cv2.getRotationMatrix2D((0, 0), turn, 1)[:, :2] + MASK_SIDE / 2
    mask = cv2.fillPoly(np.zeros((MASK_SIDE,) * 2, np.float32), [np.rint(16 * corners).astype(np.int32)], [1], shift=4)
    return cv2.GaussianBlur(mask, (3, 3), 0).ravel()


def features_of(*masks):
    verdicts, pixels = np.array([8.0, 0, -3, -4]), np.full((MASK_SIDE**2, 3), 120, np.float32)
    return silhouette_features([CloseUp(verdicts, pixels, mask, 0 * mask) for mask in masks])


def test_a_frog_matches_the_others_at_any_turn_and_face_down_but_two_in_a_stack_do_not():
    *single, stack = features_of(*map(frog, (0, 50, 170, 260)), frog(100, True), np.maximum(frog(0), frog(40)))[
        :, MISFIT
    ]
    assert max(single) < 0.4
    assert stack > 1


def test_two_frogs_are_too_few_to_say_what_is_usual():
    assert not features_of(frog(0), frog(50)).any()
