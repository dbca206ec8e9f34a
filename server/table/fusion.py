"""Sensor fusion: what the scale felt is evidence about the frogs that the camera saw.

A *zone* is what one load cell carries: a pad, the bottom, or the whole box. Totals are compared, not moments, so either
sensor may be the quicker. Once they agree, or have differed for PATIENCE, each frog that is new to its zone is weighed:
an answer about it is the less likely, the more frogs the scale would have had to miscount for it. That updates the
camera's belief, and `worth_asking` alone decides what is then in doubt. Weight that no seen frog explains is a frog
out of sight.
"""

import secrets
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

from core.messages import Message, msg
from core.sensed import Place
from server.table.sightings import NO_FROG, SensorDoubt, Sighting
from vision.belief import Belief, updated, worth_asking
from vision.reading import BOTTOM, PADS

PATIENCE = 1.5
"""Seconds for which one sensor may lag behind the other."""
BOX = "box"

# These three are assumed, not fitted: no physical scale has been measured.
_MISCOUNT = 0.02
"""The probability that the scale misses a frog, invents one, or feels it in the wrong zone."""
_OVERLOOKED = 0.003
"""The least probability of an answer that the scale speaks for, however sure the camera is."""
_HIDING_PLACES = 4
"""The walls and the pads' rims hide a frog on the bottom as often as this many frogs would."""

Sightings = Mapping[str, Sighting]
Zone = str | None
"""None is wherever no load cell feels a frog, and so also stands for "there is no such frog"."""


@dataclass(frozen=True)
class _Evidence:
    seen_in: Zone
    felt_in: Zone
    likelihood: Mapping[Zone, float]
    """Empty for a frog that lay there before the scale was in use."""


class Fusion:
    def __init__(self) -> None:
        self.zones: tuple[str, ...] = ()
        """Empty while there is no scale."""
        self._felt: Counter[Zone] = Counter()
        self._evidence: dict[str, _Evidence] = {}
        self._unseen: dict[str, Sighting] = {}
        self._count_doubts: list[SensorDoubt] = []
        self._unsettled: tuple[object, float] | None = None
        """How the sensors differ, and since when."""

    @property
    def waiting(self) -> bool:
        """Whether one sensor may have yet to report what the other has."""
        return self._unsettled is not None

    def start_from(self, zones: tuple[str, ...], seen: Sightings) -> None:
        """Takes the present count as right: the scale has just come, or has missed some of the play."""
        if zones != self.zones or self.waiting:
            self._evidence = {}
        self.zones, self._unsettled = zones, None
        for frog in self._unweighed(seen):
            self._evidence[frog.key] = _Evidence(self._zone(frog.place), self._zone(frog.place), {})
        self._felt = self._accounted_for(seen)

    def feel(self, frogs: int, pad: str | None) -> None:
        """A negative count has left."""
        self._felt[pad or (BOTTOM if BOTTOM in self.zones else BOX)] += frogs

    def compare(self, seen: Sightings, now: float, *, has_camera: bool, camera_is_busy: bool) -> None:
        if not self.zones:
            return
        surplus = self._surplus(seen)
        # A frog where no cell is agrees with a silent scale, but only once the scale has had its time.
        unfelt = [frog.key for frog in self._unweighed(seen) if self._zone(frog.place) is None]
        if has_camera and (any(surplus.values()) or unfelt):
            if camera_is_busy or not self._unsettled or self._unsettled[0] != (surplus, unfelt):
                self._unsettled = ((surplus, unfelt), now)
            if now - self._unsettled[1] < PATIENCE:
                return
        self._unsettled = None
        self._drop_unseen(seen, has_camera)
        self._weigh(seen)
        self._explain_the_rest(seen, has_camera)

    def frogs(self, seen: Sightings) -> dict[str, Sighting]:
        """Those that the camera saw, with the scale's evidence, and those that only the scale knows of."""
        return {key: self._with_evidence(frog) for key, frog in seen.items()} | self._unseen

    def doubts(self, seen: Sightings, of_camera: list[SensorDoubt]) -> list[SensorDoubt]:
        """Those about no one frog. A scale that has weighed every frog is evidence against one more."""
        weighed_all = all(key in self._evidence and self._evidence[key].likelihood for key in seen)
        if not self.zones or self.waiting or not weighed_all:
            return of_camera + self._count_doubts

        def stands(doubt: SensorDoubt) -> bool:
            belief = updated(doubt.belief, lambda answer: _MISCOUNT if self._zone(answer[1]) else 1.0)
            return not doubt.could_be or bool(worth_asking(belief, NO_FROG))

        return list(filter(stands, of_camera)) + self._count_doubts

    def _zone(self, place: str | None) -> Zone:
        if place and BOX in self.zones:
            return BOX
        return place if place in self.zones else None

    def _unweighed(self, seen: Sightings) -> list[Sighting]:
        return [frog for frog in seen.values() if not self._evidence_for(frog)]

    def _evidence_for(self, frog: Sighting) -> _Evidence | None:
        """What the scale says of this frog. None if it is new, or has been knocked into another zone."""
        evidence = self._evidence.get(frog.key)
        return evidence if evidence and evidence.seen_in == self._zone(frog.place) else None

    def _accounted_for(self, seen: Sightings) -> Counter[Zone]:
        zones = Counter(self._zone(frog.place or BOX) for frog in self._unseen.values())
        for frog in seen.values():
            evidence = self._evidence_for(frog)
            zones[evidence.felt_in if evidence else self._zone(frog.place)] += 1
        return zones

    def _surplus(self, seen: Sightings) -> dict[str, int]:
        """For each zone, how many more frogs were felt than are accounted for."""
        accounted = self._accounted_for(seen)
        return {zone: self._felt[zone] - accounted[zone] for zone in self.zones}

    def _drop_unseen(self, seen: Sightings, has_camera: bool) -> None:
        """With too little weight, a frog that only the scale knew of has come into sight, or has left."""
        for zone in self.zones:
            there = [key for key, frog in self._unseen.items() if self._zone(frog.place or BOX) == zone]
            while there and self._surplus(seen)[zone] < 0:
                frog = self._unseen.pop(there.pop())
                if not has_camera and zone in PADS:
                    self._unseen[frog.key] = frog.model_copy(update={"place": BOTTOM})
                if not has_camera and zone != BOTTOM and self._accounted_for(seen)[zone]:
                    self._count_doubts.append(SensorDoubt(kind="whose_left", text=_whose_left(zone)))

    def _weigh(self, seen: Sightings) -> None:
        together = self._surplus(seen)
        # If one of several new frogs was not felt, it is taken to be the last. The doubt falls on all alike.
        for frog in reversed(self._unweighed(seen)):
            seen_in, surplus = self._zone(frog.place), self._surplus(seen)
            zones = list(dict.fromkeys([seen_in, *self.zones, None]))
            felt_in = min((_miscounts(surplus, seen_in, zone), rank, zone) for rank, zone in enumerate(zones))[2]
            likelihood = {zone: _MISCOUNT ** _miscounts(together, seen_in, zone) for zone in zones}
            self._evidence[frog.key] = _Evidence(seen_in, felt_in, likelihood)

    def _explain_the_rest(self, seen: Sightings, has_camera: bool) -> None:
        for zone, surplus in self._surplus(seen).items():
            for _ in range(surplus):
                frog = _unseen_frog(zone, seen, has_camera)
                self._unseen[frog.key] = frog
            if surplus < 0:
                self._felt[zone] -= surplus
                if zone != BOTTOM and self._accounted_for(seen)[zone]:
                    text = msg("The scale felt a frog leave that the camera still counts. Check the count.")
                    self._count_doubts.append(SensorDoubt(kind="felt_leaving", text=text))

    def _with_evidence(self, frog: Sighting) -> Sighting:
        """It is counted at its likeliest place. Only the players can say that there is no such frog."""
        evidence, colour = self._evidence_for(frog), frog.colour or ""
        if not evidence or not evidence.likelihood or not frog.belief:
            return frog
        prior = dict(frog.belief)
        for place in (*PADS, BOTTOM, None):
            if evidence.likelihood[self._zone(place)] > evidence.likelihood[evidence.seen_in]:
                prior[colour, place] = max(prior.get((colour, place), 0.0), _OVERLOOKED)
        belief = updated(prior, lambda answer: evidence.likelihood[self._zone(answer[1])])
        place = frog.place
        if evidence.felt_in != evidence.seen_in:
            place = max((*PADS, BOTTOM), key=lambda each: belief.get((colour, each), 0.0))
        others = worth_asking(belief, (colour, place))
        unsure = frog.unsure if frog.unsure and not frog.unsure.could_be else None
        if others:
            is_cameras_doubt = frog.unsure and evidence.felt_in == evidence.seen_in
            asked = frog.unsure if frog.unsure and is_cameras_doubt else _disagreement(frog, evidence.felt_in)
            unsure = asked.model_copy(update={"could_be": list(others)})
        return frog.model_copy(update={"place": place, "belief": belief, "unsure": unsure})


