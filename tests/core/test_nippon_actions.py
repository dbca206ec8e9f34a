"""The limits of each action, overruling them, and asking for printed values."""

import pytest

from core.nippon import offers
from core.nippon.commands.actions import ACTIONS
from core.nippon.commands.actions.base import Turn
from tests.core.nippon_table import (
    act,
    asked,
    factory,
    giving,
    new_game,
    refusal,
    row,
    sale,
    with_pieces,
    with_tokens,
)

STEP = act("mine", {"steps": 1})


def rich(**values):
    stocked = [factory("bento", 3), factory("silk", 4, machine=2)]
    return giving(new_game(sample=True), **{"yen": 40_000, "coal": 9, "factories": stocked, **values})


OVERRULABLE = {
    "turn": (rich(), STEP | {"player": 1}),
    "must_consolidate": (rich(workers=[1] * 6), STEP),
    "yen": (rich(yen=999), STEP),
    "top": (rich(steps={"money": 1, "coal": 8, "knowledge": 1}), act("mine", {"steps": 2})),
    "owned": (rich(), act("invest", {"good": "silk"})),
    "knowledge": (rich(), act("invest", {"good": "lamps"})),
    "full": (rich(), act("produce", {"good": "silk"})),
    "coal": (rich(coal=1), act("produce", {"good": "bento"})),
    "repeated": (rich(factories=[factory("bento")]), act("produce", {"good": "bento"}, {"good": "bento"})),
    "best_machine": (rich(), act("machines", {"good": "silk"})),
    "machine_fits": (rich(), act("machines", {})),
    "too_many": (rich(), act("ships", *({"region": name} for name in ("yen", "coal", "schemes", "vp")))),
    "no_cell": (with_pieces(rich(), *[(1, "train"), (1, "ship")] * 2), act("ships", {"region": "coal"})),
    "done": (rich(contracts_done=[1]), act("export", {"contract": 1, "goods": ["silk"]})),
    "goods": (rich(), act("export", {"contract": 4, "goods": ["silk", "lamps"]})),
    "one_region": (rich(), act("market", sale(1), sale(2, region="vp"))),
    "limit": (rich(), act("market", sale(4))),
    "demand": (rich(), act("market", sale(1), sale(2, good="silk", count=2))),
    "not_higher": (with_tokens(rich(), (1, 3, 0, 0)), act("market", sale(3))),
    "city_full": (with_tokens(rich(), (1, 3, 0, 1), (1, 4, 0, 2)), act("market", sale(3))),
    "no_token": (with_tokens(rich(), (0, 1, 1, 0)), act("market", sale(1))),
}


@pytest.mark.parametrize("code", OVERRULABLE)
def test_a_refusal_can_be_overruled_and_the_log_says_so(code):
    position, command = OVERRULABLE[code]
    refused = refusal(position, command)
    assert (refused.code, refused.can_overrule) == (code, True)
    events = position.decide(command | {"overrule": True})
    assert [event.say for event in events if event.type == "overruled"] == [f"The players overruled this: {refused}"]
    assert position.after(events).state.turns_played == 1


@pytest.mark.parametrize(
    ("position", "command", "words"),
    [
        (rich(unbuilt={"train": 0, "ship": 6}), act("trains", {"region": "vp"}), "all six trains"),
        (rich(tokens_left=0), act("market", sale(1)), "no influence token left"),
        (rich(), act("produce", {"good": "lamps"}), "no lamp factory"),
        (rich(), act("trains", {}), "which region"),
        (rich(), act("market", sale(None)), "which value"),
        (rich(), act("export", {"contract": 4, "goods": ["silk"]}), "2 cubes"),
        (rich(), STEP | {"player": 3}, "no player 4"),
        (rich(), STEP | {"worker": None}, "which worker"),
        (rich(), act("mine"), "parts"),
    ],
)
def test_what_cannot_be_done_at_all(position, command, words):
    assert words in str(refusal(position, command | {"overrule": True}))


@pytest.mark.parametrize(("steps", "left"), [(1, 11_000), (2, 9000), (3, 6000)])
def test_the_price_of_steps(steps, left):
    player = new_game(sample=True).play(act("knowledge", {"steps": steps})).state.players[0]
    assert (player.yen, player.steps["knowledge"], player.workers) == (left, 1 + steps, [0])


def test_a_free_step_past_the_top_is_lost():
    position = rich(steps={"money": 7, "coal": 1, "knowledge": 1})
    player = position.play(act("export", {"contract": 7, "goods": ["silk", "bento"]})).state.players[0]
    assert (player.steps["money"], player.yen) == (8, 51_000)


