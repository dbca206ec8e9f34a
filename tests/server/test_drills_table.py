"""Drills behind the referee, with made-up readings."""

from itertools import count

from hardware.simulated.table import SimulatedTable
from server.games.drills.scoreboard import personal_bests
from server.games.drills.sensors import THROWS
from server.table import inputs
from server.table.game_link import GameLink
from tests.server.calibrating import calibrate
from tests.server.table_rig import PADS, PICTURE
from vision.reading import Frog, Reading

ANN = [{"name": "Ann", "colour": "red"}]


def test_taking_the_frogs_out_by_hand_is_all_that_comes_between_handfuls(app):
    game, ids = app.games.start("drills", {"players": ANN, "drill": "round"}), count(1)
    link = GameLink(app.games, {"drills": THROWS}, app.pictures, app.settings, lambda: "table", lambda: None)

    def tell(event, frogs):
        link.tell(event(Reading(tuple(frogs), PADS, (), (), 4), PICTURE))
        link.settle(0)

    for places in (("bottom", "treble", "alto", "bass"), ("bottom", "alto")):
        tell(inputs.PadsPlaced, frogs := [])
        for place in places:
            frogs.append(Frog("red", place, (10 * len(frogs), 50), id=next(ids)))
            tell(inputs.FrogsSeen, frogs)
        while frogs:
            frogs.pop()
            tell(inputs.FrogsSeen, frogs)
    assert app.games.timeline(game).position.prompt.text == "Ann hits every clef in 6 throws."


def test_each_photo_is_kept_with_the_handful_that_it_scores(app):
    world = SimulatedTable(seed=3)
    calibrate(app, world)
    game = app.games.start("drills", {"players": ANN, "drill": "heart", "handfuls": 2})
    for handful, pad in enumerate(("bass", "alto"), 1):
        world.show_pads()
        world.throw("red", world.taps()["pads"][pad])
        world.render(10 * handful)
        app.photo_rounds.score(game, world.render(10 * handful + 5))
        assert app.pictures.get(game, handful, "end")
    assert app.games.timeline(game).position.prompt.text == "Ann scores 10 points."


def test_a_finished_drill_is_the_ghost_of_the_next(app):
    first = app.games.start("drills", {"players": ANN, "drill": "round"})
    for place in ("treble", "bottom", "bass", "alto"):
        app.games.submit(first, {"type": "throw", "place": place})
    second = app.games.start("drills", {"players": [{"name": "ANN", "colour": "blue"}], "drill": "round"})
    assert app.games.timeline(second).position.state.players[0].ghost.progress == [1, 1, 2, 3]
    assert personal_bests([(0, app.games.rows.tallies(first))]) == [("Round the clefs, 1 lap", "4 throws")]
