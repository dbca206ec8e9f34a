"""Once the box is taught, the Automas take their turns with no command."""

import pytest

from core.game import begin
from core.namiji.rules import RULES
from tests.core.namiji_tables import ANN, BLUE, PINK, do, said, solo

DECK = {f"card.{number}": ["1"] for number in range(1, 17)}


def taught(**setup):
    return solo("rock net whale rock net whale", values=DECK, order=[PINK, BLUE, ANN], play_on=True, **setup)


def moves_shown(game):
    return [(each.who, each.goal.at) for each in game.state.instructions if each.goal]


def test_the_automas_play_until_a_humans_turn_and_each_move_is_shown():
    game = taught()
    assert (moves_shown(game), game.prompt.who) == ([(PINK, 1), (BLUE, 2)], ANN)
    game = do(game, "sail", who=ANN, to=4)
    assert (moves_shown(game), game.prompt.who) == ([(ANN, 4), (PINK, 3), (BLUE, 5), (PINK, 6)], ANN)


def test_the_mats_and_the_deck_stay_in_the_box_unless_the_players_want_them():
    assert "Leave the Automa mats and the Action cards in the box" in said(taught())
    assert "marker" not in said(taught(difficulty="easier")) + said(taught())
    real = taught(real_cards=True)
    assert (real.prompt.kind, "Set out each Automa's mat" in said(real)) == ("flip", True)


def test_they_wait_while_boats_are_put_right_by_hand():
    game = do(taught(), "place", who=ANN, to=4)
    assert (game.prompt.kind, game.prompt.who) == ("automa_turn", PINK)
    assert do(game, "automa_turn").prompt.who == ANN


def test_playing_on_can_be_turned_off_and_on():
    game = do(do(taught(), "play_on", on=False), "sail", who=ANN, to=4)
    assert game.prompt.kind == "automa_turn"
    assert do(game, "play_on", on=True).prompt.who == ANN


@pytest.mark.parametrize("setup", [{}, {"difficulty": "harder", "side": "hard"}, {"direction": "anticlockwise"}])
def test_a_taught_game_asks_only_for_the_players_own_moves_and_points(setup):
    game = begin(RULES, {"players": ["Ann"], "play_on": True, **setup}, RULES.sample_edition(), seed=2)
    while not game.summary.over:
        assert (game.prompt.kind in ("sail", "points", "catch", "final"), game.prompt.who) == (True, ANN)
        game = game.play(game.prompt.choices[0].command)
