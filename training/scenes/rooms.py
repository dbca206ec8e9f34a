"""Small pictures of open boxes on a cluttered table, from any viewpoint. Every face is flat, so OpenCV can draw it.

A box may be empty, divided, or packed to its rim. Some rooms have none, and only boards, books and blocks.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from training.scenes import art, surfaces
from training.scenes.pads import random_outline
from training.scenes.shapes import at_height, rotation
from training.scenes.surfaces import levels, material
from vision.box.network import SIDE

_FINE = 2 * SIDE
_RIM_WIDTH = 9
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
_CIRCLE = np.array([(np.cos(angle), np.sin(angle)) for angle in np.arange(14) * np.pi / 7])


@dataclass(frozen=True)
class Textures:
    tables: list[np.ndarray]
    ponds: list[np.ndarray]
    parts: list[np.ndarray]

    @classmethod
    def random(cls, rng: Generator, count: int) -> "Textures":
        makers = surfaces.table_top, surfaces.pond, surfaces.game_part, surfaces.game_part
        tables, ponds, parts, more_parts = ([make(rng) for _ in range(count)] for make in makers)
        return cls(tables, ponds, parts + more_parts)


class Room:
    """The first box's shorter side is 1, and the table is at height 0."""

    def __init__(self, rng: Generator, textures: Textures) -> None:
        self._rng, self._textures = rng, textures
        self._sides = np.array([1 if rng.random() < 0.35 else rng.uniform(1, 1.8), 1])
        self._height = rng.uniform(0.1, 0.3) if rng.random() < 0.75 else rng.uniform(0.3, 0.6)
        self._aim_camera()
        self._lamp, self._shade = rng.normal(0, 0.65, 2), rng.uniform(0.3, 0.85)
        self._softness = int(2 + 30 * rng.random() ** 2.5)
        table = self._one_of(textures.tables)
        spread = at_height(rng.uniform(2.5, 7) * _SQUARE @ self._turn(), 0)
        self.picture = cv2.warpPerspective(
            table, self._laying(table, spread), (_FINE, _FINE), borderMode=cv2.BORDER_REFLECT
        )
        self.opening, self.rim = np.zeros((2, _FINE, _FINE), np.uint8)
        self._furnish()
        if rng.random() < 0.05:
            self._reach_in()

    def _one_of(self, pool: list[np.ndarray]) -> np.ndarray:
        texture = np.rot90(pool[self._rng.integers(len(pool))], int(self._rng.integers(4)))
        return np.ascontiguousarray(texture[..., self._rng.permutation(3)] if self._rng.random() < 0.2 else texture)

    def _turn(self) -> np.ndarray:
        return rotation((0, 0, 1), self._rng.uniform(0, 7))[:2, :2]

    def _aim_camera(self) -> None:
        rng = self._rng
        tilt, distance = np.radians(56) * rng.random() ** 1.1, rng.uniform(0.95, 3)
        roll = rng.uniform(0, 7) if rng.random() < 0.25 else rng.normal(np.pi, 0.08)
        bearing = rng.uniform(0, 7) if rng.random() < 0.45 else rng.integers(4) * np.pi / 2 + rng.normal(0, 0.1)
        turn = rotation((0, 0, 1), roll) @ rotation((1, 0, 0), np.pi + tilt) @ rotation((0, 0, 1), bearing)
        self._eye = (0, 0, self._height) - distance * self._sides[0] ** 0.5 * turn[2]
        self._matrix = np.column_stack([turn, -turn @ self._eye])
        rim = self._pixels(at_height(_SQUARE * self._sides, self._height))
        share = rng.uniform(0.68, 1) if rng.random() < 0.68 else rng.uniform(0.3, 0.8)
        zoom = share * _FINE / np.ptp(rim, axis=0).max()
        slack = np.maximum(_FINE - zoom * np.ptp(rim, axis=0), 0) + 0.7 * _FINE * (rng.random() < 0.1)
        middle = _FINE / 2 + rng.uniform(-0.45, 0.45, 2) * slack - zoom * (rim.max(0) + rim.min(0)) / 2
        self._matrix = np.array([(zoom, 0, middle[0]), (0, zoom, middle[1]), (0, 0, 1)]) @ self._matrix

    def _furnish(self) -> None:
        """Draws the flat things first and then the boxes, each from the furthest to the nearest."""
        rng, kind = self._rng, self._rng.random()
        things = [(self._open_box if kind < 0.8 else self._flat_thing, _SQUARE * self._sides)] if kind < 0.93 else []
        for _ in range(rng.integers(0, 5) if things else rng.integers(0, 12)):
            is_lid, size = bool(things) and rng.random() < 0.14, rng.choice([0.1, 0.2, 0.3, 0.6, 0.9])
            sides = 1.03 * self._sides if is_lid else size * np.array([1, rng.uniform(1, 1.6 if kind < 0.93 else 2.5)])
            beside = np.eye(2)[rng.integers(2)] * rng.choice([-1, 1])
            at = beside * ((self._sides + sides) / 2 + rng.uniform(0.03, 0.3)) + rng.normal(0, 0.25) * beside[::-1]
            foot = _SQUARE * sides @ (np.eye(2) if is_lid or size > 0.5 else self._turn())
            foot = foot + (at if kind < 0.93 else rng.uniform(-0.7, 0.7, 2))
            things.append((self._open_box if is_lid else self._flat_thing, foot))
        if kind > 0.8 and rng.random() < 0.5:
            self._counters(rng.uniform(-0.6, 0.6, (rng.integers(5, 70), 2)), 0)
        things.sort(key=lambda thing: (thing[0] == self._open_box, -np.linalg.norm(thing[1].mean(0) - self._eye[:2])))
        for draw, foot in things:
            if self._depths(at_height(foot, self._height)).min() > 0.25:
                draw(foot)

    def _depths(self, points: np.ndarray) -> np.ndarray:
        return np.asarray(points @ self._matrix[2, :3] + self._matrix[2, 3])

    def _pixels(self, points: np.ndarray) -> np.ndarray:
        seen = points @ self._matrix[:, :3].T + self._matrix[:, 3]
        return np.asarray(seen[:, :2] / np.maximum(seen[:, 2:], 0.05))

    def _polygon(self, points: np.ndarray) -> list[np.ndarray]:
        return [np.rint(8 * self._pixels(points).clip(-2000, 2000)).astype(np.int32)]

    def _laying(self, texture: np.ndarray, corners: np.ndarray) -> np.ndarray:
        across, down = (corners[1] - corners[0]) / texture.shape[1], (corners[3] - corners[0]) / texture.shape[0]
        return np.asarray(self._matrix @ np.vstack([np.column_stack([across, down, corners[0]]), (0, 0, 1)]))

    def _fill(self, canvas: np.ndarray, points: np.ndarray, colour: np.ndarray | int) -> np.ndarray:
        return cv2.fillPoly(canvas, self._polygon(points), np.ravel(colour).tolist(), shift=3)

    def _mask(self, points: np.ndarray) -> np.ndarray:
        return self._fill(np.zeros((_FINE, _FINE), np.uint8), points, 255)

    def _paste(self, texture: np.ndarray, corners: np.ndarray) -> None:
        mask = self._mask(corners)
        x, y, width, height = cv2.boundingRect(mask)
        if width:
            matrix = np.array([(1, 0, -x), (0, 1, -y), (0, 0, 1)]) @ self._laying(texture, corners)
            laid = cv2.warpPerspective(texture, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)
            window = np.s_[y : y + height, x : x + width]
            self.picture[window] = cv2.copyTo(laid, mask[window], self.picture[window].copy())

    def _darken(self, shadow: np.ndarray) -> None:
        soft = cv2.blur(shadow, (self._softness,) * 2)
        light = cv2.convertScaleAbs(soft, alpha=self._shade - 1, beta=255)
        self.picture = cv2.multiply(self.picture, cv2.cvtColor(light, cv2.COLOR_GRAY2BGR), scale=1 / 255)

    def _cast_shadow(self, foot: np.ndarray, height: float) -> None:
        reach = np.vstack([foot, foot - height * self._lamp]).astype(np.float32)
        self._darken(self._mask(at_height(cv2.convexHull(reach)[:, 0], 0)))
        if height > 0.1 and self._rng.random() < 0.4:
            # A second lamp, or the dark that gathers round the foot of a box.
            halo = foot + np.sign(foot - foot.mean(0)) * self._rng.uniform(0.02, 0.14) + self._rng.normal(0, 0.05, 2)
            self._darken(self._mask(at_height(halo, 0)) // 2)

    def _walls(self, foot: np.ndarray, top: np.ndarray, texture: np.ndarray, outward: int) -> None:
        """Those faces between two rings of points that look towards the camera."""
        rng = self._rng
        for index in range(len(foot)):
            corners = np.array([foot[index - 1], foot[index], top[index], top[index - 1]])
            normal = outward * np.cross(corners[1] - corners[0], corners[3] - corners[0])
            if normal @ (self._eye - corners[0]) > 0:
                facing = normal[:2] @ self._lamp / (np.linalg.norm(normal) + 1e-9)
                light = np.clip(0.5 * self._shade + 0.4 + 0.3 * facing, 0.4, 1.1) * rng.uniform(0.88, 1.12)
                falloff = np.linspace(rng.uniform(0.65, 1.05), 1, len(texture))[:, None, None]
                self._paste((falloff * light * texture).clip(0, 255).astype(np.uint8), corners)

    def _block(self, foot: np.ndarray, height: float, face: np.ndarray, side: np.ndarray) -> None:
        self._walls(at_height(foot, 0), at_height(foot, height), np.tile(side, (4, 1, 1)), 1)
        self._paste(face, at_height(foot, height))

    def _flat_thing(self, foot: np.ndarray) -> None:
        """A card, a board or a book. A small one may also be a block, or a mug."""
        rng, size = self._rng, np.ptp(foot, axis=0).min()
        height = rng.uniform(0, 0.5 * size if size < 0.5 else 0.05) * (rng.random() < 0.6)
        face = self._one_of(self._textures.parts if rng.random() < 0.85 else self._textures.ponds)
        if height > 0.02:
            self._cast_shadow(foot, height)
        if 0.2 < size < 0.5 and rng.random() < 0.2:
            ring, colour = foot.mean(0) + 0.5 * size * _CIRCLE, material(rng)
            self._walls(at_height(ring, 0), at_height(ring, size), np.tile(colour, (4, 1, 1)), 1)
            self._fill(self.picture, at_height(ring, size), colour)
            self._fill(self.picture, at_height(foot.mean(0) + 0.44 * size * _CIRCLE, size), 0.6 * colour)
        else:
            self._block(foot, height, face, face[0, 0])
        if size > 0.5 and rng.random() < 0.4:
            self._counters(rng.uniform(foot.min(0), foot.max(0), (rng.integers(30), 2)), height)

    def _open_box(self, inner: np.ndarray) -> None:
        rng, height, middle = self._rng, self._height, inner.mean(0)
        thickness = rng.uniform(0.004, 0.016) if rng.random() < 0.7 else rng.uniform(0.016, 0.05)
        outer, taper = inner + np.sign(inner - middle) * thickness, 1 if rng.random() < 0.88 else rng.uniform(0.8, 1)
        bottom = middle + taper * (inner - middle)
        is_pond = rng.random() < 0.36
        floor = self._one_of(self._textures.ponds) if is_pond else np.tile(material(rng), (8, 8, 1))
        inside = np.tile(floor[0] if rng.random() < 0.75 else material(rng), (6, 1, 1))
        outside = inside if rng.random() < 0.5 else np.tile(material(rng), (6, 1, 1))
        if rng.random() < 0.25:
            outside = self._one_of(self._textures.parts)[:40]
        self._cast_shadow(outer, height)
        self._walls(at_height(bottom + outer - inner, 0), at_height(outer, height), outside, 1)
        edge = material(rng) if rng.random() < 0.2 else np.median(outside[0], 0) * rng.uniform(0.8, 1.45) + 10
        self._fill(self.picture, at_height(outer, height), edge)
        around = self.picture.copy()
        self._paste(floor, at_height(bottom, 0))
        lit = self._mask(at_height(inner - height * self._lamp, 0))
        self._darken(
            np.maximum(255 - lit, 160 - self._mask(at_height(middle + 0.93 * (bottom - middle), 0)) // 255 * 160)
        )
        self._walls(at_height(bottom, 0), at_height(inner, height), inside, -1)
        if rng.random() < 0.12:
            # The paper of the outside is folded over the rim.
            self._walls(at_height(inner, 0.72 * height), at_height(inner, height), outside[:6], -1)
        if is_pond and rng.random() < 0.75:
            self._pads_and_frogs(bottom)
        elif not is_pond and rng.random() < 0.8:
            self._pack(bottom, np.median(inside[0], 0), edge)
        cv2.copyTo(around, 255 - self._mask(at_height(inner, height)), self.picture)
        rim = at_height(outer, height)
        self._fill(self.opening, rim, 255)
        self._fill(self.rim, rim, 0)
        cv2.polylines(self.rim, self._polygon(rim), True, [255], _RIM_WIDTH, shift=3)

    def _pack(self, bottom: np.ndarray, card: np.ndarray, edge: np.ndarray) -> None:
        """Cuts the floor into compartments, which get dividers, or trays and stacks of cards."""
        rng, cells = self._rng, [(bottom[0], bottom[2])]
        for _ in range(rng.choice([0, 1, 2, 3, 5, 8, 12])):
            cells.sort(key=lambda cell: float(np.prod(cell[1] - cell[0]) * rng.uniform(0.5, 1)))
            low, high = cells.pop()
            along = np.arange(2) == np.argmax((high - low) * rng.uniform(0.6, 1, 2))
            cut = low + rng.uniform(0.3, 0.7) * (high - low)
            cells += [(low, np.where(along, cut, high)), (np.where(along, cut, low), high)]
        divided, gap, usual = rng.random() < 0.35, rng.uniform(0.004, 0.025), rng.uniform(0.4, 1.25)
        face = self._one_of(self._textures.parts)
        if not divided and rng.random() < 0.6:
            self._darken(self._mask(at_height(bottom, 0)))
        for low, high in sorted(cells, key=lambda cell: -np.linalg.norm((cell[0] + cell[1]) / 2 - self._eye[:2])):
            whole, foot = ((low + high) / 2 + _SQUARE * (high - low - inset) for inset in (0, 2 * gap))
            face = face if rng.random() < 0.5 else self._one_of(self._textures.parts)
            top = self._height * min(1, usual * (1 if divided or rng.random() < 0.6 else rng.uniform(0.3, 1)))
            if divided or rng.random() < 0.15:
                self._block(whole, top, np.tile(edge.clip(0, 255).astype(np.uint8), (2, 2, 1)), card)
                around = self.picture.copy()
                self._fill(self.picture, at_height(foot, top), card * rng.uniform(0.6, 1))
                self._walls(at_height(foot, 0), at_height(foot, top), np.tile(card, (6, 1, 1)), -1)
                self._counters(rng.uniform(low, high, (rng.choice([0, 0, 12]), 2)), top / 2)
                cv2.copyTo(around, 255 - self._mask(at_height(foot, top)), self.picture)
            elif rng.random() < 0.9:
                self._block(foot, top, face, face[0, 0])

    def _pads_and_frogs(self, bottom: np.ndarray) -> None:
        rng = self._rng
        green, outline = levels(art.leafy(rng) if rng.random() < 0.8 else art.bright(rng)), random_outline(rng)[::3]
        radius, top = rng.uniform(0.11, 0.22), rng.uniform(0, 0.1)
        for centre in rng.uniform(bottom[0] + radius, bottom[2] - radius, (3, 2)):
            for share, z, light in ((1, 0, 0.6), (1, top, 1.15), (0.9, top, 0.95)):
                self._fill(self.picture, at_height(centre + share * radius * outline, z), light * green)
            clef = at_height(centre + rng.normal(0, 0.3 * radius, (6, 2)), top)
            self._fill(self.picture, clef, rng.choice([20, 230], 1).repeat(3))
        self._counters(rng.uniform(bottom[0], bottom[2], (rng.integers(0, 19), 2)), 0.03)

    def _counters(self, spots: np.ndarray, z: float) -> None:
        radius, colours = self._rng.uniform(0.025, 0.055), [levels(art.bright(self._rng)) for _ in range(5)]
        for index, spot in enumerate(spots):
            self._fill(self.picture, at_height(spot + radius * _CIRCLE, z), 0.6 * colours[index % 5])
            self._fill(self.picture, at_height(spot + 0.85 * radius * _CIRCLE, z + 0.02), colours[index % 5])

    def _reach_in(self) -> None:
        rng = self._rng
        hand, angle = rng.uniform(0.2, 0.8, 2) * _FINE, rng.uniform(0, 7)
        wrist, elbow = np.rint([hand, hand + 500 * np.array([np.cos(angle), np.sin(angle)])]).astype(int).tolist()
        skin = levels(art.colour(rng, (0.02, 0.1), (0.2, 0.6), (0.3, 0.95))).tolist()
        cv2.line(self.picture, wrist, elbow, skin, int(rng.uniform(0.1, 0.3) * np.sqrt(self.opening.sum() / 255)) + 5)
