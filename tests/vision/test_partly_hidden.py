"""Pieces put straight into a scene, for the cases that the flat simulator cannot draw."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.stills import model, start
from vision.network import FROG_RADIUS, STRIDE
from vision.pieces import Piece
from vision.places import place_pieces
from vision.scene import Sight
from vision.verdict import judge


def piece(colour, xy, size=1.0, odds=12.0, on_pad=0.99):
    offsets = np.mgrid[-5:6, -5:6].reshape(2, -1).T
    cells = np.rint(xy / STRIDE).astype(int) + offsets[np.hypot(*offsets.T) < 5 * size**0.5]
    paint = model().palette.colours[model().colours.index(colour)]
    return Piece(xy, odds, size, paint, on_pad, covers=0.0, group=int(xy.sum()), cells=cells)


def bass():
    return next(pad for pad in start().placed if pad.name == "bass")


def reading_of(pieces, thrown, left=()):
    scene = replace(start(), left=left)
    return judge(model(), Sight(scene, scene.bare, pieces, np.zeros(scene.bare.shape[:2], np.uint8)), thrown)


def test_any_frog_on_a_pad_may_hide_an_unseen_one():
    reading = reading_of([piece("red", bass().xy, size=0.9)], {"red": 1, "blue": 1})
    assert [doubt.could_be for doubt in reading.doubts] == [(("blue", "bass"),)]


@pytest.mark.parametrize(("odds", "left", "in_doubt"), [(3, False, False), (3, True, True), (-3, False, True)])
def test_a_faint_piece_on_the_bottom_does_not_settle_the_count(odds, left, in_doubt):
    faint = piece("blue", start().view.rim[2] - 40, size=0.4, odds=odds, on_pad=0)
    reading = reading_of([piece("red", bass().xy), faint], {"red": 1, "blue": 1}, left * (faint.xy,))
    assert [(frog.colour, frog.place) for frog in reading.frogs] == [("red", "bass"), ("blue", "bottom")]
    assert [doubt.text for doubt in reading.doubts] == in_doubt * [
        "One blue frog is hard to make out. It may lie hidden on the bass pad"
    ]


@pytest.mark.parametrize(
    ("notched", "size", "place", "in_doubt"),
    [(False, 0.65, "bass", False), (True, 0.65, "bottom", True), (True, 1.0, "bass", True)],
)
def test_a_frog_in_a_notch_is_in_doubt(notched, size, place, in_doubt):
    scene, xy = start(), bass().xy - (0.8 * start().pad_radius, 0)
    if notched:
        scene = replace(scene, bare=cv2.circle(scene.bare.copy(), np.rint(xy).astype(int), 12, (110, 70, 20), -1))
    (placing,) = place_pieces(scene, [piece("red", xy, size)])
    assert (placing.place, placing.on_edge) == (place, in_doubt)


@pytest.mark.parametrize(("depth", "in_doubt"), [(3, False), (0.6, True)])
def test_a_frog_that_the_wall_cuts_lies_further_out_than_it_seems(depth, in_doubt):
    scene = start()
    xy = np.array([scene.view.rim[:, 0].mean(), scene.view.rim[0, 1] + depth * FROG_RADIUS])
    pad = replace(bass(), xy=xy + (0, scene.pad_radius - 0.25 * FROG_RADIUS))
    (placing,) = place_pieces(replace(scene, placed=(pad,)), [piece("red", xy, size=0.6, on_pad=0.9)])
    assert placing.on_edge == in_doubt


@pytest.mark.parametrize(("depth", "size", "plain"), [(1, 0.4, False), (1, 1.0, True), (5, 0.4, True)])
def test_only_a_whole_piece_by_the_wall_is_a_frog_left_in_the_box(depth, size, plain):
    assert start().is_plain(piece("red", start().view.rim[0] + depth * FROG_RADIUS, size)) == plain
