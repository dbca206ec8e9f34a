"""Slips that are found late: corrections after the picks, changed lines of the log, and mistyped printed values."""

from random import Random

import pytest

from core.errors import RuleError
from core.game import begin
from core.mending import mend
from core.nenuphar.edition import contract, contract_kinds, instrument_name
from core.nenuphar.pieces import KINDS, PADS, PLACES
from core.nenuphar.rules import RULES
from core.past import Edit, Past
from tests.core.nenuphar_table import (
    ANN,
    BANJO,
    BEN,
    CY,
    DRUMS,
    GUITAR,
    PIANO,
    SAX,
    TRUMPET,
    do,
    scored,
    scores,
    setup,
    stages,
    table,
    thrown,
)  # fmt: skip
from tests.core.steps import correct, played

SCORE = {"type": "score"}


def frog(player, place):
    return {"type": "add_frog", "player": player, "place": place}


def take(pad, instrument):
    return {"type": "take", "pad": pad, "instrument": instrument}


def real_game(stock, *commands, **options):
    restock = [{"type": "stock", "instrument": each} for each in stock]
    return played(RULES, setup(3, way="real", **options), [*restock, *commands])


def corrected(game, type, **fields):
    command = RULES.read_command({"type": type, **fields})
    mended = correct(game, command, len(game) + 1)
    return mended.position if mended else game[-1].later.play(command)


def two_pads(bass_sax, *picks):
    frogs = [frog(ANN, "treble"), frog(BEN, "bass"), frog(BEN, "bass"), frog(ANN, "bass")]
    return real_game([SAX, PIANO, bass_sax, TRUMPET, GUITAR, BANJO], *frogs, SCORE, *picks)


def test_a_pick_that_was_passed_over_is_made_once_the_duplicate_is_gone():
    game = two_pads(SAX, take("treble", SAX), take("bass", TRUMPET))
    after = corrected(game, "move_frog", frog=1, place="bottom")
    assert (stages(after), after.prompt.kind) == ([[SAX], [TRUMPET], []], "savings")
    assert (sorted(after.state.stock["treble"]), after.state.stock["bass"]) == ([SAX, PIANO], [])


def test_an_upgraded_purple_comes_back_from_the_bag_and_the_other_picks_are_kept():
    game = two_pads("k2-gold", take("treble", SAX), take("bass", TRUMPET))
    after = corrected(game, "move_frog", frog=1, player=CY)
    assert after.prompt.who == CY
    assert [choice.command["instrument"] for choice in after.prompt.choices] == [SAX, PIANO]
    assert stages(after.play(take("treble", SAX))) == [["k2-gold"], [TRUMPET], [SAX]]


def test_a_later_pick_waits_for_the_one_that_is_asked_again():
    game = real_game(
        [*KINDS[:6]], frog(BEN, "treble"), frog(CY, "bass"), SCORE, take("treble", SAX), take("bass", PIANO)
    )
    after = corrected(game, "move_frog", frog=1, player=ANN)
    assert (after.prompt.who, stages(after)) == (ANN, [[], [], []])
    assert stages(after.play(take("treble", DRUMS))) == [[DRUMS], [], [PIANO]]


@pytest.mark.parametrize(
    ("type", "fields"),
    [
        ("set_stock", {"pad": "treble", "instruments": [DRUMS, "k1-gold"]}),
        ("set_stock", {"pad": "treble", "instruments": ["k1-gold"]}),
        ("set_drawn", {"stock": {"treble": [DRUMS, "k1-gold"], "bass": [SAX, PIANO], "alto": [GUITAR, BANJO]}}),
    ],
)
def test_a_corrected_stock_changes_the_pick(type, fields):
    game = real_game([DRUMS, DRUMS, SAX, PIANO, GUITAR, BANJO], frog(ANN, "treble"), frog(ANN, "treble"), SCORE)
    after = corrected(game, type, **fields)
    assert (stages(after)[ANN], scores(after)[ANN], after.state.stock["treble"]) == (["k1-gold"], 1, [DRUMS])
    assert "Ann puts Drums (purple) in the bag." in RULES.moves(game[-1].after, after.state)


def test_two_shops_instruments_are_swapped_in_one_step():
    game = do(
        table(stock={"treble": ["k1-gold"], "bass": ["k2-gold"]}),
        "set_drawn",
        stock={"treble": ["k2-gold"], "bass": ["k1-gold"]},
    )
    assert game.state.stock == {"treble": ["k2-gold"], "bass": ["k1-gold"], "alto": []}


