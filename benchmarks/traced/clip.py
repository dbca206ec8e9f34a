"""A round on video: a traced picture after each throw, with the flying frog drawn over the one before."""

import json
from pathlib import Path

import cv2
import numpy as np

from benchmarks.traced.room import IN_SIGHT, Room
from vision.arrays import Array
from vision.reading import Image

_FPS = 30
_REST_FRAMES = 36
_HEAPED_SHARE = 0.25
"""The share of throws that are aimed at a frog, so that frogs heap up and knock each other about."""


def film_round(room: Room, order: list[str], video: Path) -> None:
    writer = cv2.VideoWriter(str(video), cv2.VideoWriter.fourcc(*"mp4v"), _FPS, room.design.size)
    picture, frames = room.develop(room.light()), 0
    states = [{"from": 0.0, **room.truth()}]
    for colour in [*order, None]:
        takes = [room.noisy(picture) for _ in range(3)]
        shown = [takes[number % len(takes)] for number in range(_REST_FRAMES)]
        states[-1]["to"] = (frames + len(shown)) / _FPS
        if colour:
            room.box.throw(colour, _HEAPED_SHARE)
            room.box.settle()
            shown += _flight(room, takes[0], colour, room.box.frogs[-1].at)
            picture, truth = room.develop(room.light()), room.truth()
            seen = truth["frogs"][-1]["visible"] >= IN_SIGHT
            states.append({"from": (frames + len(shown)) / _FPS, "seen": seen, **truth})
        for frame in shown:
            writer.write(frame)
        frames += len(shown)
    writer.release()
    video.with_suffix(".json").write_text(json.dumps({"order": order, "states": states}))


def _flight(room: Room, picture: Image, colour: str, end: Array) -> list[Image]:
    bearing, steps = room.rng.uniform(0, 2 * np.pi), room.rng.integers(8, 16)
    start = end + (18 * np.cos(bearing), 18 * np.sin(bearing), 9)
    path = room.pixels(end + (start - end) * np.linspace(1, 0, steps + 1)[:, None] ** 1.6).round().astype(int).tolist()
    width = np.linalg.norm(room.pixels(end + (1.7 * room.design.frog_radius, 0, 0)) - room.pixels(end))
    frames = []
    for one, other in zip(path, path[1:], strict=False):
        streak = cv2.line(picture.copy(), one, other, room.design.colours[colour], round(width), cv2.LINE_AA)
        frames.append(np.asarray(cv2.addWeighted(picture, 0.45, streak, 0.55, 0), np.uint8))
    return frames
