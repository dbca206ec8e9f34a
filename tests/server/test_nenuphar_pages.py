"""Nenuphar's house rules at the live table, and what its pages show."""

import re

import pytest

from core.nenuphar.edition import contract_kinds, kind_name
from core.nenuphar.rules import RULES
from server.games.nenuphar.icons import Icon, icons
from tests.core.nenuphar_table import ANN, BEN, setup
from tests.server.table_rig import Rig


def text_of(reply):
    return " ".join(re.sub(r"<[^>]+>", " ", reply.text).split())


@pytest.fixture
def rig(app):
    """Ben, who throws last, has second throws. His last frog has missed."""
    rig = Rig(app)
    rig.tap("set_help", player=BEN, second_throw=True)
    for place in ("alto", "alto", "alto", "bottom"):
        rig.throw("red", "bass")
        rig.throw("blue", place)
    assert (rig.state.phase, rig.position.prompt.who) == ("throwing", BEN)
    return rig


def test_the_camera_follows_a_second_throw_with_no_tap(rig):
    rig.take_out(7)
    rig.throw("blue", "treble")
    assert (rig.state.phase, rig.counted[7:]) == ("result", [("blue", "treble")])


def test_a_second_throw_may_be_seen_only_as_the_frog_moving(rig):
    rig.knock(7, "bottom")
    assert (rig.state.phase, rig.state.players[BEN].thrown_again) == ("result", 1)


def test_a_last_second_throw_can_be_declined(rig):
    rig.tap("second_throw", wanted=False)
    assert (rig.state.phase, len(rig.counted)) == ("result", 8)


def test_a_scale_under_each_pad_follows_a_second_throw(app):
    rig = Rig(app, camera=False, scale=("treble", "bass", "alto", "bottom"))
    rig.tap("set_help", player=ANN, second_throw=True)
    rig.feel(pad="bottom")
    rig.feel("left", pad="bottom")
    rig.feel(pad="bass")
    assert (rig.counted, rig.position.prompt.who) == ([("red", "bass")], BEN)


def test_the_set_up_suggests_help_from_earlier_games(host):
    game = host.start()
    for _ in range(3):
        for player in (ANN, ANN, BEN):
            host.command(game, "add_frog", player=player, place="bass")
        host.command(game, "score")
        host.command(game, "next_round")
    page = text_of(host.get("/new/nenuphar?players=3&name0=ben&name1=Ann&name2=Cy"))
    assert re.findall(r"(\w+) (\d+)% of throws", page) == [("ben", "25"), ("Ann", "50")]
    assert page.count("Suggested:") == page.count("Suggested: a second throw") == 1


def test_a_referee_names_no_more_pickers_than_there_are_instruments(host):
    game = host.start(4, house_rules=["majority_takes_both"])
    for player, place in (*((seat, "bass") for seat in (0, 0, 1, 2, 3)), *((seat, "alto") for seat in range(4))):
        host.command(game, "add_frog", player=player, place=place)
    host.command(game, "score")
    pickers = re.findall(r"\w+ (?:takes both|picks one|gets the other) from \w+\.", text_of(host.get(f"/games/{game}")))
    assert pickers == ["Ann takes both from bass.", "Ann picks one from alto.", "Ben gets the other from alto."]


def test_with_no_camera_the_page_does_not_count_throws_and_has_a_hint_for_everyone(host):
    game = host.post("/api/games", json={"kind": "nenuphar", "setup": setup(2, way="drawn"), "seed": 1}).json()["id"]
    host.command(game, "deal")
    assert re.findall(r"(\w+), aim for", host.get(f"/games/{game}").text) == ["Ann", "Ben"]
    host.command(game, "add_frog", player=ANN, place="bass")
    page = text_of(host.get(f"/games/{game}"))
    assert "to go" not in page and "1st" not in page


