"""The Automa's procedure, and the defaults for what the rulebook leaves open."""

import pytest

from core.errors import RuleError
from core.game import begin
from core.namiji import cards
from core.namiji.rules import RULES
from core.namiji.stations import STATIONS
from tests.core.namiji_tables import (
    ANN,
    BLUE,
    PINK,
    alone,
    answer,
    do,
    flip,
    instruction,
    on_leg,
    said,
    scores,
    solo,
    with_boats,
    with_markers,
)

DECK = {f"card.{number}": ["1"] for number in range(1, 17)}


def test_the_instruction_gives_the_place_the_ranks_the_points_and_the_chores():
    game = with_markers(solo("angling dolphin whale angling", {"angling": "2", "whale": "2 3"}), dolphin=3)
    game = do(game, "bonus_card", panorama="dolphin")
    assert instruction(flip(game, 3, removal=True)).said == (
        "Pink Automa sails 1 space ahead, to the Angling station. That scores 2 points, for a total of 8. "
        "It could sail to Angling 2, Whale 2 and Angling 2. A tie goes to the nearest. "
        "Full columns do not count: Dolphin. On the mat, move the Angling marker up 1 space. "
        "Turn one Fish face up, at the left of the Fish Queue. "
        "Remove the rightmost Fish of the Fish Queue from the game."
    )


def test_the_port_ranks_0_whatever_the_card():
    game = flip(on_leg(solo("rock"), 4), 3, "dock")
    assert [(space.stop, space.rank) for space in instruction(game).compared] == [("rock", 1), ("port", 0)]


def test_a_nine_does_nothing_out_of_range_or_on_a_finished_panorama():
    game = with_markers(solo("dolphin rock whale"), dolphin=3)
    assert instruction(flip(game, 1, "dolphin", "whale")).goal.stop == "rock"


def test_a_black_number_above_9_beats_a_nine():
    assert instruction(flip(solo("rock net", {"net": "10"}), 2, "rock")).goal.stop == "net"


def test_she_takes_the_free_slot_nearest_the_route():
    game = do(solo("rock"), "place", who=ANN, to="dock", slot=1)
    assert flip(game, 2, "dock").state.players[PINK].slot == 2


@pytest.mark.parametrize(("draws", "left"), [(True, 14), (False, 15)])
def test_with_only_the_dock_ahead_her_card_need_not_be_read(draws, left):
    game = with_markers(solo("rock dolphin", values={"reading.draws_for_harbour": draws}), BLUE, dolphin=3)
    game = do(flip(game, 1), "sail", who=ANN, to="dock", slot=1)
    assert (game.prompt.kind, game.prompt.who) == ("automa_turn", BLUE)
    game = do(game, "automa_turn")
    assert (instruction(game).goal.stop, cards.cards_left(game.state)) == ("dock", left)


def test_a_real_card_must_be_read_when_it_matters():
    with pytest.raises(RuleError, match="give its range"):
        do(solo("rock"), "automa_turn")


@pytest.mark.parametrize(("box", "placed"), [("stonemaier", True), ("funforge_aquamarine", True), ("funforge", False)])
def test_a_whirlpool_always_scores_and_takes_a_fish_only_with_aquamarine(box, placed):
    game = flip(solo("whirlpool", box=box), 1)
    assert (scores(game)[PINK], "Fish face down" in said(game)) == (1, placed)


def test_the_plain_whirlpool_can_be_read_as_worthless():
    assert scores(flip(solo("whirlpool", box="funforge", values={"reading.plain_whirlpool": False}), 1))[PINK] == 0


@pytest.mark.parametrize(("chores", "queue"), [(True, [1]), (False, [])])
def test_a_blocking_card_cancels_only_the_points_and_the_climb(chores, queue):
    game = solo("angling", values={"reading.blocked_chores": chores}, difficulty="easier")
    game = flip(game, 1, removal=False)
    assert (scores(game)[PINK], game.state.players[PINK].blocks, game.state.fish.queue) == (0, 2, queue)


def test_no_blocking_card_is_spent_where_no_marker_would_climb():
    game = with_markers(solo("rock", difficulty="easier"), rock=3)
    assert [flip(game, 2, *nines).state.players[PINK].blocks for nines in ([], ["dock"])] == [3, 3]


