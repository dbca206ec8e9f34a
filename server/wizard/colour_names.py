"""A first guess at what players would call a frog's colour. They can change it."""

from collections.abc import Collection, Sequence
from itertools import chain, count

import cv2
import numpy as np

from vision.reading import Image, Point

SWATCHES = {
    "red": "#e0453a",
    "blue": "#3c78e0",
    "yellow": "#f0d030",
    "green": "#3fae52",
    "purple": "#9655cf",
    "orange": "#f08c28",
    "pink": "#f58cbe",
    "teal": "#2cb5b0",
    "brown": "#8a5a35",
    "black": "#202020",
    "grey": "#8c8c8c",
    "white": "#f2f2f2",
}
_HUES = {"red": 0, "orange": 28, "yellow": 54, "green": 120, "teal": 178, "blue": 218, "purple": 275, "pink": 328}
_NEAR_HUE = 25
"""In degrees. A frog whose likeliest name is taken gets another only if its hue is this close to that one."""


def name_colours(picture: Image, frogs: Sequence[Point], taken: Collection[str] = ()) -> list[str]:
    """A different name for each frog. Two that look the same are "pink" and "pink 2"."""
    guesses = [_guesses(picture, xy) for xy in frogs]
    names: dict[int, str] = {}
    for index in sorted(range(len(frogs)), key=lambda index: guesses[index][0]):
        fitting = guesses[index][1]
        numbered = map(f"{fitting[0]} {{}}".format, count(2))
        names[index] = next(name for name in chain(fitting, numbered) if name not in {*taken, *names.values()})
    return [names[index] for index in range(len(frogs))]


def _guesses(picture: Image, xy: Point) -> tuple[float, list[str]]:
    """How far the frog's hue is from its likeliest name's, and the names that fit, the likeliest first."""
    x, y, reach = round(xy[0]), round(xy[1]), max(2, picture.shape[1] // 300)
    patch = picture[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1]
    typical = (np.median(patch, axis=(0, 1), keepdims=True) / 255).astype(np.float32)
    hue, saturation, value = cv2.cvtColor(typical, cv2.COLOR_BGR2HSV)[0, 0]
    if value < 0.25:
        return 0, ["black"]
    if saturation < 0.28:
        return float(saturation), ["white" if value > 0.45 else "black", "grey"]
    away = {name: float(abs((hue - centre + 180) % 360 - 180)) for name, centre in _HUES.items()}
    nearest, *others = sorted(away, key=away.__getitem__)
    if nearest == "pink" or (nearest == "red" and saturation < 0.5):
        return away[nearest], ["pink"]
    return away[nearest], [nearest, *(name for name in others if away[name] < _NEAR_HUE)]
