"""Still pictures of the simulated table, with pads and frogs exactly where a test wants them."""

from collections import Counter
from functools import cache

import cv2
import numpy as np

from calibration.learn import calibrate
from calibration.taps import Taps
from hardware.simulated.look import Look
from hardware.simulated.table import SimulatedTable
from hardware.simulated.world import Piece
from vision.scene import find_scene

PAD_AT = {"treble": (-125, -120), "bass": (125, -110), "alto": (-15, 125)}
"""In pixels from the box's centre, as all spots here are."""
FLOOR = [(170, 90), (180, 185), (-185, 60), (-180, 180), (0, -25)]
LOOK = Look()
ALIKE = next(edition for edition in range(2, 20) if len(set(Look.varied(edition).pads)) == 1)
"""An edition whose pads have one colour."""


def look_of(edition):
    return Look.varied(edition) if edition else LOOK


@cache
def calibration_set(edition=0):
    """The three pictures, and the taps as JSON."""
    table, pictures = SimulatedTable(look=look_of(edition)), []
    for show in (table.show_empty, table.show_pads, table.show_all_frogs):
        show()
        pictures.append(table.render(0))
    return tuple(pictures), table.taps()


@cache
def model(edition=0):
    pictures, taps = calibration_set(edition)
    return calibrate(*pictures, Taps.from_json(taps)).model


@cache
def start(edition=0):
    return find_scene(model(edition), picture(edition=edition))


def on(pad, dx=0.0, dy=0.0):
    """A spot, in frogs' radii from a pad's centre."""
    return PAD_AT[pad][0] + dx * LOOK.frog_radius, PAD_AT[pad][1] + dy * LOOK.frog_radius


def picture(frogs=(), pads=PAD_AT, pad_turn=0, shift=(0, 0), turn=0, edition=0, **optics):
    table = _table(edition)
    scale = table.look.box_side / LOOK.box_side

    def arrange(moves):
        world = moves.world
        world.box_xy, world.box_angle = (640 + shift[0], 360 + shift[1]), turn
        world.pads = [Piece(name, (x * scale, y * scale), 70 + pad_turn) for name, (x, y) in pads.items()]
        world.frogs = [Piece(colour, (x * scale, y * scale), 47 * n) for n, (colour, (x, y)) in enumerate(frogs)]
        yield from ()

    table.optics = type(table.optics)(**optics)
    table.play(arrange)
    return table.render(0)


def aside(tilt, bearing, size):
    """The homography that shows the simulator's flat picture as a leaning camera would."""
    turn = cv2.Rodrigues(np.radians([tilt, 0.0, 0]))[0] @ cv2.Rodrigues(np.radians([0.0, 0, bearing]))[0]
    focal = 0.8 * max(size)
    lens = np.array([(focal, 0, size[0] / 2), (0, focal, size[1] / 2), (0, 0, 1)])
    distance = focal * LOOK.box_side / (0.6 * min(size))
    return lens @ np.column_stack([turn[:, :2], (0, 0, distance) - turn[:, :2] @ (640, 360)])


def from_aside(image, tilt, bearing, size):
    return cv2.warpPerspective(image, aside(tilt, bearing, size), size, borderValue=LOOK.table)


@cache
def _table(edition):
    return SimulatedTable(look=look_of(edition))


def tally_of(reading):
    return Counter((frog.colour, frog.place) for frog in reading.frogs)
