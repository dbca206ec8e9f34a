"""A game that starts with nothing entered asks for each printed value when it first matters."""

import pytest

from core.errors import Malformed
from core.game import begin
from core.namiji.rules import RULES
from tests.core.namiji_tables import ANN, BLUE, PINK, PINK_FIRST, answer, do, flip, instruction, learn, scores


def first_game():
    return answer(
        answer(begin(RULES, {"players": ["Ann"], "order": PINK_FIRST}), "Funforge without Aquamarine"), "Green"
    )


def test_the_edition_is_remembered_and_a_game_can_choose_another():
    edition = first_game().state.edition
    assert not begin(RULES, {"players": ["Ann"]}, edition).state.aquamarine
    assert begin(RULES, {"players": ["Ann"], "box": "funforge_aquamarine"}, edition).state.aquamarine


def test_nothing_unknown_has_a_default():
    unknown = ("route.", "card.", "mat", "early_bird.", "rack.", "difficulty.")
    assert not [key for key in RULES.defaults() if key.startswith(unknown)]
    assert [key for key in RULES.defaults() if key.startswith("offerings.")] == ["offerings.0"]


def test_the_sample_is_valid_and_every_value_of_it_is_marked_as_made_up():
    entered = RULES.edited({}, RULES.sample)
    assert {key: entry.value for key, entry in entered.items()} == RULES.sample
    assert {RULES.sample_edition()[key].source for key in RULES.sample} == {"sample"}


def test_only_the_ranks_in_range_are_asked_for_and_each_only_once():
    game = flip(learn(first_game(), {"route.1": "net, rock, whale, net"}), 2)
    assert game.prompt.text == "Pink Automa's mat: what is the lowest black number in the Net Casting column?"
    game = answer(answer(game, 2), 1)
    assert (scores(game)[PINK], game.state.known("mat.pink.normal.whale")) == (2, None)
    game = flip(do(game, "sail", who=ANN, to=3), 1)
    assert (game.prompt.kind, game.prompt.who) == ("alike", BLUE)
    assert scores(answer(game, "The same")) == [1, 2, 1]
    assert answer(game, "They differ").prompt.text.startswith("Green Automa's mat: what is the lowest")


def test_a_panoramas_height_is_asked_for_and_not_assumed():
    game = answer(flip(learn(first_game(), {"route.1": "whale"}), 1), 2)
    assert "2nd black number" in game.prompt.text
    assert scores(answer(game, 3))[PINK] == 2
    assert scores(answer(game, "There is none: that was the top"))[PINK] == 2 + 3


def test_the_fish_icon_is_asked_for_only_at_angling():
    game = answer(flip(learn(first_game(), {"route.1": "angling"}), 1), 1)
    assert game.prompt.kind == "fish_icon"
    assert [answer(game, shown).state.fish.queue for shown in ("Yes", "No")] == [[], [1]]


def test_without_a_route_the_players_name_the_spaces_ahead_and_she_skips_her_finished_panoramas():
    columns = {"mat.pink.normal.dolphin": "1 top", "mat.pink.normal.net": "4", "mat.pink.normal.rock": "1"}
    game = do(learn(first_game(), columns), "without_route")
    game = flip(do(game, "marker", who=PINK, station="dolphin", height=1), 2)
    assert instruction(answer(answer(game, "Sacred Rock"), "Dock")).goal.stop == "rock"
    for stop in ("Sacred Rock", "Dolphin", "Net Casting"):
        assert game.prompt.kind == "ahead"
        game = answer(game, stop)
    assert instruction(game).goal.stop == "net"
    game = answer(flip(answer(game, "Whale"), 1), "Dock")
    assert game.prompt.kind == "whose_turn"
    assert {each.command["who"] for each in game.prompt.choices} == {ANN, PINK}


def test_the_app_draws_once_all_16_cards_are_entered():
    game = do(learn(first_game(), {"route.1": "rock"}), "draw_by", app=True)
    for number in range(1, 17):
        assert game.prompt.text.startswith(f"Action card {number} of 16")
        game = answer(game, "Range 2")
    assert [each.command for each in game.prompt.choices] == [{"type": "automa_turn", "who": PINK}]


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("mat.pink.normal.net", "top", "goes last"),
        ("mat.pink.normal.net", "1, top, 2", "goes last"),
        ("mat.pink.normal.net", "1 " * 31, "at most 30"),
        ("card.3", "Whale =9", "exactly one range"),
        ("card.3", "Range 1, Range 2", "exactly one range"),
        ("route.2", "Whale, Dock", "must be Angling"),
    ],
)
def test_impossible_edition_data_is_refused(key, value, cause):
    with pytest.raises(Malformed, match=cause):
        RULES.edited({}, {key: value})
