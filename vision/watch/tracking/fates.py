"""All that may have happened between two rests, to each known frog and to the one that flew in, with its odds.

A weight is relative to nothing having happened, and to each sighting being no frog. The odds here are set by
judgement, not fitted: there is no real footage of the game to fit them to.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.belief import Belief
from vision.reading import BOTTOM, Point, Reading
from vision.watch.evidence.evidence import Evidence
from vision.watch.evidence.flight import Flight
from vision.watch.tracking.track import SUREST, Track, is_white, normalised, pads_near, paired, totals

# Of a known frog.
_SEEN_AGAIN = 5.0
_MOVED = 0.2
_OVERLOOKED = 0.05
_COVERED = 0.5
_KNOCKED_OUT_OF_SIGHT = 0.02
_UNCOVERED = 0.1
_TAKEN_OUT = 5.0
# Of a new frog.
_LANDED_UNSEEN = 0.03
_ARRIVED_BY_A_HAND = 0.03
_ARRIVED_IN_A_BREAK = 0.3
_SECOND_AT_ONCE = 0.0005
_THERE_ALL_ALONG = 0.0003
_ONLY_A_PATCH = 0.1
_ON_ITS_LIKE = 8.0
"""Where a frog of the same colour lay, a landing changes fewer pixels."""
_ITS_TURN = 4.0
_BEYOND_THE_SUPPLY = 0.02
_FLUKE = 0.003
"""Of whatever leaves no trace: a frog that comes or goes with no flight or hand, or a sure colour that is wrong."""

_ODDS_OF_A_CHANGE = ((0.02, 0.12, 0.35, 0.6), np.log((0.001, 0.5, 15, 100)))
"""How the share of a frog's middle that changed speaks for a frog having come or gone there."""
_TRACE_SHARE = 0.02
_LATER_READING_SHARE = 1 / 3
"""A frog is best read when it lands. Later readings mostly repeat the same pixels, with more around them."""
_SAME_SPOT_RADII = 0.6
_BOUNCE_RADII = 3.0
_FROGS_IN_A_CUT = 3
"""If so many more show at once, the video has skipped some throws."""


@dataclass(frozen=True)
class Fate:
    weight: float
    track: Track | None
    """What the frog is now. None if it is not in the box."""
    sighting: int | None = None
    """The number of the sighting that shows it."""


