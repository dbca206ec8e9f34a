"""What watching costs: processor time beside that of decoding, and memory over a long run."""

import multiprocessing
import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from pathlib import Path

import psutil

from benchmarks.score.truth import Clip
from calibration.profile import load_profile
from hardware.cameras import Frame
from hardware.cameras.replay import Replay
from hardware.cameras.video import VideoFile
from hardware.photos import decode_photo
from vision.watch.watcher import Watcher

SWAMPSIDE = [sys.executable, "-c", "from server.cli.main import main; main()"]
_DECODE = "import sys, cv2\nvideo = cv2.VideoCapture(sys.argv[1])\nwhile video.read()[0]: pass"


def calibrated(table: Path, scratch: Path) -> Path:
    profile = scratch / f"{table.name}.profile"
    command = [*SWAMPSIDE, "calibrate", "--from", str(table / "calibration"), "--out", str(profile)]
    subprocess.run(command, check=True, capture_output=True)
    return profile


def print_speed(clips: list[tuple[Clip, Path]]) -> None:
    """Of two whole processes for each clip and profile: `swampside watch`, and one that only decodes."""
    total = sum((_race(clip, profile) for clip, profile in clips), Counter[str]())
    for clock in ("wall", "cpu"):
        # Windows does not count a child's processor time.
        if watch := total[f"watch {clock}"]:
            ratio = watch / total[f"decode {clock}"]
            print(f"  by {clock} time: {total['played'] / watch:.1f} x real time, {ratio:.2f} x only decoding")


def _race(clip: Clip, profile: Path) -> Counter[str]:
    commands = {
        "watch": [*SWAMPSIDE, "watch", "--table", str(profile), "--json", str(clip.video)],
        "decode": [sys.executable, "-c", _DECODE, str(clip.video)],
    }
    milliseconds = Counter({"played": round(1000 * clip.states[-1].until)})
    for name, command in commands.items():
        began, used = time.perf_counter(), _children_cpu()
        subprocess.run(command, check=True, capture_output=True)
        milliseconds[f"{name} wall"] = round(1000 * (time.perf_counter() - began))
        milliseconds[f"{name} cpu"] = round(1000 * (_children_cpu() - used))
    return milliseconds


def _children_cpu() -> float:
    times = os.times()
    return times.children_user + times.children_system


def print_memory(clip: Clip, profile: Path, minutes: float) -> None:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh_process:
        peaks, rounds = fresh_process.submit(_peaks, clip, profile, minutes).result()
    print(f"  {clip.name} looped for {minutes:g} minutes, {rounds} rounds: peak MB in each sixth", *peaks)


def _peaks(clip: Clip, profile: Path, minutes: float) -> tuple[list[int], int]:
    watcher, replay, process = Watcher(load_profile(profile, decode_photo).model), Replay(), psutil.Process()
    peaks, rounds = [0] * 6, 0
    for frame in _looped(clip):
        if (sixth := int(frame.t / (10 * minutes))) >= len(peaks):
            break
        replay.add(frame)
        update = watcher.feed(frame.image, frame.t)
        rounds += update is not None and update.kind == "ready"
        peaks[sixth] = max(peaks[sixth], process.memory_info().rss // 10**6)
    return peaks, rounds


def _looped(clip: Clip) -> Iterator[Frame]:
    for loop in count():
        for frame in VideoFile(clip.video).frames():
            yield Frame(frame.image, loop * clip.states[-1].until + frame.t)
