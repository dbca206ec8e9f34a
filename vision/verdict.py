"""From pieces to frogs: their colours, their places, and the doubts that are left."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.colours import STRANGE, Palette
from vision.model import TableModel
from vision.network import FROG_RADIUS
from vision.obstruction import obstruction
from vision.pads import PlacedPad, disc
from vision.pieces import Piece, colours_of, mask_of
from vision.reading import BOTTOM, Doubt, Frog, Point, Reading
from vision.scene import Scene, Sight
from vision.stacks import covered_pieces, stack_odds
from vision.tally import tally
from vision.view import as_points

_CLOSE_PLACE = 0.15
_NO_ROOM = -6.0


@dataclass(frozen=True, eq=False)
class _Finding:
    piece: Piece
    frog: Frog | None
    colours: list[str | None]
    """What it could be, the best first. None is no frog."""
    pad: PlacedPad
    """The nearest."""
    on_pad: float
    strange: str | None
    """The nearest colour, if it has a frog's shape but no frog's colour."""

    @property
    def place(self) -> str:
        return self.pad.name if self.on_pad > 0.5 else BOTTOM


def judge(table: TableModel, sight: Sight, thrown: Mapping[str, int] | None) -> Reading:
    scene = sight.scene
    findings = _findings(table.palette.lit(scene.gain), sight, thrown)
    frogs = [finding.frog for finding in findings if finding.frog]
    doubts = [doubt for finding in findings for doubt in _doubts_about(finding, scene, thrown is not None)]
    doubts += _doubts_about_view(sight, findings, table.colours)
    if thrown is not None:
        seen = Counter(frog.colour for frog in frogs)
        for colour in (Counter(thrown) - seen).elements():
            frogs.append(Frog(colour, BOTTOM, None, hidden=True, id=len(findings) + len(frogs) + 1))
            doubts += _doubts_about_unseen(frogs[-1], findings)
        for colour in seen - Counter(thrown):
            doubts.append(_surplus(colour, thrown.get(colour, 0), findings))
    return Reading(tuple(frogs), scene.pads, scene.box, tuple(doubts), scene.frog_radius)


def _findings(palette: Palette, sight: Sight, thrown: Mapping[str, int] | None) -> list[_Finding]:
    findings = []
    pieces = sight.pieces + covered_pieces(sight.top, sight.scene.bare, palette, sight.pieces)
    answers = zip(pieces, tally(palette, pieces, thrown), palette.costs(colours_of(pieces)), strict=True)
    for number, (piece, colours, costs) in enumerate(answers, 1):
        pad = min(sight.scene.placed, key=lambda pad: math.dist(pad.xy, piece.xy))
        on_pad = _on_pad(piece, pad, sight.scene.pad_radius)
        frog = None
        if colours[0]:
            xy = _in_picture(sight.scene, piece.xy)
            frog = Frog(colours[0], pad.name if on_pad > 0.5 else BOTTOM, xy, hidden=piece.beneath, id=number)
        strange = palette.names[costs.argmin()] if piece.odds > 5 and costs.min() > STRANGE else None
        findings.append(_Finding(piece, frog, colours, pad, on_pad, strange))
    return findings


def _on_pad(piece: Piece, pad: PlacedPad, radius: float) -> float:
    """The model sees who overlaps whom at the edge. Far from the edge, the distance settles it."""
    inside = (radius - math.dist(piece.xy, pad.xy)) / FROG_RADIUS
    odds = math.log((piece.on_pad + 1e-3) / (1 - piece.on_pad + 1e-3)) + 6 * (inside - min(max(inside, -0.5), 0.5))
    return 0.5 + 0.5 * math.tanh(odds / 2)


def _in_picture(scene: Scene, xy: Array) -> Point:
    return as_points(scene.view.to_picture(xy[None]))[0]


def _where(place: str) -> str:
    return "on the bottom" if place == BOTTOM else f"on the {place} pad"


def _doubts_about(finding: _Finding, scene: Scene, counted: bool) -> Iterator[Doubt]:
    frog, place, pad = finding.frog, finding.place, finding.pad
    others = [colour for colour in finding.colours[1:] if colour]
    unsure_place = _CLOSE_PLACE < finding.on_pad < 1 - _CLOSE_PLACE
    # When the throws are known, whatever is on no pad is on the bottom, so only the pads need a close look.
    if counted and place == BOTTOM and not unsure_place:
        return
    if frog is None:
        xy = _in_picture(scene, finding.piece.xy)
        if finding.strange:
            text = f"Something {_where(place)} looks like a frog, but its colour is unclear"
            yield Doubt("colour", text, None, xy, tuple((colour, place) for colour in others or [finding.strange]))
        elif others:
            text = f"There may be one more {others[0]} frog {_where(place)}"
            text += ", under another" if finding.piece.beneath else ""
            yield Doubt("covered", text, None, xy, tuple((colour, place) for colour in others))
        return
    colour = frog.colour
    if unsure_place:
        text = f"The {colour} frog lies on the edge of the {pad.name} pad"
        yield Doubt("edge", text, frog.id, frog.xy, ((colour, pad.name if place == BOTTOM else BOTTOM),))
    if others:
        text = f"The {colour} frog {_where(place)} could be {' or '.join(others)}"
        yield Doubt("colour", text, frog.id, frog.xy, tuple((other, place) for other in others))
    if None in finding.colours:
        text = f"The {colour} frog {_where(place)} is hard to make out, and may not be there"
        yield Doubt("covered", text, frog.id, frog.xy, ((colour, None),))
    if place != BOTTOM and pad.rival:
        text = f"The clef under the {colour} frog is hard to read: it could be {pad.name} or {pad.rival}"
        yield Doubt("covered", text, frog.id, frog.xy, ((colour, pad.rival),))


def _doubts_about_unseen(frog: Frog, findings: list[_Finding]) -> list[Doubt]:
    """An unseen frog is taken to be on the bottom, unless a pad has room to hide it."""
    hosts = [finding for finding in findings if finding.frog and finding.place != BOTTOM]
    groups = Counter(host.piece.group for host in hosts)
    hosts = [host for host in hosts if groups[host.piece.group] > 1 or stack_odds(host.piece) > _NO_ROOM]
    if not hosts:
        return []
    hosts.sort(key=lambda host: -stack_odds(host.piece))
    places = list(dict.fromkeys(host.place for host in hosts))
    text = f"One {frog.colour} frog does not show. It may lie under the frogs on the {' or '.join(places)} pad"
    xy = hosts[0].frog.xy if hosts[0].frog else None
    return [Doubt("count", text, frog.id, xy, tuple((frog.colour, place) for place in places))]


def _doubts_about_view(sight: Sight, findings: list[_Finding], colours: tuple[str, ...]) -> Iterator[Doubt]:
    scene = sight.scene
    watched = sight.known > mask_of([finding.piece for finding in findings if finding.frog], sight.top.shape)
    on_pads = watched & (disc(watched.shape, [pad.xy for pad in scene.placed], scene.pad_radius) > 0)
    if (xy := obstruction(sight.top, scene.bare, watched, on_pads)) is not None:
        place = next((pad.name for pad in scene.placed if math.dist(pad.xy, xy) < scene.pad_radius), BOTTOM)
        text = f"Something {_where(place)} is in the way, and may hide a frog"
        yield Doubt("covered", text, None, _in_picture(scene, xy), tuple((colour, place) for colour in colours))
    for pad in scene.pads:
        beyond = np.abs(np.array(pad.outline) - np.array(scene.picture_size) / 2) - np.array(scene.picture_size) / 2
        if beyond.max() > 0.7 * scene.frog_radius:
            text = f"Part of the {pad.name} pad is out of the picture"
            yield Doubt("covered", text, could_be=tuple((colour, pad.name) for colour in colours))


def _surplus(colour: str, thrown: int, findings: list[_Finding]) -> Doubt:
    frogs = [finding.frog for finding in findings if finding.frog and finding.frog.colour == colour]
    text = f"I see {len(frogs)} {colour}, but {thrown} {'was' if thrown == 1 else 'were'} thrown"
    return Doubt("count", text, frogs[-1].id, frogs[-1].xy, ((colour, None),))
