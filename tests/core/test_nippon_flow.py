"""Set-up, workers, consolidation, the marker, scorings, the end and corrections."""

import pytest

from core.errors import Malformed
from core.nippon import clock
from core.nippon.commands import ending
from core.nippon.edition import FIELDS
from core.nippon.rules import RULES
from core.nippon.sample import SAMPLE
from tests.core.nippon_table import (
    act,
    after_three_scorings,
    arranged,
    asked,
    factory,
    giving,
    new_game,
    refusal,
    row,
    scores,
    with_pieces,
    with_tokens,
)

PASS, MARKER, SCORE = {"type": "consolidate"}, {"type": "marker"}, {"type": "score"}


def reward(multiplier, bonus="coal", achievement=1):
    return PASS | {"reward": {"multiplier": multiplier, "bonus": bonus, "achievement": achievement}}


def adjust(what, by, player=0):
    return {"type": "adjust", "player": player, "what": what, "by": by}


def tally(player, other=0):
    return {"type": "tally", "player": player, "counts": [0] * 9, "other": other}


@pytest.mark.parametrize(("players", "rows", "bag"), [(2, [2, 2], 17), (3, [3, 3, 3], 18), (4, [3, 3, 3, 3], 21)])
def test_the_rows_depend_on_the_number_of_players(players, rows, bag):
    labour = new_game(players, workers="drawn").state.labour
    assert ([len(each) for each in labour.rows], len(labour.bag)) == (rows, bag)


@pytest.mark.parametrize(
    ("players", "words"),
    [(["Ann"], "2 to 4"), (["Ann", "ann"], "Two players"), ([{"name": n, "colour": "red"} for n in "AB"], "colour")],
)
def test_a_bad_setup_is_explained(players, words):
    with pytest.raises(Malformed, match=words):
        new_game(players)


def test_empty_seats_are_dropped_and_missing_colours_are_dealt():
    players = new_game(["Ann", {"colour": "red"}, {"name": "Ben", "colour": "yellow"}]).state.players
    assert [(each.name, each.colour) for each in players] == [("Ann", "red"), ("Ben", "yellow")]


def test_a_random_first_player_keeps_the_seating():
    orders = {"".join(p.name for p in new_game(list("ABC"), first="random", seed=n).state.players) for n in range(20)}
    assert orders == {"ABC", "BCA", "CAB"}


def test_a_drawn_worker_must_be_on_the_cell_unless_overruled():
    position = new_game(sample=True, workers="drawn")
    absent = next(colour for colour in range(6) if colour not in position.state.labour.cells[2])
    command = act("mine", {"steps": 1}, worker=absent)
    assert refusal(position, command).code == "worker"
    game = position.play(command | {"overrule": True}).state
    assert (game.players[0].workers, len(game.labour.cells[2]), len(game.labour.bag)) == ([absent], 2, 17)


def test_consolidating_fills_the_gaps_that_an_empty_bag_left():
    def drained(game):
        game.labour.cells, game.labour.rows = [[None] for _ in range(5)], [[], [], [], []]
        game.labour.bag = [None] * 20
        game.players[1].workers = [0, 1]

    short = arranged(new_game(4, sample=True, workers="counted"), drained).play(act("mine", {"steps": 1}))
    assert [len(each) for each in short.state.labour.rows] == [3, 3, 3, 0]
    game = short.play(PASS).state
    assert ([len(each) for each in game.labour.rows], game.marker_moves) == ([3, 3, 3, 2], 1)


def test_consolidating_does_not_refill_a_used_row():
    position = new_game(sample=True, workers="counted")
    for _ in range(3):
        position = position.play(act("mine", {"steps": 1}))
    assert position.play(PASS).state.labour.rows == [[], [None, None]]


@pytest.mark.parametrize(("workers", "highest"), [(3, 2), (4, 3), (5, 4)])
def test_the_reward_is_limited_by_the_workers(workers, highest):
    position = giving(new_game(), workers=[0] * workers)
    assert position.play(reward(highest, "schemes")).state.players[0].schemes == 3
    assert refusal(position, reward(highest + 1)).code == "reward_limit"


def test_the_rules_of_rewards():
    position = giving(new_game(), workers=[0] * 4, multipliers=[2, *[None] * 8])
    assert refusal(position, PASS).code == "reward_due"
    assert refusal(position, reward(2)).code == "occupied"
    assert refusal(position, reward(2, achievement=None)).code == "unplaced"
    assert refusal(position, reward(3, None, 2)).code == "plain_reward"
    assert refusal(giving(position, workers=[0, 0]), reward(2, achievement=2)).code == "reward_limit"
    assert position.play(PASS | {"only_higher_left": True}).state.players[0].yen == 9000
    assert position.play(reward(2, None, 2)).state.players[0].multipliers[:2] == [2, 2]
    full = giving(position, multipliers=[2] * 9).play(reward(3, achievement=None)).state.players[0]
    assert (full.multipliers, full.coal) == ([2] * 9, 4)


