"""How likely each answer about one frog is. Stills, video and the scale all speak in these numbers."""

from collections.abc import Callable, Mapping

Answer = tuple[str, str | None]
"""A colour and a place. A place of None means that there is no such frog."""

Belief = Mapping[Answer, float]
"""The probability of each answer. They add up to 1."""

WORTH_A_TAP = 0.05
"""The players are asked when the answer that was counted is at least this likely to be wrong."""


def updated(belief: Belief, likelihood: Callable[[Answer], float]) -> Belief:
    """Bayes' rule: `likelihood` says how well each answer explains some new evidence."""
    weights = {answer: probability * likelihood(answer) for answer, probability in belief.items()}
    total = sum(weights.values())
    return {answer: weight / total for answer, weight in weights.items()} if total else belief


def worth_asking(belief: Belief, counted: Answer, least: float = WORTH_A_TAP) -> Belief:
    """The other answers to offer, the likeliest first. Empty if the counted one is sure enough."""
    others = sorted(((answer, p) for answer, p in belief.items() if answer != counted), key=lambda pair: -pair[1])
    if sum(p for _, p in others) < least:
        return {}
    # One more button on a question costs far less than a question.
    return {answer: p for rank, (answer, p) in enumerate(others) if rank == 0 or p >= WORTH_A_TAP / 10}
