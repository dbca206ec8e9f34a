"""What watching costs: processor time by stage, and memory over a long run."""

import multiprocessing
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from itertools import count
from typing import Any
from unittest.mock import patch

import cv2
import psutil

from benchmarks.clips.rendered import Clip
from calibration.profile import load_profile
from hardware.cameras import Frame
from hardware.cameras.replay import Replay
from hardware.cameras.video import VideoFile
from hardware.photos import decode_photo
from vision.watch import evidence, rest
from vision.watch import round as rounds_module
from vision.watch.watcher import Watcher

_STAGES = {
    "motion and hands, a frame": (rest.RestDetector, "feed"),
    "finding the box and pads": (rounds_module, "find_scene"),
    "reading a rest": (rounds_module, "read"),
    "change since the last rest": (evidence, "Change"),
    "following a flight": (evidence, "find_flight"),
}


def print_stages(clips: list[Clip]) -> None:
    """With OpenCV on one thread, so that the thread's own clock has it all."""
    times: dict[str, list[float]] = defaultdict(list)

    def timed(stage: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def run(*arguments: Any) -> Any:
            began = time.thread_time()
            result = function(*arguments)
            times[stage].append(1000 * (time.thread_time() - began))
            return result

        return run

    with ExitStack() as stack:
        stack.callback(cv2.setNumThreads, cv2.getNumThreads())
        cv2.setNumThreads(1)
        for stage, (owner, name) in _STAGES.items():
            stack.enter_context(patch.object(owner, name, timed(stage, getattr(owner, name))))
        for clip in clips:
            clip.watch()
    for stage, spans in times.items():
        print(f"  {stage}: mean {statistics.mean(spans):.1f} ms, {len(spans)} times")


def print_memory(clip: Clip, minutes: float) -> None:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh_process:
        peaks, rounds = fresh_process.submit(_peaks, clip, minutes).result()
    print(f"  {clip.name} looped for {minutes:g} minutes, {rounds} rounds: peak MB in each sixth", *peaks)


def _peaks(clip: Clip, minutes: float) -> tuple[list[int], int]:
    watcher, replay, process = Watcher(load_profile(clip.profile, decode_photo).model), Replay(), psutil.Process()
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
