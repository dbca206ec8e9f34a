"""The wooden table, and the box with its pond."""

import cv2
import numpy as np

from hardware.photos import Image
from hardware.simulated.brush import Plane, Point, Sprite, Stencil, arc, mottle, tint, turned
from hardware.simulated.look import Look

_SQUARE = np.array([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)])
_WALL_LIGHT = (0.5, 0.78, 0.86, 0.58)


def tabletop(look: Look) -> Image:
    rng = np.random.default_rng(look.art)
    width, height = look.size
    shape = (height, width)
    light = 1 + 0.05 * mottle(shape, (40, 4), rng) + 0.03 * mottle(shape, (220, 14), rng)
    for seam in range(height // 9, height, height // 3):
        light[seam : seam + 2] *= 0.72
    across, down = np.linspace(-1, 1, width)[None, :, None], np.linspace(-1, 1, height)[:, None, None]
    lamp = (1.05 - 0.3 * across**2 - 0.12 * down**2).astype(np.float32)
    return np.asarray((light * lamp * np.array(look.table, np.float32)).clip(0, 255), np.uint8)


def box(look: Look) -> Sprite:
    rng = np.random.default_rng(look.art)
    unit = look.box_side / 2
    side = round(look.box_side) + 4
    depth = 1 + 0.08 * mottle((side, side), (6, 6), rng) + 0.03 * mottle((side, side), (22, 22), rng)
    paint = (depth * np.array(look.water, np.float32)).astype(np.float32)
    _draw_pond(paint, unit, look, rng)

    floor = _SQUARE * look.floor_reach / unit
    lit = cv2.GaussianBlur(Stencil(side, unit).polygon(floor).cover, (0, 0), 0.04 * unit)
    paint *= 0.6 + 0.4 * np.asarray(lit, np.float32)[..., None]
    for wall, light in enumerate(_WALL_LIGHT):
        beyond = (wall + 1) % 4
        corners = np.array([1.02 * _SQUARE[wall], 1.02 * _SQUARE[beyond], floor[beyond], floor[wall]])
        tint(paint, Stencil(side, unit).polygon(corners), [light * channel for channel in look.rim])
    rim = Stencil(side, unit).polygon(1.02 * _SQUARE).polygon(0.975 * _SQUARE, erase=True)
    tint(paint, rim, [1.15 * channel for channel in look.rim])
    return Sprite.of(paint, Stencil(side, unit).polygon(_SQUARE).cover)


def _draw_pond(paint: Plane, unit: float, look: Look, rng: np.random.Generator) -> None:
    ripples, leaves, reeds, petals, hearts, fish = (Stencil(len(paint), unit) for _ in range(6))
    # One motif to a cell of a grid, so that the art is spread over the whole floor.
    cells = [(x, y) for x in np.linspace(-0.66, 0.66, 4) for y in np.linspace(-0.66, 0.66, 4)]
    spots: list[Point] = [(x, y) for x, y in rng.permutation(cells) + rng.uniform(-0.1, 0.1, (len(cells), 2))]
    for spot in spots[:6]:
        start = rng.uniform(0, 360)
        for ring in (1, 2, 3):
            ripples.line(arc(0.045 * ring, start + 50 * ring, start + 50 * ring + 270) + spot, 0.005)
    for spot in spots[6:9]:
        notch = rng.uniform(0, 360)
        leaves.polygon(np.vstack([arc(rng.uniform(0.08, 0.12), notch, notch + 325), [(0, 0)]]) + spot)
    for x, y in spots[9:12]:
        for lean in (-0.07, -0.01, 0.06):
            reeds.curve([(x, y + 0.1), (x + lean / 3, y), (x + lean, y - rng.uniform(0.06, 0.14))], 0.01)
    for spot in spots[12:14]:
        for angle in range(0, 360, 45):
            petals.polygon(turned(arc(0.022) * (1, 0.45) + (0.03, 0), angle) + spot)
        hearts.oval(spot, 0.013)
    for spot in spots[14:]:
        heading = rng.uniform(0, 360)
        fish.oval(spot, 0.065, 0.34, heading)
        fish.polygon(turned([(0.05, 0), (0.11, 0.03), (0.095, 0), (0.11, -0.03)], heading) + spot)
    tint(paint, ripples, [channel + 80 for channel in look.water], 0.55)
    tint(paint, leaves, (66, 124, 52), 0.8)
    tint(paint, reeds, (70, 140, 96), 0.8)
    tint(paint, petals, (200, 176, 232), 0.85)
    tint(paint, hearts, (90, 200, 236))
    tint(paint, fish, (70, 130, 214), 0.6)
