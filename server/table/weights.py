"""Sets what the scale felt against what the camera saw.

It compares totals, not moments, so either sense may be the quicker. A zone is what one load cell carries: a pad, the
bottom, or the whole box.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from core.nenuphar.commands.sensors import Sighting, Unsure
from core.nenuphar.pieces import PADS, place_name

PATIENCE = 1.5
"""Seconds for which one sense may lag behind the other."""
BOX = "box"
Sightings = Mapping[str, Sighting]


@dataclass
class Weights:
    prefix: str
    zones: tuple[str, ...] = ()
    """Empty while there is no scale."""
    unseen: dict[str, Sighting] = field(default_factory=dict)
    """Frogs that only the scale knows of."""
    disputes: dict[str, Unsure] = field(default_factory=dict)
    doubts: list[Unsure] = field(default_factory=list)
    _felt: Counter[str] = field(default_factory=Counter)
    _vouched: set[str] = field(default_factory=set)
    _differs_since: dict[str, tuple[int, float]] = field(default_factory=dict)
    _arrived: dict[str, float] = field(default_factory=dict)
    _added: int = 0

    @property
    def waiting(self) -> bool:
        return bool(self._differs_since)

    def start_from(self, zones: tuple[str, ...], seen: Sightings) -> None:
        """Takes the present count as right: the scale has just come, or has missed some of the play."""
        self.zones = zones
        self._felt = Counter({zone: len(self._in(zone, seen)) for zone in zones})
        self._arrived = dict.fromkeys(seen, float("-inf"))
        self._differs_since.clear()

    def feel(self, frogs: int, pad: str | None) -> None:
        """A negative count has left."""
        self._felt[pad or ("bottom" if "bottom" in self.zones else BOX)] += frogs

    def compare(self, seen: Sightings, now: float, *, camera: bool, looking: bool = False) -> None:
        fresh = [key for key in seen if key not in self._arrived]
        self._arrived |= dict.fromkeys(fresh, now)
        for zone in self.zones:
            difference = self._felt[zone] - len(self._in(zone, seen))
            if not difference:
                self._differs_since.pop(zone, None)
                self._vouched |= {key for key in self._in(zone, seen) if self._arrived.get(key, now) > float("-inf")}
                continue
            if looking or self._differs_since.get(zone, (0,))[0] != difference:
                self._differs_since[zone] = (difference, now)
            if not camera or now - self._differs_since[zone][1] >= PATIENCE:
                del self._differs_since[zone]
                explain = self._explain_more if difference > 0 else self._explain_fewer
                for _ in range(abs(difference)):
                    explain(zone, seen, now, camera)

    def joined(self, seen: Sightings) -> dict[str, Sighting]:
        return {key: self._weighed(sighting) for key, sighting in seen.items()} | self.unseen

    def still_open(self, doubts: list[Unsure]) -> list[Unsure]:
        """A frog that may be missing from the picture is not, if the scale has agreed throughout."""
        agrees = self.zones and not (self.waiting or self.disputes) and self._vouched >= self._arrived.keys()
        return [each for each in doubts if not (agrees and each.could_be)] + self.doubts

    def _in(self, zone: str, seen: Sightings) -> list[str]:
        return [key for key, frog in {**seen, **self.unseen}.items() if zone in (BOX, frog.place)]

    def _explain_more(self, zone: str, seen: Sightings, now: float, camera: bool) -> None:
        just_seen = [key for key in seen if now - self._arrived[key] < 2 * PATIENCE and seen[key].place != zone]
        suspects = [key for key in just_seen if key not in self._vouched and key not in self.disputes]
        if zone != BOX and suspects:
            frog = seen[suspects[-1]]
            text = (
                f"The camera sees this frog on {place_name(frog.place or '')}, but it was felt on {place_name(zone)}."
            )
            self._dispute(frog, text, zone)
            self._felt[zone] -= 1
            self._felt[frog.place or ""] += 1
            return
        self._added += 1
        frog = Sighting.model_validate(
            {"key": f"{self.prefix}-felt{self._added}", "place": None if zone == BOX else zone}
        )
        frog.hidden = camera
        covers = [pad for pad in PADS if any(other.place == pad for other in seen.values())]
        if camera and zone == BOX and covers:
            text = "The scale felt a frog that the camera cannot see. It may lie under another. Where is it?"
            frog.unsure = Unsure(text=text, could_be=[(None, pad) for pad in covers])
        self.unseen[frog.key] = frog

    def _explain_fewer(self, zone: str, seen: Sightings, now: float, camera: bool) -> None:
        there = self._in(zone, seen)
        if unseen := [key for key in there if key in self.unseen]:
            frog = self.unseen.pop(unseen[-1])
            if not camera and zone in PADS:
                # It was knocked off, and a cell under the box feels it arrive on the bottom.
                self.unseen[frog.key] = frog.model_copy(update={"place": "bottom"})
            if not camera and len(there) > 1 and zone != "bottom":
                where = "the box" if zone == BOX else place_name(zone)
                self.doubts.append(
                    Unsure(text=f"A frog left {where}, and the scale cannot tell whose. Check the count.")
                )
            return
        self._felt[zone] += 1
        suspects = [key for key in there if key not in self.disputes]
        if not suspects or (zone == "bottom" and seen[suspects[-1]].key in self._vouched):
            return
        if suspects[-1] in self._vouched:
            self.doubts.append(
                Unsure(text="The scale felt a frog leave that the camera still counts. Check the count.")
            )
        else:
            instead = "bottom" if zone in PADS else None
            self._dispute(
                seen[suspects[-1]], "The camera sees this frog, but the scale did not feel it there.", instead
            )

    def _dispute(self, frog: Sighting, text: str, instead: str | None) -> None:
        self.disputes[frog.key] = Unsure.model_validate({"text": text, "xy": frog.xy, "could_be": [(None, instead)]})

    def _weighed(self, frog: Sighting) -> Sighting:
        unsure = frog.unsure
        if dispute := self.disputes.get(frog.key):
            unsure = dispute.model_copy(update={"could_be": dispute.could_be + (unsure.could_be if unsure else [])})
        elif unsure and unsure.could_be and frog.key in self._vouched:
            # Weight proves that the frog is there, and a cell under each pad proves where. Its colour stays in doubt.
            left = [each for each in unsure.could_be if each[1] == frog.place or (each[1] and BOX in self.zones)]
            unsure = unsure.model_copy(update={"could_be": left}) if left else None
        return frog.model_copy(update={"unsure": unsure})
