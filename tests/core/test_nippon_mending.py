"""Slips that are found late, and printed values that are mended after the game has used them."""

from core.game import Position
from core.mending import mend
from core.nippon import components as c
from core.nippon.rules import RULES
from core.past import Edit
from tests.core import steps
from tests.core.nippon_table import (
    act,
    after_three_scorings,
    giving,
    new_game,
    refusal,
    row,
    sale,
    scores,
    typed_regions,
    with_pieces,
    with_tokens,
)

PASS, MARKER, SCORE = {"type": "consolidate"}, {"type": "marker"}, {"type": "score"}
SILK, PAPER = act("invest", {"good": "silk"}), act("invest", {"good": "paper"})
MINE = act("mine", {"steps": 1})


def played(*commands, **options):
    """The first command is step 2."""
    setup = {"players": ["Ann", "Ben"], "workers": "button", **options}
    return steps.played(RULES, setup, commands, RULES.sample_edition())


def mended(game, step, command):
    result = mend(game, [Edit(step=step, command=command)])
    assert [misfit.fault for misfit in result.misfits] == []
    return result.position.state, list(RULES.moves(game[-1].after, result.position.state))


def learn(position, values):
    events = position.decide({"type": "learn", "values": values})
    return position.after(events), " ".join(event.say for event in events)


def tally(player, counts=(0,) * 9):
    return {"type": "tally", "player": player, "counts": list(counts)}


def test_a_wrong_factory_is_changed_and_the_later_turns_stay():
    later = (MINE, act("knowledge", {"steps": 2}), PASS)
    state, moves = mended(played(SILK, *later), 2, PAPER)
    assert state == played(PAPER, *later)[-1].after
    assert moves == ["Ann puts back the silk factory.", "Ann takes a paper factory."]


def test_a_later_run_of_the_wrong_factory_no_longer_fits():
    game = played(SILK, PASS, act("produce", {"good": "silk"}))
    [misfit] = mend(game, [Edit(step=2, command=PAPER)]).misfits
    assert (misfit.past.step, misfit.fault.message) == (4, "Ann has no silk factory.")


def test_moving_a_token_moves_only_the_token():
    before = (SILK, PASS, act("produce", {"good": "silk"}), PASS)
    game = played(*before, act("market", sale(1, cell=2, good="silk")), MINE)
    state, moves = mended(game, 6, act("market", sale(1, cell=3, good="silk")))
    assert state.players == game[-1].after.players
    assert moves == [
        "Coal region, left city, cell 2: take the token off.",
        "Coal region, left city, cell 3: Ann's token 1 belongs here.",
    ]


def test_a_moved_train_uncovers_its_money_symbol_once():
    game = played(act("trains", {"region": "yen"}, {"region": "coal"}), MINE)
    state, moves = mended(game, 2, act("trains", {"region": "yen"}, {"region": "vp"}))
    assert state.players[0].steps["money"] == 2
    assert moves == ["Ann should have 0 trains in the coal region.", "Ann should have 1 train in the VP region."]
    taken_back = game[-1].later.play({"type": "take_back", "region": "coal", "piece": 0})
    again = taken_back.play(act("trains", {"region": "vp"}, worker=None, extra=True, player=0))
    assert again.state.players[0].steps["money"] == 2


def test_a_wrong_train_is_mended_with_a_typed_map():
    state, moves = mended(played(act("trains", {}), MINE, map="typed"), 2, act("ships", {}))
    assert state.players[0].unbuilt == {"train": 6, "ship": 5}
    assert moves == ["Ann should have 0 trains on the map.", "Ann should have 1 ship on the map."]


def test_a_wrong_fifth_move_of_the_marker_is_struck_out():
    game = played(MARKER, MARKER, SCORE, MARKER, MARKER, SCORE, MARKER, MINE, MINE)
    state, moves = mended(game, 8, None)
    assert (game[-1].after.turns_left, state.turns_left, state.turns_played) == (4, None, 2)
    assert moves == ["The counting marker belongs on cell 5."]


def test_a_wrong_past_scoring_is_typed_again():
    wrong, right = (SCORE | {"regions": typed_regions(5, sides)} for sides in ([(6, 0), (1, 0)], [(1, 0), (6, 0)]))
    state, _ = mended(played(wrong, MINE, MINE, map="typed"), 2, right)
    assert [player.vp for player in state.players] == [10 + 4 * 3, 11 + 4 * 9]


def test_a_struck_turn_does_not_hand_the_later_ones_to_other_players():
    result = mend(played(SILK, MINE), [Edit(step=2, command=None)])
    assert [misfit.fault.message for misfit in result.misfits] == ["It is Ann's turn."]


