"""The worked examples of the rules."""

from core.game import begin
from core.nenuphar import throws
from core.nenuphar.rules import RULES
from tests.core.nenuphar_table import ANN, BEN, CY, DI, DRUMS, PIANO, SAX, do, scored, scores, setup, stages, table


def test_a_lone_frog_takes_one_and_leaves_the_other_for_three_slots():
    game = scored(table(stock={"bass": [DRUMS, "k2-gold"]}), bass=[ANN])
    assert (game.prompt.who, len(game.prompt.choices)) == (ANN, 2)
    game = do(game, "take", pad="bass", instrument=DRUMS)
    assert (game.prompt.kind, game.state.stock["bass"]) == ("savings", ["k2-gold"])
    game = do(game, "save", decisions=[{"player": BEN, "save": 3}])
    assert stages(game) == [[DRUMS], ["k2-gold"], [], []]


def test_alone_with_two_takes_both():
    assert stages(scored(table(stock={"bass": [DRUMS, SAX]}), bass=[ANN, ANN]))[ANN] == [DRUMS, SAX]


def test_alone_with_two_takes_one_of_a_pair():
    game = scored(table(stock={"bass": [DRUMS, DRUMS]}), bass=[ANN, ANN])
    assert (stages(game)[ANN], game.state.stock["bass"]) == ([DRUMS], [DRUMS])


def test_the_majority_picks_first():
    game = scored(table(stock={"treble": [DRUMS, SAX]}), treble=[ANN, CY, CY])
    assert game.prompt.who == CY
    assert stages(do(game, "take", pad="treble", instrument=SAX)) == [[DRUMS], [], [SAX], []]


def test_a_three_way_tie_goes_clockwise_from_the_first_player():
    game = scored(table(first=CY, stock={"alto": [DRUMS, SAX]}), alto=[ANN, BEN, DI])
    assert game.prompt.who == DI
    assert stages(do(game, "take", pad="alto", instrument=SAX)) == [[DRUMS], [], [], [SAX]]


def test_a_tie_behind_a_majority():
    game = scored(table(first=DI, stock={"alto": [DRUMS, SAX]}), alto=[ANN, BEN, BEN, BEN, CY])
    assert game.prompt.who == BEN
    assert stages(do(game, "take", pad="alto", instrument=SAX)) == [[DRUMS], [SAX], [], []]


def test_a_team_that_can_use_nothing_takes_nothing():
    game = table(stock={"alto": [PIANO, SAX]}, seats={ANN: {"stage": [SAX, PIANO]}})
    game = scored(game, alto=[ANN, ANN, BEN, CY])
    assert game.prompt.who == BEN
    assert stages(do(game, "take", pad="alto", instrument=SAX)) == [[SAX, PIANO], [SAX], [PIANO], []]


def test_an_upgrade_returns_the_purple_and_gains_a_point():
    before = table(stock={"bass": ["k1-gold"]}, seats={BEN: {"stage": [DRUMS]}})
    after = scored(before, bass=[BEN])
    assert (stages(after)[BEN], scores(after)[BEN]) == (["k1-gold"], 1)
    assert after.state.bag.count(DRUMS) == before.state.bag.count(DRUMS) + 1


def test_the_race_to_eight_is_won_in_the_earlier_wave():
    seven = {"adjustment": 7}
    game = table(stock={"treble": ["k1-gold", "k2-gold"], "bass": ["k3-gold"]}, seats={ANN: seven, BEN: seven})
    game = scored(game, treble=[ANN, CY, CY], bass=[BEN])
    assert (game.state.winners, scores(game)) == ([BEN], [7, 8, 0, 0])
    assert game.state.stock["treble"] == ["k1-gold", "k2-gold"]


def test_savings_over_three_rounds():
    game, hands = table(), []
    for on_pads in (3, 2, 1):
        hands.append(throws.hand(game.state, DI))
        game = do(game, "set_stock", pad="bass", instruments=[SAX])
        for pad in ("treble", "alto"):
            game = do(game, "set_stock", pad=pad)
        game = scored(game, treble=[DI] * on_pads)
        assert throws.fallen(game.state, DI) == 1
        game = do(game, "save", decisions=[{"player": DI, "save": 1}])
    assert (hands, throws.hand(game.state, DI), stages(game)[DI]) == ([4, 3, 2], 4, [SAX])


def test_a_white_frog_counts_for_its_thrower_for_one_round():
    game = table(stock={"bass": [DRUMS, SAX]}, seats={CY: {"cards": ["white"]}})
    assert throws.hand(game.state, CY) == 5
    game = scored(do(game, "add_frog", player=CY, place="bass", white=True), bass=[ANN, CY])
    assert game.prompt.who == CY
    game = do(do(game, "take", pad="bass", instrument=SAX), "save")
    assert (throws.hand(game.state, CY), game.state.discards) == (4, ["white"])


def test_the_draft_snakes():
    game, pickers = begin(RULES, setup(3, way="drawn", first=BEN)), []
    while game.prompt.kind == "draft":
        pickers.append(game.prompt.who)
        game = game.play(game.prompt.choices[0].command)
    held = [card for player in game.state.players for card in player.contracts]
    assert pickers == [BEN, CY, ANN, ANN, CY, BEN]
    assert (15 - len(set(held)), [len(player.contracts) for player in game.state.players]) == (6, [3, 3, 3])


def test_rank_comes_before_seat():
    game = scored(table(stock={"alto": [DRUMS, SAX]}), alto=[ANN, BEN, BEN, BEN, CY, CY])
    assert game.prompt.who == BEN
    assert stages(do(game, "take", pad="alto", instrument=SAX)) == [[], [SAX], [DRUMS], []]
