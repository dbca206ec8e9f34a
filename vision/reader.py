"""Reads a still picture: which frogs lie where, and what is in doubt."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from vision.arrays import Array
from vision.belief import WORTH_A_TAP
from vision.errors import CannotSee
from vision.flaws import refusal_for, require_usable
from vision.model import TableModel
from vision.reading import BOTTOM, Frog, Image, Point, Reading
from vision.scene import Scene, Survey, survey
from vision.segmentation.pieces import Piece
from vision.verdict.beliefs import weigh
from vision.verdict.blind_spots import BlindSpot, find_blind_spots
from vision.verdict.candidates import Candidate, find_candidates
from vision.verdict.doubts import about_blind_spot, about_frog, about_pad_names
from vision.verdict.tally import CountPrior, exactly
from vision.view import as_points
from vision.wording import Wording

Thrown = Mapping[str, int | CountPrior]
"""For each colour in play, how many frogs were thrown, or how likely each number is."""

_MOST_HIDDEN = 0.3
"""The share of a pad that may be out of sight. More could hide so many frogs that no one question would mend it."""


def read(
    table: TableModel,
    image: Image,
    start: Scene | None = None,
    thrown: Thrown | None = None,
    corners: Sequence[Point] = (),
    least_doubt: float = WORTH_A_TAP,
) -> Reading:
    """Every frog in the box, those left there at the `start` too. Any that were `thrown` but do not show are hidden.

    `corners` are those of the rim, if a player has marked them. A doubt is reported if its probability is at least
    `least_doubt`. A picture that is too poor to count from raises CannotSee, with the cause.
    """
    if unknown := [colour for colour, count in (thrown or {}).items() if count and colour not in table.colours]:
        raise CannotSee(
            Wording("This table knows no {colour} frogs. Teach it again, with all of them.", colour=unknown[0])
        )
    seen = survey(table, image, start, corners)
    require_usable(image, seen.scene.view.corners)
    spots = find_blind_spots(seen)
    _require_pads_in_sight(spots)
    counts = [(thrown or {}).get(colour, 0) for colour in table.colours]
    priors = None if thrown is None else [exactly(max(n, 0)) if isinstance(n, int) else n for n in counts]
    return count_frogs(seen, candidates_in(seen, seen.pieces), spots, priors, least_doubt)


def candidates_in(seen: Survey, pieces: list[Piece]) -> list[Candidate]:
    if not pieces:
        return []
    scene, close_ups = seen.scene, seen.close_ups(pieces)
    found = find_candidates(
        pieces, close_ups, seen.maps, scene.bare, seen.palette, scene.placed, scene.left, scene.camera
    )
    return [replace(each, odds=seen.table.stacking_margin * each.odds) if each.beneath else each for each in found]


def count_frogs(
    seen: Survey,
    candidates: list[Candidate],
    spots: list[BlindSpot],
    priors: Sequence[CountPrior] | None,
    least_doubt: float = WORTH_A_TAP,
) -> Reading:
    """`priors` has one for each of the table's colours, or is None if nothing is known of the counts."""
    scene, colours = seen.scene, seen.palette.names

    def in_picture(xy: Array) -> Point:
        return as_points(scene.view.to_picture(xy[None]))[0]

    frogs: list[Frog] = []
    doubts = [about_blind_spot(spot, colours, in_picture(spot.xy)) for spot in spots if priors is None]
    for finding in weigh(candidates, spots, colours, priors, scene.view.tilt):
        (colour, place), candidate = finding.answer, finding.candidate
        xy = None if finding.xy is None else in_picture(finding.xy)
        if place is not None:
            hidden = candidate is None or candidate.beneath
            shown = candidate.paint if candidate else None
            paint = None if shown is None else tuple(seen.shift.undo(shown).round().tolist())
            frogs.append(Frog(colour, place, xy if candidate else None, hidden, len(frogs) + 1, finding.belief, paint))
        doubts.append(about_frog(finding, len(frogs) if place else None, xy, least_doubt))
    doubts += about_pad_names(scene.placed)
    likeliest_first = sorted(filter(None, doubts), key=lambda doubt: -sum(doubt.probabilities))
    return Reading(tuple(frogs), scene.pads, scene.box, tuple(likeliest_first), scene.frog_radius)


def _require_pads_in_sight(spots: list[BlindSpot]) -> None:
    for spot in (spot for spot in spots if spot.place != BOTTOM and spot.share > _MOST_HIDDEN):
        if spot.cause == "hand":
            raise CannotSee(
                Wording("A hand or something else covers the {pad} pad. Take it away, and try again.", pad=spot.place)
            )
        raise refusal_for(spot.cause)
