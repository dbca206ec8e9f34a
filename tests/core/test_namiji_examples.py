"""The worked examples of Namiji's Solo Pack. The first three are the rulebook's; other values are test inputs."""

import pytest

from core.namiji import cards, mats, steering
from core.namiji.state import ActionCard, WaitingTurn
from tests.core.namiji_tables import (
    ANN,
    ANN_FIRST,
    BLUE,
    PINK,
    alone,
    answer,
    do,
    flip,
    instruction,
    on_leg,
    said,
    score_check,
    scores,
    sheet,
    solo,
    with_boats,
    with_markers,
)

# The rulebook's mat, from the left. It does not say which stations columns 1, 2, 4 and 5 are.
COLUMNS = {
    "angling": "1",
    "crustacean": "1 2",
    "net": "2 4 4",
    "whirlpool": "1 2",
    "rock": "1",
    "whale": "1 2 3",
    "octopus": "1 2 3",
    "dolphin": "1 2 3 top",
}


def rulebook_mat(route):
    game = with_markers(solo(route, COLUMNS), crustacean=1, net=2, whirlpool=1, whale=1, octopus=1, dolphin=3)
    return do(game, "bonus_card", panorama="dolphin", who=None)


def test_1_ranks():
    state = rulebook_mat(" ".join(COLUMNS)).state
    compared, passed = steering.spaces_in_range(state, WaitingTurn(who=PINK, card=ActionCard(range=8, nines=["whale"])))
    assert [space.rank for space in compared[:-1]] == [1, 2, 4, 2, 1, 9, 2]
    assert passed == ["dolphin"]
    assert (compared[-1].stop, compared[-1].rank) == ("dock", 0)


@pytest.mark.parametrize("route", ["octopus whale dolphin net", "dolphin octopus whale net"])
@pytest.mark.parametrize(
    ("card", "stop", "points"), [((2,), "octopus", 2), ((2, "whale"), "whale", 2), ((3,), "net", 4)]
)
def test_2_movement(route, card, stop, points):
    game = flip(rulebook_mat(route), *card)
    assert game.state.course[game.state.players[PINK].at - 1] == stop
    assert scores(game)[PINK] == 16 + points


def test_3_score_check():
    game = rulebook_mat("net")
    blue = mats.blue_numbers(game.state, game.state.players[PINK])
    assert [blue[station] for station in COLUMNS] == [0, 1, 6, 1, 0, 1, 1, 6]
    assert score_check(game.state, game.state.players[PINK]) == 16
    game = do(game, "bonus_card", panorama="dolphin", who=PINK)
    assert score_check(game.state, game.state.players[PINK]) == scores(game)[PINK] == 19


def test_4_occupied_space():
    columns = {"angling": "5", "rock": "1", "crustacean": "3 1", "net": "4", "whirlpool": "10"}
    game = with_markers(solo("angling rock crustacean net", columns), whirlpool=1)
    game = flip(with_boats(game, {ANN: 1}), 2)
    assert [(space.stop, space.rank) for space in instruction(game).compared] == [("rock", 1), ("crustacean", 3)]
    her = game.state.players[PINK]
    assert (her.at, her.score, her.height("crustacean")) == (3, 13, 1)


def test_5_dock():
    game = solo("whale", {"whale": "3 4", "net": "4"}, values={"route.2": "net"})
    plain, boosted = flip(game, 3), flip(game, 3, "dock")
    assert [space.stop for space in instruction(plain).compared] == ["whale", "dock"]
    assert (instruction(plain).goal.stop, scores(plain)[PINK]) == ("whale", 3)
    assert (instruction(boosted).goal.stop, boosted.state.players[PINK].slot, scores(boosted)[PINK]) == ("dock", 1, 0)


@pytest.mark.parametrize(("icon", "queue"), [(True, [4, 3, 2]), (False, [4, 3, 2, 1])])
def test_6_fish_queue(icon, queue):
    game = with_markers(solo("angling", {"angling": "2", "rock": "7"}), rock=1)
    for _ in range(3):
        game = do(game, "reveal_fish")
    assert game.state.fish.queue == [3, 2, 1]
    game = flip(game, 1, removal=icon)
    assert (game.state.fish.queue, scores(game)[PINK]) == (queue, 9)


@pytest.mark.parametrize(("holder", "score"), [(None, 26), (ANN, 23)])
def test_7_finishing_a_panorama(holder, score):
    game = with_markers(alone(solo("dolphin dolphin net", {"rock": "17"})), dolphin=2, rock=1)
    game = do(game, "bonus_card", panorama="dolphin", who=holder)
    assert scores(game)[PINK] == 20
    game = flip(game, 1)
    assert scores(game)[PINK] == score
    assert instruction(flip(game, 1)).goal.stop == "net"


def test_8_easier():
    game = alone(solo("crustacean crustacean crustacean", {"crustacean": "1 2 4"}, **difficulty("easier", 1)))
    game = flip(game, 1)
    assert (game.state.players[PINK].blocks, scores(game)[PINK], rank(game, "crustacean")) == (0, 0, 1)
    game = flip(game, 1)
    assert (scores(game)[PINK], rank(game, "crustacean")) == (1, 2)


def test_9_harder():
    game = solo("rock", {"angling": "1 2", "whale": "1 2", "net": "2 4"}, **difficulty("harder", 3))
    for station in ("Angling", "Whale", "Net Casting"):
        game = answer(game, station)
    assert scores(game)[PINK] == 4
    assert [rank(game, station) for station in ("angling", "whale", "net")] == [2, 2, 4]
    assert (game.state.fish.revealed, game.state.players[PINK].at) == (0, 0)


def test_10_dock_cards():
    game = do(flip(solo("rock"), 3, "dock"), "sail", who=ANN, to="dock", slot=2)
    game = flip(game, 3, "dock")
    assert "Pink Automa takes the 1st Dock card drawn" in said(game)
    assert (game.prompt.who, game.state.dock.offer, cards.cards_left(game.state)) == (ANN, [2, 3, 4], 14)
    game = do(game, "points", points=0, took=2)
    assert "Blue Automa takes the 3rd Dock card drawn" in said(game)
    assert (scores(game), cards.cards_left(game.state)) == ([0, 0, 0], 16)


def test_11_human_panoramas():
    game = with_markers(with_markers(sheet("Ann", "Ben"), 0, octopus=3), 1, octopus=3)
    game = do(game, "adjust", who=0, points=6)
    assert scores(game) == [12, 6]
    game = do(do(game, "sail", who=0, to="octopus"), "sail", who=1, to="octopus")
    assert scores(game) == [19, 6 + 4]


def test_12_final_scores():
    entered = {"early_bird.3.1": 5, "early_bird.3.2": 3, "early_bird.3.3": 1, "offerings.4": 3}
    game = on_leg(solo("rock", {"net": "20 20 4 4"}, ANN_FIRST, entered), 4)
    game = do(with_markers(with_markers(game, PINK, net=4), BLUE, net=3), "adjust", who=ANN, points=41)
    assert scores(game) == [41, 48, 44]
    game = with_boats(game, {BLUE: "port", ANN: "port", PINK: "port"})
    game = do(game, "final", who=ANN, rocks=[4, 5])
    assert scores(game) == [50, 49, 49]
    assert [standing.won for standing in game.summary.standings] == [True, False, False]


def difficulty(level, count):
    return {"difficulty": level, "difficulty_cards": count}


def rank(game, station):
    return mats.black_number(game.state, PINK, station, game.state.players[PINK].height(station))
