"""From the tally to the frogs that are counted, each with the probability of every answer about it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Array
from vision.belief import Answer, Belief
from vision.odds import fitted
from vision.reading import BOTTOM, PADS
from vision.verdict.blind_spots import BlindSpot
from vision.verdict.candidates import Candidate
from vision.verdict.tally import tally

PLACES = (*PADS, BOTTOM)
_LEAST_KEPT = 1e-4


@dataclass(frozen=True, eq=False)
class Finding:
    answer: Answer
    """What is counted. Its place is None for a candidate that is more likely no frog."""
    belief: Belief
    xy: Array | None
    """Where it is, or where it would be if it were on a pad."""
    candidate: Candidate | None = None
    """None for a frog that was thrown and does not show."""
    surplus: bool = False
    """More of its colour show than were thrown."""


def weigh(
    candidates: list[Candidate],
    spots: list[BlindSpot],
    colours: tuple[str, ...],
    thrown: Mapping[str, int] | None,
    tilt: float = 0.0,
) -> list[Finding]:
    on_bottom = fitted().unseen_on_bottom + fitted().unseen_behind_things * np.tan(tilt) ** 2
    showing = sum((each.places for each in candidates if each.odds.sum() > 1), np.zeros(len(PLACES)))
    traceless = np.append(fitted().unseen_in_a_heap * np.square(showing[:-1]), on_bottom)
    for spot in spots:
        traceless[PLACES.index(spot.place)] += spot.rate
    counts = None if thrown is None else [max(0, thrown.get(colour, 0)) for colour in colours]
    odds = np.array([each.odds for each in candidates]).reshape(-1, len(colours))
    result = tally(odds, counts, traceless.sum(), fitted().unseen_clumping)
    rows = list(zip(candidates, result.probabilities, result.best, strict=True))
    if counts is None:
        return [_as_seen(candidate, row, best, colours) for candidate, row, best in rows]
    findings = []
    for index, (colour, count) in enumerate(zip(colours, counts, strict=True)):
        # Where the frogs of this colour are, if they are not those that were counted.
        others = [(candidate.xy, row[index] * candidate.places) for candidate, row, best in rows if best != index]
        others += [(spot.xy, 1e-9 * np.eye(len(PLACES))[PLACES.index(spot.place)]) for spot in spots]
        elsewhere = sum(places for _, places in others) + (result.unseen[index] + 1e-9) * traceless / traceless.sum()
        counted = [_as_seen(candidate, row, best, colours) for candidate, row, best in rows if best == index]
        if len(counted) > count:
            findings += _with_surplus(counted)
            continue
        findings += [_accounted_for(finding, elsewhere / elsewhere.sum()) for finding in counted]
        likeliest = max(others, key=lambda other: other[1][:-1].sum(), default=(None,))[0]
        findings += _unseen(colour, count - len(counted), elsewhere / elsewhere.sum(), likeliest)
    return findings


def _as_seen(candidate: Candidate, row: Array, best: int, colours: tuple[str, ...]) -> Finding:
    colour = colours[best] if best < len(colours) else colours[row[:-1].argmax()]
    belief: dict[Answer, float] = {
        (name, place): float(of_colour * of_place)
        for name, of_colour in zip(colours, row, strict=False)
        for place, of_place in zip(PLACES, candidate.places, strict=True)
    }
    place = (candidate.pad.name if candidate.on_pad > 0.5 else BOTTOM) if best < len(colours) else None
    return Finding((colour, place), _tidy(belief | {(colour, None): float(row[-1])}), candidate.xy, candidate)


def _accounted_for(finding: Finding, elsewhere: Array) -> Finding:
    """A frog of its colour was thrown. If this piece is not that frog, the frog lies somewhere else."""
    colour, place = finding.answer
    belief: defaultdict[Answer, float] = defaultdict(float)
    for (other_colour, other_place), probability in finding.belief.items():
        if other_place is None or (other_colour != colour and other_place == place == BOTTOM):
            for name, share in zip(PLACES, elsewhere, strict=True):
                belief[colour, name] += probability * float(share)
        else:
            belief[other_colour, other_place] += probability
    return replace(finding, belief=_tidy(belief))


def _unseen(colour: str, count: int, elsewhere: Array, xy: Array | None) -> Iterator[Finding]:
    """The chances that some are on a pad go to as few of them as can carry them, so that one question covers it."""
    on_pads = count * elsewhere[:-1]
    for _ in range(count):
        share = on_pads / max(1.0, on_pads.sum())
        places, on_pads = np.append(share, 1 - share.sum()), on_pads - share
        belief = _tidy({(colour, place): float(p) for place, p in zip(PLACES, places, strict=True)})
        yield Finding(max(belief, key=belief.__getitem__), belief, xy)


def _with_surplus(counted: list[Finding]) -> list[Finding]:
    """The count of throws is wrong, or else a frog is: in one of the places, the least certain one."""
    weakest = {each.answer: each for each in sorted(counted, key=lambda each: -each.belief[each.answer])}

    def doubted(finding: Finding) -> Finding:
        belief = Counter(finding.belief)
        belief.update({(finding.answer[0], None): 1 / len(weakest)})
        return replace(finding, belief=_tidy(belief), surplus=True)

    return [doubted(each) if each in weakest.values() else each for each in counted]


def _tidy(belief: Belief) -> Belief:
    kept = {answer: probability for answer, probability in belief.items() if probability >= _LEAST_KEPT}
    return {answer: probability / sum(kept.values()) for answer, probability in kept.items()}
