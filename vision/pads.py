"""Finds the pads in the top view, and tells them apart by their clefs and colours."""

from dataclasses import dataclass
from itertools import permutations

import cv2
import numpy as np

from vision.arrays import Array
from vision.clefs import match_face
from vision.light import gain_between, relit
from vision.model import TableModel
from vision.network import STRIDE, Maps, to_pixels
from vision.reading import PADS, Image
from vision.view import TopView

_FACE_SHARE = 1.15
_CLEAR_LEAD = 0.1


@dataclass(frozen=True, eq=False)
class PlacedPad:
    name: str
    xy: Array
    pose: Array
    """Lays its face from calibration on its face in the picture."""
    rival: str | None = None
    """The pad that it might be instead."""


def disc(shape: tuple[int, ...], centres: list[Array], radius: float) -> Array:
    mask = np.zeros(shape[:2], np.uint8)
    for x, y in centres:
        cv2.circle(mask, (round(x), round(y)), round(radius), 1, -1)
    return mask


def face_side(radius: float) -> int:
    return 2 * round(_FACE_SHARE * radius) + 1


def face_of(picture: Image, xy: Array, radius: float) -> Image:
    side = face_side(radius)
    return np.asarray(cv2.getRectSubPix(picture, (side, side), (float(xy[0]), float(xy[1]))), np.uint8)


def find_discs(maps: Maps, view: TopView, radius: float) -> list[Array]:
    """The centres of whatever has a pad's look and size, the best first."""
    cells = radius / STRIDE
    reach = int(1.25 * cells) + 1
    distance = np.hypot(*np.mgrid[-reach : reach + 1, -reach : reach + 1])
    inner = np.clip(cells + 0.5 - distance, 0, 1)
    ring = np.clip(1.25 * cells - distance, 0, 1) * (1 - inner)
    kernel = (inner / inner.sum() - 0.3 * ring / ring.sum()).astype(np.float32)
    fit = cv2.filter2D(maps.pad, -1, kernel, borderType=cv2.BORDER_CONSTANT)
    fit *= view.inside(0.3 * radius)[::STRIDE, ::STRIDE]
    centres: list[Array] = []
    while len(centres) < 5:
        _, best, _, (x, y) = cv2.minMaxLoc(fit)
        if best < 0.45:
            break
        top = np.maximum(fit[y - 2 : y + 3, x - 2 : x + 3] - (best - 0.06), 0)
        rows, columns = np.mgrid[y - 2 : y + 3, x - 2 : x + 3]
        centres.append(to_pixels(np.array([(top * columns).sum(), (top * rows).sum()]) / top.sum()))
        cv2.circle(fit, (x, y), round(1.45 * cells), 0, -1)
    return centres


def name_pads(
    table: TableModel, picture: Image, centres: list[Array], frogs: Array, before: tuple[PlacedPad, ...] = ()
) -> tuple[PlacedPad, ...]:
    """The best naming of up to three of the discs. `frogs` masks what hides them; `before` is where they lay."""
    radius, found, rows = table.pad_radius, [], []
    for xy in centres:
        matches = match_face(table, face_of(picture, xy, radius), face_of(frogs, xy, radius))
        covered = float(face_of(frogs, xy, 0.6 * radius).mean())
        row = np.array([match.score for match in matches])
        if row.max() < 0.3 - 0.8 * covered:
            continue
        # The less of its clef shows, the more a pad is taken for the one that lay there.
        for pad in before:
            near = np.exp(-((np.linalg.norm(xy - pad.xy) / radius) ** 4))
            row[PADS.index(pad.name)] += near * (0.03 if pad.rival else 0.1 + covered)
        found.append((xy, matches))
        rows.append(row)
    # Rows of zeros stand for pads that are not there.
    scores = np.array(rows + [np.zeros(3)] * (3 - len(rows)))
    totals = {order: scores[order, range(3)].sum() for order in permutations(range(len(scores)), 3)}
    best = max(totals, key=lambda order: totals[order])
    close = [order for order in totals if order != best and totals[order] > totals[best] - _CLEAR_LEAD]
    pads = []
    for index, row_number in enumerate(best):
        if row_number < len(found):
            xy, matches = found[row_number]
            others = [order.index(row_number) for order in close if row_number in order]
            rival = next((PADS[other] for other in others if other != index), None)
            pads.append(PlacedPad(PADS[index], xy, matches[index].pose, rival))
    return tuple(pads)


def same_face(picture: Image, bare: Image, xy: Array, radius: float, frogs: Array) -> bool:
    """False if the clef's ink has gone from where it was, as when the pad was turned, swapped or taken out."""
    now, before = (cv2.cvtColor(face_of(view, xy, 0.55 * radius), cv2.COLOR_BGR2GRAY) for view in (picture, bare))
    free, plain = face_of(frogs, xy, 0.55 * radius) == 0, np.median(before)
    sign = np.sign(((before - plain) ** 3).sum())
    was = sign * (before - plain)
    half = max(10.0, np.quantile(was, 0.98) / 2)
    ink_now = cv2.dilate((sign * (now - plain) > half).astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
    gone = (was > half) & free & ~ink_now
    other_colour = free.any() and abs(np.median(now[free] - before[free].astype(float))) > 30
    return bool(gone.sum() <= 0.12 * (was > half).sum() and not other_colour)


def unchanged(picture: Image, bare: Image, xy: Array, radius: float, frogs: Array) -> bool:
    """Whether enough of a disc shows between the frogs, and looks as it did."""
    free = disc(frogs.shape, [xy], radius) > frogs
    alike = cv2.absdiff(picture, bare)[free].max(1, initial=0) < 20
    return bool(len(alike) > 0.5 * radius**2 and alike.mean() > 0.7)


def with_pads(table: TableModel, floor: Image, picture: Image, pads: tuple[PlacedPad, ...], frogs: Array) -> Image:
    """The floor with the bare pads of calibration drawn on it, as they lie and are lit in the picture."""
    drawn = floor.copy()
    for pad in pads:
        face = table.pad_faces[PADS.index(pad.name)]
        middle = np.full(2, (len(face) - 1) / 2)
        face = cv2.copyTo(face, disc(face.shape, [middle], table.pad_radius), _plain(face))
        matrix = pad.pose + np.column_stack([np.zeros((2, 2)), pad.xy - middle])
        laid = cv2.warpAffine(face, matrix, floor.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        here = disc(floor.shape, [pad.xy], table.pad_radius)
        bare = np.nonzero(here[::3, ::3] > frogs[::3, ::3])
        cv2.copyTo(relit(laid, gain_between(laid[::3, ::3][bare], picture[::3, ::3][bare])), here, drawn)
    return drawn


def _plain(face: Array) -> Array:
    quarter = len(face) // 5
    return np.full_like(face, np.median(face[quarter:-quarter:3, quarter:-quarter:3], axis=(0, 1)))