def test_the_log_tells_a_consolidation_in_whole_sentences():
    assert giving(new_game(), workers=[0, 1, 2, 3, 4]).decide(reward(4))[0].say == (
        "Yellow consolidates. The tracks pay ¥12,000 and 2 coal. The reward brings 2 coal. "
        "The ×4 reward goes on “Money track stars”. Wages for 4 colours cost ¥12,000. "
        "1 colour goes unpaid, which costs 2 VP. Yellow now has ¥0 and 4 coal."
    )


def test_a_marker_between_numbers_asks_down_to_the_next_number():
    position = giving(new_game(), steps={"money": 1, "coal": 3, "knowledge": 1})
    assert asked(position, PASS) == ["track.coal.3"]
    position = position.play({"type": "learn", "values": {"track.coal.3": "no number"}})
    assert asked(position, PASS) == ["track.coal.2"]


def test_schemes_are_traded_only_in_your_own_turn():
    position = giving(new_game(3, sample=True), seat=1, schemes=3)
    trade = {"type": "trade", "player": 1, "track": "money"}
    assert refusal(position, trade).code == "turn"
    assert position.play(PASS).play(trade).state.players[1].steps["money"] == 2
    assert refusal(position.play(PASS).play(trade), trade).code == "schemes"
    assert refusal(position.play(PASS).play(PASS).play(PASS), trade).code == "turn"


def test_the_marker_brings_two_scorings_then_the_last_turns():
    position = new_game(3, sample=True)
    for _ in range(2):
        position = position.play(MARKER)
        assert position.prompt.kind == "turn"
        position = position.play(MARKER)
        assert refusal(position, PASS).code == "scoring_due"
        position = position.play(SCORE)
    position = position.play(PASS).play(MARKER)
    assert refusal(position, MARKER).code == "last_turns"
    cells = []
    while position.prompt.kind == "turn":
        cells.append(clock.marker_cell(position.state))
        position = position.play(PASS)
    assert cells == [6] * 5 + [7] * 3 + [8] * 3
    assert position.play(SCORE).prompt.kind == "tally"


def test_a_scoring_by_hand_is_not_held_again_and_removes_nothing():
    before = with_tokens(new_game(sample=True), (0, 7, 0, 3))
    after = before.play(SCORE).play(MARKER).play(MARKER)
    assert (after.prompt.kind, after.state.regions) == ("turn", before.state.regions)


def test_the_vp_table_is_asked_for_a_row_at_a_time():
    assert asked(new_game(), SCORE) == ["vp.1.1", "vp.1.2", "vp.1.3"]
    assert asked(new_game(entered=row("vp.1", 3, 2, 1)).play(SCORE), SCORE) == ["vp.2.1", "vp.2.2", "vp.2.3"]


def test_after_a_tie_for_first_the_next_is_third():
    position = new_game(4, entered=row("vp.1", 12, 7, 3))
    position = with_tokens(position, (0, 7, 0, 3), (1, 7, 1, 3), (2, 5, 0, 2), (3, 1, 1, 2))
    after = with_pieces(position, *((seat, "ship") for seat in range(4))).play(SCORE)
    assert [new - old for old, new in zip(scores(position), scores(after), strict=True)] == [11, 11, 3, 0]


@pytest.mark.parametrize(("best_place", "gain"), [(True, 5 + 2), (False, 5)])
def test_ships_in_a_tie_for_second(best_place, gain):
    position = new_game(entered=row("vp.1", 12, 7, 3) | {"rule.tie_holds_best_place": best_place})
    position = with_pieces(with_tokens(position, (0, 2, 0, 0), (1, 2, 1, 0)), (0, "ship"))
    assert scores(position.play(SCORE)) == [10 + gain, 11 + 5]


def test_a_table_may_rank_players_with_no_token():
    position = new_game(entered=row("vp.1", 12, 7, 3) | {"rule.place_needs_token": False})
    assert scores(position.play(SCORE)) == [10 + 4 * 5, 11 + 4 * 5]


def test_influence_is_typed_in_when_the_map_is_not_tracked():
    position = new_game(entered=row("vp.1", 12, 7, 3), map="typed")
    for seat in (0, 1):
        position = giving(position, seat, unbuilt={"train": 6, "ship": 2})
    typed = {"foreign": 7, "players": [{"influence": 7, "ships": 1}, {"influence": 3, "ships": 1}]}
    assert "coal region" in str(refusal(position, SCORE | {"regions": {"yen": typed}}))
    after = position.play(SCORE | {"regions": dict.fromkeys(("yen", "coal", "schemes", "vp"), typed)})
    assert scores(after) == [10 + 4 * 11, 11 + 4 * 3]


