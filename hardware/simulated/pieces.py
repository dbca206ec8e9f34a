"""The things that move: frogs, lily pads and an arm."""

import cv2
import numpy as np

from hardware.simulated.brush import Sprite, Stencil, arc, flat, rounded, tint, turned
from hardware.simulated.look import PADS, Colour, Look

_TREBLE = (
    (0.02, 0.3), (-0.14, 0.2), (-0.06, 0.0), (0.2, 0.02), (0.28, 0.3), (0.04, 0.48), (-0.3, 0.36), (-0.34, 0.0),
    (0.0, -0.26), (0.2, -0.52), (0.1, -0.84), (-0.1, -0.56), (0.0, 0.0), (0.12, 0.64), (0.0, 0.8), (-0.16, 0.68),
)  # fmt: skip
_BASS = ((-0.36, -0.16), (-0.36, -0.42), (0.0, -0.54), (0.26, -0.24), (0.1, 0.24), (-0.42, 0.56))
_ALTO_HALF = ((-0.16, 0.0), (0.0, 0.08), (0.06, 0.28), (0.16, 0.06), (0.44, 0.18), (0.4, 0.54), (0.1, 0.52))


def frog(look: Look, colour: Colour) -> Sprite:
    """Seen from above, facing up."""
    unit = 2 * look.frog_radius
    side = round(2.6 * unit)
    body = Stencil(side, unit).oval((0, 0.1), 0.62, 1.25).oval((0, -0.45), 0.55, 0.8)
    limbs, whites, pupils = (Stencil(side, unit) for _ in range(3))
    for hand in (-1, 1):
        body.oval((0.34 * hand, -0.74), 0.25)
        limbs.oval((0.66 * hand, 0.42), 0.46, 0.58, -62 * hand)
        limbs.line([(0.5 * hand, 0.78), (0.86 * hand, 0.88)], 0.24)
        limbs.line([(0.4 * hand, -0.12), (0.76 * hand, -0.24), (0.82 * hand, -0.48)], 0.26)
        whites.oval((0.35 * hand, -0.76), 0.15)
        pupils.oval((0.36 * hand, -0.79), 0.08)
    paint = flat(side, colour) * rounded(limbs.cover, 0.1 * unit) * np.float32(0.93)
    paint += body.cover[..., None] * (flat(side, colour) * rounded(body.cover, 0.14 * unit) - paint)
    tint(paint, Stencil(side, unit).oval((-0.16, -0.05), 0.16, 2.2), (255, 255, 255), 0.12)
    tint(paint, whites, (245, 245, 245))
    tint(paint, pupils, (20, 20, 20))
    cover = np.maximum(body.cover, limbs.cover)
    half = (side // 2, side // 2)
    paint, cover = (np.asarray(cv2.resize(x, half, interpolation=cv2.INTER_AREA), np.float32) for x in (paint, cover))
    return Sprite.of(paint, cover)


def pad(look: Look, name: str) -> Sprite:
    unit = look.pad_radius
    side = round(2.2 * unit)
    colour = np.array(look.pads[PADS.index(name)], float)
    scallops = 1 - 0.012 * (1 + np.cos(np.linspace(0, 18 * np.pi, 64)))
    outline = arc(1.0) * scallops[:, None]
    paint = flat(side, tuple(colour))
    veins = Stencil(side, unit)
    for angle in range(0, 360, 40):
        veins.line(turned([(0.08, 0), (0.88, 0)], angle), 0.015)
    tint(paint, veins, tuple(0.75 * colour), 0.7)
    cover = Stencil(side, unit).polygon(outline).cover
    if look.cups:
        paint *= rounded(Stencil(side, unit).polygon(0.92 * outline).cover, 0.07 * unit)
        tint(paint, Stencil(side, unit).polygon(1.05 * outline).polygon(0.92 * outline, True), tuple(1.18 * colour))
    else:
        paint *= rounded(cover, 0.03 * unit)
    tint(paint, clef(Stencil(side, 0.78 * unit), name), look.ink, 0.9)
    return Sprite.of(paint, cover)


def arm(look: Look) -> Sprite:
    """Centred on the fingertips, which point up. It is long enough to reach in from any edge."""
    scale = 3.0
    unit = 0.15 * look.box_side / scale
    length = look.size[0] / scale / unit
    side = round(2 * length * unit)
    skin = Stencil(side, unit).oval((0, 1.6), 0.8, 1.15)
    skin.polygon([(-0.5, 2.2), (0.5, 2.2), (0.8, 6), (0.9, length), (-0.9, length), (-0.8, 6)])
    for knuckle, tip in ((-0.55, (-0.75, -0.05)), (-0.18, (-0.22, -0.3)), (0.2, (0.28, -0.2)), (0.55, (0.8, 0.2))):
        skin.line([(knuckle, 1.2), tip], 0.3)
    skin.line([(-0.5, 2.0), (-1.1, 1.5), (-1.3, 0.95)], 0.34)
    return Sprite.of(flat(side, look.skin) * rounded(skin.cover, 0.1 * unit), skin.cover, scale)


def clef(stencil: Stencil, name: str) -> Stencil:
    if name == "treble":
        return stencil.curve(_TREBLE, 0.08).oval((-0.14, 0.66), 0.1)
    if name == "bass":
        return stencil.curve(_BASS, 0.12).oval((-0.3, -0.16), 0.14).oval((0.46, -0.34), 0.08).oval((0.46, -0.04), 0.08)
    stencil.polygon([(-0.5, -0.58), (-0.34, -0.58), (-0.34, 0.58), (-0.5, 0.58)])
    stencil.line([(-0.2, -0.56), (-0.2, 0.56)], 0.04)
    for half in (-1, 1):
        stencil.curve([(x, half * y) for x, y in _ALTO_HALF], 0.09).oval((0.1, half * 0.47), 0.09)
    return stencil
