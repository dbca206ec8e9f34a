"""A first guess at what players would call a frog's colour. They can change it."""

from collections.abc import Collection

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


def guess_colour(picture: Image, xy: Point, taken: Collection[str]) -> str:
    x, y, reach = round(xy[0]), round(xy[1]), max(2, picture.shape[1] // 300)
    patch = picture[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1]
    typical = (np.median(patch, axis=(0, 1), keepdims=True) / 255).astype(np.float32)
    hue, saturation, value = cv2.cvtColor(typical, cv2.COLOR_BGR2HSV)[0, 0]
    names = sorted(_HUES, key=lambda name: abs((hue - _HUES[name] + 180) % 360 - 180))
    if value < 0.25:
        names.insert(0, "black")
    elif saturation < 0.28:
        names = ["white", "grey", *names] if value > 0.45 else ["black", "grey", *names]
    elif names[0] == "red" and saturation < 0.5:
        names.insert(0, "pink")
    return next(name for name in names if name not in taken)
