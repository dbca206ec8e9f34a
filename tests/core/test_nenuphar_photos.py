"""What a game tells the camera before a photo, and what it asks the players afterwards."""

from collections import Counter

import pytest

from core.errors import RuleError
from core.nenuphar.likely_counts import likely_counts
from core.nenuphar.throws import tally
from tests.core.nenuphar_table import ANN, BEN, DRUMS, SAX, corrected, do, stages, table, thrown

SCENE = {
    "height": 560,
    "frog_radius": 10,
    "pads": {"bass": [(0, 0), (9, 0), (0, 9)], "alto": [(20, 0), (29, 0), (20, 9)]},
}


def doubt(*answers):
    """Each answer is a colour, a place and its probability."""
    return {
        "text": "Not sure.",
        "could_be": [each[:2] for each in answers],
        "probabilities": [each[2] for each in answers],
    }


def photo(game, *frogs, unsure=()):
    seen = [
        {"key": str(n), "colour": colour, "place": place, "xy": (n, n), "unsure": doubt(*others) if others else None}
        for n, (colour, place, *others) in enumerate(frogs)
    ]
    return do(game, "photo", frogs=seen, unsure=list(unsure), scene=SCENE)


def referee():
    return table(3, way="referee")


def labels(game):
    return [choice.label for choice in game.prompt.choices]


def answer(game, label):
    return game.play(game.prompt.choices[labels(game).index(label)].command)


def on_pads(game):
    return Counter((frog.colour, frog.place) for frog in game.state.frogs if frog.place != "bottom")


def test_a_full_game_knows_each_count_and_a_referee_only_the_teams():
    assert likely_counts(table(2, seats={BEN: {"saved": 2, "cards": ["white"]}}).state) == {
        "red": 4,
        "blue": 2,
        "white": 1,
    }
    priors = likely_counts(referee().state)
    assert {colour: len(prior) - 1 for colour, prior in priors.items()} == {
        "red": 4,
        "blue": 4,
        "yellow": 4,
        "white": 2,
    }
    assert [sum(prior) for prior in priors.values()] == pytest.approx([1] * 4)


def test_a_referee_expects_a_team_to_throw_as_many_as_in_the_last_round():
    later = do(photo(referee(), *[("red", "bottom")] * 2, *[("blue", "bottom")] * 4), "next_round")
    assert [max(range(5), key=likely_counts(later.state)[colour].__getitem__) for colour in ("red", "blue")] == [2, 4]


def test_an_unlikely_answer_is_no_reason_to_ask_though_the_frog_is_in_doubt():
    frog = ("red", "bottom", ("red", None, 0.3), ("red", "bass", 0.01))
    assert photo(referee(), frog).prompt.kind == "result"


def test_slight_doubts_about_one_pad_add_up_to_a_question():
    slight = [(colour, "bottom", (colour, "bass", 0.03)) for colour in ("red", "blue")]
    assert photo(referee(), slight[0]).prompt.kind == "result"
    assert photo(referee(), *slight).prompt.text == "Who is on the bass pad?"


def test_one_doubt_is_asked_about_alone():
    game = photo(referee(), ("red", "bass", ("red", "bottom", 0.3)))
    assert labels(game) == ["On the bass pad", "On the bottom"]


def test_several_doubts_about_a_pad_are_one_question_with_the_likeliest_answer_first():
    frogs = [("red", "bass", ("red", "bottom", 0.3)), ("blue", "bottom", ("blue", "bass", 0.2)), ("red", "alto")]
    game = photo(referee(), *frogs, unsure=[doubt(("yellow", "bass", 0.1))])
    assert labels(game)[:3] == ["Ann × 1", "Nobody", "Ann × 1, Ben × 1"]
    game = answer(game, "Ben × 1, Cy × 1")
    assert (game.prompt.kind, on_pads(game)) == (
        "result",
        {("blue", "bass"): 1, ("yellow", "bass"): 1, ("red", "alto"): 1},
    )
    assert [(frog.place, frog.xy) for frog in game.state.frogs[:2]] == [("bottom", (0, 0)), ("bass", (1, 1))]


