"""From pieces to a reading: the frogs' colours and places, and the doubts that are left."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from vision.colours import STRANGE, Palette
from vision.doubts import Finding, about_piece, about_stand_ins, about_surplus, about_unseen, about_view
from vision.model import TableModel
from vision.pieces import colours_of
from vision.places import place_pieces
from vision.reading import BOTTOM, Frog, Reading
from vision.scene import Sight
from vision.stacks import covered_pieces
from vision.tally import tally
from vision.view import as_points


def judge(table: TableModel, sight: Sight, thrown: Mapping[str, int] | None) -> Reading:
    scene = sight.scene
    findings = _findings(table.palette.lit(scene.gain), sight, thrown)
    frogs = [finding.frog for finding in findings if finding.frog]
    doubts = [doubt for finding in findings for doubt in about_piece(finding, thrown is not None)]
    doubts += about_view(sight, findings, table.colours)
    if thrown is not None:
        seen, due = Counter(frog.colour for frog in frogs), +Counter(thrown)
        doubts += about_stand_ins(findings, scene, seen - due)
        for number, colour in enumerate((due - seen).elements(), len(findings) + 1):
            frogs.append(Frog(colour, BOTTOM, None, hidden=True, id=number))
            doubts += about_unseen(frogs[-1], findings, scene)
        for colour in seen - due:
            doubts += about_surplus(colour, due[colour], findings)
    return Reading(tuple(frogs), scene.pads, scene.box, tuple(doubts), scene.frog_radius)


def _findings(palette: Palette, sight: Sight, thrown: Mapping[str, int] | None) -> list[Finding]:
    if not sight.pieces:
        return []
    pieces = sight.pieces + covered_pieces(sight.top, sight.scene.bare, palette, sight.pieces)
    points = as_points(sight.scene.view.to_picture(np.array([piece.xy for piece in pieces])))
    placings, answers = place_pieces(sight.scene, pieces), tally(palette, pieces, thrown)
    findings: list[Finding] = []
    for piece, xy, placing, colours, costs in zip(
        pieces, points, placings, answers, palette.costs(colours_of(pieces)), strict=True
    ):
        frog = Frog(colours[0], placing.place, xy, piece.beneath, len(findings) + 1) if colours[0] else None
        strange = palette.names[costs.argmin()] if piece.odds > 5 and costs.min() > STRANGE else None
        findings.append(Finding(piece, xy, placing, frog, colours, strange))
    return findings
