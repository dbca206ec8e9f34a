"""The house rules for a fair game, what is suggested, and the hints on where to aim."""

import pytest

from core.errors import RuleError
from core.game import begin
from core.nenuphar import throws
from core.nenuphar.aim import best_aim
from core.nenuphar.fairness import Help, hit_rate, suggest
from core.nenuphar.points import hint
from core.nenuphar.rules import RULES
from tests.core.nenuphar_table import ANN, BEN, CY, DRUMS, PIANO, SAX, do, scores, see, setup, table, thrown

SCENE = {"height": 560, "frog_radius": 10, "pads": {}}


def with_help(way="referee", **help):
    options = setup(2, way=way, target=5)
    options["players"][ANN] |= help
    return options


def helped(**seats):
    return table(2, seats={ANN: {"second_throw": True, **seats}})


def throws_counted(game):
    return throws.tally(game.state)["1"]["throws"]


@pytest.mark.parametrize("way", ["referee", "real", "drawn"])
def test_a_head_start_counts_towards_a_shorter_game(way):
    game = do(begin(RULES, with_help(way, head_start=2)), "adjust", player=ANN, points=2)
    assert (scores(game), game.summary.over) == ([4, 0], False)
    assert do(game, "adjust", player=ANN, points=1).state.winners == [ANN]


def test_the_log_labels_every_house_rule():
    assert RULES.start(with_help(head_start=1, second_throw=True))[0].say.endswith(
        "House rules: Shorter game: the first to 5 points wins. Ann has a head start of 1 point. "
        "Ann throws a frog a second time if it misses the pads."
    )
    assert "House" not in RULES.start(setup(2))[0].say


def test_a_rematch_keeps_the_house_rules_but_not_the_guide():
    again = RULES.setup(**with_help(head_start=1), guided=True).again()
    assert (again.guided, again.target, again.players[ANN].head_start) == (False, 5, 1)


def test_a_head_start_cannot_win_by_itself():
    with pytest.raises(RuleError, match="less than the 5 points"):
        begin(RULES, with_help(head_start=5))
    with pytest.raises(RuleError, match="less than the 8 points"):
        do(table(), "set_help", player=ANN, head_start=8)


def test_the_winning_pick_is_marked_by_the_shorter_target():
    state = table(target=3, seats={ANN: {"head_start": 2}}).state
    assert hint(state, state.players[ANN], "k1-gold") == "wins"


def test_help_can_be_given_and_withdrawn_in_play():
    game = see(do(table(2), "set_help", player=ANN, head_start=2, second_throw=True), ("red", "bottom"))
    assert (scores(game), game.prompt.who) == ([2, 0], ANN)
    game = do(game, "set_help", player=ANN, second_throw=False)
    assert (scores(game), game.prompt.who) == ([2, 0], BEN)


def test_each_frog_has_one_second_throw():
    game = see(helped(), ("red", "bottom"))
    assert game.prompt.text.startswith("Ann gets a second throw")
    game = do(game, "see", gone=["c0"])
    assert game.prompt.text == "Ann throws again."
    game = see(game, ("red", "bottom"))
    assert (game.prompt.who, len(game.state.frogs)) == (BEN, 1)
    game = see(see(game, ("blue", "bottom")), ("red", "bottom"))
    assert (game.prompt.who, throws_counted(game)) == (ANN, {"Ann": 5, "Ben": 4})


def test_a_hit_and_a_frog_that_is_knocked_off_later_get_no_second_throw():
    game = see(see(helped(), ("red", "bass")), ("blue", "bass"))
    game = do(game, "see", changed=[{"key": "c0", "colour": "red", "place": "bottom", "xy": (300, 100)}])
    assert game.prompt.text == "Ann throws."


def test_a_frog_on_the_edge_is_not_called_a_miss():
    assert see(helped(), ("red", "bottom", ("red", "bass"))).prompt.text.startswith("If that frog missed the pads, Ann")