class Fates:
    def __init__(
        self, known: Sequence[Track], sightings: Sequence[Track], seen: Reading, evidence: Evidence, due: str | None
    ) -> None:
        self._known, self._sightings, self._seen, self._evidence = known, sightings, seen, evidence
        surplus = sum(each.odds > 1 for each in sightings) - sum(each.odds > 1 for each in known)
        self._break = evidence.interrupted or surplus >= _FROGS_IN_A_CUT
        self._fresh = self._odds_of_changes()
        self._next_colour = self._odds_of_colours(due)

    def of_known(self, track: Track) -> list[Fate]:
        changed = 0.0 if track.hidden else _probability(self._odds_of_change(track, self._sightings))
        fates = [*self._sighted(track, changed), *self._unsighted(track, changed)]
        least = (1 - SUREST) * max(fate.weight for fate in fates if fate.sighting is None)
        return [fate for fate in fates if fate.weight > least]

    def of_flight(self, flight: Flight) -> list[Fate]:
        """A frog in the air is out of the walls' shade, so its colour there is a second opinion."""
        colours = {colour: odds * flight.likelihoods[colour] for colour, odds in self._next_colour.items()}
        fates = [Fate(1 / flight.odds_of_landing, None)]
        for number, sighting in enumerate(self._sightings):
            fit, track = _coloured(sighting, colours)
            twin = max((self._near(old.xy, track.xy) for old in self._known if old.colour == track.colour), default=0)
            fresh = self._fresh[number] * _ON_ITS_LIKE**twin
            fates.append(Fate(sighting.odds * fresh * fit, replace(track, exists=1.0), number))
        for patch in self._evidence.change.patches:
            explained = any(self._near(patch.xy, each.xy, 1) > 0.5 for each in self._changed_sightings())
            if patch.inside and not explained and (colour := self._evidence.colour_of(patch)):
                places = {BOTTOM: 0.1} | dict.fromkeys(pads_near(self._seen, patch.xy, 1), 0.1)
                places[[*pads_near(self._seen, patch.xy, -0.5), BOTTOM][0]] = 1
                odds = _ONLY_A_PATCH * _odds_of(self._evidence.change.share_at(patch.xy))
                fates.append(Fate(odds * colours[colour], Track(paired({colour: 1}, places), 1.0, patch.xy)))
        unseen = Track(paired(colours, self._hiding_places(flight.end)), 1.0, flight.end, hidden=True)
        return [*fates, Fate(_LANDED_UNSEEN * sum(colours.values()), unseen)]

    def unclaimed(self, besides_a_flight: bool) -> list[Track]:
        """Each sighting, as it stands if it is neither a known frog nor the one that flew in."""
        calm = _SECOND_AT_ONCE if besides_a_flight else _FLUKE
        arrival = _ARRIVED_IN_A_BREAK if self._break else _ARRIVED_BY_A_HAND if self._evidence.hand else calm
        tracks = []
        for sighting, fresh in zip(self._sightings, self._fresh, strict=True):
            fit, track = _coloured(sighting, self._next_colour)
            odds = sighting.odds * (arrival * fresh * fit + _THERE_ALL_ALONG)
            # Changed pixels alone do not make a frog of what the reader takes for something else.
            tracks.append(track.with_odds(odds if sighting.odds > 1 else min(odds, 1)))
        return tracks

    def _sighted(self, track: Track, changed: float) -> Iterator[Fate]:
        colours = track.colours
        for number, (sighting, fresh) in enumerate(zip(self._sightings, self._fresh, strict=True)):
            if not (track.hidden or changed > _FLUKE or self._gap(track.xy, sighting.xy) < _BOUNCE_RADII):
                continue
            fit, found = _coloured(sighting, colours)
            found = replace(found, exists=1.0, id=track.id, swapped=track.swapped)
            in_place = _SEEN_AGAIN * self._near(track.xy, sighting.xy) / (1 + fresh)
            if track.hidden and not sighting.hidden:
                # Only a hand or another frog can bring it out. Where it was put may be off by a bounce.
                disturbed = self._break or self._evidence.hand or set(self._changed_sightings()) - {sighting}
                out = (_UNCOVERED if disturbed else _FLUKE) * fresh + _OVERLOOKED * self._near(track.xy, sighting.xy, 2)
                yield Fate(sighting.odds * track.exists * fit * (in_place + out), found, number)
                continue
            # Where no pixel changed, another colour can only be a misreading.
            same = replace(_reread(track, sighting), xy=sighting.xy if fresh > 1 else track.xy)
            yield Fate(sighting.odds * max(fit, _OVERLOOKED / (1 + fresh)) * in_place, same, number)
            if fit > 2 * _FLUKE:
                moved = _MOVED * changed * fresh / (1 + (self._gap(track.xy, sighting.xy) / _BOUNCE_RADII) ** 2)
                yield Fate(sighting.odds * track.exists * fit * moved, found, number)

    def _unsighted(self, track: Track, changed: float) -> Iterator[Fate]:
        if track.hidden or track.xy is None:
            yield Fate(1, track)
            return
        yield Fate(_OVERLOOKED * (1 - changed), track if track.id else track.with_odds(track.odds / 2))
        hidden = replace(track, hidden=True)
        cover = max((self._near(track.xy, each.xy) for each in self._changed_sightings()), default=0)
        yield Fate(_COVERED * changed * cover, hidden)
        yield Fate(_KNOCKED_OUT_OF_SIGHT * changed, hidden.moved_to(self._hiding_places(track.xy)))
        taken = self._evidence.reached(track.xy) or track.colour in self._evidence.new_outside
        yield Fate(changed * (1 - track.exists + (_TAKEN_OUT if taken else _FLUKE)), None)

    def _hiding_places(self, xy: Point) -> dict[str, float]:
        """What lies on a pad shows, unless it is under another frog, or behind a cup's wall."""
        change = self._evidence.change
        hosts = [
            (host.place, change.share_around(host.xy) / _TRACE_SHARE * self._near(xy, host.xy, _BOUNCE_RADII))
            for host in self._sightings
            if host.xy and any(self._near(track.xy, host.xy) > 0.5 for track in self._known)
        ]
        return totals([(BOTTOM, 1), *((pad, 0.2) for pad in pads_near(self._seen, xy, 1)), *hosts])

    def _changed_sightings(self) -> list[Track]:
        return [sighting for sighting, fresh in zip(self._sightings, self._fresh, strict=True) if fresh > 1]

    def _odds_of_changes(self) -> list[float]:
        """Each changed pixel speaks only for the plainest sighting there: a frog across another leaves two ends."""
        if self._break:
            return [self._odds_of_change(sighting, self._known) for sighting in self._sightings]
        change = self._evidence.change
        spots = [(sighting.xy, sighting.exists) for sighting in self._sightings if sighting.xy]
        claims = [(change.share_at(xy) * exists**0.5, xy) for xy, exists in spots]
        return [_odds_of(change.share_at(xy, [other for more, other in claims if more > own])) for own, xy in claims]

    def _odds_of_change(self, track: Track, others: Sequence[Track]) -> float:
        """`others` are those of the other rest. With no earlier picture, a spot is unchanged if both have a frog."""
        if self._evidence.resumed or track.xy is None:
            return _odds_of(all(self._gap(track.xy, other.xy) > _SAME_SPOT_RADII for other in others))
        return _odds_of(self._evidence.change.share_at(track.xy))

    def _odds_of_colours(self, due: str | None) -> dict[str, float]:
        counts = Counter(track.colour for track in self._known if track.id)
        return {
            colour: (_ITS_TURN if colour == due else 1.0)
            * (_BEYOND_THE_SUPPLY if counts[colour] >= (2 if is_white(colour) else 4) else 1.0)
            for colour in self._evidence.swatches
        }

    def _gap(self, one: Point | None, other: Point | None) -> float:
        return math.dist(one, other) / self._seen.frog_radius if one and other else math.inf

    def _near(self, one: Point | None, other: Point | None, radii: float = _SAME_SPOT_RADII) -> float:
        """1 at the same spot, falling off like a normal curve."""
        return math.exp(-0.5 * (self._gap(one, other) / radii) ** 2)


def _odds_of(changed_share: float) -> float:
    return math.exp(np.interp(changed_share, *_ODDS_OF_A_CHANGE))


def _probability(odds: float) -> float:
    return odds / (1 + odds)


def _coloured(sighting: Track, colours: Mapping[str, float]) -> tuple[float, Track]:
    """How well a sighting fits what else is known of its colour, and what follows from both."""
    read = sighting.colours
    weights = {colour: weight * max(read.get(colour, 0), _FLUKE) for colour, weight in colours.items()}
    return sum(weights.values()), replace(sighting, answers=paired(weights, sighting.places))


def _reread(track: Track, sighting: Track) -> Track:
    """A frog that has not moved is as likely to be there as it was. Its two readings are pooled."""
    first, share = track.first_answers or track.answers, _LATER_READING_SHARE
    pooled: Belief = {
        answer: first.get(answer, 1 - SUREST) ** (1 - share) * sighting.answers.get(answer, 1 - SUREST) ** share
        for answer in {**first, **sighting.answers}
    }
    return replace(track, answers=normalised(pooled), first_answers=first)
