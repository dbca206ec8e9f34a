"""A frog, or something that may be one, with its probabilities."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from vision.belief import Answer, Belief
from vision.reading import BOTTOM, Frog, Point, Reading
from vision.watch.motion.masks import depth_inside
from vision.watch.odds import LIKELY

Key = TypeVar("Key")

SUREST = 0.999
"""No single picture is trusted further than this."""


@dataclass(frozen=True, eq=False)
class Track:
    answers: Belief
    """Its colour and place, if it is there."""
    exists: float
    xy: Point | None
    hidden: bool = False
    id: int = 0
    """0 until it is counted."""
    counted: Answer | None = None
    first_answers: Belief | None = None
    """As it was read when it came to rest, if it has been read again since."""
    swapped: float = 0.0
    """For a white frog, the probability that it has changed places with the other."""

    @classmethod
    def of(cls, belief: Belief, xy: Point | None, hidden: bool = False) -> "Track":
        there = {answer: probability for answer, probability in belief.items() if answer[1] is not None}
        return cls(normalised(there), min(sum(there.values()), SUREST), xy, hidden)

    @classmethod
    def of_frog(cls, frog: Frog) -> "Track":
        return cls.of(frog.belief or {(frog.colour, frog.place): 1.0}, frog.xy, frog.hidden or frog.xy is None)

    @property
    def answer(self) -> Answer:
        return self.counted or max(self.answers, key=self.answers.__getitem__)

    @property
    def colour(self) -> str:
        return self.answer[0]

    @property
    def place(self) -> str:
        return self.answer[1] or BOTTOM

    @property
    def odds(self) -> float:
        return self.exists / max(1 - self.exists, 1 - SUREST)

    @property
    def is_plain(self) -> bool:
        return not self.hidden and self.odds > LIKELY

    @property
    def colours(self) -> dict[str, float]:
        return totals((colour, probability) for (colour, _), probability in self.answers.items())

    @property
    def places(self) -> dict[str, float]:
        return totals((place or BOTTOM, probability) for (_, place), probability in self.answers.items())

    def with_odds(self, odds: float) -> "Track":
        return replace(self, exists=odds / (1 + odds))

    def moved_to(self, places: Mapping[str, float]) -> "Track":
        return replace(self, answers=paired(self.colours, places), counted=None, first_answers=None)


def sightings_in(reading: Reading) -> list[Track]:
    """The frogs of a still reading, and the spots at which it suspects one."""
    frogs = [Track.of_frog(frog) for frog in reading.frogs if frog.xy]
    suspects = [
        Track.of(dict(zip(doubt.could_be, doubt.probabilities, strict=True)), doubt.xy)
        for doubt in reading.doubts
        if doubt.frog is None and doubt.xy and doubt.could_be
    ]
    # A spot that cannot be seen may well hide a frog, but it does not show one.
    suspects = [track.with_odds(min(track.odds, 1)) for track in suspects]
    return [track for track in frogs + suspects if track.answers]


def is_white(colour: str) -> bool:
    return colour.casefold() == "white"


def pads_near(scene: Reading, xy: Point, radii: float) -> list[str]:
    """Those within so many frogs' radii of a point."""
    return [pad.name for pad in scene.pads if depth_inside(pad.outline, xy) > -radii * scene.frog_radius]


def paired(colours: Mapping[str, float], places: Mapping[str, float]) -> Belief:
    return normalised({(colour, place): p * q for colour, p in colours.items() for place, q in places.items()})


def normalised(weights: Mapping[Answer, float]) -> Belief:
    """Without the answers that are too unlikely to matter."""
    least = (1 - SUREST) * sum(weights.values())
    kept = {answer: weight for answer, weight in weights.items() if weight > least}
    total = sum(kept.values())
    return {answer: weight / total for answer, weight in kept.items()}


def totals(weights: Iterable[tuple[Key, float]]) -> dict[Key, float]:
    sums: dict[Key, float] = defaultdict(float)
    for key, weight in weights:
        sums[key] += weight
    return dict(sums)
