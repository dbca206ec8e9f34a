"""The rules beyond the worked examples: lucky cards, house rules, contracts, and the end."""

from collections import Counter

import pytest

from core.errors import RuleError
from core.game import begin
from core.nenuphar import ranking, throws
from core.nenuphar.edition import contract
from core.nenuphar.pieces import CONTRACT_CARDS, KINDS
from core.nenuphar.points import hint, is_stalled
from core.nenuphar.rules import RULES
from tests.core.nenuphar_table import (
    ANN,
    BEN,
    CY,
    DI,
    DRUMS,
    PIANO,
    SAX,
    corrected,
    do,
    edited,
    scored,
    scores,
    setup,
    stages,
    table,
    thrown,
)  # fmt: skip


def cashing(game):
    return do(scored(game), "save", decisions=[{"player": ANN, "save": 2, "card": True}])


def lucky(card, **options):
    return do(cashing(table(**options)), "card", card=card)


def with_contract(game, seat, *kinds):
    return do(game, "enter_contract", player=seat, instruments=list(kinds))


def test_throws_go_round_the_table_and_skip_an_empty_hand():
    game = table(3, first=BEN, seats={ANN: {"saved": 2, "cards": ["fewer"]}, CY: {"cards": ["white"]}})
    assert throws.to_come(game.state) == [BEN, CY, ANN, BEN, CY, BEN, CY, BEN, CY, CY]


def test_a_throw_out_of_turn_is_that_players_next():
    assert throws.to_come(thrown(table(3), bottom=[BEN]).state)[:4] == [ANN, CY, ANN, BEN]


def test_a_skipped_frog_is_not_on_the_bottom():
    game = do(do(table(2), "skip"), "landed")
    assert (game.prompt.who, throws.fallen(game.state, ANN), throws.fallen(game.state, BEN)) == (ANN, 3, 4)


@pytest.mark.parametrize(("card", "points"), [("plus", 1), ("minus", -1)])
def test_point_cards_stay_with_the_player(card, points):
    game = lucky(card)
    assert (scores(game)[ANN], game.state.players[ANN].cards, game.state.round) == (points, [card], 2)


@pytest.mark.parametrize(("card", "frogs"), [("white", 5), ("swap", 5), ("fewer", 3)])
def test_frog_cards_change_the_next_round(card, frogs):
    assert throws.hand(lucky(card).state, ANN) == frogs


def test_the_swap_card_costs_an_instrument_of_the_players_choice():
    game = do(lucky("swap", seats={ANN: {"stage": [DRUMS, SAX]}}), "return", instrument=SAX)
    assert (stages(game)[ANN], throws.hand(game.state, ANN)) == ([DRUMS], 5)


@pytest.mark.parametrize(("drawn", "stage"), [(SAX, [DRUMS, SAX]), (DRUMS, [DRUMS]), ("k1-gold", ["k1-gold"])])
def test_a_drawn_duplicate_is_given_up_unless_it_is_an_upgrade(drawn, stage):
    assert stages(do(lucky("draw", seats={ANN: {"stage": [DRUMS]}}), "draw", instrument=drawn))[ANN] == stage


@pytest.mark.parametrize(
    ("house_rules", "drawn", "after"),
    [
        ([], DRUMS, [[DRUMS], []]),
        ([], SAX, [[SAX], ["k1-gold"]]),
        (["gift_to_competitor"], DRUMS, [[], []]),
        (["gift_to_competitor"], SAX, [[], ["k1-gold", SAX]]),
    ],
)
def test_drawing_against_a_competitor(house_rules, drawn, after):
    game = lucky("rival", house_rules=house_rules, seats={BEN: {"stage": ["k1-gold"]}})
    assert stages(do(do(game, "rival", player=BEN), "draw", instrument=drawn))[:2] == after


def test_discards_are_shuffled_when_the_deck_is_empty():
    assert scores(cashing(edited(table(way="drawn"), deck=[], discards=["plus"])))[ANN] == 1


