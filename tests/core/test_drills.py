from random import Random

import pytest

from core.drills import doubts, scoring
from core.drills.bests import best_runs
from core.drills.doubts import one_more_frog
from core.drills.rules import RULES
from core.errors import RuleError
from core.game import Position, begin
from core.mending import mend
from core.outlines import reach, shrunk
from core.past import Edit
from tests.core.steps import played

TEAMS = [{"name": name, "colour": colour} for name, colour in (("Ann", "red"), ("Ben", "blue"), ("Cy", "yellow"))]
MIDDLES = {"treble": 100, "bass": 400, "alto": 700}
SCENE = {
    "height": 600,
    "frog_radius": 10,
    "pads": {pad: [(x - 90, 10), (x + 90, 10), (x + 90, 190), (x - 90, 190)] for pad, x in MIDDLES.items()},
}


class Drill:
    def __init__(self, players=1, past=(), **setup):
        self.events = RULES.start({"players": TEAMS[:players], **setup}, None, 1, lambda name: past)
        self.position, self.tallies = Position(RULES).after(self.events), {}

    @property
    def state(self):
        return self.position.state

    @property
    def scores(self):
        return [each.score for each in self.position.summary.standings]

    def do(self, type, **fields):
        self.events = self.position.decide({"type": type, **fields})
        self.position = self.position.after(self.events)
        for event in self.events:
            self.tallies |= event.facts.get("tally", {})
        return self

    def throw(self, pattern):
        """`x` hits the pad that is asked for, `o` another pad, and `.` none."""
        for result in pattern:
            aim = scoring.aim(self.state, self.position.prompt.who)
            self.do("throw", place={"x": aim, "o": "alto" if aim == "bass" else "bass", ".": "bottom"}[result])
        return self

    def see(self, **report):
        return self.do("see", scene=SCENE, **report)


def seen(key, place, off=0, colour="red", **more):
    xy = (MIDDLES[place] + off, 100) if place in MIDDLES else (500, 500)
    return {"key": key, "colour": colour, "place": place, "xy": xy, **more}


def test_called_pads_counts_streaks_across_handfuls_with_no_tap_between():
    drill = Drill(handfuls=2).throw("xoxxxx.x")
    assert scoring.gains(drill.state, 0) == [1, 0, 1, 2, 3, 4, 0, 1]
    assert drill.position.prompt.text == "Ann scores 12 points."


def test_everyone_gets_the_same_calls_and_the_next_seat_starts_the_next_handful():
    drill, turns = Drill(2, handfuls=2), []
    while not drill.position.summary.over:
        turns.append((drill.position.prompt.who, scoring.aim(drill.state, drill.position.prompt.who)))
        drill.throw(".")
    assert [seat for seat, _ in turns] == [0, 1] * 4 + [1, 0] * 4
    ann, ben = ([pad for who, pad in turns if who == seat] for seat in (0, 1))
    assert ann == ben
    assert all(one != other for one, other in zip(ann, ann[1:], strict=False))


def test_the_next_throw_is_spoken():
    drill = Drill(2, drill="round").throw("x")
    assert drill.events[-1].facts["call"] == "Ben, throw at the treble pad."


def test_round_the_clefs_is_won_in_the_fewest_throws_and_everyone_finishes():
    drill = Drill(2, drill="round").throw("xo" + ".x" + "x." + "xx")
    assert not drill.position.summary.over
    assert drill.throw("x").position.prompt.text == "Ann wins in 4 throws."
    assert [len(scoring.gains(drill.state, seat)) for seat in (0, 1)] == [4, 5]


def test_round_the_clefs_ends_even_for_a_player_who_never_hits():
    assert Drill(drill="round").throw("x" + "." * 23).position.prompt.text == "Ann hits 1 of the 3 clefs."


@pytest.mark.parametrize(("off", "points"), [(0, 5), (29, 5), (31, 3), (59, 3), (61, 1), (95, 1)])
def test_heart_of_the_lily_scores_by_nearness_to_the_middle(off, points):
    assert Drill(drill="heart").see(new=[seen("a", "bass", off)]).scores == [points]


def test_a_knock_counts_only_in_heart_of_the_lily():
    for name, after in (("heart", 0), ("round", 1)):
        drill = Drill(2, drill=name).see(new=[seen("a", "treble")])
        drill.see(new=[seen("b", "bottom", colour="blue")], changed=[seen("a", "bottom")])
        assert drill.scores == [after, 0]


def test_a_frog_that_the_players_entered_first_is_not_counted_again():
    drill = Drill(2, drill="round").throw("x").see(new=[seen("a", "treble")])
    assert [(frog.owner, frog.key) for frog in drill.state.frogs] == [(0, "a")]


def test_a_frog_that_only_a_scale_felt_is_asked_about():
    drill = Drill(drill="round").do("see", new=[{"key": "felt"}])
    assert drill.position.prompt.text == "Where did Ann's frog land?"
    assert (drill.do("throw", place="treble").scores, len(drill.state.frogs)) == ([1], 1)


