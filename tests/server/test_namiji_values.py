"""Namiji's printed values, as they pass between a game and the home page."""

import re

import pytest

from core.namiji.rules import RULES

COLUMN = "mat.pink.normal.rock"
SOLO = {"players": ["Ann"], "order": [1, 0, 2]}


@pytest.fixture
def table(site, host):
    class Table:
        def enter(self, values):
            return host.post("/api/editions/namiji", json={"values": values}).raise_for_status().json()["message"]

        def start(self, setup):
            site.app.games.start("namiji", setup, "game", seed=1)

        def do(self, command, **fields):
            host.command("game", command, **fields).raise_for_status()

        def remembered(self, key):
            return site.app.editions.get(RULES)[key].value

        @property
        def position(self):
            return site.app.games.timeline("game").position

        @property
        def scores(self):
            return host.scores("game")

    table = Table()
    table.enter({"box": "stonemaier", "mat.other.colour": "blue", "mats.normal.alike": True, "route.1": "rock, rock"})
    return table


def test_a_column_that_is_mended_at_home_reaches_the_open_game_and_is_not_overwritten(table):
    table.start(SOLO)
    table.do("automa_turn", range=1)
    table.do("learn", values={COLUMN: [7]})
    assert "Pink Automa now has 1, not 7" in table.enter({COLUMN: "1 2 3"})
    table.do("sail", who=0, to="dock")
    table.do("automa_turn", range=1)
    assert (table.remembered(COLUMN), table.scores) == ([1, 2, 3], [0, 1, 1])


def test_a_leg_is_remembered_when_the_points_before_it_are_undone(table):
    table.start(SOLO)
    for who in (1, 2, 0):
        table.do("place", who=who, to="dock")
    table.do("points", points=2)
    table.enter({"route.2": "whale, net"})
    table.do("undo")
    table.do("points", points=5)
    assert (table.position.state.course, table.scores[0]) == (["whale", "net"], 5)


def test_a_finished_game_follows_a_mended_early_bird_only_when_asked(table):
    table.enter({"early_bird.2.1": 5, "early_bird.2.2": 1, "offerings.4": 0})
    table.start({"mode": "sheet", "players": ["Ann", "Ben"]})
    for command, fields in (("sail", {"to": "port"}), ("final", {})):
        for who in (0, 1):
            table.do(command, who=who, **fields)
    table.enter({"early_bird.2.2": 9})
    assert table.scores == [5, 1]
    table.do("follow_values")
    assert (table.scores, table.position.prompt.text) == ([5, 9], "Ben wins with 9.")


def test_the_box_and_the_other_mat_reach_an_open_game_from_home(table):
    table.enter({COLUMN: "1 top"})
    table.start(SOLO | {"box": "stonemaier", "order": [2, 0, 1]})
    table.do("automa_turn", range=1)
    table.enter({"box": "funforge", "mat.other.normal.rock": "4 top"})
    assert (table.position.state.aquamarine, table.scores) == (False, [0, 0, 4])


def test_a_mended_value_has_its_own_line_in_the_log_and_does_not_bury_the_next_move(table, host):
    table.start(SOLO)
    table.enter({"panorama.bonus": 5})
    table.do("adjust", player=0, points=2)
    move, value = re.findall(r'<li class="(played|mend)">(.*?)</li>', host.get("/games/game/log").text)[:2]
    assert (move[0], "Ann" in move[1], "Bonus card" in move[1]) == ("played", True, False)
    assert (value[0], "Bonus card" in value[1]) == ("mend", True)
