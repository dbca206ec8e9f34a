"""Calibrates a table, and marks its stills and clips."""

from itertools import islice

from benchmarks.score.clips import mark_updates, watch_clip
from benchmarks.score.marks import Marks
from benchmarks.score.stills import mark_refusal, read_rounds
from benchmarks.score.truth import Table
from calibration.errors import CalibrationError
from hardware.cameras.video import VideoFile


def score_table(table: Table, frame_step: int = 1) -> Marks:
    """The watcher is given one frame in every `frame_step`."""
    try:
        model = table.calibrate()
    except CalibrationError as fault:
        marks = [mark_refusal(truth, f"no calibration: {fault}") for truth in table.rounds]
        marks += [mark_updates(clip.name, clip.states, []) for clip in table.clips]
    else:
        marks = list(read_rounds(model, table.rounds))
        for clip in table.clips:
            marks.append(watch_clip(model, clip, islice(VideoFile(clip.video).frames(), 0, None, frame_step)))
    return sum(marks, Marks())
