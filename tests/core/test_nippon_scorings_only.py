"""A game in which only the three scorings and the final count are entered."""

import pytest

from core.mending import mend
from core.nippon.rules import RULES
from core.past import Edit
from tests.core.nippon_table import act, new_game, refusal, scores, typed_regions
from tests.core.steps import played

BOARD = {"money_track": 14, "colours": 5, "rewards": [5, 4, 2, 0, 0, 0, 0, 0, 0]}


def scoring(*readings, sides=((6, 1), (1, 0))):
    return {"type": "score", "regions": typed_regions(5, sides), "vp_before": list(readings)}


def test_it_takes_five_commands_from_the_start_to_the_winner():
    position = new_game(sample=True, mode="scorings")
    assert (position.prompt.text, position.prompt.choices) == ("Play on until the first scoring", ())
    position = position.play(scoring({"vp": 14}, {"vp": 11}))
    assert scores(position) == [14 + 4 * (9 + 2), 11 + 4 * 3]
    position = position.play(scoring()).play(scoring({"vp": 15}, {"vp": 20}))
    tally = {"type": "tally", "player": 0, "counts": [3, 2, 4, 6, 0, 0, 0, 0, 0]}
    assert refusal(position, tally).reason == "malformed.board_missing"
    position = position.play(tally | {"board": BOARD}).play(tally | {"player": 1, "board": BOARD | {"colours": 4}})
    assert scores(position) == [95 - 2 + 31 + 6, 48 + 31 + 6]
    assert (position.summary.over, position.prompt.text) == (True, "Yellow wins with 130 VP.")


@pytest.mark.parametrize("command", [act("mine", {"steps": 1}), {"type": "consolidate"}, {"type": "marker"}])
def test_turns_are_refused(command):
    assert refusal(new_game(sample=True, mode="scorings"), command).code == "scorings_only"


def test_nobody_has_more_than_six_ships():
    command = scoring(sides=[(6, 2), (0, 0)])
    assert refusal(new_game(sample=True, mode="scorings"), command).reason == "ships.too_many"


def test_a_reading_of_the_vp_track_stays_true_after_an_earlier_mend():
    second = scoring({"vp": 57, "was": 54}, {"vp": 23, "was": 23})
    game = played(RULES, {"players": ["Ann", "Ben"], "mode": "scorings"}, [scoring(), second], RULES.sample_edition())
    mended = mend(game, [Edit(step=2, command=scoring(sides=[(6, 0), (1, 0)]))]).position
    assert mended.state.scorings[0] != game[-1].after.scorings[0]
    assert scores(mended) == scores(game[-1].later)