def test_the_restock_goes_on_where_it_was_after_a_correction():
    game = real_game([DRUMS, SAX, PIANO])[-1].later
    for command in (
        {"type": "set_stock", "pad": "bass", "instruments": [BANJO]},
        {"type": "set_drawn", "stock": {"treble": [DRUMS, SAX], "bass": [BANJO]}},
    ):
        assert do(game.play(command), "stock", instrument=GUITAR).state.stock["bass"] == [BANJO, GUITAR]


@pytest.mark.parametrize("picks", [[], [take("treble", "k1-gold")]], ids=["forced", "chosen"])
def test_a_frog_that_won_the_game_can_be_corrected(picks):
    nearly = {"type": "adjust", "player": ANN, "points": 7}
    frogs = [frog(ANN, "treble")] * (1 if picks else 2)
    game = real_game(["k1-gold", *KINDS[1:6]], nearly, *frogs, SCORE, *picks)
    assert game[-1].after.winners == [ANN]
    after = corrected(game, "move_frog", frog=1, player=CY)
    assert (after.summary.over, scores(after)[ANN], after.prompt.kind) == (False, 7, "pick")


def test_a_frog_is_corrected_after_the_savings_too():
    save = {"type": "save", "decisions": [{"player": BEN, "save": 2, "card": True}]}
    game = real_game(KINDS[:6], frog(ANN, "treble"), SCORE, take("treble", SAX), save)
    after = correct(game, RULES.read_command(frog(ANN, "bass")), len(game) + 1).position
    assert (stages(after)[ANN], after.prompt.kind) == ([SAX], "pick")


@pytest.mark.parametrize("seed", range(30))
def test_a_corrected_round_ends_as_if_the_frog_had_been_right(seed):
    random = Random(seed)
    stock = random.sample([DRUMS, DRUMS, "k1-gold", SAX, SAX, "k2-gold", PIANO, PIANO], 6)
    frogs = [frog(seat, random.choice(PLACES)) for seat in (ANN, BEN, CY) for _ in range(2)]
    rules = random.choice([[], [], ["pad_by_pad"], ["majority_takes_both"]])
    game = real_game(stock, *frogs, SCORE, house_rules=rules)
    while (position := game[-1].later).state.phase == "picks" and random.random() < 0.9:
        command = random.choice(position.prompt.choices).command
        events = position.decide(command)
        game.append(Past(len(game) + 1, command, events, position, position.after(events)))
    index, place = random.randrange(6), random.choice(PLACES)
    after = corrected(game, "move_frog", frog=index + 1, place=place)
    while after.state.phase == "picks":
        after = after.play(after.prompt.choices[0].command)

    frogs[index] = frog(frogs[index]["player"], place)
    outcomes, open_games = [], [real_game(stock, *frogs, SCORE, house_rules=rules)[-1].later]
    while open_games:
        position = open_games.pop()
        if position.state.phase == "picks":
            open_games += [position.play(choice.command) for choice in position.prompt.choices]
        else:
            outcomes.append(pieces_of(position))
    assert pieces_of(after) in outcomes


def pieces_of(game):
    return stages(game), [sorted(game.state.stock[pad]) for pad in PADS], game.state.bag


def test_a_struck_landing_renumbers_the_frog_that_a_later_step_moves():
    moved = {"type": "move_frog", "frog": 2, "place": "alto"}
    game = played(RULES, setup(2), [frog(ANN, "bass"), frog(BEN, "bass"), frog(ANN, "treble"), moved])
    frogs = mend(game, [Edit(step=2, command=None)]).position.state.frogs
    assert [(each.owner, each.place) for each in frogs] == [(BEN, "alto"), (ANN, "treble")]
    assert [each.past.step for each in mend(game, [Edit(step=3, command=None)]).misfits] == [5]


def test_a_pick_never_passes_to_another_player_and_the_moves_say_what_to_undo():
    game = real_game(KINDS[:6], frog(ANN, "treble"), SCORE, take("treble", SAX))
    mended = mend(game, [Edit(step=8, command=frog(BEN, "treble"))])
    assert [each.fault.message for each in mended.misfits] == ["Ann has no pick from the treble shop."]
    assert list(RULES.moves(game[-1].after, mended.position.state)) == [
        "Ann takes Sax (purple) off the stage.",
        "The treble shop now has Drums (purple) and Sax (purple).",
    ]


def test_the_next_rounds_stock_stays_as_it_was_seen_when_a_pick_is_changed():
    game = played(RULES, setup(2, way="drawn"), [{"type": "deal"}, frog(ANN, "bass"), SCORE], seed=1)
    first, second = (choice.command for choice in game[-1].later.prompt.choices)
    game = played(RULES, setup(2, way="drawn"), [*(each.command for each in game[1:]), first, {"type": "save"}], seed=1)
    after = mend(game, [Edit(step=5, command=second)]).position.state
    assert (after.round, after.stock, after.players[ANN].stage) == (2, game[-1].after.stock, [second["instrument"]])