def test_with_no_card_left_the_frogs_just_come_back():
    game = cashing(edited(table(), deck=[]))
    assert (game.state.round, throws.hand(game.state, ANN)) == (2, 4)


def test_an_empty_bag_gives_nothing_and_a_short_one_fills_the_houses_in_order():
    game = edited(table(way="drawn", stock={"alto": [DRUMS, SAX], "bass": [PIANO]}), bag=[], deck=["draw"])
    game = cashing(game)
    assert (stages(game)[ANN], [len(stock) for stock in game.state.stock.values()]) == ([], [2, 1, 0])


def test_two_saved_frogs_can_be_cashed_with_none_fallen():
    game = scored(table(2, seats={ANN: {"saved": 2}}), bass=[ANN, ANN])
    assert do(game, "save", decisions=[{"player": ANN, "card": True}]).prompt.kind == "card"


@pytest.mark.parametrize("decision", [{"save": 4}, {"save": 1, "card": True}, {"save": 3, "card": True}])
def test_savings_buy_one_reward_at_its_price(decision):
    with pytest.raises(RuleError, match="at most|exactly"):
        do(scored(table()), "save", decisions=[{"player": ANN, **decision}])


def test_a_white_frog_cannot_be_saved():
    game = scored(table(seats={ANN: {"cards": ["white"]}}), bass=[ANN] * 4)
    assert throws.fallen(game.state, ANN) == 0


@pytest.mark.parametrize(("frogs", "stage"), [([ANN, ANN, BEN], [DRUMS, SAX]), ([ANN, BEN], [])])
def test_only_a_strict_majority_takes_both(frogs, stage):
    game = table(house_rules=["majority_takes_both"], stock={"bass": [DRUMS, SAX]})
    assert stages(scored(game, bass=frogs))[ANN] == stage


def test_pad_by_pad_finishes_the_pad_that_the_first_player_chooses():
    seven = {"adjustment": 7}
    game = table(
        house_rules=["pad_by_pad"],
        stock={"treble": ["k1-gold", "k2-gold"], "bass": ["k3-gold"]},
        seats={ANN: seven, BEN: seven},
    )
    game = scored(game, treble=[ANN, CY, CY], bass=[BEN])
    assert (game.prompt.kind, game.prompt.who) == ("pad", ANN)
    assert do(do(game, "open_pad", pad="treble"), "take", pad="treble", instrument="k1-gold").state.winners == [ANN]


def test_a_team_chooses_the_order_of_its_pads_when_it_matters():
    game = scored(table(stock={"treble": [SAX], "bass": [SAX, PIANO]}), treble=[ANN], bass=[ANN])
    assert len(game.prompt.choices) == 3
    assert stages(do(game, "take", pad="treble", instrument=SAX))[ANN] == [SAX, PIANO]


@pytest.mark.parametrize(("house_rules", "points"), [([], 0), (["contracts_stay_fulfilled"], 6)])
def test_one_instrument_serves_several_contracts_and_its_loss_undoes_them(house_rules, points):
    game = table(house_rules=house_rules, seats={ANN: {"stage": ["k1-gold", SAX]}})
    game = with_contract(with_contract(game, ANN, DRUMS), ANN, DRUMS, SAX)
    assert scores(game)[ANN] == 7
    assert scores(do(game, "set_instrument", player=ANN, kind=DRUMS, to="none"))[ANN] == points


def test_a_contract_entered_after_its_claim_counts_once():
    game = do(table(seats={ANN: {"stage": [DRUMS]}}), "claim", player=ANN)
    assert scores(game)[ANN] == scores(with_contract(game, ANN, DRUMS))[ANN] == 3


def test_hints_mark_what_completes_and_what_wins():
    state = with_contract(table(seats={ANN: {"stage": [DRUMS], "adjustment": 4}}), ANN, DRUMS, SAX).state
    assert [hint(state, state.players[ANN], each) for each in (PIANO, SAX, "k2-gold")] == ["", "completes", "wins"]


