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
from calibration.pieces import best_zoom, learn_palette, piece_radius
from hardware.photos import load_photo
from vision.colours import Palette
from vision.network import FROG_RADIUS, look
from vision.pieces import Piece, find_pieces, mask_of
from vision.reading import Image
from vision.tally import tally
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


def _pieces(photo: Image, zoom: float) -> tuple[list[Piece], float]:
    """The photos are hand-held, so each has its scale set again as calibration does it."""
    for final in (False, True):
        small = resized(photo, zoom)
        pieces = find_pieces(small, look(small, None, glances=2))
        zoom *= 1 if final else best_zoom(pieces)
    return pieces, zoom


def _patches(palette: Palette, photo: Image, zoom: float) -> Counter[str]:
    size = resized(photo, zoom).shape[1::-1]
    masks = {colour: np.zeros(size[::-1], np.uint8) for colour in palette.names}
    for factor in (1, 0.75, 0.55):
        small = resized(photo, zoom * factor)
        pieces = find_pieces(small, look(small, None, glances=2))
        for piece, colours in zip(pieces, tally(palette, pieces), strict=True):
            if colours[0]:
                masks[colours[0]][cv2.resize(mask_of([piece], small.shape, grow=1), size) > 0] = 1
    return +Counter({colour: cv2.connectedComponents(mask)[0] - 1 for colour, mask in masks.items()})


def _score(folder: Path, labels: dict[str, Any]) -> None:
    photos = {name: load_photo(folder / name) for name in labels["images"]}
    taps = {colour: (tap["image"], np.array(tap["xy"], float)) for colour, tap in labels["colours"].items()}
    first = next(iter(taps.values()))[0]
    side = min(photos[first].shape[:2])
    radius = piece_radius(photos[first], None, [xy for name, xy in taps.values() if name == first], side / 80, side / 6)
    if radius is None:
        raise CalibrationError("no piece under the taps")
    found = {name: _pieces(photo, FROG_RADIUS / radius) for name, photo in photos.items()}
    palette = learn_palette({colour: (found[name][0], xy * found[name][1]) for colour, (name, xy) in taps.items()})
    score: Counter[str] = Counter()
    for name, (pieces, zoom) in found.items():
        if folder.name in _MIXED_SIZES:
            got = _patches(palette, photos[name], zoom)
        else:
            got = Counter(colours[0] for colours in tally(palette, pieces) if colours[0])
        truth = +Counter[str](labels["images"][name]["counts"])
        score.update(pieces=truth.total(), found=(got & truth).total(), extra=(got - truth).total(), exact=got == truth)
        if got != truth:
            print(f"  {folder.name}/{name}: missed {dict(truth - got)}, extra {dict(got - truth)}")
    print(
        f"{folder.name}: {score['found']} of {score['pieces']} pieces counted in their colour, {score['extra']} extra;"
        f" {score['exact']} of {len(photos)} photos exact"
    )
