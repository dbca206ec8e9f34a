"""Reads the part of the box that has changed since the last rest.

A known frog whose pixels are as they were keeps its verdict. The others are counted again by the still reader, to which
the video gives a prior over how many frogs of each colour it should find.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from vision.arrays import Array
from vision.belief import WORTH_A_TAP
from vision.reader import candidates_in, count_frogs
from vision.reading import PADS, Frog, Point, Reading
from vision.scene import Survey
from vision.segmentation.network import FROG_RADIUS
from vision.verdict.candidates import Candidate
from vision.view import as_points, depth_inside
from vision.watch.arrivals import Arrivals, odds_of_colours
from vision.watch.change import Change, recoloured_patches
from vision.watch.flight import Flight, find_flight, nearest_colour
from vision.watch.motion.compare import Comparison
from vision.watch.motion.rest import Rest
from vision.watch.odds import BOUNCE_RADII, COMMON, FLUKE, HANDFUL_OF_FROGS, LIKELY, RARE

_FINGERTIP_RADII = 1.5
_COVERING_RADII = 1.3
_TOUCHING_RADII = 1.5


class Recount:
    """`known` is the last rest's reading, with its frogs carried to their spots in the present picture."""

    def __init__(
        self, known: Reading, seen: Survey, change: Change, rest: Rest, resumed: bool, after_an_arm: bool
    ) -> None:
        self._known, self._seen, self._change, self._rest = known, seen, change, rest
        self.interrupted, self._colours = resumed or rest.motion.interrupted, seen.palette.names
        self._resumed = resumed
        """The earlier picture is the round's start. No frog is in it, and the camera may have moved since."""
        self._is_afresh = self.interrupted or after_an_arm
        """A frog may be in the earlier picture and yet not be known, so a piece counts even where nothing changed."""
        self.untouched = [frog for frog in known.frogs if not frog.hidden and not self.has_changed(frog.xy)]
        self.released = [frog for frog in known.frogs if frog not in self.untouched]
        """The known frogs that may have moved, gone or come into sight."""

    def has_changed(self, xy: Point | None) -> bool:
        """What lies under an arm, or beside its fingers, is left as it was until the arm has gone."""
        if xy is None or self.is_under_the_arm(xy):
            return False
        return self._resumed or self._change.odds_at(self._in_view(xy)) > RARE

    def is_under_the_arm(self, xy: Point) -> bool:
        return self._rest.covers(xy, _FINGERTIP_RADII * self._known.frog_radius)

    def reading(self, due: Sequence[str]) -> Reading:
        """The frogs that are not `untouched`. `due` has the colours that ought to be thrown, in order."""
        colours = odds_of_colours(self._colours, Counter(frog.colour for frog in self._known.frogs), due)
        whole_frogs = sum(each.odds.sum() > LIKELY and each.paint is not None for each in self._candidates)
        # A handful of new frogs at once means that the video has skipped some throws. One heap can make as many scraps.
        if self.interrupted or whole_frogs - len(self.released) >= HANDFUL_OF_FROGS:
            # With no flight to say that a frog came, it is seldom one that landed squarely on its like.
            twins = (
                [] if self._resumed else [replace(each, odds=COMMON * each.odds) for each in self._under_their_like()]
            )
            return self._count([*self._candidates, *twins], Arrivals.of_a_pause(due))
        odds = RARE if self._rest.hand else COMMON if self._rest.rearranged else FLUKE
        reading = self._count(self._candidates, Arrivals.of_one_throw({c: odds * each for c, each in colours.items()}))
        # Following a flight is costly, and most throws are plain without it.
        if self._is_one_plain_throw(reading) or not (flight := self._flight()):
            return reading
        return self._count([*self._candidates, *self._landings(flight)], Arrivals.of_one_throw(colours, flight))

    def _count(self, candidates: list[Candidate], arrivals: Arrivals) -> Reading:
        leaving = dict.fromkeys(self._colours, FLUKE / 2) | dict.fromkeys(self._taken_colours, LIKELY)
        priors = arrivals.priors(self._colours, Counter(frog.colour for frog in self.released), leaving)
        return count_frogs(self._seen, candidates, [], priors)

    def _is_one_plain_throw(self, reading: Reading) -> bool:
        in_sight = Counter(frog.colour for frog in reading.frogs if not frog.hidden)
        came = in_sight - Counter(frog.colour for frog in self.released if not frog.hidden)
        of_colour = [sum(p for (c, _), p in frog.belief.items() if c == frog.colour) for frog in reading.frogs]
        is_there = [1 - frog.belief.get((frog.colour, None), 0) for frog in reading.frogs]
        is_sure = min([*of_colour, *is_there], default=0) > 1 - WORTH_A_TAP / 5
        return is_sure and came.total() == len(reading.frogs) - len(self.released) == 1

    @cached_property
    def _touched(self) -> list[Candidate]:
        """What the still reader makes of the pieces at which something changed, and of those that were overlooked."""
        pieces = [
            piece
            for piece in self._seen.pieces
            if (self._change.touches(piece.xy) or self._is_overlooked(piece.xy))
            and not self.is_under_the_arm(self._in_picture(piece.xy))
        ]
        return candidates_in(self._seen, pieces)

    def _is_overlooked(self, xy: Array) -> bool:
        return self._is_afresh and not self._has_one_of(self.untouched, xy)

    def _has_one_of(self, frogs: list[Frog], xy: Array) -> bool:
        return any(frog.xy and self._radii_between(self._in_view(frog.xy), xy) < 1 for frog in frogs)

    @cached_property
    def _explained(self) -> list[Candidate]:
        """The pieces that show an untouched frog."""
        return list(self._pieces_of(self.untouched, self._touched).values())

    @cached_property
    def _own_pieces(self) -> dict[int, Candidate]:
        """By id, the pieces that show a released frog about where it lay."""
        free = [each for each in self._touched if each not in self._explained and each.odds.sum() > 1]
        return self._pieces_of([frog for frog in self.released if not frog.hidden], free)

    def _pieces_of(self, frogs: list[Frog], candidates: list[Candidate]) -> dict[int, Candidate]:
        """For each frog's id, the nearest piece at its spot that may have its colour."""
        pairs = [
            (self._radii_between(self._in_view(frog.xy), each.xy), frog.id, each)
            for frog in frogs
            for each in candidates
            if frog.xy and not each.beneath and each.odds[self._colours.index(frog.colour)] > FLUKE * each.odds.sum()
        ]
        pieces: dict[int, Candidate] = {}
        for radii, id, candidate in sorted(pairs, key=lambda pair: pair[0]):
            if radii < 1 and id not in pieces and candidate not in pieces.values():
                pieces[id] = candidate
        return pieces

    @cached_property
    def _candidates(self) -> list[Candidate]:
        shown = [self._with_its_change(each) for each in self._touched if each not in self._explained]
        return shown + [each for frog in self.released for each in self._out_of_sight(frog)]

    def _with_its_change(self, candidate: Candidate) -> Candidate:
        """A piece is the likelier to be a frog that has just come, the more of its pixels have changed."""
        if candidate.beneath:
            return candidate
        needs_no_change = self._has_one_of(self.released, candidate.xy) or self._is_overlooked(candidate.xy)
        factor = max(self._change.odds_at(candidate.xy), 1.0 if needs_no_change else 0.0)
        if sum(not frog.hidden for frog in self.released) >= HANDFUL_OF_FROGS:
            factor = min(factor, 1)  # A lamp or a knock has changed much of the box, so a change says little.
        if self._is_a_scrap_beside_a_frog(candidate):
            factor = min(factor, LIKELY)  # That frog would have changed these pixels by itself.
        # No single picture is trusted to rule a colour out.
        odds = np.maximum(candidate.odds, FLUKE**2 * candidate.odds.max())
        return replace(candidate, odds=factor * odds, stranger=candidate.stranger / factor)

    def _is_a_scrap_beside_a_frog(self, candidate: Candidate) -> bool:
        """Whether little of it shows, and it touches a piece that is more likely to be a frog that came or moved."""
        return candidate.paint is None and any(
            self._radii_between(each.xy, candidate.xy) < _TOUCHING_RADII
            for each in self._touched
            if not each.beneath and each not in self._explained and each.odds.sum() > candidate.odds.sum()
        )

    def _out_of_sight(self, frog: Frog) -> Iterator[Candidate]:
        """Where a released frog may be if no piece shows it: where it lay, or knocked under something."""
        if frog.xy is None or frog.id in self._own_pieces:
            return
        xy, own = self._in_view(frog.xy), self._odds_of(frog.colour)
        is_covered = self._has_a_piece_at(frog.xy)
        change = 1 / FLUKE if self._resumed else self._change.odds_at(xy)
        odds = 2 * LIKELY if frog.hidden else 1 if is_covered else FLUKE / change
        names = np.eye(len(PADS))[PADS.index(frog.place) if frog.place in PADS else 0]
        yield Candidate(xy, odds * own, PADS[names.argmax()], float(frog.place in PADS), names, beneath=True)
        if not frog.hidden and not is_covered:
            yield self._unseen_at(xy + 1, RARE * own)

    def _has_a_piece_at(self, xy: Point) -> bool:
        pieces = (each for each in self._touched if not each.beneath and each.odds.sum() > 1)
        return any(self._radii_between(self._in_view(xy), each.xy) < _COVERING_RADII for each in pieces)

    def _landings(self, flight: Flight) -> Iterator[Candidate]:
        """Where a frog that was seen to fly in may be if no piece shows it."""
        yield self._unseen_at(self._in_view(flight.end), np.full(len(self._colours), RARE))
        yield from self._under_their_like()
        pieces = [each.xy for each in self._candidates if each.odds.sum() > 1]
        for patch in self._change.patches:
            is_inside = self._seen.scene.view.depth_inside(patch.xy) > 0
            is_new = all(self._radii_between(patch.xy, xy) > 1.2 for xy in pieces)
            if is_inside and is_new and (colour := nearest_colour(patch.pixels, self._seen.palette)):
                odds = RARE * self._change.odds_at(patch.xy) * self._odds_of(colour)
                yield replace(self._unseen_at(patch.xy, odds, 1 - COMMON), beneath=False)

    def _under_their_like(self) -> Iterator[Candidate]:
        """A frog that lands on one of its own colour leaves one piece, whose outline has changed."""
        for host in (*self._explained, *self._own_pieces.values()):
            odds = self._change.share_around(host.xy) * host.odds / host.odds.sum()
            yield replace(host, odds=odds, beneath=True, paint=None)

    def _unseen_at(self, xy: Array, odds: Array, on_pad_within: float = COMMON) -> Candidate:
        """A frog that does not show is mostly on the bottom. At a pad, it may be behind the wall of a cup."""
        depths = np.array([depth_inside(pad.outline, xy) for pad in self._seen.scene.placed]) / FROG_RADIUS
        on_pad = on_pad_within if depths.max() > 0.5 else COMMON if depths.max() > -BOUNCE_RADII / 2 else 0
        return Candidate(xy, odds, PADS[depths.argmax()], on_pad, np.eye(len(PADS))[depths.argmax()], beneath=True)

    def _flight(self) -> Flight | None:
        """Fingers are too easily taken for a flight, so there is none after a hand."""
        motion, reach = self._rest.motion, BOUNCE_RADII * self._known.frog_radius
        if self._rest.hand:
            return None
        flight = find_flight(motion.frames, motion.before, self._rest.thumbnail, self._known, self._seen.palette)
        bounced_out = flight and any(math.dist(xy, flight.end) < reach for xy, _ in self._new_outside)
        return replace(flight, odds_of_landing=RARE) if flight and bounced_out else flight

    @cached_property
    def _taken_colours(self) -> set[str]:
        """The colours of the released frogs that a hand has been at, or that have turned up beside the box."""
        reach = BOUNCE_RADII * self._known.frog_radius
        return {
            frog.colour
            for frog in self.released
            if frog.xy
            and not (frog.hidden or self._has_a_piece_at(frog.xy))
            and (
                self.interrupted
                or self._rest.reached(frog.xy, reach)
                or frog.colour in dict(self._new_outside).values()
            )
        }

    @cached_property
    def _new_outside(self) -> list[tuple[Point, str | None]]:
        """The spot and colour of each thing of a frog's size that has turned up beside the box."""
        now = self._rest.thumbnail
        comparison, frog_area = (
            Comparison(now, self._rest.motion.before),
            np.pi * (self._known.frog_radius * now.scale) ** 2,
        )
        patches = [
            (now.to_frame(each.xy), each.pixels) for each in recoloured_patches(comparison, comparison.spots, frog_area)
        ]
        return [
            (xy, nearest_colour(pixels, self._seen.palette))
            for xy, pixels in patches
            if depth_inside(self._known.box, xy) < 0
        ]

    def _odds_of(self, colour: str) -> Array:
        return np.array([float(each == colour) for each in self._colours])

    def _in_view(self, xy: Point) -> Array:
        return self._seen.scene.view.from_picture(np.array(xy))

    def _in_picture(self, xy: Array) -> Point:
        return as_points(self._seen.scene.view.to_picture(xy[None]))[0]

    @staticmethod
    def _radii_between(one: Array, other: Array) -> float:
        return math.dist(one, other) / FROG_RADIUS