def test_the_end_asks_about_empty_cells_and_shows_a_tie_as_a_tie():
    assert refusal(new_game(), tally(0)).code == "too_early"
    position = after_three_scorings(new_game())
    assert asked(position, tally(0)) == ["empty_multiplier"]
    position = position.play({"type": "learn", "values": {"empty_multiplier": 1}}).play(tally(1))
    assert not position.summary.over
    tied = position.play(tally(0, other=1))
    assert tied.prompt.text == "Yellow and Red tie with 11 VP."
    recounted = tied.play(tally(0, other=3))
    assert [(each.score, each.won) for each in recounted.summary.standings] == [(13, True), (11, False)]


def test_counts_are_prefilled_only_where_they_can_be_computed():
    def played(position):
        factories = [factory("silk", machine=2), factory("bento"), factory("lamps", machine=1)]
        position = with_pieces(with_tokens(position, (0, 1, 0, 0), (0, 2, 1, 0)), *[(0, "ship")] * 4)
        steps = {"money": 6, "coal": 1, "knowledge": 8}
        return giving(position, factories=factories, contracts_done=[1, 2, 3], steps=steps).state

    assert ending.computed_counts(played(new_game(sample=True)), 0) == [2, 0, 3, 2, 0, 2, 1, 1, 1]
    renamed = new_game(entered={"achievement.8": "Contracts"})
    assert ending.computed_counts(played(renamed), 0) == [None, None, None, None, 0, 2, 1, None, 1]


def test_adjustments_are_logged_and_stay_in_range():
    position = new_game()
    assert position.decide(adjust("yen", 2000))[0].say == "Adjusted for Yellow: “Yen” goes from ¥12,000 to ¥14,000."
    assert refusal(position, adjust("coal", -3)).code == "range"
    assert "schemes" in str(refusal(position, adjust("gold", 1)))
    assert position.play(adjust("marker_moves", 2, player=None)).prompt.kind == "score"


def test_lasting_adjustments_change_prices_wages_and_values():
    position = with_tokens(new_game(sample=True), (0, 7, 0, 3))
    for change in (("price.ships", -2000), ("wage", -1000), ("extra_coal", 1), ("value.ship", 1)):
        position = position.play(adjust(*change))
    position = position.play(act("ships", {"region": "coal"}))
    assert position.state.players[0].yen == 9000
    assert scores(position.play(adjust("piece.coal.0", 1)).play(SCORE))[0] == 10 + 6 + 4
    player = position.play(PASS).play(PASS).state.players[0]
    assert (player.yen, player.coal) == (10_000, 3)


def test_a_wrong_worker_reward_or_contract_is_mended():
    position = giving(new_game(sample=True, workers="counted").play(act("mine", {"steps": 1})), contracts_done=[2])
    for change in (("workers.0", -1), ("workers.3", 1), ("reward.2", 4), ("contract.2", -1), ("contract.5", 1)):
        position = position.play(adjust(*change))
    game = position.play(adjust("cell.2", 1, None)).play(adjust("cell.0", -1, None)).state
    player = game.players[0]
    assert (player.workers, player.multipliers[:2], player.contracts_done) == ([3], [None, 4], [5])
    assert ([len(cell) for cell in game.labour.cells], len(game.labour.bag)) == ([2, 3, 3, 3, 3], 17)


def test_slips_on_the_map_are_mended():
    fresh = new_game()
    position = with_pieces(with_tokens(fresh, (1, 3, 0, 2)), (0, "train"))
    position = position.play({"type": "clear_cell", "region": "coal", "city": 0, "cell": 2})
    assert position.play({"type": "take_back", "region": "coal", "piece": 0}).state == fresh.state
    assert fresh.play({"type": "give_turn", "player": 1}).prompt.who == 1


def test_a_factory_keeps_a_note_of_its_ability():
    note = {"type": "note", "player": 0, "factory": 0, "text": " Ships are\nworth 3 "}
    position = giving(new_game(), factories=[factory("silk")])
    assert position.play(note).state.players[0].factories[0].note == "Ships are worth 3"
    assert "no factory 2" in str(refusal(position, note | {"factory": 1}))


def test_recalled_values_are_never_defaults_and_the_sample_is_a_valid_edition():
    assert [field.key for field in FIELDS if field.default and field.suggestion is not None] == []
    assert {key: entry.value for key, entry in RULES.edited({}, SAMPLE).items()} == SAMPLE
    assert (new_game(sample=True).state.uses_stand_ins, new_game().state.uses_stand_ins) == (True, False)


@pytest.mark.parametrize(
    "entries",
    [
        {"track.coal.2": 5, "track.coal.4": 3},
        row("vp.2", 5, 7),
        row("influence.1", 3, 2),
        {"worker.1": "grey"},
        {"marker.last": 3},
        {"contract.1.yen": 8},
    ],
)
def test_values_that_contradict_each_other_are_refused(entries):
    with pytest.raises(Malformed):
        RULES.edited(RULES.defaults(), entries)
