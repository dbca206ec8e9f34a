"""A mend, an undo or a mended value replays what happened at the table: what was chosen, forced, read or counted."""

import json
from itertools import product
from pathlib import Path

import pytest

from core.errors import RuleError
from core.namiji.stations import STATIONS
from core.nenuphar.edition import contract_kinds, kind_name
from core.nenuphar.pieces import KINDS, kind_of
from core.nippon.rules import RULES as NIPPON
from server.languages import language_for
from server.play.game_files import import_game
from server.play.results_csv import results_csv
from server.services import Services
from tests.core.namiji_tables import ANN_FIRST, do, learn, scores, solo
from tests.core.nenuphar_table import ANN, BEN, setup
from tests.core.nippon_table import act, new_game, refusal, typed_regions

FIXTURES = Path(__file__).parent.parent / "fixtures"
EMPTY_REGIONS = {name: {"cells": [None] * 8} for name in ("yen", "coal", "schemes", "vp")}


@pytest.fixture
def games(tmp_path):
    app = Services(tmp_path / "demo", demo=True)
    yield app.games
    app.close()


def play(games, kind, game_setup, *commands, seed=1):
    game = games.start(kind, game_setup, seed=seed)
    for command in commands:
        games.submit(game, command)
    return game


def frog(player, place="treble"):
    return {"type": "add_frog", "player": player, "place": place}


def test_a_forced_pick_that_becomes_a_choice_is_asked(games):
    takes = [{"type": "take", "pad": "treble", "instrument": each} for each in ("k3-gold", "k4")]
    steps = {"type": "skip_restock"}, frog(ANN), frog(BEN), {"type": "score"}, *takes
    game = play(games, "nenuphar", setup(2, way="real"), *steps)
    position = games.preview(game, frog(BEN)).timeline.position
    assert (position.prompt.kind, position.prompt.who, position.state.players[ANN].stage) == ("pick", BEN, [])


def test_an_automas_moves_stay_as_they_were_made(games):
    def automas(position):
        return [player.visits for player in position.state.players if not player.human]

    compared = 0
    for seed in range(8):
        game = games.start("namiji", {"players": ["Ann"], "play_on": True, "order": [0, 1, 2]}, seed=seed)
        *others, first = (each.command for each in games.timeline(game).position.prompt.choices[:5])
        made = automas(games.submit(game, first).position)
        taken = {visit.at for visits in made for visit in visits}
        for other in (each for each in others if each["to"] not in taken):
            now = automas(games.preview(game, {"type": "amend", "step": 2, "command": other}).timeline.position)
            assert all(new[: len(old)] == old[: len(new)] for old, new in zip(made, now, strict=True))
            compared += any(made) and any(now)
    assert compared > 8


def test_a_mended_station_swaps_the_panorama_part():
    game = do(solo("dolphin rock", order=ANN_FIRST), "sail", who=0, to=1)
    mended = learn(game, {"route.1": ["whale", "rock"]})
    assert (mended.state.players[0].parts, scores(mended)[0]) == ({"dolphin": 0, "whale": 1}, 1)


def test_a_value_is_learnt_before_the_command_that_waited_for_it(app):
    steps = [{"type": "sail", "player": seat, "to": "port"} for seat in (0, 1)]
    app.games.enter_values("namiji", {"early_bird.2.1": 0, "early_bird.2.2": 0, "offerings.4": 14})
    game = play(app.games, "namiji", {"mode": "sheet", "players": ["Ann", "Ben"]}, *steps)
    final = {"type": "final", "player": 0, "offerings": 3, "learn": {"offerings.3": 9}}
    assert app.games.submit(game, final).position.summary.standings[0].score == -9
    assert "offerings.3" not in app.games.submit(game, {"type": "undo"}).position.state.edition


def test_a_count_of_regions_follows_a_mended_token(games):
    def scoring(*regions):
        token = {"cells": [{"player": 0, "value": 3}, *[None] * 7]}
        return {"type": "score", "tapped": EMPTY_REGIONS | dict.fromkeys(regions, token)}

    board = {"money_track": 12, "colours": 0, "rewards": [0] * 9}
    tally = {"type": "tally", "player": 0, "counts": [0] * 8 + [1], "board": board}
    game = play(games, "nippon", {"players": ["Ann", "Ben"], "mode": "scorings"}, *[scoring("yen")] * 3, tally)
    mended = games.submit(game, {"type": "amend", "step": 4, "command": scoring("yen", "coal")})
    assert mended.position.state.players[0].final.achievements[-1].count == 2


def test_a_step_past_the_top_comes_back_when_the_track_is_longer():
    game = new_game(sample=True, entered={"track.coal.length": 2, "stars.coal": [2]})
    game = game.play(act("mine", {"steps": 3}, overrule=True))
    assert learn(game, {"track.coal.length": 6}).state.players[0].steps["coal"] == 4


def test_what_cannot_be_true_is_refused_in_plain_words(app):
    too_much = {"type": "score", "regions": typed_regions(21, ((1, 0), (1, 0)))}
    assert "add up to 12" in refusal(new_game(sample=True, mode="scorings"), too_much).message
    for rules, entries, words in (
        (NIPPON, {"track.coal.length": 6, "stars.coal": [9]}, "no star can be on step 9"),
        (NIPPON, {f"contract.1.{part}": 0 for part in ("yen", "vp", "steps")}, "would pay nothing"),
        (NIPPON, {"cells": [0, 1, 2]}, "exactly 4 entries, and you gave 3"),
        (app.games.rules("nenuphar"), {f"contract.{n}.instruments": ["k1"] for n in (1, 2)}, "already has those"),
    ):
        with pytest.raises(RuleError, match=words):
            rules.edited(rules.defaults(), entries)


