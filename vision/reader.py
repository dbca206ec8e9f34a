"""Reads a still picture: which frogs lie where, and what is in doubt."""

from collections.abc import Mapping

from vision.arrays import Array
from vision.errors import CannotSee
from vision.model import TableModel
from vision.reading import Frog, Image, Point, Reading
from vision.scene import Scene, Survey, survey
from vision.verdict.beliefs import weigh
from vision.verdict.blind_spots import find_blind_spots
from vision.verdict.candidates import find_candidates
from vision.verdict.doubts import about_blind_spot, about_frog
from vision.view import as_points
from vision.wording import Wording


def read(
    table: TableModel, image: Image, start: Scene | None = None, thrown: Mapping[str, int] | None = None
) -> Reading:
    """Every frog in the box, those left there at the `start` too. Any that were `thrown` but do not show are hidden."""
    if unknown := [colour for colour, count in (thrown or {}).items() if count and colour not in table.colours]:
        raise CannotSee(
            Wording("This table knows no {colour} frogs. Calibrate it with all of them.", colour=unknown[0])
        )
    return judge(table, survey(table, image, start), thrown)


def judge(table: TableModel, seen: Survey, thrown: Mapping[str, int] | None) -> Reading:
    scene, spots = seen.scene, find_blind_spots(seen)

    def in_picture(xy: Array) -> Point:
        return as_points(scene.view.to_picture(xy[None]))[0]

    palette = table.palette.lit(scene.gain)
    candidates = find_candidates(seen.pieces, seen.maps, scene.bare, palette, scene.placed, scene.left, scene.camera)
    frogs: list[Frog] = []
    doubts = [about_blind_spot(spot, table.colours, in_picture(spot.xy)) for spot in spots if thrown is None]
    for finding in weigh(candidates, spots, table.colours, thrown, scene.view.tilt):
        (colour, place), candidate = finding.answer, finding.candidate
        xy = None if finding.xy is None else in_picture(finding.xy)
        if place is not None:
            hidden = candidate is None or candidate.beneath
            frogs.append(Frog(colour, place, xy if candidate else None, hidden, len(frogs) + 1, finding.belief))
        doubts.append(about_frog(finding, len(frogs) if place else None, xy))
    likeliest_first = sorted(filter(None, doubts), key=lambda doubt: -sum(doubt.probabilities))
    return Reading(tuple(frogs), scene.pads, scene.box, tuple(likeliest_first), scene.frog_radius)
