"""Real photographs of other games' pieces, through the colour learning and piece counting that frogs go through.

They have no box, so there is no top view and no picture without pieces to compare with.
"""

import json
from collections import Counter
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from calibration.errors import CalibrationError
from calibration.pieces import best_zoom, learn_palette, piece_by_the_tap, piece_radius
from hardware.photos import load_photo
from vision.colours import Palette
from vision.reading import Image
from vision.segmentation.network import FROG_RADIUS, Maps, segment, to_pixels
from vision.segmentation.pieces import Piece, find_pieces
from vision.verdict.candidates import frog_odds, frog_probabilities
from vision.view import resized

_MIXED_SIZES = ("bricks",)
"""Frogs are all of one size. These are looked for at three sizes, and a patch of one colour counts once."""


def run(data: Path | None) -> None:
    if data is None:
        print("Needs --data.")
        return
    for file in sorted((data / "real").glob("*/labels.json")):
        labels = json.loads(file.read_text())
        if "colours" in labels:
            try:
                _score(file.parent, labels)
            except CalibrationError as fault:
                print(f"{file.parent.name}: {fault}")


def _pieces(photo: Image, zoom: float) -> tuple[list[Piece], Maps]:
    small = resized(photo, zoom)
    maps = segment(small, None, passes=2)
    return find_pieces(small, maps), maps


def _likely(pieces: list[Piece], maps: Maps) -> list[Piece]:
    return [piece for piece, chance in zip(pieces, frog_probabilities(pieces, maps, None), strict=True) if chance > 0.5]


def _named(palette: Palette, pieces: list[Piece], maps: Maps) -> list[tuple[Piece, str]]:
    odds = frog_odds(pieces, maps, None, palette)
    return [(piece, palette.names[row.argmax()]) for piece, row in zip(pieces, odds, strict=True) if row.sum() > 1]


def _patches(palette: Palette, photo: Image, zoom: float) -> Counter[str]:
    masks: dict[str, Image] = {}
    for factor in (1, 0.75, 0.55):
        pieces, maps = _pieces(photo, zoom * factor)
        for piece, colour in _named(palette, pieces, maps):
            mask = masks.setdefault(colour, np.zeros(resized(photo, zoom).shape[:2], np.uint8))
            for cell in np.rint(to_pixels(piece.cells) / factor).astype(int).tolist():
                cv2.circle(mask, cell, 3, [1], -1)
    return Counter({colour: cv2.connectedComponents(mask)[0] - 1 for colour, mask in masks.items()})


def _score(folder: Path, labels: dict[str, Any]) -> None:
    photos = {name: load_photo(folder / name) for name in labels["images"]}
    taps = {colour: (tap["image"], np.array(tap["xy"], float)) for colour, tap in labels["colours"].items()}
    first = next(iter(taps.values()))[0]
    side = min(photos[first].shape[:2])
    radius = piece_radius(photos[first], None, [xy for name, xy in taps.values() if name == first], side / 80, side / 6)
    if radius is None:
        raise CalibrationError("no piece under the taps")
    # The photos are hand-held, so each has its scale set again as calibration does it.
    rough = FROG_RADIUS / radius
    zooms = {name: rough * best_zoom(_likely(*_pieces(photo, rough))) for name, photo in photos.items()}
    found = {name: _pieces(photo, zooms[name]) for name, photo in photos.items()}
    likely, tapped = {name: _likely(*found[name]) for name in photos}, {}
    for colour, (name, xy) in taps.items():
        spot = piece_by_the_tap(resized(photos[name], zooms[name]), None, found[name][1], xy * zooms[name])
        tapped[colour] = likely[name] + spot, xy * zooms[name]
    palette = learn_palette(tapped)
    score: Counter[str] = Counter()
    for name, (pieces, maps) in found.items():
        if folder.name in _MIXED_SIZES:
            got = _patches(palette, photos[name], zooms[name])
        else:
            got = Counter(colour for _, colour in _named(palette, pieces, maps))
        truth = +Counter[str](labels["images"][name]["counts"])
        score.update(pieces=truth.total(), found=(got & truth).total(), extra=(got - truth).total(), exact=got == truth)
        if got != truth:
            print(f"  {folder.name}/{name}: missed {dict(truth - got)}, extra {dict(got - truth)}")
    print(
        f"{folder.name}: {score['found']} of {score['pieces']} pieces counted in their colour, {score['extra']} extra;"
        f" {score['exact']} of {len(photos)} photos exact"
    )