def test_the_stand_in_contracts_differ_and_spread_the_kinds_evenly():
    cards = [contract(table().state, number) for number in CONTRACT_CARDS]
    assert len({card.kinds for card in cards}) == 15
    assert {(len(card.kinds), card.points, card.stand_in) for card in cards} == {(3, 3, True)}
    assert set(Counter(kind for card in cards for kind in card.kinds).values()) == {4, 5, 6}


def test_a_lucky_card_wins_at_once():
    assert lucky("plus", seats={ANN: {"adjustment": 7}}).state.winners == [ANN]


def test_an_early_end_shares_a_tie():
    assert do(table(seats={BEN: {"adjustment": 2}, DI: {"adjustment": 2}}), "finish").state.winners == [BEN, DI]


def test_a_stall_is_noticed():
    game = table(2, seats={ANN: {"stage": [DRUMS]}, BEN: {"stage": ["k1-gold"]}})
    assert (is_stalled(game.state), is_stalled(edited(game, bag=[DRUMS]).state)) == (False, True)


def test_the_outgoing_first_player_places_the_pads():
    state = do(scored(table(first=DI)), "save").state
    assert (state.placer, state.first) == (DI, ANN)


def test_when_the_first_player_leaves_their_neighbour_keeps_a_turn_as_first():
    game = do(scored(table(seats={ANN: {"stage": [DRUMS]}})), "leave", player=ANN)
    assert (game.state.bag.count(DRUMS), do(game, "save").state.first) == (2, BEN)


def test_six_taps_restock_a_real_bag():
    game = begin(RULES, setup(way="real"))
    for kind in KINDS[:6]:
        game = do(game, "stock", instrument=kind)
    assert (game.prompt.kind, game.state.stock["bass"]) == ("throw", ["k3", "k4"])


def test_without_a_restock_players_name_what_they_take():
    game = scored(do(begin(RULES, setup(way="real")), "skip_restock"), bass=[ANN, BEN, CY, DI])
    game = do(do(do(game, "take", pad="bass", instrument=SAX), "pass", pad="bass"), "take", pad="bass", instrument=SAX)
    assert (stages(game), game.prompt.kind) == ([[SAX], [], [SAX], []], "savings")


def test_an_impossible_draw_can_be_entered_and_the_log_says_so():
    game = do(begin(RULES, setup(way="real")), "stock", instrument="k1-gold")
    with pytest.raises(RuleError, match=r"no longer holds Drums \(gold\)") as refusal:
        do(game, "stock", instrument="k1-gold")
    events = game.decide({"type": "stock", "instrument": "k1-gold", "overrule": True})
    assert refusal.value.can_overrule
    assert "overruled" in events[0].say
    assert game.after(events).state.stock["treble"] == ["k1-gold", "k1-gold"]


def test_a_late_correction_picks_again_on_that_pad_only():
    game = table(stock={"bass": ["k1-gold"], "alto": [SAX]}, seats={ANN: {"stage": [DRUMS]}})
    game = thrown(game, bass=[ANN], alto=[CY])
    assert stages(do(game, "score")) == [["k1-gold"], [], [SAX], []]
    assert stages(corrected(game, [{"type": "score"}], "move_frog", frog=1, player=BEN)) == [
        [DRUMS],
        ["k1-gold"],
        [SAX],
        [],
    ]


def test_the_reason_for_a_pick():
    state = thrown(table(), bass=[ANN, CY, CY]).state
    assert ranking.reason(state, "bass", CY) == "Cy has the most frogs there: 2 against 1."


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (setup(1), "2 to 4 players"),
        (setup(2, first="green"), "who starts"),
        ({"players": [{"colour": "red"}, {"colour": "Red"}]}, "of their own"),
        ({"players": [{"colour": "red", "name": "ann"}, {"colour": "blue", "name": "Ann"}]}, "another name"),
    ],
)
def test_a_bad_set_up_says_what_to_change(bad, message):
    with pytest.raises(RuleError, match=message):
        begin(RULES, bad)
