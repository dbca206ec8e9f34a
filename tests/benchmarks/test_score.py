import json
from collections import Counter
from pathlib import Path

import pytest

from benchmarks.score.__main__ import main
from benchmarks.score.clips import mark_updates
from benchmarks.score.marks import Marks, worst_table
from benchmarks.score.reliability import Claim, frog_claims, reliability_lines, round_probability
from benchmarks.score.stills import mark_refusal, mark_round
from benchmarks.score.truth import Round, State, Table
from hardware.photos import encode_jpeg
from hardware.simulated.world import Piece
from tests.vision.watch.rig import FLOOR, Rig, on, profile_of_the_table
from vision.reading import Doubt, Frog, Reading
from vision.watch.watcher import Update


def frogs(text):
    """From "red:bass blue:bottom", in a row 100 pixels apart."""
    return tuple(Frog(*word.split(":"), (100.0 * id, 0.0), id=id) for id, word in enumerate(text.split(), 1))


def true_round(text, clear=True):
    return Round(Path("table/a1.jpg"), None, {}, frogs(text), clear)


def marked(truth, counted, *doubts):
    return mark_round(true_round(truth), Reading(frogs(counted), doubts=doubts, frog_radius=10))


def ask(frog, *could_be):
    return Doubt("edge", "?", frog, could_be=could_be)


def test_a_right_round_has_full_marks():
    marks = marked("red:bass blue:bottom", "red:bass blue:bottom")
    ones = dict.fromkeys(["clear_right", "all_right", "plain_sure", "picks_right"], 1)
    assert marks.figures() == ones | dict.fromkeys(["unasked_wrong", "questions", "refused", "sure_wrong"], 0)
    assert not marks.mistakes


def test_a_mistake_is_named():
    marks = marked("red:bass", "red:bottom")
    assert (marks.figures()["all_right"], marks.figures()["sure_wrong"]) == (0, 1)
    assert "table/a1.jpg" in marks.mistakes[0] and "missed red on bass; extra red on bottom" in marks.mistakes[0]


@pytest.mark.parametrize(
    ("truth", "counted", "right"),
    [
        ("red:bass red:bass red:bass blue:bass", "red:bass red:bass red:bottom blue:bass", True),
        ("red:bass red:bass blue:bass", "red:bass red:bottom blue:bass", False),
        ("red:bass red:bass", "red:bass red:bottom", False),
        ("red:bass red:bass red:bass", "red:bass red:bass red:bottom", True),
        ("red:bass red:bass red:bass White:bass", "red:bass red:bass red:bottom White:bass", False),
    ],
)
def test_a_wrong_count_may_leave_the_picks_right(truth, counted, right):
    assert marked(truth, counted).figures()["picks_right"] == right


@pytest.mark.parametrize(
    ("doubts", "unasked", "questions"),
    [
        ([], 1, 0),
        ([ask(1, ("red", "bass"))], 0, 1),
        ([ask(1, ("red", "alto"))], 1, 1),
        ([ask(1, ("red", "alto")), ask(1, ("red", "bass"))], 0, 1),
        ([ask(2, ("blue", "bottom"))], 1, 1),
        ([ask(None, ("red", "bass"))], 0, 1),
        ([*[ask(None, ("blue", "treble"))] * 4, ask(1, ("red", "bass"))], 1, 5),
    ],
)
def test_only_an_early_question_with_the_true_answer_helps(doubts, unasked, questions):
    figures = marked("red:bass blue:alto", "red:bottom blue:alto", *doubts).figures()
    assert (figures["unasked_wrong"], figures["questions"]) == (unasked, questions)


def test_a_frog_that_is_not_there_is_mended_by_saying_so():
    assert marked("red:bass", "red:bass red:bass", ask(2, ("red", None))).figures()["unasked_wrong"] == 0


def test_refusals_count_against_a_table_and_unclear_rounds_only_against_all():
    good = sum([marked("red:bass", "red:bass")] * 6, Marks())
    poor = good + mark_refusal(true_round("red:bass"), "dark") + mark_refusal(true_round("red:bass", False), "dark")
    assert [poor.figures()[name] for name in ("clear_right", "all_right", "refused")] == [0.857, 0.75, 0.25]
    assert worst_table([good, poor, marked("red:bass", "red:alto")]) == 0.857


