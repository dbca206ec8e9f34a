"""Small pictures of a box on a cluttered table, from any viewpoint. Every face is flat, so OpenCV can draw it."""

import cv2
import numpy as np
from numpy.random import Generator

from training.scenes import art
from training.scenes.pads import random_outline
from training.scenes.shapes import at_height, rotation
from vision.box.network import BLANK, SIDE

_FINE = 2 * SIDE
_PRINT = 128
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2


def _levels(light: np.ndarray) -> np.ndarray:
    return np.asarray(255 * np.clip(light, 0, 1) ** (1 / 2.2), np.uint8)


def table_top(rng: Generator) -> np.ndarray:
    size, kind = 2 * _PRINT, rng.random()
    rows, columns = np.indices((size, size))
    if kind < 0.3:
        period = rng.integers(4, 30)
        dye = (rows // period % 2 + columns // period % 2 * (rng.random() < 0.85)) / 2
        dye = (dye == 0.5) * 1.0 if rng.random() < 0.2 else dye
        cloth = art.colour(rng, saturation=(0, 0.2), value=(0.7, 1))
        return _levels(cloth ** (1 - dye[..., None]) * art.colour(rng) ** dye[..., None])
    if kind < 0.4:
        return _levels(art.floor(rng, size, rng.uniform(4, 14), [art.bright(rng)], art.bright(rng)))
    wood = kind < 0.7
    paint = art.colour(rng, (0.03, 0.12), (0.3, 0.7), (0.25, 0.9)) if wood else art.colour(rng, saturation=(0, 0.8))
    grain = rng.uniform(0, 0.35 if wood else 0.1) * art.clouds(rng, size, int(rng.integers(20, 110)), 5)
    joints = (columns % rng.integers(20, 90) == 0) * (rng.random() < 0.25)
    return _levels(np.exp(grain - joints)[..., None] * paint)


def pond(rng: Generator) -> np.ndarray:
    return _levels(art.floor(rng, _PRINT, rng.uniform(3.5, 8), [art.bright(rng)], art.leafy(rng)))


class Room:
    """The box's shorter side is 1, and its floor is at height 0."""

    def __init__(self, rng: Generator, table: np.ndarray, floor: np.ndarray, card: np.ndarray) -> None:
        self._rng = rng
        self._box = _SQUARE * (1 if rng.random() < 0.55 else rng.uniform(1, 1.6), 1)
        self._height = rng.uniform(0.1, 0.32)
        self._aim_camera()
        self._lamp = np.append(rng.normal(0, 0.6, 2), 1)
        self._shade = rng.uniform(0.35, 0.95)
        reach = rng.uniform(2.5, 6)
        spread = at_height(reach * _SQUARE @ rotation((0, 0, 1), rng.uniform(0, 7))[:2, :2], 0)
        self.picture = cv2.warpPerspective(
            table, self._laying(table, spread), (_FINE, _FINE), borderMode=cv2.BORDER_REFLECT
        )
        self.opening = np.zeros((_FINE, _FINE), np.uint8)
        self._clutter(card)
        if rng.random() < 0.96:
            self._draw_box(floor)
        self._disturb()

    def _aim_camera(self) -> None:
        rng = self._rng
        tilt, distance = np.radians(52) * rng.random() ** 0.8, rng.uniform(1.05, 3.2)
        roll = rng.uniform(0, 7) if rng.random() < 0.3 else rng.integers(4) * np.pi / 2 + rng.normal(0, 0.1)
        bearing = rng.uniform(0, 7) if rng.random() < 0.5 else rng.integers(4) * np.pi / 2 + rng.normal(0, 0.15)
        turn = rotation((0, 0, 1), roll) @ rotation((1, 0, 0), np.pi + tilt) @ rotation((0, 0, 1), bearing)
        self._eye = (0, 0, self._height) - distance * self._box[2, 0] ** 0.5 * 1.4 * turn[2]
        self._matrix = np.column_stack([turn, -turn @ self._eye])
        rim = self._pixels(at_height(self._box, self._height))
        share = rng.uniform(0.68, 0.84) if rng.random() < 0.55 else rng.uniform(0.25, 0.9)
        zoom = share * _FINE / np.ptp(rim, axis=0).max()
        middle = _FINE * (0.5 + rng.uniform(-0.45, 0.45, 2) * (1 - share)) - zoom * (rim.max(0) + rim.min(0)) / 2
        self._matrix = np.array([(zoom, 0, middle[0]), (0, zoom, middle[1]), (0, 0, 1)]) @ self._matrix

    def _pixels(self, points: np.ndarray) -> np.ndarray:
        seen = points @ self._matrix[:, :3].T + self._matrix[:, 3]
        return np.asarray(seen[:, :2] / np.maximum(seen[:, 2:], 0.05))

    def _laying(self, texture: np.ndarray, corners: np.ndarray) -> np.ndarray:
        across, down = (corners[1] - corners[0]) / texture.shape[1], (corners[3] - corners[0]) / texture.shape[0]
        return np.asarray(self._matrix @ np.vstack([np.column_stack([across, down, corners[0]]), (0, 0, 1)]))

    def _fill(self, canvas: np.ndarray, points: np.ndarray, colour: np.ndarray) -> np.ndarray:
        polygon = np.rint(8 * self._pixels(points).clip(-2000, 2000)).astype(np.int32)
        return cv2.fillPoly(canvas, [polygon], colour.tolist(), shift=3)

    def _mask(self, points: np.ndarray) -> np.ndarray:
        return self._fill(np.zeros((_FINE, _FINE), np.uint8), points, np.array([255]))

    def _paste(self, texture: np.ndarray, corners: np.ndarray) -> None:
        laid = cv2.warpPerspective(
            texture, self._laying(texture, corners), (_FINE, _FINE), None, cv2.INTER_NEAREST, cv2.BORDER_REPLICATE
        )
        cv2.copyTo(laid, self._mask(corners), self.picture)

    def _darken(self, shadow: np.ndarray) -> None:
        soft = cv2.blur(shadow, (int(self._rng.integers(1, 16)),) * 2)
        light = cv2.convertScaleAbs(soft, alpha=self._shade - 1, beta=255)
        self.picture = cv2.multiply(self.picture, cv2.cvtColor(light, cv2.COLOR_GRAY2BGR), scale=1 / 255)

    def _clutter(self, card: np.ndarray) -> None:
        rng = self._rng
        for _ in range(rng.integers(0, 5)):
            turn, size = rotation((0, 0, 1), rng.uniform(0, 7))[:2, :2], rng.choice([0.08, 0.3, 0.3, 0.6])
            corners = at_height(_SQUARE * size * (1, 1.45) @ turn + turn[0] * rng.uniform(0.7, 1.6), 0)
            if size > 0.1 and rng.random() < 0.6:
                self._paste(np.ascontiguousarray(card[..., rng.permutation(3)]), corners)
            else:
                self._fill(self.picture, corners, rng.uniform(0, 255, 3))

    def _draw_box(self, floor: np.ndarray) -> None:
        rng, height = self._rng, self._height
        outer = self._box + np.sign(self._box) * rng.uniform(0.003, 0.016)
        cast = outer - height * self._lamp[:2]
        self._darken(self._mask(at_height(cv2.convexHull(np.vstack([outer, cast]).astype(np.float32))[:, 0], 0)))
        printed = rng.random() < 0.65
        inside = np.median(floor[::8, ::8], (0, 1)) * rng.uniform(0.8, 1.15) if printed else _levels(art.colour(rng))
        outside = inside if rng.random() < 0.75 else _levels(art.colour(rng))
        self._draw_walls(outer, outside, floor if printed else None, outward=1)
        self._fill(self.picture, at_height(outer, height), outside * rng.uniform(0.85, 1.35))
        around = self.picture.copy()
        self._paste(floor, at_height(self._box, 0))
        shadow = 255 - self._mask(at_height(self._box - height * self._lamp[:2], 0))
        self._darken(np.maximum(shadow, 160 - self._mask(at_height(self._box * 0.93, 0)) // 255 * 160))
        self._draw_walls(self._box, inside, floor if printed else None, outward=-1)
        if rng.random() < 0.75:
            self._draw_pieces()
        cv2.copyTo(around, 255 - self._mask(at_height(self._box, height)), self.picture)
        self.opening = self._mask(at_height((self._box + outer) / 2, height))

    def _draw_walls(self, foot: np.ndarray, colour: np.ndarray, floor: np.ndarray | None, outward: int) -> None:
        rng = self._rng
        for one, other in zip(foot, np.roll(foot, -1, axis=0), strict=True):
            normal = outward * np.sign(one + other)
            if normal @ (self._eye[:2] - one) < 0:
                continue
            light = np.clip(0.5 * self._shade + 0.3 + 0.4 * normal @ self._lamp[:2], 0.35, 1.1) * rng.uniform(
                0.85, 1.15
            )
            stripes = np.tile(colour, (_PRINT, 1)) if floor is None else floor[rng.integers(_PRINT)]
            falloff = np.linspace(rng.uniform(0.7, 1.05), 1, 6)[:, None, None]
            texture = (falloff * light * stripes).clip(0, 255).astype(np.uint8)
            self._paste(texture, np.array([(*one, 0), (*other, 0), (*other, self._height), (*one, self._height)]))

    def _draw_pieces(self) -> None:
        rng = self._rng
        green, outline = _levels(art.leafy(rng) if rng.random() < 0.8 else art.bright(rng)), random_outline(rng)[::3]
        radius, top = rng.uniform(0.11, 0.22), rng.uniform(0, 0.12)
        for centre in rng.uniform(-1, 1, (3, 2)) * (self._box[2] - radius):
            for share, z, light in ((1, 0, 0.6), (1, top, 1.15), (0.9, top, 0.95)):
                self._fill(self.picture, at_height(centre + share * radius * outline, z), light * green)
            self._fill(
                self.picture,
                at_height(centre + rng.normal(0, 0.3 * radius, (6, 2)), top),
                rng.choice([20, 230], 1).repeat(3),
            )
        for centre in rng.uniform(-1, 1, (rng.integers(0, 19), 2)) * (self._box[2] - 0.04):
            self._fill(self.picture, at_height(centre + 0.045 * outline[::2], 0.03), rng.uniform(0, 255, 3))

    def _disturb(self) -> None:
        """An arm, and the edge of the picture."""
        rng = self._rng
        if rng.random() < 0.15:
            hand, angle = rng.uniform(0.2, 0.8, 2) * _FINE, rng.uniform(0, 7)
            wrist, elbow = np.rint([hand, hand + 400 * np.array([np.cos(angle), np.sin(angle)])]).astype(int).tolist()
            skin = _levels(art.colour(rng, (0.02, 0.1), (0.2, 0.6), (0.3, 0.95))).tolist()
            cv2.line(
                self.picture, wrist, elbow, skin, int(rng.uniform(0.12, 0.3) * np.sqrt(self.opening.sum() / 255)) + 5
            )
        if rng.random() < 0.3:
            axis, cut = rng.integers(2), int(_FINE * rng.uniform(0, 0.22))
            np.moveaxis(self.picture, axis, 0)[:: rng.choice([-1, 1])][:cut] = BLANK
