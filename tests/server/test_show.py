"""The big screen and the ending, from stored games."""

from math import dist
from random import Random

import pytest

from core.sensed import BoxLayout
from core.standings import Standing
from server.games import COMPANIONS
from server.show.calls import latest_call
from server.show.ending import ending_of
from server.show.marks import marks_on
from server.show.race import runners_of
from server.show.recap import recap_of
from server.show.scoreboard import Scoreboard, ShownBox, ShownFrog
from server.table.replays import Replays
from tests.core.test_contract import PLAYS
from tests.core.test_drills import SCENE, TEAMS, seen
from tests.english import IN_PSEUDO, english_in_page

SCOREBOARD = COMPANIONS["nenuphar"].scoreboard


class Game:
    def __init__(self, app):
        self.app, self.thrown = app, 0
        self.id = app.games.start("nenuphar", {"players": TEAMS[:2], "way": "referee"})

    def do(self, type, **fields):
        self.timeline = self.app.games.submit(self.id, {"type": type, **fields})

    def throw(self, *places, knocks=()):
        for place in places:
            self.thrown += 1
            frog = seen(f"frog-{self.thrown}", place, 10 * self.thrown, "red" if self.thrown % 2 else "blue")
            self.do("see", scene=SCENE, new=[frog], changed=list(knocks))

    @property
    def call(self):
        recap = recap_of(self.timeline, SCOREBOARD)
        runners = runners_of(self.timeline.position.summary.standings, recap.board)
        call = latest_call(recap, runners, self.timeline.now.number)
        return call and (call.headline, call.text)


@pytest.fixture
def game(site):
    return Game(site.app)


def test_a_stolen_lead_is_called_and_an_undo_takes_the_call_back(game):
    game.throw("bass", "bass", "bottom")
    assert game.call is None
    game.throw("bass")
    assert game.call == ("Lead stolen!", "Ben takes the bass pad from Ann.")
    game.do("undo")
    assert game.call is None


def test_a_call_does_not_outstay_its_moment(game):
    game.throw(*["bottom"] * 5, "bass", "bass", "bottom")
    game.do("score")
    assert game.call
    game.do("next_round")
    assert game.call is None


def test_a_knock_is_called_but_a_correction_is_not(game):
    game.throw("bass", "bottom", "alto")
    game.do("move_frog", frog=3, place="bottom")
    assert game.call is None
    game.throw("bottom", knocks=[seen("frog-1", "bottom")])
    assert game.call == ("Knocked off!", "Ben knocks Ann's frog off the bass pad.")


def test_a_streak_is_called_only_if_the_order_of_the_throws_is_known(game, site):
    game.throw("bass", "bottom", "alto", "bottom", "bass")
    assert game.call == ("On a streak!", "Ann has 3 hits in a row.")
    photographed = Game(site.app)
    photographed.do("photo", scene=SCENE, frogs=[seen(key, "bass") for key in "abc"])
    assert photographed.call is None


def test_a_new_leader_and_match_point_are_called(game):
    game.do("adjust", player=0, points=2)
    game.do("adjust", player=1, points=3)
    assert game.call == ("A new leader!", "Ben moves ahead of Ann.")
    game.do("adjust", player=1, points=4)
    assert game.call == ("Match point!", "Ben is one step from winning.")


def test_the_awards_come_from_the_throws(game):
    game.throw("bass", "bottom", "alto", "bottom", "treble", "bottom", "bottom")
    game.throw("bottom", knocks=[seen("frog-3", "bottom")])
    assert ending_of(game.timeline, SCOREBOARD) is None
    game.do("adjust", player=0, points=4)
    game.do("adjust", player=1, points=8)
    ending = ending_of(game.timeline, SCOREBOARD)
    assert [(runner.place, runner.name) for runner in ending.places] == [(1, "Ben"), (2, "Ann")]
    assert [(award.title, award.runners[0].name, award.reason) for award in ending.awards] == [
        ("Sharpest aim", "Ann", "2 hits in 4 throws"),
        ("Bulldozer", "Ben", "Knocked 1 frog off a pad"),
        ("Bullseye", "Ann", "The throw nearest to a pad's middle"),
        ("Comeback", "Ben", "Won from 4 points behind"),
    ]


def test_places_follow_the_games_own_tie_break():
    standings = [Standing("A", 9), Standing("B", 9, won=True), Standing("C", 9), Standing("D", -2)]
    runners = runners_of(standings, Scoreboard())
    assert [(runner.place, runner.share) for runner in runners] == [(2, 0.9), (1, 0.9), (2, 0.9), (4, 0)]


def test_no_tag_lies_on_a_frog_or_on_another_tag():
    random, layout = Random(1), BoxLayout(**SCENE, box=[])
    for _ in range(30):
        spots = [(random.uniform(0, 300), random.uniform(0, 300)) for _ in range(16)]
        frogs = tuple(ShownFrog(id, 0, "treble", xy, True, True) for id, xy in enumerate(spots))
        marks = marks_on(layout, ShownBox(1, frogs, (16,), layout), frogs)
        tags = [mark.tag for mark in (*marks.pads, *marks.frogs)]
        for tag in tags:
            assert min(dist(tag.xy, xy) for xy in spots) >= tag.radius + layout.frog_radius
            assert all(dist(tag.xy, other.xy) >= tag.radius + other.radius for other in tags if other is not tag)


def test_a_call_replays_its_own_throw_and_no_other():
    replays = Replays()
    replays.keep([(0, b"first")], at=100)
    replays.keep([(0, b"second")], at=103)
    assert [replays.behind(at) for at in (99, 100.2, 103.1, 200)] == [[], [(0, b"first")], [(0, b"second")], []]


def test_the_big_screen_follows_the_game_in_play_and_has_no_controls(site, host):
    assert "Start a game on a phone or tablet" in host.get("/show").text
    games = [site.app.games.start(kind, setup) for kind, setup in dict(PLAYS).items()]
    for game in games:
        page = host.get("/show", params={"game": game}, headers=IN_PSEUDO).text
        assert f'id="show-{game}"' in page
        assert not any(control in page.partition("<main")[2].partition("</main")[0] for control in ("<button", "<a "))
        assert english_in_page(page, typed=["Ann", "Ben"]) == []
    assert f'id="show-{games[-1]}"' in host.get("/show").text
    host.command(games[0], "pause")
    assert f'id="show-{games[0]}"' in host.get("/show").text
    site.app.games.delete(games[0])
    assert "Start a game" in host.get("/show", params={"game": games[0]}).text
