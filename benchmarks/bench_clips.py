"""Video: throws, phantoms and delay; speed and memory; and hands and rests on real clips.

SWAMPSIDE_LOOP_MINUTES sets how much looped video the memory figure covers.
"""

import os
import tempfile
from pathlib import Path

from benchmarks.clips import cameras, costs, real, rough_rounds
from benchmarks.score.clips import Camera, watch_clip, watch_with_pauses
from benchmarks.score.marks import Marks
from benchmarks.score.truth import Clip, tables_in
from calibration.profile import load_profile
from hardware.cameras.video import VideoFile
from hardware.photos import decode_photo
from vision.model import TableModel

_SEEDS = range(100, 108)
_LOOP_MINUTES = "6"
_CAMERAS = (
    cameras.swaying_phone,
    cameras.jumping_exposure,
    cameras.old_webcam,
    cameras.restless_webcam,
    cameras.turning_phone,
)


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
    _print(
        "Simulated, path-traced clips",
        [watch_clip(model, clip, VideoFile(clip.video).frames()) for clip, model in models],
    )
    whole_rounds = [(clip, model) for clip, model in models if "rough" not in clip.name]
    _print("The same, with four throws unseen in pauses", [_with_pauses(clip, model) for clip, model in whole_rounds])
    moved = [_with_pauses(clip, model, cameras.phone_put_back_elsewhere) for clip, model in whole_rounds]
    _print("The same, with the phone moved in each pause", moved)
    for camera in _CAMERAS:
        marks = [watch_clip(model, clip, camera(VideoFile(clip.video).frames())) for clip, model in models]
        _print(f"Simulated, path-traced clips through the {camera.__name__.replace('_', ' ')}", marks)


def _with_pauses(clip: Clip, model: TableModel, camera: Camera = iter) -> Marks:
    """The clip's name picks the first throw that is missed, so that in some clips it is the round's first."""
    first = 1 + sum(clip.name.encode()) % 4
    paused = [first + later for later in (0, 1, 6, 10)]
    return watch_with_pauses(model, clip, VideoFile(clip.video).frames(), paused, camera)


def _print(title: str, marks: list[Marks]) -> None:
    total = sum(marks, Marks())
    print(title, total, *total.mistakes, sep="\n  ", flush=True)