def test_a_note_and_an_adjustment_stay_with_their_factory():
    extra = act("invest", {"good": "paper"}, worker=None, extra=True, overrule=True)
    note = {"type": "note", "player": 0, "factory": 1, "text": "Cheap ships"}
    game = played(
        extra, SILK | {"overrule": True}, note, {"type": "adjust", "player": 0, "what": "factory.1.stored", "by": 2}
    )
    [silk] = mended(game, 2, None)[0].players[0].factories
    assert (silk.good, silk.note, silk.stored) == ("silk", "Cheap ships", 2)


def finished():
    """Red wins by 1, and Yellow has 2 under an achievement with no reward."""
    position = after_three_scorings(new_game(entered={"empty_multiplier": 0}))
    return position.play(tally(0, [2, *[0] * 8])).play(tally(1))


def winners(position):
    return [(each.name, each.score) for each in position.summary.standings if each.won]


def test_a_forgotten_multiplier_changes_the_winner():
    position = finished()
    events = position.decide({"type": "adjust", "player": 0, "what": "reward.1", "by": 3})
    assert (winners(position), winners(position.after(events))) == ([("Red", 11)], [("Yellow", 16)])
    assert events[-1].say == "Yellow wins with 16 VP."


def test_a_mended_empty_cell_reaches_the_final_scores():
    position, said = learn(finished(), {"empty_multiplier": 1})
    assert winners(position) == [("Yellow", 12)]
    assert "Yellow now wins." in said


def test_a_mended_coal_cost_reaches_a_built_factory_and_keeps_its_ability():
    cheaper = {"type": "adjust", "player": 0, "what": "factory.0.coal", "by": -1}
    position = new_game(entered={"coal.silk": 2}).play(SILK).play(SILK).play(cheaper)
    position, said = learn(position, {"coal.silk": 3})
    assert [player.factories[0].coal for player in position.state.players] == [2, 3]
    assert "Red's silk factory now burns 3 coal." in said
    blanked, _ = learn(position, {"coal.silk": ""})
    assert learn(blanked, {"coal.silk": 4})[0].state.players[1].factories[0].coal == 4


def test_a_mended_vp_table_reaches_a_past_scoring_and_its_ships():
    def scored(*table):
        position = with_tokens(new_game(entered=row("vp.1", *table)), (0, 7, 0, 3), (0, 6, 1, 3))
        return with_pieces(position, (0, "ship")).play(SCORE)

    position, _ = learn(scored(10, 7, 5), {"vp.1.1": 12})
    assert scores(position) == [10 + 12 + 2, 11]
    assert position.state.scorings == scored(12, 7, 5).state.scorings


def test_a_scoring_of_format_1_keeps_its_ships_when_it_is_counted_again():
    position = with_pieces(with_tokens(new_game(entered=row("vp.1", 10, 7, 5)), (0, 7, 0, 3)), *[(0, "ship")] * 2)
    document = position.play(SCORE).state.model_dump(mode="json", exclude={"state_format"})
    for rank in document["scorings"][0]["coal"]["ranks"]:
        del rank["ships"], rank["messages"]
    assert scores(learn(Position(RULES, document), {"vp.1.2": 8})[0])[0] == 10 + 8 + 4


def test_a_mended_money_symbol_and_contract_move_the_marker_and_the_vp():
    position = giving(with_pieces(new_game(sample=True), (0, "train")), contracts_done=[1])
    position, _ = learn(position, {"train.1.money": True, "contract.1.vp": 4, "contract.1.steps": 1})
    assert (position.state.players[0].steps["money"], scores(position)) == (3, [14, 11])


def test_a_seventh_worker_by_hand_takes_an_overrule():
    position = giving(new_game(), workers=[0, 0, 0, 1, 1, 1])
    seventh = {"type": "adjust", "player": 0, "what": "workers.2", "by": 1}
    assert refusal(position, seventh).message == "A player holds at most 6 workers."
    assert len(position.play(seventh | {"overrule": True}).state.players[0].workers) == c.MOST_WORKERS + 1


def test_ships_that_were_never_built_take_an_overrule():
    position = new_game(sample=True, map="typed")
    command = SCORE | {"regions": typed_regions(5, [(6, 1), (0, 0)])}
    assert refusal(position, command).message == "You typed 4 ships for Yellow, who has built 0."
    assert scores(position.play(command | {"overrule": True})) == [10 + 4 * (9 + 2), 11]
