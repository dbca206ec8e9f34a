"""The path-traced clips of the data folder: as they are, through worse cameras, and against the clock."""

import json
import math
import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.clips.marks import State, counts_in
from calibration.profile import load_profile
from hardware.cameras import Frame
from hardware.cameras.video import VideoFile
from hardware.photos import decode_photo, shrink
from hardware.simulated.look import Look
from hardware.simulated.optics import Optics, Sensor
from vision.watch.watcher import Update, Watcher

Camera = Callable[[Iterator[Frame]], Iterator[Frame]]

SWAMPSIDE = [sys.executable, "-c", "from server.cli.main import main; main()"]
_DECODE = "import sys, cv2\nvideo = cv2.VideoCapture(sys.argv[1])\nwhile video.read()[0]: pass"


@dataclass(frozen=True)
class Clip:
    video: Path
    profile: Path
    order: list[str]
    states: list[State]

    @property
    def name(self) -> str:
        return f"{self.video.parent.name}/{self.video.stem}"

    def watch(self, camera: Camera = iter) -> list[Update]:
        watcher = Watcher(load_profile(self.profile, decode_photo).model, self.order)
        frames = camera(VideoFile(self.video).frames())
        return [update for frame in frames if (update := watcher.feed(frame.image, frame.t))]

    def race(self) -> Counter[str]:
        """Seconds of two whole processes: `swampside watch`, and one that only decodes."""
        commands = {
            "watch": [*SWAMPSIDE, "watch", "--table", str(self.profile), "--json", str(self.video)],
            "decode": [sys.executable, "-c", _DECODE, str(self.video)],
        }
        milliseconds = Counter({"played": round(1000 * self.states[-1].until)})
        for name, command in commands.items():
            began, used = time.perf_counter(), _children_cpu()
            subprocess.run(command, check=True, capture_output=True)
            milliseconds[f"{name} wall"] = round(1000 * (time.perf_counter() - began))
            milliseconds[f"{name} cpu"] = round(1000 * (_children_cpu() - used))
        return milliseconds


def clips_in(tables: Path, scratch: Path) -> list[Clip]:
    clips = []
    for video in sorted(tables.glob("*/*.mp4")):
        profile = scratch / f"{video.parent.name}.profile"
        if not profile.exists():
            calibrate = ["calibrate", "--from", str(video.parent / "calibration"), "--out", str(profile)]
            subprocess.run([*SWAMPSIDE, *calibrate], check=True, capture_output=True)
        facts = json.loads(video.with_suffix(".json").read_text())
        states = [State(one["from"], one["to"], counts_in(one), one.get("seen", True)) for one in facts["states"]]
        clips.append(Clip(video, profile, facts["order"], states))
    return clips


def old_webcam(frames: Iterator[Frame]) -> Iterator[Frame]:
    """Half the size, a third of the frames, dim and noisy."""
    sensor, optics = Sensor(Look(size=(640, 360), noise=6)), Optics(gain=(0.55, 0.6, 0.65))
    for number, frame in enumerate(frames):
        if number % 3 == 0:
            yield Frame(sensor.capture(shrink(frame.image, (640, 360)), optics, frame.t), frame.t)


def restless_webcam(frames: Iterator[Frame]) -> Iterator[Frame]:
    """Half the frames, with flicker, a hunting focus, drifting white balance and a trembling mount."""
    sensor = None
    for number, frame in enumerate(frames):
        if number % 2 == 0:
            t, (height, width) = frame.t, frame.image.shape[:2]
            sensor = sensor or Sensor(Look(size=(width, height), noise=3))
            optics = Optics(
                gain=(0.9 + 0.15 * math.sin(t / 2), 0.9, 0.9 - 0.12 * math.sin(t / 3)),
                flicker=0.15,
                blur=max(0.0, 2.5 * math.sin(2 * t)),
                shift=(math.sin(23 * t), math.sin(17 * t)),
            )
            yield Frame(sensor.capture(frame.image, optics, t), t)


def _children_cpu() -> float:
    times = os.times()
    return times.children_user + times.children_system
