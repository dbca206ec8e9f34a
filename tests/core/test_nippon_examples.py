"""Worked examples, one test each."""

import pytest

from core.nippon import tracks
from tests.core.nippon_table import (
    act,
    after_three_scorings,
    arranged,
    factory,
    giving,
    new_game,
    refusal,
    row,
    sale,
    scores,
    track,
    with_pieces,
    with_tokens,
)


@pytest.mark.parametrize("workers", ["counted", "drawn"])
def test_1_setup(workers):
    game = new_game(3, workers=workers).state
    assert [(each.vp, each.yen, each.coal, each.schemes) for each in game.players] == [
        (10, 12_000, 2, 1),
        (11, 12_000, 2, 1),
        (12, 12_000, 2, 1),
    ]
    assert (sum(map(len, game.labour.cells)), sum(map(len, game.labour.rows)), len(game.labour.bag)) == (15, 9, 18)


def test_2_invest():
    before = new_game(entered=track("knowledge", 1, 2, 3) | {"coal.bento": 3})
    before = giving(before, schemes=3, factories=[factory("silk")], steps={"money": 1, "coal": 1, "knowledge": 2})
    game = before.play(act("invest", {"good": "bento"})).state
    player = game.players[0]
    assert (player.yen, player.schemes, tracks.value(game, player, "knowledge")) == (6000, 1, 2)
    assert player.goods_made == ["silk", "bento"]
    assert refusal(before, act("invest", {"good": "silk"})).code == "owned"
    assert "4 schemes" in str(refusal(before, act("invest", {"good": "watches"})))


def test_3_steps():
    before = giving(new_game(entered=track("coal", 2, "blank", 3, "blank", 4)), yen=7000, schemes=4)
    game = before.play(act("mine", {"steps": 2})).play({"type": "trade", "player": 0, "track": "coal"}).state
    player = game.players[0]
    assert (player.yen, player.schemes, player.coal, player.steps["coal"]) == (4000, 1, 2, 4)
    assert tracks.value(game, player, "coal") == 3


def test_4_produce():
    before = giving(new_game(), coal=5, factories=[factory("silk", 2, machine=2), factory("lenses", coal=3)])
    both = act("produce", {"good": "silk"}, {"good": "lenses"})
    player = before.play(both).state.players[0]
    assert (player.coal, player.stock("silk"), player.stock("lenses")) == (0, 4, 1)
    assert refusal(giving(before, coal=4), both).code == "coal"


def test_5_machines():
    before = giving(new_game(entered={"coal.paper": 2}), yen=15_000, factories=[factory("silk", machine=1)])
    after = before.play(act("machines", {"good": "silk"}, {}, {}))
    player = after.state.players[0]
    assert (player.yen, player.factories[0].machine, player.spare_machines) == (0, 2, 2)
    later = giving(after, yen=6000).play({"type": "consolidate"}).play(act("invest", {"good": "paper"}))
    player = later.state.players[0]
    assert (player.factories[1].machine, player.spare_machines) == (2, 0)


def test_6_trains():
    before = new_game(entered={"train.1.money": False, "train.2.money": True, "track.money.length": 9})
    player = before.play(act("trains", {"region": "yen"}, {"region": "vp"})).state.players[0]
    assert (player.yen, player.steps["money"], player.unbuilt["train"]) == (2000, 2, 4)
    assert refusal(before, act("trains", {"region": "yen"}, {"region": "yen"})).code == "repeated"


def test_7_export():
    contract = {"contract.1.goods": "2 1", "contract.1.yen": 8000, "contract.1.vp": 0, "contract.1.steps": 1}
    before = new_game(entered=contract | {"track.money.length": 9})
    before = giving(before, yen=1000, factories=[factory("silk", 3), factory("paper", 1)])
    player = before.play(act("export", {"contract": 1, "goods": ["silk", "paper"]})).state.players[0]
    assert (player.yen, player.stock("silk"), player.stock("paper"), player.steps["money"]) == (9000, 1, 0, 2)
    assert player.contracts_done == [1]
    assert refusal(before, act("export", {"contract": 1, "goods": ["silk", "silk"]})).code == "same_good"


