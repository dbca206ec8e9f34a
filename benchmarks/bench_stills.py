"""The processor time of a still picture, and of each stage. `python -m benchmarks.score` measures the accuracy."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any
from unittest.mock import patch

import cv2
import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.score.truth import tables_in
from hardware.photos import load_photo
from vision import reader, scene
from vision.errors import CannotSee

_FOLDERS = ("tables", "odd-tables", "in-hand")
_STAGES = (
    ("follow the box", scene, "follow"),
    ("find the box", scene, "locate_box"),
    ("network", scene, "segment"),
    ("pieces", scene, "find_pieces"),
    ("find the pads", scene, "find_regions"),
    ("name the pads", scene, "name_pads"),
    ("verdict", reader, "count_frogs"),
)


class _Clock:
    def __init__(self) -> None:
        self.readings: list[float] = []
        self.stages: defaultdict[str, float] = defaultdict(float)

    @contextmanager
    def running(self) -> Iterator[None]:
        with ExitStack() as patches:
            for name, module, function in _STAGES:
                patches.enter_context(patch.object(module, function, self._timed(name, getattr(module, function))))
            began = time.thread_time()
            yield
            self.readings.append(time.thread_time() - began)

    def _timed(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def timed(*args: Any) -> Any:
            began = time.thread_time()
            result = function(*args)
            self.stages[name] += time.thread_time() - began
            return result

        return timed

    def __str__(self) -> str:
        median, high, most = 1000 * np.quantile(self.readings, [0.5, 0.9, 1])
        stages = ", ".join(f"{name} {1000 * total / len(self.readings):.1f}" for name, total in self.stages.items())
        return f"median {median:.0f} ms, 90th percentile {high:.0f}, most {most:.0f}\n    means: {stages}"


def run(data: Path | None) -> None:
    if data is None:
        print("Needs --data.")
        return
    cv2.setNumThreads(1)
    clocks: defaultdict[str, _Clock] = defaultdict(_Clock)
    with threadpool_limits(1):
        for table in (table for folder in _FOLDERS for table in tables_in(data / folder)):
            model = table.calibrate()
            starts = {each.start for each in table.rounds if each.start}
            scenes = {start: scene.find_scene(model, load_photo(start)) for start in starts}
            for truth in table.rounds:
                image = load_photo(truth.image)
                with suppress(CannotSee), clocks["with a start picture" if truth.start else "hand-held"].running():
                    reader.read(model, image, scenes[truth.start] if truth.start else None, truth.thrown)
    print("Processor time of one still, on one thread, without decoding")
    for way, clock in clocks.items():
        print(f"  {way}: {clock}")
