"""One design on a table, under a lamp and a webcam."""

from collections import Counter
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

from benchmarks.traced import prints, shapes
from benchmarks.traced.design import Design
from benchmarks.traced.physics import Body, Box, turn_about_z
from benchmarks.traced.tracer import Lamp, Lens, Thing, overhead, painted, shares_in_sight, trace
from hardware.simulated.brush import flat
from hardware.simulated.look import PADS, hsv
from vision.arrays import Array
from vision.reading import Image

_MOSTLY_HIDDEN = 0.4
IN_SIGHT = 0.25


class Room:
    def __init__(self, rng: Generator) -> None:
        self.rng, self.design = rng, Design.random(rng)
        design, pond = self.design, prints.pond(self.design, rng)
        frog, pad, walls = shapes.frog(design, rng), shapes.pad(design, rng), shapes.walls(design, prints.POND_SIDE)
        self.box = Box(design, frog, pad, walls, rng)
        printed, shiny = rng.random() < (0.9 if design.frog_kind == "card" else 0.2), design.frog_kind == "plastic"
        clef_size = rng.uniform(0.4, 0.75)
        self._models = {
            name: painted(frog.triangles, prints.frog_face(colour, printed), frog.span, shiny)
            for name, colour in design.colours.items()
        } | {name: painted(pad.triangles, prints.pad_face(design, name, clef_size), pad.span) for name in PADS}
        card = pond if rng.random() < 0.65 else flat(4, hsv(rng.uniform(0.05, 0.12), rng.uniform(0, 0.5), 0.7))
        self._shell = [
            painted(shapes.sheet(*design.box, 0), pond, walls.span),
            painted(walls.triangles, card, walls.span),
        ]
        self._table = painted(shapes.sheet(400, 400, -0.1), prints.table_top(rng), 160)
        self._card = painted(shapes.sheet(6, 9, -0.05), np.ascontiguousarray(pond[..., ::-1]), 30)
        self._lens, self._lamp = _lens(design, rng), Lamp.random(rng)
        self.put_back(0)

    def put_back(self, most_turn: float) -> None:
        """Moves the box, and what lies around it. The light may change."""
        rng, size = self.rng, np.array(self.design.size)
        for attempt in range(200):
            angle = rng.uniform(-1, 1) * (most_turn + 0.2) * (attempt < 190)
            self._pose = turn_about_z(angle), np.append(rng.normal(0, 2.5 * (1 - attempt / 199), 2), 0)
            if (np.abs(self.rim - size / 2) < size / 2 - 5).all():
                break
        if most_turn and rng.random() < 0.5:
            self._lamp = Lamp.random(rng)
        spares = [self._card, self._card, *(self._models[name] for name in rng.choice(list(self.design.colours), 3))]
        self._around = [self._table]
        for thing in spares:
            xy = rng.choice([-1, 1]) * (np.hypot(*self.design.box) / 2 + rng.uniform(7, 14)), rng.uniform(-14, 14)
            lift = 0 if thing is self._card else self.design.frog_height / 2
            self._around.append(thing.moved(turn_about_z(rng.uniform(0, 7)), np.array([*xy, lift]) + self._pose[1]))
        self._backdrop: Array | None = None
        self._exposure = rng.uniform(0.55, 1.35)

    @property
    def rim(self) -> Array:
        return self.pixels(np.column_stack([shapes.oblong(*self.design.box), [self.design.wall_height] * 4]))

    def pixels(self, points: Array) -> Array:
        """From the box's coordinates to the picture's."""
        middle = (np.array(self.design.size) - 1) / 2
        ideal = seen = (self._lens.project(points @ self._pose[0].T + self._pose[1]) - middle) / middle[0]
        for _ in range(8):
            seen = ideal / (1 + self.design.barrel * np.square(seen).sum(-1, keepdims=True))
        return np.asarray(seen * middle[0] + middle)

    def light(self) -> Array:
        """What reaches the camera. Only the box is traced anew, unless it has been put back."""
        things = [*self._around, *self._things(self.box.pads + self.box.frogs), *self._shell_in_place()]
        if self._backdrop is None:
            self._backdrop = trace(things, self._lamp, self._lens, (0, 0, *self.design.size))
            return self._backdrop
        light, window = self._backdrop.copy(), self._window()
        left, top, width, height = window
        light[top : top + height, left : left + width] = trace(things, self._lamp, self._lens, window)
        return light

    def develop(self, light: Array) -> Image:
        """Through the webcam's lens and exposure, without its noise."""
        middle = (np.array(self.design.size) - 1) / 2
        seen = (np.moveaxis(np.indices(light.shape[:2])[::-1], 0, -1) - middle) / middle[0]
        squares = np.square(seen).sum(-1, keepdims=True)
        ideal = (seen * (1 + self.design.barrel * squares) * middle[0] + middle).astype(np.float32)
        bent = cv2.remap(light, ideal[..., 0], ideal[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        exposed = cv2.GaussianBlur(bent, (0, 0), self.design.blur) * self._exposure * (1 - 0.2 * squares)
        return np.asarray(255 * exposed.clip(0, 1) ** (1 / 2.2), np.uint8)

    def noisy(self, picture: Image) -> Image:
        noise = self.design.noise * self.rng.standard_normal(picture.shape, np.float32)
        return np.asarray((picture + noise).clip(0, 255), np.uint8)

    def truth(self) -> dict[str, Any]:
        """As in a table's truth.json."""
        bodies, others = self.box.frogs, self._things(self.box.pads) + self._shell_in_place()
        shares = shares_in_sight(self._things(bodies), others, self._lens, self._window())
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

    def _things(self, bodies: list[Body]) -> list[Thing]:
        return [self._models[body.name].moved(body.turn, body.at).moved(*self._pose) for body in bodies]

    def _shell_in_place(self) -> list[Thing]:
        return [thing.moved(*self._pose) for thing in self._shell]

    def _window(self) -> tuple[int, int, int, int]:
        corners = self._lens.project(self._shell_in_place()[1].triangles).reshape(-1, 2)
        left, top = np.maximum(corners.min(0) - 4, 0).astype(int).tolist()
        right, bottom = np.minimum(corners.max(0) + 4, self.design.size).astype(int).tolist()
        return left, top, right - left, bottom - top


def _lens(design: Design, rng: Generator) -> Lens:
    tilt, bearing = np.radians(design.tilt), rng.uniform(0, 2 * np.pi)
    half_height = np.tan(np.radians(design.field_of_view) / 2) * design.size[1] / design.size[0]
    distance = design.box[1] / design.box_share / 2 / half_height + design.wall_height
    at = distance * overhead(tilt, bearing)
    return Lens(at, np.array([0, 1.0, 0]), design.field_of_view, design.size)
