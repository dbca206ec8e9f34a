"""Still pictures: the scorer's figures on the path-traced tables, and the processor time of each stage."""

import json
import shlex
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import cv2
import numpy as np

from calibration.errors import STEPS
from calibration.learn import calibrate
from calibration.taps import Taps
from hardware.photos import load_photo
from vision import locate, reader, scene
from vision.errors import CannotSee
from vision.reading import BOTTOM

_STAGES = (
    ("follow the box", scene, "follow"),
    ("find the rim", locate, "find_rim"),
    ("line up the floor", locate, "empty_floor"),
    ("network", scene, "look"),
    ("pieces", scene, "find_pieces"),
    ("find the pads", scene, "find_discs"),
    ("name the pads", scene, "name_pads"),
    ("colours, places and doubts", reader, "judge"),
)
_WAYS = ("with start and thrown", "with neither")


class _Clock:
    def __init__(self) -> None:
        self.readings: list[float] = []
        self.stages: defaultdict[str, float] = defaultdict(float)

    @contextmanager
    def running(self) -> Iterator[None]:
        with ExitStack() as patches:
            for name, module, function in _STAGES:
                patches.enter_context(patch.object(module, function, self._timed(name, getattr(module, function))))
            began = time.process_time()
            yield
            self.readings.append(time.process_time() - began)

    def _timed(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def timed(*args: Any) -> Any:
            began = time.process_time()
            result = function(*args)
            self.stages[name] += time.process_time() - began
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
    print("Simulated, path-traced tables", flush=True)
    command = shlex.join([sys.executable, "-c", "from server.cli.main import main; main()"])
    scorer = [sys.executable, str(data / "score-tables"), str(data / "tables"), "--only", "stills"]
    subprocess.run([*scorer, "--command", command], check=True)
    cv2.setNumThreads(1)
    clocks = {way: _Clock() for way in _WAYS}
    blind: Counter[str] = Counter()
    for truth in sorted((data / "tables").glob("*/truth.json")):
        blind.update(_read_table(truth.parent, clocks))
    print(
        f"With neither start nor thrown, of {blind['rounds']} clear rounds with every frog in sight:"
        f" {blind['pads']} right on the pads, {blind['all']} on the bottom too,"
        f" {blind['sure']} sure, {blind['sure wrong']} sure and wrong on a pad"
    )
    print("Processor time of one 720p still, on one thread, without decoding")
    for way, clock in clocks.items():
        print(f"  {way}: {clock}")


def _read_table(folder: Path, clocks: dict[str, _Clock]) -> Counter[str]:
    """Times both ways of reading, and scores the one that the scorer does not try."""
    empty, pads, frogs = (load_photo(folder / "calibration" / f"{step}.jpg") for step in STEPS)
    table = calibrate(empty, pads, frogs, Taps.from_json((folder / "calibration" / "taps.json").read_bytes())).model
    helped, unhelped = (clocks[way] if len(empty) == 720 else _Clock() for way in _WAYS)
    score: Counter[str] = Counter()
    for group in json.loads((folder / "truth.json").read_text()):
        start = scene.find_scene(table, load_photo(folder / group["start"]))
        for end in group["rounds"]:
            image, plain = load_photo(folder / end["image"]), end["clear"] and end["all_seen"]
            score["rounds"] += plain
            try:
                with helped.running():
                    reader.read(table, image, start, group["thrown"])
                with unhelped.running():
                    reading = reader.read(table, image)
            except CannotSee:
                continue
            on_pads = all(reading.counts(pad) == counts for pad, counts in end["pads"].items())
            everywhere = on_pads and reading.counts(BOTTOM) == end["bottom"]
            wrong = reading.sure and not on_pads
            if plain:
                score.update({"pads": on_pads, "all": everywhere, "sure": reading.sure, "sure wrong": wrong})
    return score
