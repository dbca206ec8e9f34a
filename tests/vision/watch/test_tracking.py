"""The probabilities and the questions, without any pictures."""

import random
from itertools import product
from math import prod

import pytest

from vision.belief import worth_asking
from vision.reading import Reading
from vision.watch.tracking.fates import Fate
from vision.watch.tracking.ledger import Ledger
from vision.watch.tracking.stories import tracks_after
from vision.watch.tracking.track import Track

COLOURS = ("red", "blue", "green", "pink")


def track(colour, place, exists=1.0, **more):
    return Track({(colour, place): 1.0}, exists, (0, 0), **more)


@pytest.mark.parametrize("seed", range(20))
def test_the_search_agrees_with_trying_every_story(seed):
    rng = random.Random(seed)
    shown = [track(colour, "bass", rng.uniform(0.05, 0.45)) for colour in COLOURS[:2]]
    fates = [
        [Fate(rng.uniform(0.2, 3), None), *(Fate(rng.uniform(0.2, 3), track(COLOURS[n], "bass"), n) for n in range(2))]
        for _ in range(3)
    ]
    there, total = [0, 0], 0
    for story in product(*fates):
        claimed = [fate.sighting for fate in story if fate.track]
        if len(set(claimed)) == len(claimed):
            weight = prod(fate.weight for fate in story) * prod(1 + shown[n].odds for n in {0, 1} - set(claimed))
            total += weight
            there = [there[n] + weight * (1 if n in claimed else shown[n].exists) for n in range(2)]
    found = {each.colour: each.exists for each in tracks_after(fates, shown)}
    assert found == pytest.approx({COLOURS[n]: there[n] / total for n in range(2)})


@pytest.mark.parametrize(("colour", "asked"), [("white", 2), ("White", 2), ("red", 0)])
def test_it_matters_which_is_which_only_for_white_frogs(colour, asked):
    shown = [track(colour, place, 0.0) for place in ("bass", "alto")]
    fates = [
        [Fate(1e-6, None), *(Fate(2 if n == id - 1 else 1, track(colour, shown[n].place, id=id), n) for n in range(2))]
        for id in (1, 2)
    ]
    reading = Ledger(last_id=2).holding(tracks_after(fates, shown)).reading(Reading())
    assert [frog.place for frog in reading.frogs] == ["bass", "alto"]
    assert [doubt.probabilities for doubt in reading.doubts] == [pytest.approx([0.2], abs=1e-3)] * asked


def test_questions_follow_from_the_probabilities_alone():
    close = Track({("red", "bass"): 0.8, ("red", "bottom"): 0.2}, 1.0, (0, 0))
    tracks = [close, *(track("blue", "alto", exists) for exists in (0.97, 0.7, 0.25, 0.03))]
    reading = Ledger().holding(tracks).reading(Reading())
    assert [frog.probability for frog in reading.frogs] == pytest.approx([0.8, 0.97, 0.7])
    assert [(doubt.frog, doubt.reason) for doubt in reading.doubts] == [(3, "count"), (None, "count"), (1, "edge")]
    edge = reading.doubts[-1]
    assert dict(zip(edge.could_be, edge.probabilities, strict=True)) == worth_asking(
        reading.frogs[0].belief, close.answer
    )
    assert all(doubt.text.template.format_map(doubt.text.values) == doubt.text for doubt in reading.doubts)