def test_a_doubt_is_asked_only_if_it_would_change_a_result():
    def doubted(other):
        unsure = {"text": "It is on the edge.", "could_be": [("red", other)]}
        return doubts.doubted(Drill(drill="round").see(new=[seen("a", "bottom", unsure=unsure)]).state)

    assert doubted("treble")
    assert not doubted("bass")


def test_each_photo_is_a_handful_and_a_frog_that_it_lacks_is_a_miss():
    drill = Drill(drill="heart", handfuls=2)
    for _ in range(2):
        drill.do("photo", scene=SCENE, frogs=[seen("a", "bass"), seen("b", "alto", 45)])
    assert (drill.scores, drill.position.summary.over) == ([16], True)


def test_a_photo_is_refused_where_the_order_matters():
    with pytest.raises(RuleError, match="order of the throws"):
        Drill().do("photo", scene=SCENE, frogs=[seen("a", "bass")])


def test_a_correction_can_open_a_finished_drill_again():
    drill = Drill(drill="round").throw("xxx").do("move_frog", frog=3, place="bottom")
    assert not drill.position.summary.over
    assert drill.throw("x").position.prompt.text == "Ann hits every clef in 4 throws."


def test_a_correction_keeps_its_frog_when_an_earlier_throw_is_struck_out():
    throws = [{"type": "throw", "player": seat, "place": "bottom"} for seat in (0, 1, 0)]
    game = played(RULES, {"players": TEAMS[:2]}, [*throws, {"type": "move_frog", "frog": 2, "place": "alto"}])
    frogs = mend(game, [Edit(step=2, command=None)]).position.state.frogs
    assert [(frog.owner, frog.place) for frog in frogs] == [(1, "alto"), (0, "bottom")]


def test_the_ghost_is_the_best_finished_run_of_the_same_drill_and_length():
    runs = [Drill(handfuls=1).throw(pattern) for pattern in ("x...", ".xx.", "x.x.")]
    others = [Drill(handfuls=2).throw("x" * 8), Drill(handfuls=1).throw("xxx").do("finish")]
    past = [(0, drill.tallies) for drill in runs + others]
    drill = Drill(handfuls=1, past=past)
    assert [scoring.ghost_progress(drill.throw(each).state, 0) for each in "xxx."] == [0, 1, 3, 3]
    assert drill.position.prompt.text == "Ann scores 6 points. That is a new personal best!"
    assert not Drill(handfuls=1, past=past).throw("xx..").position.summary.standings[0].won


@pytest.mark.parametrize("tallies", [{}, {"x": 1}, {"1": None}, {"1": {"course": [[], 1], "runs": [{"score": "a"}]}}])
def test_a_damaged_game_sets_no_best(tallies):
    assert best_runs([(0, tallies)]) == {}


@pytest.mark.parametrize(
    ("setup", "said"),
    [
        ({"players": []}, "1 to 4 players"),
        ({"players": [{"colour": colour} for colour in "abcde"]}, "1 to 4 players"),
        ({"players": [{"colour": "red"}, {"colour": "Red"}]}, "same colour"),
        ({"players": TEAMS, "first": 3}, "first player"),
        ({"players": TEAMS, "handfuls": 0}, "handfuls"),
    ],
)
def test_a_bad_set_up_says_what_is_wrong(setup, said):
    with pytest.raises(RuleError, match=said):
        RULES.start(setup)


def test_nearness_is_the_same_from_any_slant():
    random, square = Random(1), SCENE["pads"]["bass"]
    for _ in range(50):
        squash, shear, share = random.uniform(0.3, 1), random.uniform(-1, 1), random.uniform(0.1, 1)
        slanted = [(x + shear * y, squash * y) for x, y in square]
        assert reach(random.choice(shrunk(slanted, share)), slanted) == pytest.approx(share, abs=0.01)


@pytest.mark.parametrize(("nudge", "place"), [(6, "alto"), (16, "bass")])
def test_a_correction_stands_until_its_frog_has_moved_by_its_radius(nudge, place):
    drill = Drill(drill="heart").see(new=[seen("a", "bass")]).do("move_frog", frog=1, place="alto", ring="outer")
    assert drill.see(changed=[seen("a", "bass", nudge)]).state.frogs[0].place == place


def test_the_players_answer_whether_the_photo_missed_a_frog():
    seen = [{"key": "a", "colour": "red", "place": "bass"}]
    doubt = {"text": "One more?", "could_be": [["red", "alto"]], "probabilities": [0.3]}
    game = begin(RULES, {"players": TEAMS[:1], "drill": "heart"})
    game = game.play(
        {"type": "photo", "frogs": seen, "unsure": [doubt], "scene": {"height": 1, "frog_radius": 1, "pads": {}}}
    )
    [option] = one_more_frog(game.state).options
    added = game.play({"type": "one_more_frog", "player": option.owner, "place": option.place}).state
    assert (sorted(frog.place for frog in added.frogs), added.doubts) == (["alto", "bass", "bottom", "bottom"], [])
    assert game.play({"type": "one_more_frog"}).state.frogs == game.state.frogs
