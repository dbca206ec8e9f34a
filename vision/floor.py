"""Lines the print on the box's floor up with an earlier picture of it, so that printed flowers are not frogs."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.reading import Image
from vision.view import TopView, project

_FEWEST_MARKS = 8
_LOG = np.rint(82 * np.log1p(np.arange(256) / 12)).astype(np.uint8)
_EVEN = np.rint(128 + 127 * np.arange(-128, 128) / (np.abs(np.arange(-128, 128)) + 5)).astype(np.uint8)


def _detail(view: Image) -> Image:
    """Small marks only, faint and bold alike, whatever the light."""
    logs = cv2.LUT(cv2.GaussianBlur(view, (3, 3), 0), _LOG)
    marks = cv2.addWeighted(logs, 1, cv2.blur(logs, (9, 9)), -1, 128)
    return np.asarray(cv2.LUT(marks, _EVEN), np.uint8)


def follow(view: TopView, before: Image, image: Image, mask: Array) -> tuple[TopView, Image] | None:
    """The view in which the image lines up with the top view `before`, and the image in it. None after a big move."""
    top = view.of(image)
    moved = _motion(before, top, mask)
    if moved is None:
        return None
    rim = project(moved, view.rim)
    if np.abs(rim - view.rim).max() < 0.8:
        return view, top
    view = TopView(view.to_picture(rim), view.sides)
    return view, view.of(image)


def _motion(before: Image, after: Image, mask: Array) -> Array | None:
    """The slight turn and shift that takes marks under `mask` from one view to the other, if enough agree."""
    old, new = (cv2.cvtColor(_detail(view), cv2.COLOR_BGR2GRAY) for view in (before, after))
    marks = cv2.goodFeaturesToTrack(old, 80, 0.05, 7, mask=mask, blockSize=5)
    if marks is None or len(marks) < _FEWEST_MARKS:
        return None
    moved, found, _ = cv2.calcOpticalFlowPyrLK(old, new, marks, marks.copy(), winSize=(15, 15), maxLevel=1)
    kept = found.ravel() > 0
    if kept.sum() < _FEWEST_MARKS:
        return None
    matrix, agree = cv2.estimateAffine2D(marks[kept], moved[kept], ransacReprojThreshold=1.0)
    if matrix is None or agree.sum() < max(_FEWEST_MARKS, 0.25 * len(marks)):
        return None
    return np.vstack([matrix, (0, 0, 1)]) if np.abs(matrix[:, :2] - np.eye(2)).max() < 0.08 else None


def empty_floor(empty: Image, view: Image) -> tuple[Image, float]:
    """The empty box, turned and shifted so that its floor lies as in the view, and how well the two agree.

    The rims already match. The floor lies deeper, so it slides against the rim when the box moves.
    """
    height, width = view.shape[:2]
    inset = int(0.1 * min(height, width))
    seen, known = (
        cv2.resize(_detail(each), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) for each in (view, empty)
    )
    seen = np.pad(seen, ((inset // 2,) * 2, (inset // 2,) * 2, (0, 0)), constant_values=128)
    fits = []
    for quarters in range(0, 4, 1 if height == width else 2):
        middle = np.ascontiguousarray(np.rot90(known, quarters)[inset:-inset, inset:-inset])
        _, fit, _, at = cv2.minMaxLoc(cv2.matchTemplate(seen, middle, cv2.TM_CCOEFF_NORMED))
        fits.append((fit, quarters, 2.0 * (np.array(at) - inset - inset // 2)))
    fit, quarters, shift = max(fits, key=lambda each: each[0])
    turned = np.ascontiguousarray(np.rot90(empty, quarters))
    matrix = np.eye(3)
    matrix[:2, 2] = shift
    mask = np.zeros((height, width), np.uint8)
    mask[inset:-inset, inset:-inset] = 1
    if (rest := _motion(_moved(turned, matrix), view, mask)) is not None:
        matrix = rest @ matrix
    return _moved(turned, matrix), fit


def _moved(view: Image, matrix: Array) -> Image:
    return np.asarray(cv2.warpAffine(view, matrix[:2], view.shape[1::-1], borderMode=cv2.BORDER_REPLICATE), np.uint8)
