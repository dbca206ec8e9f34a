"""What the rim's perspective says about the box's shape and the camera's place. The lens is unknown."""

from collections.abc import Iterator

import numpy as np

from vision.arrays import Array
from vision.view import TopView, homography, rectangle

_ERROR = 0.025
"""Of the rim's angles in radians, and of its proportions, as the corners give them."""


def aspect(corners: Array, picture_size: tuple[int, int]) -> float:
    """The first side's true length over the second's. Square boxes are the commonest."""
    answers = []
    for surprise, ratio, _ in _poses(rectangle(1, 1), corners, picture_size):
        answers += [(surprise + (np.log(ratio) / 0.03) ** 2, 1.0), (surprise + 4, ratio)]
    return min(answers)[1]


def camera_position(view: TopView, picture_size: tuple[int, int]) -> Array:
    """The point of the top view that lies under the camera, and the camera's height above the rim in its pixels."""
    poses = _poses(view.rim, view.corners, picture_size)
    across, down, origin = min(poses, key=lambda pose: pose[0] + (np.log(pose[1]) / _ERROR) ** 2)[2].T
    up = np.cross(across, down) / np.sqrt(np.linalg.norm(across) * np.linalg.norm(down))
    x, y, height = np.linalg.solve(np.column_stack([across, down, up]), -origin)
    return np.array([x, y, abs(height)])


def _poses(rim: Array, corners: Array, picture_size: tuple[int, int]) -> Iterator[tuple[float, float, Array]]:
    """For each likely focal length: how unlikely it is, the ratio of the rim's axes, and its plane from the camera."""
    matrix = homography(rim, corners - np.array(picture_size) / 2)
    for lens in np.linspace(-2.5, 2.5, 41):
        plane = matrix * [[1], [1], [max(picture_size) * 0.8 * np.exp(0.33 * lens)]]
        across, down = np.linalg.norm(plane[:, :2], axis=0)
        skew = plane[:, 0] @ plane[:, 1] / (across * down)
        yield lens**2 + (skew / _ERROR) ** 2, float(across / down), plane
