"""What is printed on the box, the pads and the frogs, and what the table is made of."""

import numpy as np
from numpy.random import Generator

from benchmarks.artwork import artwork, stamp
from benchmarks.traced.design import Design
from hardware.simulated.brush import Plane, Stencil, arc, flat, mottle, tint, turned
from hardware.simulated.look import PADS, Colour, hsv
from hardware.simulated.pieces import clef
from vision.arrays import Array

POND_SIDE = 44
"""Of the square that `pond` covers, in centimetres."""


def pond(design: Design, rng: Generator) -> Plane:
    side, span = 768, rng.uniform
    paint = flat(side, design.water) * np.exp(span(0.02, 0.12) * mottle((side, side), (14, 14), rng))
    leaf, frog = hsv(span(0.22, 0.33), 0.65, span(0.5, 0.7)), design.frog_radius
    inks = [*design.colours.values(), hsv(0.07, 0.85, 0.95), hsv(0.14, 0.8, 0.95), hsv(0.92, 0.4, 0.95)]
    for kind in rng.choice(["ripple", "leaf", "reeds", "flower", "fish"], 80, p=[0.35, 0.17, 0.13, 0.2, 0.15]):
        stencil, at, angle = Stencil(side, side / POND_SIDE), span(-20, 20, 2), span(0, 360)
        ink, size = inks[rng.integers(len(inks))], frog * span(0.6, 1.2)
        if kind == "ripple":
            for radius in size + 0.35 * np.arange(3):
                stencil.line(arc(radius, angle, angle + 250) + at, 0.06)
            tint(paint, stencil, (255, 255, 255), 0.3)
        elif kind == "leaf":
            tint(paint, stencil.polygon(np.vstack([arc(1.9 * size, angle, angle + 325), [(0, 0)]]) + at), leaf)
        elif kind == "reeds":
            for tip in rng.normal((0, 3), 0.7, (5, 2)):
                stencil.line(turned(np.array([(0, 0), tip]), angle) + at, 0.12)
            tint(paint, stencil, leaf)
        elif kind == "flower":
            for petal in np.linspace(0, 360, rng.integers(6, 10), endpoint=False):
                stencil.oval(tuple(turned((0.55 * size, 0), petal) + at), 0.45 * size, 0.55, petal)
            tint(paint, stencil, ink)
            tint(paint, Stencil(side, side / POND_SIDE).oval(tuple(at), 0.25 * size), hsv(0.13, 0.8, 0.95))
        else:
            tint(paint, stencil.oval(tuple(at), size, 0.42, angle), ink)
    return np.asarray(paint)


def illustrate(paint: Plane, design: Design, frog_outline: Array, rng: Generator) -> None:
    """Adds to a pond what a publisher would: drawings, and pictures of the game's own pads and frogs."""
    per_cm, side = len(paint) / POND_SIDE, 192

    def put(colours: Array, alpha: Array, width: float) -> None:
        at = len(paint) / 2 + per_cm * rng.uniform(-0.55, 0.55, 2) * design.box
        stamp(paint, colours, alpha, at, per_cm * width, rng.uniform(0, 360))

    if rng.random() < 0.3:
        paint += rng.uniform(0.3, 0.8) * (artwork("benchmark").photo(rng, len(paint))[..., ::-1] - paint)
    leaf = Stencil(side, side / 2).polygon(design.pad_outline).cover
    for name in rng.choice(PADS, rng.integers(0, 4)):
        put(pad_face(design, name, 0), leaf, 2 * rng.choice(design.pad_radii) * rng.uniform(0.6, 1.1))
    frog = Stencil(64, 64 / 2.6).polygon(frog_outline / design.frog_radius).cover
    for name in rng.choice(list(design.colours), rng.integers(1, 5)):
        put(frog_face(design.colours[name], True), frog, 2.6 * design.frog_radius * rng.uniform(0.9, 1.6))
    for _ in range(rng.integers(8, 24)):
        drawing = artwork("benchmark").drawing(rng)
        put(drawing[..., 2::-1], drawing[..., 3] / 255, rng.uniform(1.8, 5))


def board(rng: Generator) -> Plane:
    paint = flat(128, hsv(rng.random(), rng.uniform(0.4, 0.9), rng.uniform(0.5, 0.95)))
    for _ in range(6):
        drawing = artwork("benchmark").drawing(rng)
        stamp(paint, drawing[..., 2::-1], drawing[..., 3] / 255, rng.uniform(15, 113, 2), 35, rng.uniform(0, 360))
    return paint


def pad_face(design: Design, name: str, clef_size: float) -> Plane:
    side, colour = 192, design.pad_colours[PADS.index(name)]
    paint, veins = flat(side, colour), Stencil(side, side / 2)
    for angle in range(0, 360, 30):
        veins.line(turned([(0, 0), (0.9, 0)], angle), 0.015)
    tint(paint, veins, (0, 0, 0), 0.25)
    tint(paint, Stencil(side, side / 2).line(arc(0.97), 0.09), (200, 255, 220), 0.25)
    if clef_size:
        tint(paint, clef(Stencil(side, clef_size * side / 2), name), design.ink)
    # A texture's rows run the other way from a picture's, and a clef must not be mirrored.
    return np.ascontiguousarray(paint[::-1])


def frog_face(colour: Colour, printed: bool) -> Plane:
    side = 64
    paint = flat(side, colour)
    if printed:
        tint(paint, Stencil(side, side / 2.6).line(arc(0.45, 20, 160) - (0, 0.3), 0.05), (0, 0, 0), 0.6)
        for radius, ink in ((0.2, (245, 245, 245)), (0.09, (15, 15, 15))):
            tint(paint, Stencil(side, side / 2.6).oval((-0.35, -0.68), radius).oval((0.35, -0.68), radius), ink)
    return paint


def table_top(rng: Generator) -> Plane:
    side, span, kind = 512, rng.uniform, rng.random()
    if kind < 0.25:
        stripes = (np.arange(side) // rng.integers(5, 14) % 2).astype(np.float32)
        dye = (stripes[:, None, None] + stripes[:, None]) / 2
        return np.asarray(235 + dye * (flat(side, hsv(rng.random(), 0.75, 0.65)) - 235), np.float32)
    if kind < 0.65:
        colour, grain = hsv(span(0.04, 0.11), span(0.35, 0.65), span(0.3, 0.85)), span(0.04, 0.14)
    else:
        colour, grain = hsv(rng.random(), span(0, 0.7), span(0.15, 0.9)), 0.02
    return np.asarray(flat(side, colour) * np.exp(grain * mottle((side, side), (170, 8), rng)), np.float32)
