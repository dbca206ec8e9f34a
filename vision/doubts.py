"""What a reading is not sure of, in words for players and as other answers for programs."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from vision.network import FROG_RADIUS
from vision.obstruction import obstruction
from vision.pieces import Piece, mask_of
from vision.places import Placing
from vision.reading import BOTTOM, Doubt, Frog, Point
from vision.scene import Scene, Sight
from vision.stacks import stack_odds
from vision.view import as_points


@dataclass(frozen=True, eq=False)
class Finding:
    """A piece, and what was made of it."""

    piece: Piece
    xy: Point
    placing: Placing
    frog: Frog | None
    colours: list[str | None]
    """What it could be, the best first. None is no frog."""
    strange: str | None
    """The nearest colour, if it has a frog's shape but no frog's colour."""


def about_piece(finding: Finding, counted: bool) -> Iterator[Doubt]:
    """If the throws were `counted`, whatever is on no pad is on the bottom, so only the pads need a close look."""
    frog, placing, xy = finding.frog, finding.placing, finding.xy
    place, pad = placing.place, placing.pad
    if counted and place == BOTTOM and not placing.on_edge:
        return
    others = [colour for colour in finding.colours[1:] if colour]
    if frog is None:
        if finding.strange:
            text = f"Something {_where(place)} looks like a frog, but its colour is unclear"
            yield Doubt("colour", text, None, xy, tuple((colour, place) for colour in others or [finding.strange]))
        elif others:
            text = f"There may be one more {others[0]} frog {_where(place)}"
            text += ", under another" if finding.piece.beneath else ""
            yield Doubt("covered", text, None, xy, tuple((colour, place) for colour in others))
        return
    colour = frog.colour
    if placing.on_edge:
        text = f"The {colour} frog lies on the edge of the {pad.name} pad"
        yield Doubt("edge", text, frog.id, xy, ((colour, placing.other_place),))
    if others:
        text = f"The {colour} frog {_where(place)} could be {' or '.join(others)}"
        yield Doubt("colour", text, frog.id, xy, tuple((other, place) for other in others))
    if None in finding.colours:
        text = f"The {colour} frog {_where(place)} is hard to make out, and may not be there"
        yield Doubt("covered", text, frog.id, xy, ((colour, BOTTOM if counted and place != BOTTOM else None),))
    if place != BOTTOM and pad.rival:
        text = f"The clef under the {colour} frog is hard to read: it could be {pad.name} or {pad.rival}"
        yield Doubt("covered", text, frog.id, xy, ((colour, pad.rival),))


def about_unseen(frog: Frog, findings: list[Finding], scene: Scene) -> Iterator[Doubt]:
    """A thrown frog that does not show is taken to be on the bottom, unless a pad has somewhere to hide it."""
    hosts = [finding for finding in findings if finding.frog and finding.placing.place != BOTTOM]
    hosts.sort(key=lambda host: -stack_odds(host.piece))
    spots = [(host.placing.place, host.xy) for host in hosts]
    faint = [each for each in findings if not each.frog and not each.piece.beneath and each.placing.place != BOTTOM]
    spots += [(each.placing.place, each.xy) for each in faint if each.piece.size > 0.1]
    behind_wall = [pad for pad in scene.placed if scene.view.depth_inside(pad.xy) < scene.pad_radius - FROG_RADIUS]
    spots += [(pad.name, as_points(scene.view.to_picture(pad.xy[None]))[0]) for pad in behind_wall]
    if places := list(dict(spots)):
        seen = "is hard to make out" if frog.xy else "does not show"
        text = f"One {frog.colour} frog {seen}. It may lie hidden on the {' or '.join(places)} pad"
        yield Doubt("count", text, frog.id, spots[0][1], tuple((frog.colour, place) for place in places))


def about_stand_ins(findings: list[Finding], scene: Scene, surplus: Collection[str]) -> Iterator[Doubt]:
    """A piece on the bottom that is faint, or was there at the start, may be print that stands in for a hidden frog."""
    for finding in findings:
        frog, faint = finding.frog, None in finding.colours or scene.was_left(finding.piece)
        if frog and frog.place == BOTTOM and faint and frog.colour not in surplus:
            yield from about_unseen(frog, findings, scene)


def about_surplus(colour: str, thrown: int, findings: list[Finding]) -> Iterator[Doubt]:
    """Any frog of the colour could be the one too many, so the faintest in each place is named."""
    frogs = [each.frog for each in sorted(findings, key=lambda each: -each.piece.odds) if each.frog]
    frogs = [frog for frog in frogs if frog.colour == colour]
    text = f"I see {len(frogs)} {colour}, but {thrown} {'was' if thrown == 1 else 'were'} thrown"
    for place, frog in {frog.place: frog for frog in frogs}.items():
        yield Doubt("count", f"{text}: check {_where(place)}", frog.id, frog.xy, ((colour, None),))


def about_view(sight: Sight, findings: list[Finding], colours: tuple[str, ...]) -> Iterator[Doubt]:
    scene = sight.scene
    watched = sight.known > mask_of([finding.piece for finding in findings if finding.frog], sight.top.shape)
    on_pads = watched & (scene.pad_mask() > 0)
    if (xy := obstruction(sight.top, scene.bare, watched, on_pads)) is not None:
        place = next((pad.name for pad in scene.placed if math.dist(pad.xy, xy) < scene.pad_radius), BOTTOM)
        text = f"Something {_where(place)} is in the way, and may hide a frog"
        at = as_points(scene.view.to_picture(xy[None]))[0]
        yield Doubt("covered", text, None, at, tuple((colour, place) for colour in colours))
    middle = np.array(scene.picture_size) / 2
    for pad in scene.pads:
        if (np.abs(np.array(pad.outline) - middle) - middle).max() > 0.7 * scene.frog_radius:
            text = f"Part of the {pad.name} pad is out of the picture"
            yield Doubt("covered", text, could_be=tuple((colour, pad.name) for colour in colours))


def _where(place: str) -> str:
    return "on the bottom" if place == BOTTOM else f"on the {place} pad"
