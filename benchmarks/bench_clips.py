"""Video: throws, phantoms and delay; speed and memory; and hands and rests on real clips.

SWAMPSIDE_LOOP_MINUTES sets how much looped video the memory figure covers.
"""

import os
import tempfile
from pathlib import Path

from benchmarks.clips import cameras, costs, real, rough_rounds
from benchmarks.score.clips import watch_clip
from benchmarks.score.marks import Marks
from benchmarks.score.truth import Clip, tables_in
from calibration.profile import load_profile
from hardware.cameras.video import VideoFile
from hardware.photos import decode_photo

_SEEDS = range(100, 108)
_LOOP_MINUTES = "6"


def run(data: Path | None) -> None:
    _print(f"Simulated, {len(_SEEDS)} rough rounds on the demo's table", [rough_rounds.play(seed) for seed in _SEEDS])
    if data is None:
        print("The other figures need --data.")
        return
    print("Real clips, hands and rests only")
    for labels in sorted((data / "real").glob("*/labels.json")):
        real.report(labels)
    with tempfile.TemporaryDirectory() as scratch:
        profiles = [(table, costs.calibrated(table.folder, Path(scratch))) for table in tables_in(data) if table.clips]
        if clips := [(clip, profile) for table, profile in profiles for clip in table.clips]:
            _print_accuracy(clips)
            print("Speed of `swampside watch`, start-up included")
            costs.print_speed(clips)
            print("Memory of a watcher and a replay")
            costs.print_memory(*clips[0], float(os.environ.get("SWAMPSIDE_LOOP_MINUTES", _LOOP_MINUTES)))


def _print_accuracy(clips: list[tuple[Clip, Path]]) -> None:
    models = [(clip, load_profile(profile, decode_photo).model) for clip, profile in clips]
    for camera in (cameras.old_webcam, cameras.restless_webcam, cameras.turning_phone):
        marks = [watch_clip(model, clip, camera(VideoFile(clip.video).frames())) for clip, model in models]
        _print(f"Simulated, path-traced clips through the {camera.__name__.replace('_', ' ')}", marks)


def _print(title: str, marks: list[Marks]) -> None:
    total = sum(marks, Marks())
    print(title, total, *total.mistakes, sep="\n  ", flush=True)