def test_a_contract_keeps_its_instruments_under_the_owners_names(app):
    entered = {"type": "enter_contract", "player": ANN, "instruments": ["k1", "k2"]}
    game = play(app.games, "nenuphar", setup(2, way="real"), entered)
    names = ["Saxophone", "Double bass", "Drum set", "Piano", "Tuba", "Harp", "Flute", "Oboe", "Gong"]
    app.games.enter_values("nenuphar", {f"name.k{n}": name for n, name in enumerate(names, 1)})
    assert sorted(contract_kinds(app.games.timeline(game).position.state, 1)) == ["Drum set", "Saxophone"]


def test_a_drill_neither_races_itself_nor_beats_a_best_that_has_since_fallen(app):
    def throws(*places):
        return [{"type": "throw", "place": place} for place in places]

    drill, round = setup(1, drill="round"), ("treble", "bass", "alto")
    play(app.games, "drills", drill, *throws("bottom", "bottom", *round))
    old = play(app.games, "drills", drill, *throws("bottom"))
    best = play(app.games, "drills", drill, *throws(*round))
    for command in throws(*round):
        finished = app.games.submit(old, command).position
    assert (finished.summary.over, finished.summary.standings[0].won) == (True, False)
    recoloured = drill | {"players": [{"name": "Ann", "colour": "green"}]}
    assert app.games.submit(best, {"type": "amend", "step": 1, "command": recoloured}).position.summary.standings[0].won


def test_the_results_suit_a_french_spreadsheet(app):
    play(app.games, "nenuphar", {"players": [{"colour": "red"}, {"colour": "blue"}]})
    heading, first, _ = results_csv(app.games, language_for("fr", "")).splitlines()
    assert (heading.split(";")[4], first.split(";")[3:]) == ("joueur", ["non", "Rouge", "0", "non"])


@pytest.mark.parametrize("release", [1, 2])
@pytest.mark.parametrize("kind", ["nenuphar", "namiji", "nippon"])
def test_a_mend_that_changes_nothing_shows_no_change_in_a_released_game(app, kind, release):
    game = import_game(app.games, (FIXTURES / f"{kind}-game-{release}.json").read_bytes()).game
    steps = [each for each in app.games.timeline(game).played_steps() if each.kind == "played"]
    first = next(each for each in steps[1:] if each.step.command["type"] != "learn")
    preview = app.games.preview(game, {"type": "amend", "step": first.revision, "command": first.step.command})
    assert preview.gone == []
    assert (preview.new, preview.differences, preview.misfits) == ([], [], [])


def test_a_stage_keeps_its_instruments_under_the_owners_names_with_stand_in_contracts_too(app):
    def named(state):
        stage = [kind_name(state, kind_of(each)) for each in state.players[ANN].stage]
        return sorted(stage), [sorted(contract_kinds(state, card)) for card in state.players[ANN].contracts]

    game = play(app.games, "nenuphar", setup(2, way="drawn"))
    while not (position := app.games.timeline(game).position).state.players[ANN].stage:
        steps = (
            [frog(ANN), {"type": "score"}]
            if position.state.phase == "throwing"
            else [position.prompt.choices[0].command]
        )
        for step in steps:
            app.games.submit(game, step)
    names = [kind_name(position.state, kind) for kind in KINDS]
    values = {f"name.{kind}": name for kind, name in zip(KINDS, names[1:] + names[:1], strict=True)}
    renamed = app.games.submit(game, {"type": "learn", "values": values}).position
    assert named(renamed.state) == named(position.state)
    assert all(named(position.state))
    home = app.editions.get(position.rules)
    assert home["contract.1.instruments"] == position.rules.defaults()["contract.1.instruments"]


def test_a_rack_and_a_catch_of_the_first_release_follow_a_mended_value(app):
    """The game's first Fish and its catch are given the commands that work from printed values."""
    stored = json.loads((FIXTURES / "namiji-game-1.json").read_bytes())
    steps = {step["command"].get("type"): step for step in reversed(stored["steps"])}
    steps["points"]["command"] = {"type": "rack", "lines": ["3.colour"]}
    steps["catch"]["command"]["tokens"] = 2
    game = import_game(app.games, json.dumps(stored).encode()).game
    before = app.games.timeline(game).position
    values = {key: before.state.need(key) + 1 for key in ("rack.3.colour", "crustacean.points")}
    after = app.games.submit(game, {"type": "learn", "values": values}).position
    old, new = (each.state.players[0].ledger for each in (before, after))
    assert (new["rack"] - old["rack"], new["crustaceans"] - old["crustaceans"]) == (1, 2)


@pytest.mark.parametrize("release", [1, 2])
def test_the_automas_of_an_earlier_release_stay_on_their_way_too(app, release):
    def automa_stops(timeline):
        events = (
            event for played in timeline.played_steps() if played.kind == "played" for event in played.step.events
        )
        return [event.facts["stop"] for event in events if event.type == "automa_sailed"]

    game = import_game(app.games, (FIXTURES / f"namiji-game-{release}.json").read_bytes()).game
    timeline = app.games.timeline(game)
    early = next(each for each in timeline.played_steps() if each.step.command.get("type") == "automa_turn")
    # With a marker one space higher, the Automa would rank the stations otherwise.
    for seat, station in product((1, 2), STATIONS):
        marker = {"type": "marker", "player": seat, "station": station, "height": 1}
        mended = app.games.preview(game, {"type": "amend", "step": early.revision, "add_before": [marker]})
        assert automa_stops(mended.timeline) == automa_stops(timeline)
