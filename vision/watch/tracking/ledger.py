"""The frogs of one round, in the order of their throws, carried from rest to rest."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from vision.belief import WORTH_A_TAP, Belief
from vision.reading import Frog, Reading
from vision.watch.evidence.evidence import Evidence
from vision.watch.tracking.doubts import doubt_about
from vision.watch.tracking.fates import Fate, Fates
from vision.watch.tracking.stories import tracks_after
from vision.watch.tracking.track import Track, is_white, sightings_in, totals

_ODDS_TO_RECOUNT = 2.0
"""A frog that has not moved keeps its answer until another is so much likelier, or a close call would flicker."""


@dataclass(frozen=True)
class Ledger:
    tracks: tuple[Track, ...] = ()
    last_id: int = 0

    @classmethod
    def at_start(cls, seen: Reading) -> "Ledger":
        return cls().holding(sightings_in(seen))

    @classmethod
    def of_frogs(cls, frogs: Sequence[Frog]) -> "Ledger":
        ids = [frog.id for frog in frogs]
        ids = ids if all(ids) and len(set(ids)) == len(ids) else list(range(1, len(ids) + 1))
        tracks = [
            replace(Track.of_frog(frog), id=id, counted=(frog.colour, frog.place))
            for id, frog in zip(ids, frogs, strict=True)
        ]
        return cls(tuple(tracks), max(ids, default=0))

    def after(self, seen: Reading, evidence: Evidence, due: str | None) -> "Ledger":
        """`due` is the colour that ought to have been thrown."""
        known = [replace(track, xy=track.xy and evidence.change.carried(track.xy)) for track in self.tracks]
        fates = Fates(known, sightings_in(seen), seen, evidence, due)
        # Frogs of one colour compete for the same sightings, and the search is quickest with those together.
        choices = [fates.of_known(track) for track in sorted(known, key=lambda track: track.colour)]

        def given(throw: list[Fate]) -> Ledger:
            tracks = tracks_after([throw, *choices], fates.unclaimed())
            return self.holding(sorted(tracks, key=lambda track: track.colour != due))

        later = given(fates.of_unseen_throw())
        new = [track for track in later.tracks if not 0 < track.id <= self.last_id]
        # Following a flight is costly, and most throws are plain without it.
        plain = len(new) == 1 and new[0].exists * new[0].colours.get(due or new[0].colour, 0) > 1 - WORTH_A_TAP / 5
        return later if plain or not evidence.flight else given(fates.of_flight(evidence.flight))

    def holding(self, tracks: Iterable[Track]) -> "Ledger":
        """Counts those that are likely to be there, and keeps as suspects those that are worth a question."""
        kept, last_id = [], self.last_id
        for track in tracks:
            best = max(track.answers, key=track.answers.__getitem__)
            stands = track.counted and track.answers.get(track.counted, 0) * _ODDS_TO_RECOUNT > track.answers[best]
            if track.odds * (_ODDS_TO_RECOUNT if track.id else 1) > 1:
                last_id += not track.id
                kept.append(replace(track, id=track.id or last_id, counted=track.counted if stands else best))
            elif track.exists >= WORTH_A_TAP:
                kept.append(replace(track, id=0, counted=None))
        return Ledger(tuple(sorted(kept, key=lambda track: (not track.id, track.id))), last_id)

    def reading(self, scene: Reading) -> Reading:
        """Its frogs and doubts, with the box and pads of `scene`, and the doubts there that are about no one spot."""
        whites = [track for track in self.tracks if track.id and is_white(track.colour)]
        frogs, doubts = [], [doubt for doubt in scene.doubts if doubt.frog is None and doubt.xy is None]
        for track in self.tracks:
            twin = next((other for other in whites if other is not track and track in whites), track)
            belief = _belief(track, twin)
            if track.id:
                frogs.append(Frog(track.colour, track.place, track.xy, track.hidden, track.id, belief))
            if doubt := doubt_about(track, belief, twin.answer if track.swapped else None):
                doubts.append(doubt)
        doubts.sort(key=lambda doubt: -sum(doubt.probabilities))
        return replace(scene, frogs=tuple(frogs), doubts=tuple(doubts))


def _belief(track: Track, twin: Track) -> Belief:
    """`twin` is the other white frog, or else the track itself."""
    shares = ((1 - track.swapped, track), (track.swapped, twin))
    there = totals(
        (answer, track.exists * share * p) for share, each in shares if share for answer, p in each.answers.items()
    )
    return there | {(track.colour, None): max(0.0, 1 - track.exists)}