def test_a_second_throw_lapses_when_the_next_player_throws():
    game = see(see(helped(), ("red", "bottom")), ("blue", "bass"))
    assert (game.prompt.text, len(throws.to_come(game.state))) == ("Ann throws.", 6)


def test_a_second_throw_made_with_another_frog_is_not_offered_again():
    game = see(see(helped(), ("red", "bottom")), ("red", "bottom"))
    assert game.prompt.who == BEN
    assert throws.to_come(do(game, "see", gone=["c0"]).state).count(ANN) == 3


def test_by_hand_a_miss_offers_the_second_throw():
    game = thrown(helped(), bottom=[ANN])
    again, leave, _ = (choice.command for choice in game.prompt.choices)
    assert [frog.place for frog in thrown(game.play(again), bass=[ANN]).state.frogs] == ["bass"]
    assert (game.play(leave).prompt.who, len(game.play(leave).state.frogs)) == (BEN, 1)


def test_a_photo_counts_as_it_lies_and_its_misses_count_twice_in_the_hit_rate():
    frogs = [{"key": place, "colour": "red", "place": place} for place in ("bass", "bottom")]
    game = do(helped(), "photo", frogs=frogs, scene=SCENE)
    assert (game.state.phase, throws_counted(game)) == ("savings", {"Ann": 7, "Ben": 4})


@pytest.mark.parametrize(
    ("rates", "suggested"),
    [
        ([0.5, 0.45], [None, None]),
        ([0.5, 0.25], [None, Help(second_throw=True)]),
        ([0.6, 0.1], [None, Help(3, second_throw=True)]),
        ([0.5, 0.38], [None, Help(1)]),
        ([None, 0.1, None], [None, None, None]),
        ([0, 0], [None, None]),
    ],
)
def test_help_is_suggested_by_the_gap_to_the_best_thrower(rates, suggested):
    assert suggest(rates, 8) == suggested


def test_a_few_throws_give_no_hit_rate():
    assert (hit_rate(1, 8), hit_rate(3, 12)) == (None, 0.25)


def advice(game, seat=ANN):
    aim = best_aim(game.state, seat)
    return aim and (aim.pads, aim.why)


def test_the_hint_prefers_a_completed_contract_to_a_gold_point():
    game = table(stock={"treble": ["k3-gold"], "bass": [SAX], "alto": [PIANO]}, seats={ANN: {"stage": [DRUMS]}})
    assert advice(game) == (("treble",), "Nobody is there yet. With Piano (gold), you would score a point.")
    game = do(game, "enter_contract", player=ANN, instruments=[DRUMS, SAX])
    assert advice(game) == (("bass",), "Nobody is there yet. With Sax (purple), you would complete a contract.")


def test_the_hint_passes_over_what_a_rival_will_take_first():
    game = table(stock={"treble": ["k3-gold"], "bass": [SAX]})
    assert advice(thrown(game, treble=[BEN]))[0] == ("treble",)
    assert advice(thrown(game, treble=[BEN, BEN]))[0] == ("bass",)


def test_a_referees_hint_goes_by_the_frogs_alone():
    game = table(way="referee")
    assert advice(game) == (("treble", "bass", "alto"), "Nobody is there yet.")
    crowded = thrown(game, treble=[BEN, BEN, CY, CY], bass=[BEN, BEN, CY, CY], alto=[ANN])
    assert advice(crowded) == (("alto",), "One more frog there takes both instruments.")


def test_the_hint_defends_a_pick_and_is_silent_when_nothing_can_be_used():
    game = table(stock={"bass": [SAX]}, seats={BEN: {"stage": [SAX]}})
    assert advice(thrown(game, bass=[ANN])) == (("bass",), "One more frog there makes your pick harder to steal.")
    assert advice(game, BEN) is None


def test_a_round_entered_by_hand_names_no_thrower():
    assert thrown(table(), bass=[ANN]).prompt.text == "Add each frog that lies on a pad, then count the round."
