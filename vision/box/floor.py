"""Lines the print on the box's floor up with an earlier picture of it, so that printed flowers are not frogs."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.reading import Image
from vision.view import MARGIN, TopView, project, size_of

_FEWEST_MARKS = 8
_FAINTEST_PRINT, _BOLD_PRINT = 5, 15
"""In the levels of `_LOG`: contrasts of 6% and 20%."""
_MOST_FEATURES = 1500
# In shares of the top view's side.
_WALL_SHARE = 0.16
_MOST_SHIFT = 0.28
_FLOOR_ZOOMS = (0.94, 1.0, 1.06, 1.12, 1.19)
"""The larger ones are for a picture in which the foot of a wall was taken for the rim."""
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
    motion = _motion(before, top, mask)
    if motion is None:
        return None
    rim = project(motion, view.rim)
    if np.abs(rim - view.rim).max() < 0.8:
        return view, top
    view = TopView(view.to_picture(rim), view.sides)
    return view, view.of(image)


def _motion(before: Image, after: Image, mask: Array, perspective: bool = False) -> Array | None:
    """The slight move that takes marks under `mask` from one view to the other, if enough agree."""
    old, new = (cv2.cvtColor(_detail(view), cv2.COLOR_BGR2GRAY) for view in (before, after))
    marks = cv2.goodFeaturesToTrack(old, 80, 0.05, 7, mask=mask, blockSize=5)
    if marks is None or len(marks) < _FEWEST_MARKS:
        return None
    ends, found, _ = cv2.calcOpticalFlowPyrLK(old, new, marks, marks.copy(), winSize=(15, 15), maxLevel=1)
    kept = found.ravel() > 0
    if kept.sum() < _FEWEST_MARKS:
        return None
    matrix, agree = cv2.estimateAffine2D(marks[kept], ends[kept], ransacReprojThreshold=1.0)
    if matrix is None or agree.sum() < max(_FEWEST_MARKS, 0.18 * len(marks)):
        return None
    if np.abs(matrix[:, :2] - np.eye(2)).max() > 0.08:
        return None
    if perspective:
        # A corner of the rim that is a little off skews the whole view. It takes many marks to measure that.
        skewed, more = cv2.findHomography(marks[kept], ends[kept], cv2.RANSAC, 1.0)
        if skewed is not None and more.sum() >= max(3 * _FEWEST_MARKS, 1.15 * agree.sum()):
            return np.asarray(skewed)
    return np.vstack([matrix, (0, 0, 1)])


def _print_of(view: Image) -> Array:
    """Its fine marks, at half size."""
    return _without_long_lines(_halved(_detail(view)).astype(np.float32) - 128)


def _patches_of(view: Image) -> Array:
    """Its patches of colour, such as leaves and flowers, at half size. They still show where the fine marks blur."""
    logs = cv2.LUT(_halved(view), _LOG).astype(np.float32)
    hues = cv2.convertScaleAbs(logs - logs.mean(2, keepdims=True), beta=128)
    patches = cv2.GaussianBlur(hues.astype(np.float32), (0, 0), 1) - cv2.medianBlur(hues, 21)
    return _without_long_lines(150 * patches / (np.linalg.norm(patches, axis=2, keepdims=True) + 15))


def _halved(view: Image) -> Array:
    return cv2.resize(view, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _without_long_lines(marks: Array) -> Array:
    """The lines along the walls would match at any shift."""
    for length in ((21, 1), (1, 21)):
        marks = marks - cv2.blur(marks, length)
    return marks


def best_shift(empty: Image, view: Image, with_patches: bool = False) -> tuple[float, Array]:
    """How well the print in two top views can agree, at most 1, and the matrix that lays the first on the second.

    Their rims already match. The floor lies deeper, so from another viewpoint it is shifted, and larger or smaller.
    Only the fine marks are compared, unless `with_patches` of colour, which a pad can also match.
    """
    height, width = view.shape[:2]
    inset, reach = (round(share * min(height, width) / 2) for share in (_WALL_SHARE, _MOST_SHIFT))
    seen, known = (_print_of(each) + (_patches_of(each) if with_patches else 0) for each in (view, empty))
    edge = MARGIN // 2 + 4
    seen = np.pad(seen[edge:-edge, edge:-edge], ((reach + edge,) * 2, (reach + edge,) * 2, (0, 0)))
    fits = []
    for zoom in _FLOOR_ZOOMS:
        middle = cv2.resize(known[inset:-inset, inset:-inset], None, fx=zoom, fy=zoom)
        _, fit, _, at = cv2.minMaxLoc(cv2.matchTemplate(seen, middle, cv2.TM_CCORR))
        matrix = np.diag([zoom, zoom, 1])
        matrix[:2, 2] = 2 * (np.array(at) - reach - zoom * inset)
        fits.append((fit / (middle.size * middle.std() * seen.std() + 1e-6), matrix))
    return max(fits, key=lambda each: each[0])


def match_features(empty: Image, picture: Image) -> Array | None:
    """The matrix that lays the empty box's print on a picture of about its scale, however that is turned."""
    sift = cv2.SIFT.create(_MOST_FEATURES)
    (known, of_known), (seen, of_seen) = (
        sift.detectAndCompute(_faint_marks_too(each), None) for each in (empty, picture)
    )
    if min(len(known), len(seen)) < _FEWEST_MARKS:
        return None
    pairs = cv2.BFMatcher().knnMatch(of_known, of_seen, k=2)
    matches = {best.trainIdx: best.queryIdx for best, second in pairs if best.distance < 0.85 * second.distance}
    if len(matches) < _FEWEST_MARKS:
        return None
    sources, targets = (
        np.array([known[each].pt for each in matches.values()]),
        np.array([seen[each].pt for each in matches]),
    )
    affine, near = cv2.estimateAffine2D(sources, targets, ransacReprojThreshold=5, maxIters=5000)
    if affine is None or near.sum() < _FEWEST_MARKS or np.linalg.det(affine[:, :2]) < 0.1:
        return None
    return np.vstack([affine, (0, 0, 1)])