def test_8_full_city():
    red, blue = 0, 1
    before = new_game(["Red", "Blue"], entered=row("influence.2", 3, 4, 5) | {"tokens": "1 1 2 2 3 3 4 5 6 7"})
    before = giving(with_tokens(before, (blue, 2, 0, 0), (red, 3, 0, 1)), factories=[factory("bento", 1)])
    after = before.play(act("market", sale(3, cell=2)))

    def foreign_share(position):
        return sum(number for number, cell in enumerate(position.state.regions["coal"].cities[0]) if not cell.token)

    game = after.state
    assert (game.regions["coal"].tokens(blue), game.players[blue].tokens_left) == ([], 10)
    assert (game.players[red].coal, sum(game.regions["coal"].tokens(red))) == (2 + 2, 6)
    assert (foreign_share(before), foreign_share(after)) == (5, 3)
    assert refusal(before, act("market", sale(2, cell=2))).code == "city_full"


@pytest.mark.parametrize(("bonus", "expected"), [("yen", (2000, 3, 20)), ("coal", (0, 5, 18))])
def test_9_consolidate(bonus, expected):
    before = giving(
        new_game(entered=track("coal", 2, 3)),
        yen=4000,
        coal=1,
        vp=20,
        workers=[0, 1, 2, 3, 4, 4],
        steps={"money": 1, "coal": 2, "knowledge": 1},
    )
    after = before.play({"type": "consolidate", "reward": {"multiplier": 5, "bonus": bonus, "achievement": 1}})
    player = after.state.players[0]
    assert (player.yen, player.coal, player.vp) == expected
    assert (player.workers, player.multipliers[0]) == ([], 5)


def test_10_refill():
    def nearly_empty(game):
        game.marker_moves = 1
        for pile, left in ((game.labour.rows[0], 0), (game.labour.cells[0], 1), (game.labour.cells[2], 1)):
            game.labour.bag += pile[left:]
            del pile[left:]

    first = arranged(new_game(sample=True, workers="counted"), nearly_empty).play(act("knowledge", {"steps": 1}))
    assert (len(first.state.labour.cells[0]), first.state.labour.rows, first.state.marker_moves) == (2, [[], []], 1)
    assert first.prompt.kind == "turn"
    second = first.play(act("mine", {"steps": 1}))
    assert [len(pile) for pile in second.state.labour.cells + second.state.labour.rows] == [3, 3, 3, 3, 3, 2, 2]
    assert (second.state.marker_moves + 1, second.prompt.text) == (3, "Time for the first scoring")


def test_11_region():
    red, blue, yellow = 0, 1, 2
    before = new_game(["Red", "Blue", "Yellow"], entered=row("vp.1", 12, 7, 3))
    before = with_tokens(before, (red, 5, 0, 3), (red, 3, 0, 2), (blue, 4, 1, 3))
    before = with_pieces(before, (red, "ship"), (blue, "train"), (blue, "ship"), (yellow, "train"), (yellow, "ship"))
    after = before.play({"type": "score"})
    ranks = after.state.scorings[0]["coal"].ranks
    assert [(rank.seat, rank.influence) for rank in ranks] == [(red, 8), (blue, 6), (None, 4), (yellow, 0)]
    assert scores(after) == [10 + 14, 11 + 9, 12 + 0]


def test_12_tie():
    before = with_tokens(new_game(entered=row("vp.1", 12, 7, 3)), (0, 7, 0, 3), (1, 3, 0, 2))
    after = with_pieces(before, (0, "ship"), (1, "ship")).play({"type": "score"})
    assert scores(after) == [10 + 11, 11 + 3]
    assert after.state.scorings[0]["coal"].ranks[0].vp_sum == "tie: (12 + 7) ÷ 2 rounds down to 9, + 2 for 1 ship"


@pytest.mark.parametrize(("empty", "total"), [(1, 130), (0, 124)])
def test_13_final_scoring(empty, total):
    before = giving(
        after_three_scorings(new_game(entered=track("money", 12, 14) | {"empty_multiplier": empty})),
        vp=95,
        yen=9000,
        workers=[0, 1, 2, 3, 4],
        steps={"money": 2, "coal": 1, "knowledge": 1},
        multipliers=[5, 4, 2, *[None] * 6],
    )
    after = before.play({"type": "tally", "player": 0, "counts": [3, 2, 4, 1, 2, 0, 3, 0, 0]})
    assert scores(after)[0] == total
