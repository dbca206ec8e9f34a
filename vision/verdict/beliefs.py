"""From the tally to the frogs that are counted, each with the probability of every answer about it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Array
from vision.belief import WORTH_A_TAP, Answer, Belief
from vision.odds import fitted
from vision.reading import BOTTOM, PADS
from vision.verdict.blind_spots import BlindSpot
from vision.verdict.candidates import Candidate
from vision.verdict.tally import CountPrior, each_alone, tally

PLACES = (*PADS, BOTTOM)
_LEAST_KEPT = 1e-4
_SETTLED = 1 - WORTH_A_TAP / 2
"""The probability from which a colour's number of frogs counts as known."""


@dataclass(frozen=True, eq=False)
class Finding:
    answer: Answer
    """What is counted. Its place is None if there is more likely no such frog."""
    belief: Belief
    xy: Array | None
    """Where it is, or where it would be if it were on a pad."""
    candidate: Candidate | None = None
    """None for a frog that does not show."""
    surplus: bool = False
    """More things of its colour show than there can be frogs."""


def weigh(
    candidates: list[Candidate],
    spots: list[BlindSpot],
    colours: tuple[str, ...],
    priors: Sequence[CountPrior] | None,
    tilt: float = 0.0,
) -> list[Finding]:
    """`priors` has one for each colour. Without them, each candidate is judged alone."""
    odds = np.array([each.capped_odds if priors else each.odds for each in candidates]).reshape(-1, len(colours))
    if priors is None:
        return [
            _as_seen(each, row, row.argmax(), colours) for each, row in zip(candidates, each_alone(odds), strict=True)
        ]
    traceless = _traceless(candidates, spots, tilt)
    result = tally(odds, priors, traceless.sum(), fitted().unseen_clumping)
    rows = list(zip(candidates, result.probabilities.copy(), result.best, strict=True))
    seen = [_as_seen(candidate, row, best, colours) for candidate, row, best in rows]
    findings = []
    for index, colour in enumerate(colours):
        counted = [finding for finding, best in zip(seen, result.best, strict=True) if best == index]
        unseen = (result.unseen[index] + 1e-9) * traceless / traceless.sum()
        missing = int(result.thrown[index].argmax()) - len(counted)
        is_settled = result.thrown[index].max() - result.surplus[index] > _SETTLED
        if not is_settled and missing <= 0:
            findings += [*counted, *_perhaps_unseen(colour, unseen, spots)]
            continue
        # Where the frogs of this colour are, if they are not those that were counted.
        others = [(candidate.xy, row[index] * candidate.places) for candidate, row, best in rows if best != index]
        others += [(spot.xy, 1e-9 * np.eye(len(PLACES))[PLACES.index(spot.place)]) for spot in spots]
        elsewhere = sum(places for _, places in others) + unseen
        findings += [_accounted_for(each, elsewhere / elsewhere.sum()) for each in counted] if is_settled else counted
        likeliest = max(others, key=lambda other: other[1][:-1].sum(), default=(None,))[0]
        findings += _unseen(
            colour, missing, elsewhere / max(elsewhere.sum(), 1e-9 if is_settled else missing), likeliest
        )
        for _, row, _ in rows:
            row[-1], row[index] = row[-1] + row[index], 0
    findings += [_as_seen(candidate, row, best, colours) for candidate, row, best in rows if best == len(colours)]
    too_many = {colour for colour, surplus in zip(colours, result.surplus, strict=True) if surplus > WORTH_A_TAP}
    return [replace(finding, surplus=finding.answer[0] in too_many) for finding in findings]


def _traceless(candidates: list[Candidate], spots: list[BlindSpot], tilt: float) -> Array:
    """For each of PLACES, how many frogs of one colour are expected to lie there with no trace in the picture."""
    on_bottom = fitted().unseen_on_bottom + fitted().unseen_behind_things * np.tan(tilt) ** 2
    showing = sum((each.places for each in candidates if each.odds.sum() > 1), np.zeros(len(PLACES)))
    rates = np.append(fitted().unseen_in_a_heap * np.square(showing[:-1]), on_bottom)
    for spot in spots:
        rates[PLACES.index(spot.place)] += spot.rate
    return rates


def _as_seen(candidate: Candidate, row: Array, best: int, colours: tuple[str, ...]) -> Finding:
    colour = colours[best] if best < len(colours) else colours[row[:-1].argmax()]
    belief: dict[Answer, float] = {
        (name, place): float(of_colour * of_place)
        for name, of_colour in zip(colours, row, strict=False)
        for place, of_place in zip(PLACES, candidate.places, strict=True)
    }
    place = (candidate.pad if candidate.on_pad > 0.5 else BOTTOM) if best < len(colours) else None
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


def _perhaps_unseen(colour: str, expected: Array, spots: list[BlindSpot]) -> Iterator[Finding]:
    """One more frog may have been thrown, and lie on a pad with no trace. `expected` is for each of PLACES."""
    for pad, chance in zip(PADS, np.minimum(expected, 0.5).tolist(), strict=False):
        if chance > _LEAST_KEPT:
            xy = next((spot.xy for spot in spots if spot.place == pad), None)
            yield Finding((colour, None), {(colour, pad): chance, (colour, None): 1 - chance}, xy)


def _tidy(belief: Belief) -> Belief:
    kept = {answer: probability for answer, probability in belief.items() if probability >= _LEAST_KEPT}
    return {answer: probability / sum(kept.values()) for answer, probability in kept.items()}