def test_a_full_column_ranks_0_and_still_counts_for_range():
    game = flip(with_markers(solo("rock net"), rock=3), 1)
    assert ([space.rank for space in instruction(game).compared], scores(game)[PINK]) == ([0], 6)
    assert instruction(game).rests_on == ["reading.topped_counts"]


def test_a_full_column_can_be_read_as_disregarded():
    game = with_markers(solo("rock net", values={"reading.topped_counts": False}), rock=3)
    assert instruction(flip(game, 1)).goal.stop == "net"


def test_a_deck_that_runs_out_is_shuffled_again():
    game = alone(solo("rock " * 20))
    for _ in range(15):
        game = flip(game, 1)
    assert cards.cards_left(game.state) == 1
    game = flip(game, 1)
    assert (cards.cards_left(game.state), "The deck has run out" in said(game)) == (16, True)


def test_the_app_draws_the_rest_of_the_deck_once_each_and_the_same_card_after_an_undo():
    faces = [["1", station, *removal] for station in STATIONS for removal in ([], ["removal"])]
    game = alone(solo("rock " * 20, values=dict(zip(DECK, faces, strict=True)), real_cards=True))
    game = do(flip(game, 1, "whale", removal=True), "draw_by", app=True)
    assert do(game, "automa_turn").document == do(game, "automa_turn").document
    drawn = {("whale", True)}
    for _ in range(15):
        game = do(game, "automa_turn")
        drawn.add((*instruction(game).card.nines, instruction(game).card.removal))
    assert len(drawn) == 16


def test_with_no_face_down_fish_the_reveal_is_skipped_and_an_empty_queue_loses_nothing():
    game = flip(do(solo("angling"), "face_down_fish", left=False), 1, removal=True)
    assert game.state.fish.queue == []
    assert instruction(game).chores == ["On the mat, move the Angling marker up 1 space."]


def test_a_rainbowfish_reveals_extra_fish_only_with_two_players():
    with pytest.raises(RuleError, match="In a solo game"):
        do(solo("rock"), "reveal_fish", rainbowfish=True)
    pair = solo("rock", mode="two_player", players=["Ann", "Ben"])
    assert do(pair, "reveal_fish", rainbowfish=True).state.fish.queue == [1]


def test_a_head_start_has_no_station_effect_even_at_the_top_of_a_panorama():
    game = solo("rock", difficulty="harder", difficulty_cards=4)
    for _ in range(4):
        game = answer(game, "Dolphin")
    assert (scores(game), game.state.bonus, game.prompt.who) == ([0, 6, 0], {}, BLUE)


@pytest.mark.parametrize("count", [0, 3, 8, 11])
def test_the_app_deals_any_number_of_difficulty_cards_once_it_knows_them(count):
    setup = {"players": ["Ann"], "difficulty": "harder", "difficulty_cards": count, "side": "hard"}
    state = begin(RULES, setup, RULES.sample_edition()).state
    assert state.stage == "sailing"
    for her in state.players[1:]:
        assert sum(map(len, her.climbed.values())) == count
        assert len(her.climbed) == min(count, 8)


def test_each_mat_and_side_has_its_own_numbers():
    values = {"mats.hard.alike": False, "mat.pink.hard.rock": "5", "mat.other.hard.rock": "7"}
    game = flip(with_boats(solo("rock rock", values=values, side="hard"), {ANN: "dock"}), 1)
    assert scores(flip(game, 1)) == [0, 5, 7]


def test_the_players_can_send_her_elsewhere_and_she_still_scores_from_her_mat():
    game = solo("rock net", {"net": "4"}, values=DECK)
    with pytest.raises(RuleError, match="the Action card and the mat") as refusal:
        do(game, "sail", who=PINK, to=2)
    assert refusal.value.can_overrule
    game = do(game, "sail", who=PINK, to=2, overrule=True)
    assert (game.state.players[PINK].at, scores(game)[PINK], cards.cards_left(game.state)) == (2, 4, 15)


def test_an_automas_dock_card_is_described_when_a_human_does_not_say_which_they_took():
    game = with_boats(solo("rock"), {ANN: "dock", PINK: "dock", BLUE: "dock"})
    game = do(game, "points", points=4)
    assert said(game).count("the first Dock card still in the row") == 2
    assert (scores(game), game.state.leg, game.prompt.who) == ([4, 0, 0], 2, BLUE)
