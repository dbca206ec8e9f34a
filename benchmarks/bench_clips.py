"""Video: throws, phantoms and delay; speed and memory; and hands and rests on real clips.

SWAMPSIDE_LOOP_MINUTES sets how much looped video the memory figure covers.
"""

import os
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.clips import costs, real, rendered, rough_rounds
from benchmarks.clips.marks import Marks

_SEEDS = range(100, 108)
_LOOP_MINUTES = "6"


def run(data: Path | None) -> None:
    marks = Marks()
    for seed in _SEEDS:
        rough_rounds.play(seed, marks)
    print(f"Simulated, {len(_SEEDS)} rough rounds on the demo's table with other looks\n  {marks}", flush=True)
    if data is None:
        print("The other figures need --data.")
        return
    print("Real clips, hands and rests only")
    for labels in sorted((data / "real").glob("*/labels.json")):
        real.report(labels)
    with tempfile.TemporaryDirectory() as scratch:
        if clips := rendered.clips_in(data / "tables", Path(scratch)):
            _print_accuracy(clips)
            _print_speed(clips)
            print("Processor time by stage")
            costs.print_stages(clips)
            print("Memory of a watcher and a replay, on 720p video")
            costs.print_memory(clips[0], float(os.environ.get("SWAMPSIDE_LOOP_MINUTES", _LOOP_MINUTES)))


def _print_accuracy(clips: list[rendered.Clip]) -> None:
    print("Simulated, path-traced clips")
    for clip in clips:
        marks = Marks()
        marks.add(clip.name, clip.states, clip.watch())
        print(f"  {clip.name}: {marks}", flush=True)
    for camera in (rendered.old_webcam, rendered.restless_webcam):
        marks = Marks()
        for clip in clips:
            marks.add(clip.name, clip.states, clip.watch(camera))
        print(f"  all, through the {camera.__name__.replace('_', ' ')}: {marks}", flush=True)


def _print_speed(clips: list[rendered.Clip]) -> None:
    total = sum((clip.race() for clip in clips), Counter[str]())
    print("Speed of `swampside watch`, start-up included")
    for clock in ("wall", "cpu"):
        # Windows does not count a child's processor time.
        if watch := total[f"watch {clock}"]:
            ratio = watch / total[f"decode {clock}"]
            print(f"  by {clock} time: {total['played'] / watch:.1f} x real time, {ratio:.1f} x only decoding")