@pytest.mark.parametrize(("region", "gain"), [("yen", 10_000), ("coal", 4), ("schemes", 4), ("vp", 4)])
def test_the_bonus_is_paid_for_every_token(region, gain):
    before = rich()
    after = before.play(act("market", sale(3, region=region), sale(2, city=1, region=region)))
    assert getattr(after.state.players[0], region) - getattr(before.state.players[0], region) == gain


def test_a_replaced_token_goes_home_and_can_be_used_again():
    after = with_tokens(rich(), (0, 1, 0, 0)).play(act("market", sale(2), sale(1, city=1)))
    assert (after.state.regions["coal"].tokens(0), after.state.players[0].tokens_left) == ([2, 1], 8)


def test_a_table_may_forbid_replacing_your_own_token():
    position = with_tokens(rich(), (0, 1, 0, 0)).play({"type": "learn", "values": {"rule.replace_own": "no"}})
    assert refusal(position, act("market", sale(2))).code == "own_token"


def test_the_player_chooses_among_equal_lowest_tokens():
    position = with_tokens(rich(), (0, 2, 0, 1), (1, 2, 0, 2))
    assert refusal(position, act("market", sale(3))).code == "choose"
    assert refusal(position, act("market", sale(3, displace=3))).code == "choose"
    region = position.play(act("market", sale(3, displace=2))).state.regions["coal"]
    assert (region.tokens(0), region.tokens(1)) == ([3, 2], [])


def test_without_the_map_only_the_bonus_and_the_supply_are_tracked():
    position = giving(new_game(sample=True, map="typed"), factories=[factory("silk", 2)])
    sold = position.play(act("market", {"region": "vp", "good": "silk", "count": 2})).state.players[0]
    assert (sold.vp, sold.stock("silk")) == (12, 0)
    assert position.play(act("ships", {}, {})).state.players[0].unbuilt["ship"] == 4


def test_an_extra_action_takes_no_worker_yen_or_turn():
    game = rich().play(act("trains", {"region": "vp"}, worker=None, extra=True)).state
    assert (game.turn, game.players[0].yen, game.players[0].workers, len(game.regions["vp"].pieces)) == (
        0,
        40_000,
        [],
        1,
    )


def test_printed_values_are_asked_for_only_when_they_matter():
    position = giving(new_game(), factories=[factory("bento", 2)])
    assert asked(position, act("invest", {"good": "silk"})) == ["coal.silk"]
    assert asked(position, STEP) == ["track.coal.length"]
    assert asked(position, act("ships", {"region": "vp"})) == ["ship.1.money"]
    assert asked(position, act("export", {"contract": 2, "goods": ["bento"]}))[0] == "contract.2.goods"
    assert asked(position, act("market", sale(3))) == ["influence.2.1", "influence.2.2", "influence.2.3"]
    position = position.play({"type": "learn", "values": row("influence.2", 3, 4, 5)})
    assert position.play(act("market", sale(3))).state.regions["coal"].tokens(0) == [3]
    assert asked(position, act("market", sale(3), sale(3, city=1))) == ["tokens"]


def test_a_new_player_is_told_why_an_action_is_not_possible():
    game = giving(new_game(), yen=4000).state
    assert {name: offers.why_not_action(Turn(game, 0, action)) for name, action in ACTIONS.items()} == {
        "knowledge": "",
        "mine": "",
        "produce": "Yellow has no factory.",
        "export": "Yellow has no goods.",
        "market": "Yellow has no goods.",
        "invest": "It costs ¥6,000, and Yellow has ¥4,000.",
        **dict.fromkeys(("ships", "machines", "trains"), "It costs ¥5,000, and Yellow has ¥4,000."),
    }


def test_each_token_is_offered_for_the_fewest_goods():
    turn = Turn(rich(factories=[factory("bento", 2)]).state, 0, ACTIONS["market"])
    possible = [offer.label for offer in offers.part_offers(turn, "vp.0.3") if not offer.why_not]
    assert possible == ["Token 4 for 2 bento", "Token 3 for 1 bento", "Token 2 for 1 bento", "Token 1 for 1 bento"]


def test_each_way_to_fill_a_contract_is_offered_once():
    turn = Turn(rich().state, 0, ACTIONS["export"])
    assert [offer.label for offer in offers.part_offers(turn, "3")] == ["1 silk and 1 bento"]
    assert [offer.label for offer in offers.part_offers(turn, "4")] == ["2 silk and 1 bento", "2 bento and 1 silk"]