def test_a_frog_whose_colour_was_in_doubt_keeps_its_spot():
    game = photo(referee(), ("red", "bass", ("yellow", "bass", 0.3)), ("blue", "bass", ("blue", None, 0.3)))
    assert [(frog.colour, frog.xy) for frog in answer(game, "Cy × 1").state.frogs] == [("yellow", (0, 0))]


def test_players_may_name_any_crowd_and_a_full_team_gains_no_fifth_frog():
    game = do(photo(referee(), *[("red", "bottom")] * 4), "set_pad", pad="alto", counts=[2, 1, 0])
    assert on_pads(game) == {("red", "alto"): 2, ("blue", "alto"): 1}
    assert len(game.state.frogs) == 5


@pytest.mark.parametrize("counts", [[1], [1, 1, 1, 1], [99, 0, 0], [-1, 0, 0]])
def test_a_crowd_needs_a_sensible_number_for_each_player(counts):
    with pytest.raises(RuleError):
        do(photo(referee(), ("red", "bass")), "set_pad", pad="bass", counts=counts)


def test_naming_a_crowd_after_the_picks_hands_them_out_again():
    game = thrown(table(2, stock={"bass": [DRUMS, SAX]}), bass=[ANN, ANN])
    assert stages(do(game, "score")) == [[DRUMS, SAX], []]
    assert stages(corrected(game, [{"type": "score"}], "set_pad", pad="bass", counts=[0, 2])) == [[], [DRUMS, SAX]]


def test_a_white_frog_that_may_be_there_is_added_as_a_white_one_and_then_given_its_owner():
    game = answer(photo(referee(), ("red", "bass"), unsure=[doubt(("white", "bass", 0.3))]), "Ann × 1, White × 1")
    assert game.prompt.text == "Whose is this white frog?"
    game = answer(game, "Ben's frog, on the bass pad")
    assert [(frog.colour, frog.owner) for frog in game.state.frogs] == [("red", ANN), ("white", BEN)]
    assert game.prompt.kind == "result"


def test_a_frog_that_was_taken_for_a_white_one_can_be_given_its_colour():
    game = photo(referee(), ("white", "bass", ("yellow", "bass", 0.3)))
    assert on_pads(answer(game, "Not white: it is Cy's own frog, on the bass pad")) == {("yellow", "bass"): 1}


def test_nobody_is_asked_about_a_white_frog_on_the_bottom():
    assert photo(referee(), ("white", "bottom"), ("red", "bass")).prompt.kind == "result"


def test_a_colour_that_nobody_plays_is_asked_about_only_if_a_team_shows_no_frog():
    purple, others = doubt(("purple", "bass", 0.6)), [("red", "bottom"), ("blue", "bottom")]
    assert labels(photo(referee(), *others, unsure=[purple]))[0] == "Cy's frog, on the bass pad"
    assert photo(referee(), *others, ("yellow", "bottom"), unsure=[purple]).prompt.kind == "result"


def test_pads_that_may_be_mixed_up_are_asked_about_first_and_swapped_whole():
    names = {"text": "Is this the bass pad?", "pads": ["bass", "alto"], "probabilities": [0.3]}
    game = photo(referee(), ("red", "bass"), ("blue", "bottom", ("blue", "alto", 0.3)), unsure=[names])
    swapped = answer(game, "No, it is the alto pad")
    assert on_pads(swapped) == {("red", "alto"): 1}
    assert swapped.state.scene.pads["alto"] == SCENE["pads"]["bass"]
    assert "On the bass pad" in labels(swapped)
    assert photo(referee(), ("red", "bass"), ("red", "alto"), unsure=[names]).prompt.kind == "result"


def test_a_round_says_whether_its_count_was_confirmed():
    game = photo(referee(), ("red", "bass"), unsure=[doubt(("blue", "bass", 0.3))])
    assert not tally(game.state)["1"]["confirmed"]
    assert tally(answer(game, "No, the count is right").state)["1"]["confirmed"]