def _miscounts(surplus: Mapping[str, int], seen_in: Zone, truly_in: Zone) -> int:
    """How many frogs the scale has wrong, if one frog is not where the camera saw it."""
    errors = [count + (zone == seen_in) - (zone == truly_in) for zone, count in surplus.items()]
    # One too many here and one too few there is one frog, felt in the wrong zone.
    return max(sum(error for error in errors if error > 0), -sum(error for error in errors if error < 0))


def _unseen_frog(zone: str, seen: Sightings, has_camera: bool) -> Sighting:
    unsure = None
    if has_camera and zone == BOX:
        covers = Counter(frog.place for frog in seen.values()) + Counter({BOTTOM: _HIDING_PLACES})
        belief: Belief = {("", place): count / covers.total() for place, count in covers.items()}
        if others := worth_asking(belief, ("", BOTTOM)):
            text = msg("The scale felt a frog that the camera cannot see. It may lie under another. Where is it?")
            unsure = SensorDoubt(kind="unseen", text=text, could_be=[(None, cast(Place, place)) for _, place in others])
    key = f"felt-{secrets.token_hex(4)}"
    return Sighting(key=key, place=None if zone == BOX else cast(Place, zone), hidden=has_camera, unsure=unsure)


def _disagreement(frog: Sighting, felt_in: Zone) -> SensorDoubt:
    if felt_in in (None, BOX, frog.place):
        text = msg("The camera sees this frog, but the scale did not feel it there.")
    else:
        text = msg(
            "The camera sees this frog on {seen}, but it was felt on {felt}.",
            seen=_PLACES[frog.place or BOTTOM],
            felt=_PLACES[felt_in or BOTTOM],
        )
    return SensorDoubt(kind="not_felt", text=text, xy=frog.xy)


def _whose_left(zone: str) -> Message:
    return msg("A frog left {place}, and the scale cannot tell whose. Check the count.", place=_PLACES[zone])


_PLACES = {
    "treble": msg("the treble pad"),
    "bass": msg("the bass pad"),
    "alto": msg("the alto pad"),
    BOTTOM: msg("the bottom"),
    BOX: msg("the box"),
}
