"""What the video says of how many frogs of each colour came into the box between two rests."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.verdict.tally import USUAL_COUNT, tally
from vision.watch.flight import Flight
from vision.watch.odds import COMMON, FLUKE, LIKELY, RARE

_MOST_OF_A_TEAM, _MOST_WHITE = 4, 2

Hypothesis = tuple[float, Counter[str]]
"""A weight, and the frogs that came in."""


@dataclass(frozen=True)
class Arrivals:
    hypotheses: list[Hypothesis]
    one_more: float
    """The odds of each frog that came in beyond those of a hypothesis."""

    @classmethod
    def of_one_throw(cls, odds: Mapping[str, float], flight: Flight | None = None) -> "Arrivals":
        """`odds` has those of each colour against no throw. A `flight` is a surer sign, and has a colour of its own."""
        if flight:
            odds = {colour: flight.odds_of_landing * each * flight.likelihoods[colour] for colour, each in odds.items()}
        # Children do throw two at once.
        return cls([(1, Counter()), *((each, Counter([colour])) for colour, each in odds.items())], FLUKE / 2)

    @classmethod
    def of_a_pause(cls, due: Sequence[str]) -> "Arrivals":
        """Any number of throws may have been missed. They were most likely made in their turn."""
        in_turn: list[Hypothesis] = [(1, Counter(due[:throws])) for throws in range(len(due) + 1)]
        return cls(in_turn, RARE if due else COMMON)

    def priors(
        self, colours: Sequence[str], known: Counter[str], leaving: Mapping[str, float], odds: Array
    ) -> list[Array]:
        """For each colour, the probability that 0, 1, 2 and so on of its frogs are among the candidates with `odds`.

        `known` frogs were there already, and each has the odds in `leaving` of having gone. One throw brings one frog,
        so each colour's prior takes in what the picture shows of the other colours.
        """
        tables = [self._by_hypothesis(colour, known[colour], leaving[colour]) for colour in colours]
        # The tally divides each frog's odds by the usual count, which is that of a whole round.
        neutral = [USUAL_COUNT ** np.arange(table.shape[1]) for table in tables]
        shown = tally(odds, [each.tolist() for each in neutral], RARE).thrown
        fits = np.array([table @ each for table, each in zip(tables, shown, strict=True)])
        weights = np.array([weight for weight, _ in self.hypotheses])
        priors = [(weights * np.delete(fits, index, 0).prod(0)) @ table for index, table in enumerate(tables)]
        return [prior * each / (prior @ each) for prior, each in zip(priors, neutral, strict=True)]

    def _by_hypothesis(self, colour: str, known: int, leaving: float) -> Array:
        """Hypotheses x counts: the weight of each count of this colour."""
        expected = known + np.array([[came[colour]] for _, came in self.hypotheses])
        is_a_pause = self.one_more > FLUKE
        beyond = np.arange(max(expected.max() + 1, _MOST_OF_A_TEAM * is_a_pause) + 1) - expected
        return np.asarray(np.where(beyond > 0, self.one_more, leaving) ** np.abs(beyond))


def odds_of_colours(colours: Sequence[str], counted: Counter[str], due: Sequence[str]) -> dict[str, float]:
    """How much likelier than another each colour is to be thrown next."""
    return {
        colour: (LIKELY if colour in due[:1] else 1)
        * (RARE if counted[colour] >= (_MOST_WHITE if is_white(colour) else _MOST_OF_A_TEAM) else 1)
        for colour in colours
    }


def is_white(colour: str) -> bool:
    return colour.casefold() == "white"
