"""Slips that are found late, and printed values that are mended in play."""

import pytest

from core.game import begin
from core.mending import mend
from core.namiji.rules import RULES
from core.past import Edit
from tests.core.namiji_tables import (
    ANN,
    ANN_FIRST,
    BLUE,
    PINK,
    alone,
    do,
    edition,
    flip,
    learn,
    said,
    scores,
    sheet,
    solo,
    with_markers,
)
from tests.core.steps import played

SHEET = {"mode": "sheet", "players": ["Ann", "Ben"]}
ENDING = {"early_bird.2.1": 5, "early_bird.2.2": 1, "offerings.4": 6, "offerings.3": 3}


def sail(who, to, **more):
    return {"type": "sail", "who": who, "to": to, **more}


def points(n, **more):
    return {"type": "points", "points": n, **more}


def finals():
    return [{"type": "final", "who": who} for who in (0, 1)]


def sheet_game(*commands):
    """The first command is step 2."""
    return played(RULES, SHEET, commands, RULES.edited({}, ENDING))


def to_move(game, mended):
    return list(RULES.moves(game[-1].after, mended.position.state))


def winners(game):
    return [each.name for each in game.summary.standings if each.won]


def test_a_boat_sent_to_the_port_by_mistake_is_struck_out_and_the_later_moves_stay():
    game = sheet_game(sail(0, "port"), sail(1, "whale"), sail(1, "port"))
    mended = mend(game, [Edit(step=2, command=None)])
    assert (mended.misfits, scores(mended.position), mended.position.prompt.who) == ([], [0, 1], 0)
    assert to_move(game, mended) == [
        "Ann's boat is at sea. Put it on the last station that it sailed to.",
        "Ben reaches the Port, as the 1st boat home.",
    ]


def test_a_wrong_sacred_rock_becomes_an_offering_even_after_the_end():
    rest = [sail(0, "whale"), sail(0, "whale"), sail(1, "port"), sail(0, "port"), *finals()]
    game = sheet_game(sail(0, "rock"), *rest)
    mended = mend(game, [Edit(step=2, command=sail(0, "whirlpool"))])
    assert mended.position.document == sheet_game(sail(0, "whirlpool"), *rest)[-1].later.document
    assert (winners(game[-1].later), winners(mended.position)) == (["Ben"], ["Ann"])
    assert to_move(game, mended) == ["Ann should hold 3 Offerings.", "Ann should hold 0 Sacred Rock cards."]


def test_points_go_with_their_move_to_another_player_and_are_dropped_with_a_move_that_has_none():
    game = sheet_game(sail(0, "net"), points(4), sail(0, "whale"))
    assert scores(mend(game, [Edit(step=2, command=sail(1, "net"))]).position) == [1, 4]
    mended = mend(game, [Edit(step=2, command=sail(0, "rock"))])
    assert ([past.step for past in mended.needless], mended.misfits, scores(mended.position)) == ([3], [], [1, 0])


def test_a_move_that_is_changed_to_angling_asks_for_its_points():
    game = sheet_game(sail(0, "rock"), sail(1, "whale"), sail(0, "whale"))
    (misfit,) = mend(game, [Edit(step=2, command=sail(0, "angling"))]).misfits
    assert (misfit.past.step, misfit.waits_for_an_answer, misfit.position.prompt.kind) == (3, True, "points")


def test_dock_points_never_go_to_the_other_player():
    setup = {"mode": "two_player", "players": ["Ann", "Ben"], "order": [0, 1, 2]}
    automa = {"type": "automa_turn", "range": 3, "nines": ["dock"]}
    commands = [sail(0, "dock", slot=1), sail(1, "dock", slot=2), automa, points(4)]
    game = played(RULES, setup, commands, edition("rock"))
    (misfit,) = mend(game, [Edit(step=2, command=sail(0, "dock", slot=3))]).misfits
    assert misfit.fault.reason == "not_now.other_points"


def test_later_moves_keep_their_stations_when_the_entry_of_a_leg_is_mended():
    commands = [{"type": "learn", "values": {"route.1": "rock, whale"}}, sail(ANN, 2)]
    game = played(RULES, {"players": ["Ann"], "order": ANN_FIRST}, commands, edition())
    mended = mend(game, [Edit(step=2, command={"type": "learn", "values": {"route.1": "rock, net, whale"}})])
    assert (mended.position.state.players[ANN].at, mended.position.state.players[ANN].parts) == (3, {"whale": 1})


