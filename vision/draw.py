"""Marks a reading on its picture."""

from collections.abc import Callable

import cv2
import numpy as np

from vision.model import TableModel
from vision.reading import BOTTOM, Image, Reading

_WHITE, _BLACK, _AMBER = (255, 255, 255), (0, 0, 0), (0, 190, 255)


def mark_up(image: Image, reading: Reading, table: TableModel, pad_label: Callable[[str], str] = str) -> Image:
    """A copy with the box, the named pads and the frogs. A frog on a pad has a thick ring, and a doubt an amber one."""
    marked = image.copy()
    line = max(1, round(min(image.shape[:2]) / 400))
    radius = round(1.25 * reading.frog_radius)
    for outline in (reading.box, *(pad.outline for pad in reading.pads)):
        if outline:
            cv2.polylines(marked, [np.rint(outline).astype(np.int32)], True, _WHITE, line, cv2.LINE_AA)
    for frog in reading.frogs:
        if frog.xy:
            at, width = (round(frog.xy[0]), round(frog.xy[1])), line * (1 if frog.place == BOTTOM else 2)
            colour = tuple(bytes.fromhex(table.swatches.get(frog.colour, "#808080")[1:])[::-1])
            cv2.circle(marked, at, radius, _BLACK if frog.place == BOTTOM else _WHITE, width + 2 * line, cv2.LINE_AA)
            cv2.circle(marked, at, radius, colour, width, cv2.LINE_AA)
    for doubt in reading.doubts:
        if doubt.xy:
            x, y = round(doubt.xy[0]), round(doubt.xy[1])
            cv2.circle(marked, (x, y), radius + 5 * line, _AMBER, line, cv2.LINE_AA)
            _label(marked, "?", (x + radius + 6 * line, y - radius), line, _AMBER)
    for pad in reading.pads:
        points, label = np.array(pad.outline), pad_label(pad.name)
        above = round(points[:, 0].mean()), round(points[:, 1].min()) - 3 * line
        # OpenCV's font has only ASCII.
        _label(marked, label if label.isascii() else pad.name, above, line, _WHITE)
    return marked


def _label(image: Image, text: str, at: tuple[int, int], line: int, colour: tuple[int, int, int]) -> None:
    font, scale = cv2.FONT_HERSHEY_SIMPLEX, 0.3 * line + 0.1
    (width, height), _ = cv2.getTextSize(text, font, scale, line)
    left = at[0] - width // 2
    cv2.rectangle(image, (left - line, at[1] - height - line), (left + width + line, at[1] + 2 * line), _BLACK, -1)
    cv2.putText(image, text, (left, at[1]), font, scale, colour, line, cv2.LINE_AA)