def test_a_cameras_line_can_be_changed_to_another_place_or_colour():
    seen = {"type": "see", "new": [{"key": "a", "colour": "red", "place": "bass"}]}
    game = played(RULES, setup(2), [seen])
    offered = {choice.label: choice.command for choice in RULES.alternatives(game[0].after, seen)}
    for label, landing in (("It was on the alto pad", (ANN, "alto")), ("It was a blue frog", (BEN, "bass"))):
        [mended] = mend(game, [Edit(step=2, command=offered[label])]).position.state.frogs
        assert (mended.owner, mended.place) == landing


def test_a_fifth_frog_needs_an_overrule_unless_one_was_unseen():
    with pytest.raises(RuleError, match="Ann has 4 frogs to throw") as refused:
        do(thrown(table(), bass=[BEN, *[ANN] * 4]), "move_frog", frog=1, player=ANN)
    assert refused.value.can_overrule
    game = thrown(table(2), bass=[BEN, ANN, ANN, ANN])
    while game.prompt.who != ANN:
        game = do(game, "skip")
    assert len(do(do(game, "landed"), "move_frog", frog=1, player=ANN).state.frogs) == 4


def test_a_team_that_is_left_alone_in_the_picks_takes_both():
    game = scored(table(3, stock={"bass": [DRUMS, SAX]}), bass=[ANN, ANN, BEN])
    assert stages(do(game, "leave", player=BEN))[ANN] == [DRUMS, SAX]


def test_savings_chosen_on_several_screens_all_count():
    game = do(do(scored(table(3)), "choose_saving", player=ANN, save=1), "choose_saving", player=CY, save=2)
    assert [player.saved for player in do(game, "save").state.players] == [1, 0, 2]


def test_a_saving_that_a_correction_rules_out_is_dropped():
    game = real_game(KINDS[:6], *[frog(ANN, "bass")] * 3, SCORE, {"type": "choose_saving", "player": ANN, "save": 1})
    mended = correct(game, RULES.read_command(frog(ANN, "bass")), len(game) + 1)
    assert (mended.misfits, do(mended.position, "save").state.players[ANN].saved) == ([], 0)


def test_names_typed_in_another_order_leave_contracts_and_stages_as_they_were():
    game = do(table(seats={ANN: {"stage": [SAX]}}), "enter_contract", player=ANN, instruments=[SAX, BANJO])
    state = do(game, "learn", values={"name.k2": "Piano", "name.k3": "Sax"}).state
    assert contract_kinds(state, 1) == ["Sax", "Banjo"]
    assert [instrument_name(state, each) for each in state.players[ANN].stage] == ["Sax (purple)"]


def test_a_renamed_instrument_stays_on_its_contracts():
    game = do(table(), "enter_contract", player=ANN, instruments=[SAX])
    assert contract_kinds(do(game, "learn", values={"name.k2": "Tuba"}).state, 1) == ["Tuba"]


@pytest.mark.parametrize("remember", [False, True])
def test_a_mistyped_contract_is_forgotten_when_it_is_removed(remember):
    game = do(begin(RULES, setup(way="real")), "enter_contract", player=ANN, instruments=[SAX])
    assert contract(do(game, "drop_contract", player=ANN, card=1, remember=remember).state, 1).stand_in != remember


def test_a_claim_gives_way_to_its_contract_at_the_real_points():
    game = do(table(seats={ANN: {"stage": [SAX]}}), "claim", player=ANN)
    assert scores(do(game, "enter_contract", player=ANN, instruments=[SAX], points=4))[ANN] == 4


def test_claiming_a_contract_that_has_just_scored_is_a_question():
    game = scored(do(table(stock={"bass": [SAX]}), "enter_contract", player=ANN, instruments=[SAX]), bass=[ANN])
    with pytest.raises(RuleError, match="just given Ann the points of the contract for Sax"):
        do(game, "claim", player=ANN)
    assert scores(do(game, "claim", player=ANN, overrule=True))[ANN] == 6


def test_the_winner_follows_a_contract_that_is_mended_after_the_end():
    game = table(seats={ANN: {"stage": [SAX]}, BEN: {"adjustment": 4}})
    game = do(do(game, "enter_contract", player=ANN, instruments=[SAX]), "finish")
    assert (game.state.winners, do(game, "learn", values={"contract.1.points": 5}).state.winners) == ([BEN], [ANN])