def test_the_guide_goes_through_the_first_round_and_then_stops(host):
    game, steps = host.start(way="real", guided=True), []
    commands = [("skip_restock", {}), ("add_frog", {"player": ANN, "place": "bass"}), ("score", {})]
    commands += [("take", {"pad": "bass", "instrument": "k1"}), ("save", {}), ("landed", {}), ("landed", {})]
    for type, fields in commands:
        steps.append(
            "".join(re.findall(r'id="coach".*?<p class="grow">\s*(\w+)', host.get(f"/games/{game}").text, re.S))
        )
        assert host.command(game, type, **fields).is_success
    assert steps == ["A", "Put", "Put", "The", "Frogs", "That", ""]


def test_no_two_instruments_look_the_same():
    names = ["Bass guitar", "Guitar", "Congas", "Contrabassoon", "Concertina", "Lead guitar", "Batería", "X", "Bass"]
    looks = dict(zip(names, icons(dict(zip("123456789", names, strict=True))).values(), strict=True))
    assert len(set(looks.values())) == 9
    assert [looks[name] for name in ("Bass guitar", "Guitar", "Batería")] == list(
        map(Icon, ("bass-guitar", "guitar", "drums"))
    )
    assert (looks["Contrabassoon"].letters, looks["Concertina"].letters) == ("Cob", "Coc")


def test_a_correction_after_the_picks_is_shown_first_and_one_undo_takes_it_back(host):
    game = host.start(way="real")
    for instrument in ("k2", "k3", "k2", "k4", "k5", "k6"):
        host.command(game, "stock", instrument=instrument)
    for player, place in ((ANN, "treble"), (BEN, "bass"), (BEN, "bass"), (ANN, "bass")):
        host.command(game, "add_frog", player=player, place=place)
    host.command(game, "score")
    for pad, instrument in (("treble", "k2"), ("bass", "k4")):
        host.command(game, "take", pad=pad, instrument=instrument)
    before = host.game(game)["state"]
    refusal = host.command(game, "move_frog", frog=1, place="bottom").json()
    assert (refusal["code"], host.game(game)["state"]) == ("misfit", before)
    [misfit] = refusal["misfits"]
    assert misfit["command"] == {"type": "take", "pad": "treble", "instrument": "k2"}
    assert host.command(game, **refusal["amend"], later=[{"step": misfit["step"], "command": None}]).is_success
    after = host.game(game)["state"]
    assert ([each["stage"] for each in after["players"]], after["stock"]["treble"]) == ([["k2"], ["k4"]], ["k2", "k3"])
    host.command(game, "undo")
    assert host.game(game)["state"] == before


def test_a_contract_that_is_typed_in_a_game_is_remembered_until_it_is_removed(app):
    def at_home():
        return app.editions.get(RULES)["contract.1.instruments"].source

    game = app.games.start("nenuphar", setup(2, way="real"))
    app.games.submit(game, {"type": "enter_contract", "player": ANN, "instruments": ["k2"]})
    assert at_home() == "owner"
    app.games.submit(game, {"type": "drop_contract", "player": ANN, "card": 1})
    assert at_home() == "sample"


def test_contracts_entered_at_home_outlast_an_open_game_and_a_new_order_of_names(app):
    game = app.games.start("nenuphar", setup(2, way="real"))
    app.games.enter_values("nenuphar", {f"contract.{n}.instruments": ["k2", f"k{n + 2}"] for n in (1, 2)})
    app.games.submit(game, {"type": "set_instrument", "player": ANN, "kind": "k2", "to": "purple"})
    app.games.submit(game, {"type": "enter_contract", "player": ANN, "instruments": ["k9"]})
    app.games.submit(game, {"type": "undo"})
    app.games.enter_values("nenuphar", {"name.k2": "Piano", "name.k3": "Sax"})
    state = app.games.timeline(game).position.state
    assert [sorted(contract_kinds(state, n)) for n in (1, 2)] == [["Piano", "Sax"], ["Sax", "Trumpet"]]
    assert [kind_name(state, each) for each in state.players[ANN].stage] == ["Sax"]
