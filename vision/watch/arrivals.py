"""What the video says of how many frogs of each colour came into the box between two rests."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from vision.verdict.tally import USUAL_COUNT, CountPrior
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
    most_of_a_colour: int = 2

    @classmethod
    def of_one_throw(cls, odds: Mapping[str, float], flight: Flight | None = None) -> "Arrivals":
        """`odds` has those of each colour against no throw. A `flight` is a surer sign, and has a colour of its own."""
        if flight:
            odds = {colour: flight.odds_of_landing * each * flight.likelihoods[colour] for colour, each in odds.items()}
        # Children do throw two at once.
        return cls([(1, Counter()), *((each, Counter([colour])) for colour, each in odds.items())], FLUKE / 2)

    @classmethod
    def of_a_pause(cls, due: Sequence[str]) -> "Arrivals":
        """Any number of throws may have been missed. They were most likely made in their turn.

        Fewer are likelier, or a scrap that passes for a frog would bring in a whole lap of frogs that do not show.
        """
        in_turn: list[Hypothesis] = [(COMMON**throws, Counter(due[:throws])) for throws in range(len(due) + 1)]
        return cls(in_turn, RARE / 3 if due else COMMON, _MOST_OF_A_TEAM)

    def priors(self, colours: Sequence[str], known: Counter[str], leaving: Mapping[str, float]) -> list[CountPrior]:
        """For each colour, how likely each number of its frogs is under each hypothesis.

        `known` frogs were there already, and each has the odds in `leaving` of having gone.
        """
        priors = []
        for colour in colours:
            expected = known[colour] + np.array([[came[colour]] for _, came in self.hypotheses])
            counts = np.arange(max(expected.max(), known[colour] + self.most_of_a_colour) + 1)
            weights = np.where(counts > expected, self.one_more, leaving[colour]) ** np.abs(counts - expected)
            # The tally divides each frog's odds by the usual count, which is that of a whole round.
            priors.append(weights * USUAL_COUNT**counts)
        priors[0] *= [[weight] for weight, _ in self.hypotheses]
        return [prior.tolist() for prior in priors]


def odds_of_colours(colours: Sequence[str], counted: Counter[str], due: Sequence[str]) -> dict[str, float]:
    """How much likelier than another each colour is to be thrown next."""
    return {
        colour: (LIKELY if colour in due[:1] else 1)
        * (RARE if counted[colour] >= (_MOST_WHITE if is_white(colour) else _MOST_OF_A_TEAM) else 1)
        for colour in colours
    }


def is_white(colour: str) -> bool:
    return colour.casefold() == "white"
