"""A smooth picture of where frogs land around a pad."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot
from statistics import median

import cv2
import numpy as np

from server.players.throwing import Offset

_REACH = 2.5
_PIXELS = 200
_DOTS = 60
_BLUR_OF_ONE_LANDING = 0.6
"""In pad radii. More landings bear a finer blur, by Scott's rule."""


@dataclass(frozen=True)
class HeatMap:
    png: str
    """As a data address. It spans `reach` pad radii each way from the middle."""
    reach: float
    count: int
    latest: Sequence[Offset]
    half_within: float
    """The radius that holds half of the landings."""


def heat_map(landings: Sequence[Offset]) -> HeatMap | None:
    shown = [each for each in landings if max(map(abs, each)) < _REACH]
    if not shown:
        return None
    across, down = np.array(shown).T
    counts = np.histogram2d(down, across, _PIXELS, [(-_REACH, _REACH)] * 2)[0]
    blur = _BLUR_OF_ONE_LANDING * len(shown) ** (-1 / 6) * _PIXELS / (2 * _REACH)
    density = cv2.GaussianBlur(counts, (0, 0), blur, borderType=cv2.BORDER_CONSTANT)
    share = density / density.max()
    colours = cv2.applyColorMap((70 + 175 * share).astype(np.uint8), cv2.COLORMAP_INFERNO)
    opacity = (255 * np.minimum(1, 2.5 * share)).astype(np.uint8)
    png = base64.b64encode(cv2.imencode(".png", np.dstack([colours, opacity]))[1].tobytes()).decode()
    half_within = median(hypot(*each) for each in landings)
    return HeatMap(f"data:image/png;base64,{png}", _REACH, len(shown), shown[-_DOTS:], half_within)