def test_a_mend_that_gives_the_automas_more_turns_keeps_the_cards_that_were_seen():
    def cards_drawn(steps):
        return [value for past in steps for event in past.events for _, value in event.draws]

    setup = {"players": ["Ann"], "order": ANN_FIRST, "play_on": True}
    game = played(RULES, setup, [sail(ANN, 2)], RULES.sample_edition(), seed=1)
    mended = mend(game, [Edit(step=2, command=sail(ANN, 8))])
    seen, now = cards_drawn(game[1:]), cards_drawn(mended.steps)
    assert 0 < len(seen) < len(now)
    assert now[: len(seen)] == seen
    assert "Ann sails to the Sacred Rock station." in to_move(game, mended)


def test_offerings_and_rocks_can_be_set_in_play_and_the_penalty_follows_after_the_end():
    game = do(sheet("Ann", "Ben", values=ENDING), "holdings", who=0, offerings=3, rocks=2)
    assert (game.state.players[0].offerings, game.state.players[0].rocks) == (3, 2)
    assert scores(do(finished(), "holdings", who=1, offerings=3)) == [5 - 6, 1 - 3]


def test_a_panorama_that_is_set_to_full_takes_the_bonus_card_and_the_next_finisher_inherits_it():
    game = sheet("Ann", "Ben", "Cy")
    for who in (0, 2, 1):
        game = with_markers(game, who, dolphin=3)
    assert scores(game) == [6 + 3, 6, 6]
    assert scores(with_markers(game, 0, dolphin=2)) == [3, 6, 6 + 3]


def finished():
    return sheet_game(sail(0, "port"), sail(1, "port"), *finals())[-1].later


@pytest.mark.parametrize(
    ("values", "totals", "won"),
    [({"early_bird.2.2": 9}, [-1, 3], ["Ben"]), ({"offerings.4": 2}, [3, -1], ["Ann"])],
)
def test_a_value_that_is_mended_after_the_end_reaches_the_scores_and_the_winner(values, totals, won):
    game = learn(finished(), values)
    assert ([each.score for each in game.summary.standings], winners(game)) == (totals, won)
    assert "A corrected box detail changes" in said(game)


def test_a_blanked_value_keeps_its_points_until_it_is_entered_again_and_typed_points_stay():
    game = learn(do(finished(), "adjust", who=0, points=2, category="early_bird"), {"early_bird.2.1": ""})
    assert scores(game)[0] == 5 + 2 - 6
    assert scores(learn(game, {"early_bird.2.1": 8}))[0] == 8 + 2 - 6


def test_panoramas_bonus_cards_and_catches_follow_their_values():
    game = do(do(with_markers(sheet("Ann", "Ben"), 0, dolphin=3), "sail", who=1, to="crustacean"), "catch", tokens=4)
    assert scores(learn(game, {"panorama.dolphin": "2 2 5", "panorama.bonus": 4, "crustacean.points": 2})) == [13, 8]
    assert scores(learn(game, {"panorama.dolphin": "1 2 3 4"})) == [6, 4]


@pytest.mark.parametrize("columns", [["2 3 top"], ["2", "2 3"]])
def test_a_column_that_is_lengthened_takes_back_the_bonus_card_and_the_old_total(columns):
    game = flip(alone(solo("whale rock", {"whale": "2 top"})), 1)
    assert (scores(game)[PINK], "total of 5" in said(game)) == (2 + 3, True)
    for column in columns:
        game = learn(game, {"mat.pink.normal.whale": column})
    assert (scores(game)[PINK], game.state.bonus, "total of 5" in said(game)) == (2, {}, False)
    assert "gives back its Bonus card" in said(game)


def test_a_column_that_is_shortened_to_the_marker_earns_the_bonus_card():
    game = learn(flip(solo("whale rock"), 1), {"mat.pink.normal.whale": "1 top"})
    assert (scores(game)[PINK], game.state.bonus) == (1 + 3, {"whale": PINK})


def test_a_change_of_box_reaches_a_game_that_named_its_own():
    game = begin(RULES, {"players": ["Ann"], "box": "stonemaier"}, edition())
    assert not learn(game, {"box": "funforge"}).state.aquamarine


def test_a_column_of_its_own_for_the_other_mat_applies_and_leaves_its_other_columns_alone():
    game = with_markers(with_markers(solo("rock", {"net": "4"}), BLUE, rock=1, net=1), PINK, rock=1)
    game = learn(game, {"mat.other.normal.rock": "7 top"})
    assert (scores(game), game.state.known("mats.normal.alike")) == ([0, 1, 7 + 4], False)
    assert game.state.known("mat.other.normal.net") == [4]
