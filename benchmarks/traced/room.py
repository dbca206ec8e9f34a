"""One design on a table, under a lamp and a camera."""

from collections import Counter
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from benchmarks.traced import prints, shapes
from benchmarks.traced.design import Design
from benchmarks.traced.physics import Box, turn_about_z
from benchmarks.traced.tracer import Lamp, Lens, Stage, Thing, overhead, painted
from hardware.simulated.brush import Plane, flat
from hardware.simulated.look import PADS, hsv
from vision.arrays import Array
from vision.reading import Image

_MOSTLY_HIDDEN = 0.4
IN_SIGHT = 0.25
_BOX_SAMPLES = 8
_TABLE_SAMPLES = 1


class Room:
    _backdrop: Array | None

    def __init__(self, design: Design, rng: Generator) -> None:
        self.rng, self.design, pond = rng, design, prints.pond(design, rng)
        frog, walls = shapes.frog(design, rng), shapes.walls(design, prints.POND_SIDE)
        pads = dict(zip(PADS, shapes.pads(design, rng), strict=True))
        if design.lived_in:
            prints.illustrate(pond, design, cv2.convexHull(frog.hulls[0][:, :2].astype(np.float32))[:, 0], rng)
        self.pad_floor = pads[PADS[0]].height_at(np.zeros(2))
        self.box = Box(design, frog, pads, walls, rng)
        printed, shiny = rng.random() < (0.9 if design.frog_kind == "card" else 0.2), design.frog_kind == "plastic"
        clef_size = rng.uniform(0.4, 0.75)
        self._models = {
            name: painted(frog.triangles, prints.frog_face(colour, printed), frog.span, shiny)
            for name, colour in design.colours.items()
        } | {
            name: painted(pad.triangles, prints.pad_face(design, name, clef_size), pad.span)
            for name, pad in pads.items()
        }
        card = pond if rng.random() < 0.65 else flat(4, hsv(rng.uniform(0.05, 0.12), rng.uniform(0, 0.5), 0.7))
        self._shell = [
            painted(shapes.sheet(*design.box, 0), pond, walls.span),
            painted(walls.triangles, card, walls.span),
        ]
        self._table = painted(shapes.sheet(3000, 3000, -0.1), prints.table_top(rng), 160)
        self._card = painted(shapes.sheet(6, 9, -0.05), np.ascontiguousarray(pond[..., ::-1]), 30)
        self._clutter = self._family_things(walls, pond) if design.lived_in else []
        self._lamp, self._pose = Lamp.random(rng), (np.eye(3), np.zeros(3))
        bearing = rng.uniform(0, 2 * np.pi) if design.tilt < 25 else rng.normal(-np.pi / 2, 0.3)
        self._aim(overhead(np.radians(design.tilt), bearing), np.array([0, 1.0, 0]), design.size, design.box_share)
        self.put_back(0)

    def _family_things(self, walls: shapes.Shape, pond: Plane) -> list[Thing]:
        """The lid, a mug and two boards, round the box in the box's own coordinates."""
        rng, (width, depth) = self.rng, self.design.box
        card = np.ascontiguousarray(pond[::-1]) if rng.random() < 0.4 else flat(4, hsv(0.1, rng.uniform(0, 0.3), 0.8))
        lid = 1.03 * np.vstack([walls.triangles, shapes.sheet(width, depth, 0)])
        hand, gap = rng.choice([-1, 1]), rng.uniform(1.5, 7)
        things = [
            (painted(lid, card, walls.span), (hand * (1.02 * width + gap), rng.normal(0, 2))),
            (painted(shapes.mug(), flat(4, hsv(rng.random(), 0.2, 0.9)), 9, True), (-hand * (width / 2 + 9), 5)),
        ]
        for side in (-1, 1):
            at = rng.normal(0, 6), side * (depth / 2 + 7 + rng.uniform(1, 5))
            things.append((painted(shapes.sheet(20, 14, 0.1), prints.board(rng), 20), at))
        return [thing.moved(np.eye(3), np.array([*xy, 0])) for thing, xy in things]

    def put_back(self, most_turn: float) -> None:
        """Moves the box, and what lies around it. The light may change."""
        rng, size = self.rng, np.array(self._lens.size)
        for attempt in range(200):
            angle = rng.uniform(-1, 1) * (most_turn + 0.2) * (attempt < 190)
            self._pose = turn_about_z(angle), np.append(rng.normal(0, 2.5 * (1 - attempt / 199), 2), 0)
            if (np.abs(self.rim - size / 2) < size / 2 - 5).all():
                break
        if most_turn and rng.random() < 0.5:
            self._lamp = Lamp.random(rng)
        spares = [self._card, self._card, *(self._models[name] for name in rng.choice(list(self.design.colours), 3))]
        self._around = [self._table, *(thing.moved(*self._pose) for thing in self._clutter)]
        for thing in spares:
            xy = rng.choice([-1, 1]) * (np.hypot(*self.design.box) / 2 + rng.uniform(7, 14)), rng.uniform(-14, 14)
            lift = 0 if thing is self._card else self.design.frog_height / 2
            self._around.append(thing.moved(turn_about_z(rng.uniform(0, 7)), np.array([*xy, lift]) + self._pose[1]))
        self._backdrop = None
        self._exposure = rng.uniform(0.55, 1.35)

    def step_around(self) -> None:
        """Takes the camera to a new viewpoint, as someone with a phone would."""
        rng, (long, short) = self.rng, self.design.size
        tilt, bearing = np.radians(rng.uniform(3, 45)), rng.uniform(0, 2 * np.pi)
        up = -overhead(np.pi / 2, bearing + rng.normal(0, 0.15))
        size = (short, long) if rng.random() < 0.6 else (long, short)
        self._aim(overhead(tilt, bearing), up, size, rng.uniform(0.68, 0.95))
        self._backdrop, self._exposure = None, rng.uniform(0.7, 1.25)

    def _aim(self, direction: Array, up: Array, size: tuple[int, int], share: float) -> None:
        """Backs away until the rim keeps within the middle `share` of the picture."""
        for distance in np.geomspace(20, 200, 120):
            self._lens = Lens(distance * direction, up, self.design.field_of_view, size)
            if (np.abs(2 * self.rim / size - 1) < share).all():
                return

    @property
    def rim(self) -> Array:
        return self.pixels(np.column_stack([shapes.oblong(*self.design.box), [self.design.wall_height] * 4]))

    def pixels(self, points: Array) -> Array:
        """From the box's coordinates to the picture's."""
        middle = (np.array(self._lens.size) - 1) / 2
        ideal = seen = (self._lens.project(points @ self._pose[0].T + self._pose[1]) - middle) / middle.max()
        for _ in range(8):
            seen = ideal / (1 + self.design.barrel * np.square(seen).sum(-1, keepdims=True))
        return np.asarray(seen * middle.max() + middle)

    def light(self) -> Array:
        """What reaches the camera. Only the box is traced anew, unless it or the camera has moved."""
        stage, box = self._stage(), self._box_mask()
        if self._backdrop is None:
            self._backdrop = stage.trace(self._lamp, self._lens, np.ones_like(box), _TABLE_SAMPLES)
        return np.where(box[..., None], stage.trace(self._lamp, self._lens, box, _BOX_SAMPLES), self._backdrop)

    def develop(self, light: Array) -> Image:
        """Through the camera's lens and exposure, without its noise."""
        middle = (np.array(self._lens.size) - 1) / 2
        seen = (np.moveaxis(np.indices(light.shape[:2])[::-1], 0, -1) - middle) / middle.max()
        squares = np.square(seen).sum(-1, keepdims=True)
        ideal = (seen * (1 + self.design.barrel * squares) * middle.max() + middle).astype(np.float32)
        bent = cv2.remap(light, ideal[..., 0], ideal[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
        exposed = cv2.GaussianBlur(bent, (0, 0), self.design.blur) * self._exposure * (1 - 0.2 * squares)
        return np.asarray(255 * exposed.clip(0, 1) ** (1 / 2.2), np.uint8)

    def noisy(self, picture: Image) -> Image:
        noise = self.design.noise * self.rng.standard_normal(picture.shape, np.float32)
        return np.asarray((picture + noise).clip(0, 255), np.uint8)

    def truth(self) -> dict[str, Any]:
        """As in a table's truth.json."""
        bodies = self.box.frogs
        shares = self._stage().shares_in_sight(len(bodies), self._lens, self._box_mask())
        frogs: list[dict[str, Any]] = []
        for body, share in zip(bodies, shares, strict=True):
            pad, on_edge = self.box.place_of(body)
            xy = self.pixels(body.at).round(1).tolist()
            frogs.append({"colour": body.name, "pad": pad, "on_edge": on_edge, "visible": round(share, 2), "xy": xy})
        counts = {pad: Counter(frog["colour"] for frog in frogs if frog["pad"] == pad) for pad in (*PADS, None)}
        return {
            "pads": {pad: counts[pad] for pad in PADS},
            "bottom": counts[None],
            "clear": not any(frog["on_edge"] or (frog["pad"] and frog["visible"] < _MOSTLY_HIDDEN) for frog in frogs),
            "all_seen": all(frog["visible"] >= IN_SIGHT for frog in frogs),
            "frogs": frogs,
        }

    def _stage(self) -> Stage:
        """With the frogs first."""
        pieces = [self._models[body.name].moved(body.turn, body.at) for body in self.box.frogs + self.box.pads]
        return Stage([thing.moved(*self._pose) for thing in pieces + self._shell] + self._around)

    def _box_mask(self) -> Array:
        corners = self._lens.project(self._shell[1].moved(*self._pose).triangles).reshape(-1, 2)
        mask = np.zeros(self._lens.size[::-1], np.uint8)
        cv2.fillConvexPoly(mask, cv2.convexHull(corners.round().astype(np.int32)), 1)
        return cv2.dilate(mask, np.ones((9, 9), np.uint8))
