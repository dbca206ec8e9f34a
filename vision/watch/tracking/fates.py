"""All that may have happened between two rests, to each known frog and to the one that flew in, with its odds.

A weight is relative to nothing having happened, and to each sighting being no frog.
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
from vision.watch.odds import BOUNCE_RADII, COMMON, FLUKE, FREAK, HANDFUL_OF_FROGS, LIKELY, RARE, SAME_SPOT_RADII
from vision.watch.tracking.track import SUREST, Track, is_white, normalised, pads_near, paired, totals

_ODDS_OF_A_CHANGE = ((0.02, 0.12, 0.35, 0.6), np.log((0.001, 0.5, 15, 100)))
"""How the share of a frog's middle that changed speaks for a frog having come or gone there."""
_LATER_READING_SHARE = 1 / 3
"""A frog is best read when it lands. Later readings mostly repeat the same pixels, with more around them."""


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
        surplus = sum(each.is_plain for each in sightings) - sum(bool(each.id) for each in known)
        # A handful of new frogs at once means that the video has skipped some throws.
        self._break = evidence.interrupted or surplus >= HANDFUL_OF_FROGS
        self._fresh = self._odds_of_changes()
        self._next_colour = self._odds_of_colours(None if self._break else due)

    def of_known(self, track: Track) -> list[Fate]:
        changed = 0.0 if track.hidden else _probability(self._odds_of_change(track, self._sightings))
        fates = [*self._sighted(track, changed), *self._unsighted(track, changed)]
        least = (1 - SUREST) * max(fate.weight for fate in fates if fate.sighting is None)
        return [fate for fate in fates if fate.weight > least]

    def of_unseen_throw(self) -> list[Fate]:
        """With no flight to go by, only what the reader counts can be the frog that was thrown."""
        odds = RARE if self._evidence.hand else COMMON if self._evidence.rearranged else FLUKE
        landings = self._landings(self._next_colour)
        return [
            Fate(1 / odds, None),
            *(fate for fate, each in zip(landings, self._sightings, strict=True) if each.odds > 1),
        ]

    def of_flight(self, flight: Flight) -> list[Fate]:
        """A frog in the air is out of the walls' shade, so its colour there is a second opinion."""
        colours = {colour: odds * flight.likelihoods[colour] for colour, odds in self._next_colour.items()}
        fates = [Fate(1 / flight.odds_of_landing, None), *self._landings(colours)]
        for patch in self._evidence.change.patches:
            explained = any(self._near(patch.xy, each.xy, 1) > 0.5 for each in self._changed_sightings())
            if patch.inside and not explained and (colour := self._evidence.colour_of(patch)):
                places = dict.fromkeys([BOTTOM, *pads_near(self._seen, patch.xy, 1)], COMMON)
                places[[*pads_near(self._seen, patch.xy, -0.5), BOTTOM][0]] = 1
                odds = COMMON * _odds_of(self._evidence.change.share_at(patch.xy))
                fates.append(Fate(odds * colours[colour], Track(paired({colour: 1}, places), 1.0, patch.xy)))
        unseen = Track(paired(colours, self._hiding_places(flight.end)), 1.0, flight.end, hidden=True)
        return [*fates, Fate(RARE * sum(colours.values()), unseen)]

    def unclaimed(self) -> list[Track]:
        """Each sighting, as it stands if it is neither a known frog nor the one that was thrown."""
        # With no hand and no break, it came along with the throw: children do throw two at once.
        arrival = COMMON if self._break else FLUKE if self._evidence.hand else FLUKE / 2
        tracks = []
        for sighting, fresh in zip(self._sightings, self._fresh, strict=True):
            fit, track = _coloured(sighting, self._next_colour)
            # It has come just now, or it has been there all along.
            odds = sighting.odds * (arrival * fresh * fit + FREAK)
            # Changed pixels alone do not make a frog of what the reader takes for something else.
            tracks.append(track.with_odds(odds if sighting.odds > 1 else min(odds, 1)))
        return tracks

    def _landings(self, colours: Mapping[str, float]) -> Iterator[Fate]:
        for number, (sighting, fresh) in enumerate(zip(self._sightings, self._fresh, strict=True)):
            fit, track = _coloured(sighting, colours)
            # Where a frog of the same colour lay, a landing changes few pixels, so a faint change is enough.
            twin = max((self._near(old.xy, track.xy) for old in self._known if old.colour == track.colour), default=0)
            change = max(fresh, min(fresh / RARE**twin, 1 / RARE))
            yield Fate(sighting.odds * change * fit, replace(track, exists=1.0), number)

    def _sighted(self, track: Track, changed: float) -> Iterator[Fate]:
        colours = track.colours
        mobility = LIKELY if self._break or (track.xy and self._evidence.reached(track.xy)) else COMMON
        for number, (sighting, fresh) in enumerate(zip(self._sightings, self._fresh, strict=True)):
            if not track.hidden and changed < FLUKE and self._gap(track.xy, sighting.xy) > BOUNCE_RADII:
                continue
            fit, found = _coloured(sighting, colours)
            found = replace(found, exists=1.0, id=track.id, swapped=track.swapped)
            in_place = LIKELY * self._near(track.xy, sighting.xy) / (1 + fresh)
            if track.hidden and not sighting.hidden:
                # Only a hand or another frog can bring it out. Where it was put may be off by a bounce.
                disturbed = self._break or self._evidence.hand or set(self._changed_sightings()) - {sighting}
                out = (COMMON if disturbed else FLUKE) * fresh + RARE * self._near(track.xy, sighting.xy, 2)
                yield Fate(sighting.odds * track.exists * fit * (in_place + out), found, number)
                continue
            # Where no pixel changed, another colour can only be a misreading.
            same = replace(_reread(track, sighting), xy=sighting.xy if fresh > 1 else track.xy)
            yield Fate(sighting.odds * max(fit, RARE / (1 + fresh)) * in_place, same, number)
            if fit > 2 * FLUKE:
                moved = mobility * changed * fresh / (1 + (self._gap(track.xy, sighting.xy) / BOUNCE_RADII) ** 2)
                yield Fate(sighting.odds * track.exists * fit * moved, found, number)

    def _unsighted(self, track: Track, changed: float) -> list[Fate]:
        if track.hidden or track.xy is None:
            return [Fate(1, track)]
        hidden = replace(track, hidden=True)
        others = [each for each in self._changed_sightings() if each.colour != track.colour]
        cover = max((self._near(track.xy, each.xy) for each in others), default=0)
        taken = self._evidence.reached(track.xy) or track.colour in self._evidence.new_outside
        # Two of one colour that lie on each other are mostly read as one.
        twins = [each for each in self._known if each.id and each is not track and each.colour == track.colour]
        twin = max((self._near(track.xy, each.xy) for each in twins), default=0) if track.id else 0
        overlooked = Fate(RARE ** (1 - twin) * (1 - changed), track if track.id else track.with_odds(track.odds / 2))
        covered = Fate(changed * cover, hidden)
        knocked_out_of_sight = Fate(RARE * changed, hidden.moved_to(self._hiding_places(track.xy)))
        gone = Fate(changed * (1 - track.exists + (LIKELY if taken else FLUKE)), None)
        return [overlooked, covered, knocked_out_of_sight, gone]

    def _hiding_places(self, xy: Point) -> dict[str, float]:
        """What lies on a pad shows, unless it is under another frog, or behind a cup's wall."""
        change = self._evidence.change
        hosts = [
            (host.place, change.share_around(host.xy) / RARE * self._near(xy, host.xy, BOUNCE_RADII))
            for host in self._sightings
            if host.xy and any(self._near(track.xy, host.xy) > 0.5 for track in self._known)
        ]
        return totals([(BOTTOM, 1), *((pad, COMMON) for pad in pads_near(self._seen, xy, 1)), *hosts])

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
            return _odds_of(all(self._gap(track.xy, other.xy) > SAME_SPOT_RADII for other in others))
        return _odds_of(self._evidence.change.share_at(track.xy))

    def _odds_of_colours(self, due: str | None) -> dict[str, float]:
        counts = Counter(track.colour for track in self._known if track.id)
        return {
            colour: (LIKELY if colour == due else 1.0)
            * (RARE if counts[colour] >= (2 if is_white(colour) else 4) else 1.0)
            for colour in self._evidence.swatches
        }

    def _gap(self, one: Point | None, other: Point | None) -> float:
        return math.dist(one, other) / self._seen.frog_radius if one and other else math.inf

    def _near(self, one: Point | None, other: Point | None, radii: float = SAME_SPOT_RADII) -> float:
        """1 at the same spot, falling off like a normal curve."""
        return math.exp(-0.5 * (self._gap(one, other) / radii) ** 2)


def _odds_of(changed_share: float) -> float:
    return math.exp(np.interp(changed_share, *_ODDS_OF_A_CHANGE))


def _probability(odds: float) -> float:
    return odds / (1 + odds)


def _coloured(sighting: Track, colours: Mapping[str, float]) -> tuple[float, Track]:
    """How well a sighting fits what else is known of its colour, and what follows from both."""
    read = sighting.colours
    weights = {colour: weight * max(read.get(colour, 0), FLUKE) for colour, weight in colours.items()}
    return sum(weights.values()), replace(sighting, answers=paired(weights, sighting.places))


def _reread(track: Track, sighting: Track) -> Track:
    """A frog that has not moved is as likely to be there as it was. Its two readings are pooled."""
    first, share = track.first_answers or track.answers, _LATER_READING_SHARE
    pooled: Belief = {
        answer: first.get(answer, 1 - SUREST) ** (1 - share) * sighting.answers.get(answer, 1 - SUREST) ** share
        for answer in {**first, **sighting.answers}
    }
    return replace(track, answers=normalised(pooled), first_answers=first)
