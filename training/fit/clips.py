"""From clips with known answers: how much the pixels change where a frog comes or goes, and how much elsewhere."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from benchmarks.clips import cameras
from benchmarks.score.truth import Clip
from hardware.cameras import Frame
from hardware.cameras.video import VideoFile
from vision.model import TableModel
from vision.scene import find_scene, survey
from vision.segmentation.network import FROG_RADIUS
from vision.watch.change import Change
from vision.watch.odds import SAME_SPOT_RADII

_SAME_SPOT = SAME_SPOT_RADII * FROG_RADIUS


def change_cases(model: TableModel, clip: Clip) -> Iterator[tuple[np.ndarray, bool]]:
    """For each piece and each earlier frog at each rest: `Change.features_at`, and whether a frog came or went there.

    Each rest is seen as it was filmed, and through a camera that flickers, trembles and hunts for its focus.
    """
    filmed = list(_frames_at_rest(clip))
    for frames in (filmed, [next(cameras.restless_webcam(iter([frame]))) for frame in filmed]):
        start = find_scene(model, frames[0].image)
        surveys = [survey(model, frame.image, start) for frame in frames]
        spots = [[start.view.from_picture(np.array(xy)) for xy in state.spots] for state in clip.states]
        for (before, old), (now, new) in pairwise(zip(surveys, spots, strict=True)):
            moves = [pair for pair in zip(old, new, strict=False) if np.linalg.norm(pair[0] - pair[1]) > _SAME_SPOT]
            changed, change = np.vstack([*moves, *new[len(old) :]]), Change.between(before, now)
            for xy in [*(piece.xy for piece in now.pieces), *old]:
                yield change.features_at(xy), bool(np.linalg.norm(changed - xy, axis=1).min() < _SAME_SPOT)


def _frames_at_rest(clip: Clip) -> Iterator[Frame]:
    frames = VideoFile(clip.video).frames()
    for state in clip.states:
        yield next(frame for frame in frames if frame.t > (state.since + state.until) / 2)
