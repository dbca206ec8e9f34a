"""Calibrates a table, and marks its games, stills and clips."""

from collections.abc import Collection
from itertools import islice

from benchmarks.score.clips import mark_updates, watch_clip
from benchmarks.score.games import mark_refused_game, play_rounds
from benchmarks.score.marks import Marks
from benchmarks.score.stills import mark_refusal, read_rounds
from benchmarks.score.truth import Table
from calibration.errors import CalibrationError
from hardware.cameras.video import VideoFile

PARTS = ("games", "stills", "clips")


def score_table(table: Table, parts: Collection[str] = PARTS, frame_step: int = 1) -> Marks:
    """The watcher is given one frame in every `frame_step`."""
    played, read = (table.rounds if part in parts else [] for part in ("games", "stills"))
    clips = table.clips if "clips" in parts else []
    try:
        model = table.calibrate()
    except CalibrationError as fault:
        why = f"no calibration: {fault}"
        marks = [*(mark_refused_game(truth, why) for truth in played), *(mark_refusal(truth, why) for truth in read)]
        marks += [mark_updates(clip.name, clip.states, []) for clip in clips]
    else:
        marks = [*play_rounds(model, played), *read_rounds(model, read)]
        for clip in clips:
            marks.append(watch_clip(model, clip, islice(VideoFile(clip.video).frames(), 0, None, frame_step)))
    return sum(marks, Marks())
