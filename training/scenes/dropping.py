"""Lets a frog come to rest on a height map. It stands in for rigid-body physics, at a thousandth of the cost."""

import numpy as np
from numba import njit

TRIES = 90
_FRICTION = 0.35


@njit(cache=True, fastmath=True)
def _rest(
    points: np.ndarray, spot: np.ndarray, fences: np.ndarray, ground: np.ndarray, ceiling: np.ndarray, offset: float
) -> float:
    """The height of the centre, once lowered. `spot` is pushed inside the fences. Infinite if it does not fit."""
    for fence in fences:
        beyond = (points[:, 0] * fence[0] + points[:, 1] * fence[1]).max() + spot[0] * fence[0] + spot[1] * fence[1]
        spot -= fence[:2] * max(0.0, beyond - fence[2])
    last, lowest, highest = len(ground) - 1, -1e3, 1e3
    for point in points:
        x = min(last, max(0, int(point[0] + spot[0] + offset)))
        y = min(last, max(0, int(point[1] + spot[1] + offset)))
        lowest, highest = max(lowest, ground[y, x] - point[2]), min(highest, ceiling[y, x] - point[2])
    return lowest if lowest <= highest else 1e6


@njit(cache=True, fastmath=True)
def _tilt(about_x: float, about_y: float) -> np.ndarray:
    cx, sx, cy, sy = np.cos(about_x), np.sin(about_x), np.cos(about_y), np.sin(about_y)
    return np.array([[cy, sy * sx, sy * cx], [0.0, cx, -sx], [-sy, cy * sx, cy * cx]])


@njit(cache=True, fastmath=True)
def _product(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """`left @ right.T`, for three columns. Numba's own operator needs SciPy."""
    result = np.empty((len(left), 3))
    for row in range(len(left)):
        for k in range(3):
            result[row, k] = left[row, 0] * right[k, 0] + left[row, 1] * right[k, 1] + left[row, 2] * right[k, 2]
    return result


@njit(cache=True, fastmath=True)
def settle(
    points: np.ndarray,
    turn: np.ndarray,
    spot: np.ndarray,
    jolts: np.ndarray,
    fences: np.ndarray,
    ground: np.ndarray,
    ceiling: np.ndarray,
    offset: float,
) -> tuple[np.ndarray, np.ndarray]:
    """Keeps each of the `jolts` (two tilts and a shift) that lowers it by more than friction holds: turn and centre."""
    spot = spot.copy()
    height = _rest(_product(points, turn), spot, fences, ground, ceiling, offset)
    for jolt in jolts:
        tilted, shifted = _product(_tilt(jolt[0], jolt[1]), turn.T), spot + jolt[2:]
        lower = _rest(_product(points, tilted), shifted, fences, ground, ceiling, offset)
        if lower + _FRICTION * np.hypot(jolt[2], jolt[3]) < height:
            turn, spot, height = tilted, shifted, lower
    return turn, np.array([spot[0], spot[1], height])
