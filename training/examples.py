"""Turns a rendered patch into a training example: another crop, other colours and a worse camera each time."""

import cv2
import numpy as np
from numba import njit
from numpy.random import Generator

CROP = 96


def example(
    rng: Generator, pictures: np.ndarray, numbers: np.ndarray, pads: np.ndarray, facts: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    top, left = rng.integers(0, len(numbers) - CROP + 1, 2)
    planes = [plane[top : top + CROP, left : left + CROP] for plane in (pictures, numbers, pads)]
    turns, step = int(rng.integers(4)), rng.choice([-1, 1])
    pictures, numbers, pads = (np.ascontiguousarray(np.rot90(plane, turns)[::step]) for plane in planes)
    mix = np.eye(3)[rng.permutation(3)] if rng.random() < 0.3 else np.eye(3)
    mix = mix + rng.uniform(-0.08, 0.25) * (1 / 3 - mix) + rng.normal(0, 0.025, (3, 3))
    mix *= np.exp(rng.normal(0.1, 0.16) + rng.normal(0, 0.05, (3, 1)))
    blur, noise, gamma = 1.3 * rng.random() ** 2.5, 0.035 * rng.random() ** 2.5, np.exp(rng.normal(0, 0.15))
    black = rng.uniform(-0.08, 0.14) if rng.random() < 0.4 else 0
    pictures = (pictures.astype(np.float32) / 255 - black) / (1 - black)
    picture = _camera(rng, pictures[..., :3], mix, blur, noise, gamma)
    if rng.random() < 0.14:
        reference = np.zeros_like(picture)  # Black stands for no reference.
    else:
        mix = mix * np.exp(rng.normal(0, 0.04) + rng.normal(0, 0.02, (3, 1)))
        reference = _camera(rng, pictures[..., 3:], mix, abs(blur + rng.normal(0, 0.25)), noise, gamma)
        shift = np.column_stack([np.eye(2), rng.normal(0, rng.choice([0.2, 0.7, 2], p=[0.55, 0.35, 0.1]), 2)])
        reference = cv2.warpAffine(reference, shift, (CROP, CROP), borderMode=cv2.BORDER_REFLECT)
    return np.dstack([picture - 0.45, picture - reference]) * 4, _targets(numbers, pads, facts)


def _camera(
    rng: Generator, picture: np.ndarray, mix: np.ndarray, blur: float, noise: float, gamma: float
) -> np.ndarray:
    light: np.ndarray = cv2.transform(np.ascontiguousarray(picture), mix)
    if rng.random() < 0.3:
        light *= cv2.resize(np.exp(0.1 * rng.standard_normal((3, 3), np.float32)), (CROP, CROP))[..., None]
    if rng.random() < 0.2:
        # A shadow with a sharp edge, or the sheen of a glossy floor.
        field = cv2.resize(rng.standard_normal((3, 3), np.float32), (CROP, CROP), interpolation=cv2.INTER_CUBIC)
        share = np.clip((field - 0.4) * rng.uniform(1, 12), 0, 1)[..., None]
        light += share * (light * rng.uniform(-0.5, 0) if rng.random() < 0.75 else (1 - light) * rng.uniform(0, 0.2))
    if blur > 0.3:
        light = cv2.GaussianBlur(light, (5, 5), blur)
    elif blur < 0.02:
        light = cv2.addWeighted(light, 1.5, cv2.GaussianBlur(light, (5, 5), 1), -0.5, 0)
    # Cameras and JPEG keep colour more coarsely than brightness.
    planes = cv2.cvtColor(light, cv2.COLOR_RGB2YCrCb)
    planes[..., 1:] = cv2.GaussianBlur(planes, (5, 5), rng.uniform(0.2, 1))[..., 1:]
    light = cv2.cvtColor(planes, cv2.COLOR_YCrCb2BGR)
    light += (rng.random(light.shape, np.float32) - 0.5) * np.float32(3.5 * noise)
    return np.clip(light, 1e-3, 1) ** np.float32(gamma)


@njit(cache=True)
def _targets(numbers: np.ndarray, pads: np.ndarray, facts: np.ndarray) -> np.ndarray:
    """At half size: centre, frog, x and y to the centre, on a pad, covers another, pad."""
    half = CROP // 2
    sums = np.zeros((len(facts), 3))
    for y in range(CROP):
        for x in range(CROP):
            sums[numbers[y, x], 0] += x
            sums[numbers[y, x], 1] += y
            sums[numbers[y, x], 2] += 1
    maps = np.zeros((7, half, half), np.float32)
    for y in range(CROP):
        for x in range(CROP):
            number, row, column = numbers[y, x], y // 2, x // 2
            maps[6, row, column] += pads[y, x] / 4
            if number:
                maps[1, row, column] += 0.25
                maps[2, row, column] = (sums[number, 0] / sums[number, 2] - 2 * column - 0.5) / 8
                maps[3, row, column] = (sums[number, 1] / sums[number, 2] - 2 * row - 0.5) / 8
                maps[4, row, column] = facts[number, 1]
                maps[5, row, column] = facts[number, 2]
    for number in range(1, len(facts)):
        if sums[number, 2] < 30:
            continue
        cx, cy = (sums[number, 0] / sums[number, 2] - 0.5) / 2, (sums[number, 1] / sums[number, 2] - 0.5) / 2
        for row in range(max(0, int(cy) - 4), min(half, int(cy) + 6)):
            for column in range(max(0, int(cx) - 4), min(half, int(cx) + 6)):
                maps[0, row, column] += np.exp(-((row - cy) ** 2 + (column - cx) ** 2) / (2 * 1.25**2))
    maps[0] = np.minimum(maps[0], 1)
    return maps
