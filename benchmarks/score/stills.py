"""Marks the reader's answers on the rounds of a table."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path

from benchmarks.score.marks import Marks
from benchmarks.score.reliability import Claim, frog_claims, round_probability
from benchmarks.score.truth import Counts, Round, counts_of, difference
from hardware.photos import load_photo
from vision.belief import Answer
from vision.errors import CannotSee
from vision.model import TableModel
from vision.reader import read
from vision.reading import PADS, Reading
from vision.scene import Scene, find_scene

MOST_QUESTIONS = 4
"""Players would rather count by eye than answer more."""


def read_rounds(model: TableModel, rounds: list[Round]) -> Iterator[Marks]:
    """As `swampside read` does it, with the start picture and the frogs thrown."""

    @cache
    def scene(start: Path | None) -> Scene | None:
        try:
            return find_scene(model, load_photo(start)) if start else None
        except CannotSee:
            return None

    for truth in rounds:
        try:
            yield mark_round(truth, read(model, load_photo(truth.image), scene(truth.start), truth.thrown))
        except CannotSee as fault:
            yield mark_refusal(truth, str(fault))


def mark_refusal(truth: Round, why: str) -> Marks:
    return Marks(_asked_of(truth) + Counter(refused=1), mistakes=[f"{round_name(truth)} refused: {why}"])


def mark_round(truth: Round, reading: Reading) -> Marks:
    counted, choices, tally = counts_of(reading), _choices(reading), _asked_of(truth)
    right, mendable = counted == truth.counts, _mendable(truth.counts, counted, choices[:MOST_QUESTIONS])
    tally.update(
        right=right,
        clear_right=right and truth.clear,
        plain_sure=reading.sure and truth.clear and truth.all_seen,
        picks_right=picks_on_pads(counted) == picks_on_pads(truth.counts),
        unasked_wrong=not mendable,
        questions=len(choices),
        sure_wrong=reading.sure and not right,
    )
    probability = round_probability(reading)
    marks = Marks(tally, frog_claims=frog_claims(reading, truth.frogs), round_claims=[Claim(probability, right)])
    if not right:
        notes = ["clear" if truth.clear else "unclear", "asked" if mendable else "UNASKED", f"{probability:.0%} sure"]
        marks.mistakes.append(f"{round_name(truth)} ({', '.join(notes)}): {difference(truth.counts, counted)}")
    return marks


def round_name(truth: Round) -> str:
    return f"{truth.image.parent.name}/{truth.image.name}"


def _asked_of(truth: Round) -> Counter[str]:
    return Counter(rounds=1, readings=1, clear=int(truth.clear), plain=int(truth.clear and truth.all_seen))


def picks_on_pads(counts: Counts) -> list[object]:
    return [_picks(counts, pad) for pad in PADS]


def _picks(counts: Counts, pad: str) -> object:
    """All that the picking order on a pad depends on."""
    teams = {colour: count for (colour, place), count in counts.items() if place == pad}
    if "white" in map(str.casefold, teams):
        # The picture does not show whose it is, so any count may matter.
        return teams
    levels = sorted(set(teams.values()), reverse=True)
    order = [{colour for colour, count in teams.items() if count == level} for level in levels]
    return order, len(teams) == 1 and levels[0] >= 2


def _choices(reading: Reading) -> list[list[Answer]]:
    """For each frog or spot that is asked about, what was counted and then the other answers offered."""
    frogs = {frog.id: frog for frog in reading.frogs}
    questions: dict[object, list[Answer]] = {}
    for number, doubt in enumerate(reading.doubts):
        frog = None if doubt.frog is None else frogs.get(doubt.frog)
        counted: Answer = (frog.colour, frog.place) if frog else ("", None)
        questions.setdefault(frog or number, [counted]).extend(doubt.could_be)
    return list(questions.values())


def _mendable(truth: Counts, counted: Counts, choices: list[list[Answer]]) -> bool:
    """Whether some answers to the questions make every pad right."""
    wanted: Counter[Answer] = Counter(truth.elements())
    wanted.update(answers[0] for answers in choices)
    wanted.subtract(counted.elements())
    on_pads = Counter({answer: count for answer, count in wanted.items() if answer[1] in PADS})
    return any(Counter(answer for answer in given if answer[1] in PADS) == on_pads for given in product(*choices))