def _faint_marks_too(picture: Image) -> Array:
    return cv2.createCLAHE(4).apply(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))


def has_print(empty: Image) -> bool:
    """False for a floor of plain card, which has nothing to know the box by but its colour."""
    inset = round(_MOST_SHIFT * min(empty.shape[:2]))
    return bool(np.quantile(_contrast_of_marks(empty[inset:-inset, inset:-inset]), 0.99) >= _FAINTEST_PRINT)


def shows_bold_print(view: Image, mask: Array) -> bool:
    """Whether the masked floor has bolder marks than noise and shadows make."""
    contrasts = _contrast_of_marks(view)[cv2.erode(mask, np.ones((7, 7), np.uint8)) > 0]
    return bool(len(contrasts) and np.quantile(contrasts, 0.99) >= _BOLD_PRINT)


def _contrast_of_marks(view: Image) -> Array:
    logs = cv2.LUT(cv2.GaussianBlur(view, (0, 0), 1.2), _LOG)
    return np.asarray(cv2.absdiff(logs, cv2.medianBlur(logs, 11)).max(2))


def print_likeness(empty: Image, view: Image, mask: Array) -> float:
    """How well the print of two lined-up top views agrees within the mask: 1 if fully, and about 0 for two boxes."""
    known, seen = (_print_of(each)[mask[::2, ::2] > 0].ravel() for each in (empty, view))
    return float(known @ seen / (np.linalg.norm(known) * np.linalg.norm(seen) + 1e-6))


def refined(empty: Image, view: Image, rough: Array) -> Array | None:
    """The matrix from `best_shift`, corrected by following single marks of the print. None if too few bear it out."""
    inset = int(0.1 * min(view.shape[:2]))
    mask = np.zeros(view.shape[:2], np.uint8)
    mask[inset:-inset, inset:-inset] = 1
    for _ in range(2):
        if (rest := _motion(moved(empty, rough, size_of(view)), view, mask, perspective=True)) is None:
            return None
        rough = rest @ rough
    return rough


def moved(view: Image, matrix: Array, size: tuple[int, int]) -> Image:
    return np.asarray(cv2.warpPerspective(view, matrix, size, borderMode=cv2.BORDER_REPLICATE), np.uint8)
