"""A clip as the file that Chromium's fake camera plays."""

from collections import deque
from itertools import cycle, islice
from pathlib import Path

from benchmarks.score.truth import Clip
from hardware.cameras.video import VideoFile
from hardware.photos import Image, encode_jpeg

FRAMES_A_SECOND = 30
_LEAD_IN_SECONDS = 8
_STAMP_BITS = 6
_STAMP_SIDE = 16
_QUALITY = 90


def write_film(clip: Clip, path: Path, still_seconds: float) -> None:
    """The clip, between a still start and a still end. Those repeat its own frames, so they have its noise.

    A corner of each frame is stamped with how many frogs have come to rest. Chromium plays the file slowly when it is
    short of time, so only the stamp can tell when a frog's rest reached the phone.
    """
    lead_in: list[bytes] = []
    latest: deque[bytes] = deque(maxlen=FRAMES_A_SECOND // 2)
    written = 0
    with path.open("wb") as film:
        for frame in VideoFile(clip.video).frames():
            rested = sum(state.since <= frame.t for state in clip.states[1:])
            latest.append(encode_jpeg(_stamped(frame.image, rested), _QUALITY))
            if not lead_in and len(latest) == latest.maxlen:
                film.writelines(lead_in := list(islice(cycle(latest), _LEAD_IN_SECONDS * FRAMES_A_SECOND)))
            while written <= frame.t * FRAMES_A_SECOND + 0.5:
                written += 1
                film.write(latest[-1])
        film.writelines(islice(cycle(latest), round(still_seconds * FRAMES_A_SECOND)))


def _stamped(image: Image, number: int) -> Image:
    """As phone_probe.js reads it."""
    stamped = image.copy()
    for bit in range(_STAMP_BITS):
        stamped[:_STAMP_SIDE, bit * _STAMP_SIDE : (bit + 1) * _STAMP_SIDE] = 255 * (number >> bit & 1)
    return stamped