def test_each_frog_is_judged_at_its_own_spot():
    unseen = Frog("blue", "bottom", None, hidden=True, belief={("blue", "bottom"): 0.8, ("blue", "bass"): 0.2})
    missing = Doubt("count", "?", could_be=(("red", "alto"),), probabilities=(0.25,))
    reading = Reading((*frogs("red:bottom red:bass red:alto"), unseen), doubts=(missing,), frog_radius=10)
    claims = frog_claims(reading, frogs("red:bass red:bottom red:alto blue:bottom"))
    assert claims == [(1, False), (1, False), (1, True), (0.8, True)]
    assert round_probability(reading) == pytest.approx(0.6)


def test_claims_are_gathered_in_bands():
    lower, upper = reliability_lines([Claim(0.9, True), Claim(0.94, False), Claim(1, True)])
    assert "said  92.0%, right  50.0% (1 of 2)" in lower and "(1 of 1)" in upper


def watched(*reports):
    red, both = Counter([("red", "bass")]), Counter([("red", "bass"), ("blue", "alto")])
    states = [State(0, 1, Counter()), State(2, 3, red), State(4, 5, both)]
    updates = [Update("changed", t, Reading(frogs(text)), None) for t, text in reports]
    figures = mark_updates("clip", states, updates).figures()
    return figures["throws_right"], figures["phantoms"], figures.get("delay")


def test_throws_phantoms_and_delay():
    assert watched((2.1, "red:bass"), (4.3, "red:bass blue:alto")) == (1, 0, 0.3)
    assert watched((2.1, "red:bottom"), (4.2, "red:bottom blue:alto")) == (0.5, 0, 0.2)
    assert watched((0.5, "blue:bass"), (2.1, "red:alto"), (2.4, "red:bass")) == (0.5, 2, 0.4)
    assert watched() == (0, 0, None)


@pytest.fixture
def exported(tmp_path):
    """In the form of `export-table`, whose list of frogs may be short of the counts."""
    profile, rig = profile_of_the_table(), Rig(begin=False)
    (tmp_path / "calibration").mkdir()
    for step, picture in profile.pictures.items():
        (tmp_path / f"calibration/{step}.jpg").write_bytes(picture)
    (tmp_path / "calibration/taps.json").write_text(json.dumps(profile.taps.to_json()))
    (tmp_path / "start.jpg").write_bytes(encode_jpeg(rig.table.render(0)))
    rig.world.frogs = [Piece("red", on("bass")), Piece("blue", FLOOR[0])]
    (tmp_path / "end.jpg").write_bytes(encode_jpeg(rig.table.render(1)))
    end = {"image": "end.jpg", "pads": {"bass": {"red": 1}}, "bottom": {"blue": 1}, "clear": True}
    end["frogs"] = [{"colour": "red", "pad": "bass", "xy": None}]
    truth = [{"start": "start.jpg", "thrown": {"red": 1, "blue": 1}, "rounds": [end]}]
    (tmp_path / "truth.json").write_text(json.dumps(truth))
    return tmp_path


def test_the_command_scores_an_exported_table(exported, capsys):
    assert Table.load(exported).rounds[0].frogs == (Frog("red", "bass", None), Frog("blue", "bottom", None))
    main([str(exported)])
    assert json.loads(capsys.readouterr().out.splitlines()[-1])["all_right"] == 1


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda folder: (folder / "truth.json").unlink(), "nothing to score"),
        (lambda folder: (folder / "truth.json").write_text("[{}]"), "not in the form"),
        (lambda folder: (folder / "calibration/pads.jpg").unlink(), "pads.jpg"),
    ],
)
def test_a_broken_table_gets_advice(exported, capsys, spoil, advice):
    spoil(exported)
    with pytest.raises(SystemExit):
        main([str(exported)])
    assert advice in capsys.readouterr().err
