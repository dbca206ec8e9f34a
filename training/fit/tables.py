"""The same cases from whole path-traced tables, where throws follow real physics and pads must be named."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import permutations

import numpy as np
from numpy.random import Generator

from benchmarks.score.truth import Round, Table
from benchmarks.traced.phones import as_a_phone_takes_it
from hardware.photos import load_photo
from training.fit.cases import Cases
from vision.colours import colour_gap
from vision.errors import CannotSee
from vision.model import TableModel
from vision.pads.design import compare
from vision.pads.regions import find_regions
from vision.reading import BOTTOM, PADS
from vision.scene import Survey, find_scene, survey
from vision.segmentation.network import FROG_RADIUS
from vision.verdict.candidates import pad_cells
from vision.verdict.features import measure, outline_features, piece_features
from vision.view import as_points, depth_inside

_SAME_FROG = (1.3, 0.9)
"""In frogs' radii: from a frog to its own piece, and to one that it shares."""
_OTHER_COLOUR = 0.12
_WHOLE, _SQUARELY = 0.6, 0.5
"""A piece of this size, within so many radii of a frog, shows that frog even if its colour was misread."""


@dataclass
class TableCases:
    pieces: list[Cases] = field(default_factory=list)
    pad_features: list[np.ndarray] = field(default_factory=list)
    """For each round: the features of the right way to name its pads, then those of every other way."""
    outline_features: list[np.ndarray] = field(default_factory=list)
    """In step with `pieces`."""
    unseen: list[tuple[int, float, int, int, int]] = field(default_factory=list)
    """Of each round: the colours thrown, the tilt, the frogs with no piece on the bottom and on pads, and the sum
    of the squares of the numbers that show on each pad."""

    def add(self, table: Table, rng: Generator) -> None:
        model = table.calibrate()
        scene_of = cache(lambda start: find_scene(model, load_photo(start)))
        for truth in table.rounds:
            # Each round is seen twice: as it was taken, perhaps with its start, and as some phone would take it.
            image = load_photo(truth.image)
            with suppress(CannotSee):
                seen = survey(model, image, scene_of(truth.start) if truth.start and rng.random() < 0.5 else None)
                self._add_round(model, seen, truth)
                retaken = as_a_phone_takes_it(rng, image, seen.scene.view.corners)
                self._add_round(model, survey(model, retaken, None, as_points(seen.scene.view.corners)), truth)

    def _add_round(self, model: TableModel, seen: Survey, truth: Round) -> None:
        xy = seen.scene.view.from_picture(np.array([frog.xy for frog in truth.frogs]))
        if seen.pieces:
            self._add_pieces(model, seen, truth, xy)
        self._add_pads(model, seen, truth, xy)

    def _add_pieces(self, model: TableModel, seen: Survey, truth: Round, xy: np.ndarray) -> None:
        palette, pieces = seen.palette, seen.pieces
        colours = [model.colours.index(frog.colour) for frog in truth.frogs]
        apart = np.linalg.norm(xy[:, None] - [piece.xy for piece in pieces], axis=2) / FROG_RADIUS
        unlike = colour_gap(palette.colours[:, None], np.array([piece.colour for piece in pieces]))
        unlike = (unlike - unlike.min(0))[colours]
        sizes = np.array([piece.size for piece in pieces])
        costs = apart + 2 * unlike - 2 * sizes
        may_own = (unlike < _OTHER_COLOUR) | ((sizes > _WHOLE) & (apart < _SQUARELY))
        # The answers give no pixels. A frog takes a free piece of about its colour, or lies under one in its place.
        owners: dict[int, int] = {}
        for shared in (False, True):
            for frog, piece in zip(*np.unravel_index(costs.argsort(None), costs.shape), strict=True):
                hosts = [truth.frogs[other].place for other, owned in owners.items() if owned == piece]
                fits = truth.frogs[frog].place in hosts if shared else not hosts and may_own[frog, piece]
                if fits and frog not in owners and apart[frog, piece] < _SAME_FROG[shared]:
                    owners[frog] = piece
        labels = [(colour, float(frog.place != BOTTOM)) for colour, frog in zip(colours, truth.frogs, strict=True)]
        frogs = [[labels[frog] for frog, owner in owners.items() if owner == index] for index in range(len(pieces))]
        of_pieces = piece_features(pieces, seen.maps, seen.scene.bare, pad_cells(seen.scene.placed, seen.maps))
        close_ups = seen.close_ups(pieces)
        features = measure(pieces, of_pieces, close_ups, palette)
        self.pieces.append(Cases.of(features, frogs, np.ones(len(pieces), bool)))
        self.outline_features.append(outline_features(pieces, close_ups, seen.scene.placed, seen.scene.camera))
        on_pads = [frog.place != BOTTOM for index, frog in enumerate(truth.frogs) if index not in owners]
        showing = Counter(truth.frogs[frog].place for frog in owners)
        unseen = on_pads.count(False), on_pads.count(True), sum(showing[pad] ** 2 for pad in PADS)
        self.unseen.append((len(set(colours)), seen.scene.view.tilt, *unseen))

    def _add_pads(self, model: TableModel, seen: Survey, truth: Round, xy: np.ndarray) -> None:
        """The answers do not say where the pads lie, so the frogs on them must tell."""
        regions = find_regions(seen.top, seen.maps, seen.scene.view)
        within = np.array([[depth_inside(region.outline, at) > 0 for at in xy] for region in regions], int)
        carried = within @ [[frog.place == pad for pad in PADS] for frog in truth.frogs]
        orders, pads = np.array(list(permutations(range(len(regions)), len(PADS)))), range(len(PADS))
        agreeing = carried[orders, pads].sum(1)
        if (agreeing == agreeing.max()).sum() == 1:
            features = np.array(
                [[each.features for each in compare(model.pads, one, seen.scene.gain)] for one in regions]
            )
            self.pad_features.append(features[orders[np.argsort(-agreeing)], pads].sum(1))
