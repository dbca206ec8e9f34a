"""One photo a round: the rules with made-up sightings, and the route with the simulated table's pictures."""

import json
from collections import Counter

import pytest

from hardware.photos import encode_jpeg
from hardware.simulated.table import SimulatedTable
from server.play.amending import DoesNotFit
from server.table.export import table_files
from tests.core.nenuphar_table import setup
from tests.server.calibrating import calibrate

SCENE = {"height": 560, "frog_radius": 10, "pads": {}}
ON_THE_EDGE = {"text": "It is on the edge.", "could_be": [(None, "bottom")]}


class Game:
    def __init__(self, app, way):
        self.app, self.id = app, app.games.start("nenuphar", setup(2, way=way), seed=1)
        if way == "drawn":
            self.do("deal")

    def do(self, type, **fields):
        self.position = self.app.games.submit(self.id, {"type": type, **fields}).position
        self.state = self.position.state

    def photo(self, *frogs):
        seen = [
            dict(zip(("key", "colour", "place", "unsure"), (str(n), *f), strict=False)) for n, f in enumerate(frogs)
        ]
        self.do("photo", frogs=seen, scene=SCENE)

    def pick(self):
        self.do(**self.position.prompt.choices[0].command)

    @property
    def stages(self):
        return [len(player.stage) for player in self.state.players]


def test_a_second_photo_conflicts_with_the_picks_of_only_the_pads_that_differ(app):
    game = Game(app, "drawn")
    game.photo(("red", "bass"), ("red", "alto"))
    while game.state.phase == "picks":
        game.pick()
    kept = [chore.instrument for chore in game.state.chores if chore.pad == "bass"]
    with pytest.raises(DoesNotFit) as refused:
        game.photo(("red", "bass"), ("blue", "alto"))
    misfits = refused.value.preview.misfits
    assert {each.command["pad"] for each in misfits} == {"alto"}
    game.do(**refused.value.preview.amend, later=[{"step": each.step, "command": None} for each in misfits])
    assert game.state.players[0].stage == kept != []
    assert [(frog.colour, frog.place) for frog in game.state.frogs] == [("red", "bass"), ("blue", "alto")]


def test_a_doubt_in_a_second_photo_is_asked_before_anything_is_picked_again(app):
    game = Game(app, "drawn")
    game.photo(("red", "bass"))
    while game.state.phase == "picks":
        game.pick()
    assert game.stages[0] > 0
    with pytest.raises(DoesNotFit) as refused:
        game.photo(("red", "bass", ON_THE_EDGE))
    assert refused.value.preview.misfits[0].question.text == ON_THE_EDGE["text"]


def test_a_question_offers_each_answer_once(app):
    game = Game(app, "referee")
    suspect = {"text": "One more?", "could_be": [("white", "alto"), ("red", "alto"), ("blue", "alto")]}
    game.do("photo", unsure=[suspect], scene=SCENE)
    labels = [choice.label for choice in game.position.prompt.choices]
    assert len(labels) == len(set(labels)) == 4
    assert {(*each.command["counts"], each.command.get("white", 0)) for each in game.position.prompt.choices} == {
        (0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)
    }  # fmt: skip


def test_no_answer_has_more_white_frogs_than_the_box(app):
    game = Game(app, "referee")
    suspects = [{"text": f"One more, {n}?", "could_be": [("white", "alto")], "probabilities": [0.5]} for n in range(3)]
    game.do("photo", unsure=suspects, scene=SCENE)
    assert {each.command.get("white", 0) for each in game.position.prompt.choices} == {0, 1, 2}


def test_a_photo_replaces_frogs_entered_by_hand_and_asks_a_referee_about_a_white_one(app):
    game = Game(app, "referee")
    game.do("add_frog", player=1, place="alto")
    game.photo(("red", "bass"), ("white", "bass"))
    assert (len(game.state.frogs), game.position.prompt.text) == (2, "Whose is this white frog?")


def test_a_white_frog_is_asked_about_only_if_two_players_had_one(app):
    game = Game(app, "drawn")
    game.do("set_card", player=1, card="white", holds=True)
    game.photo(("white", "bass"))
    assert (game.state.frogs[0].owner, game.state.frogs[0].doubt) == (1, None)
    game.do("undo")
    game.do("set_card", player=0, card="swap", holds=True)
    game.photo(("white", "bass"), ("white", "bottom"))
    assert game.position.prompt.text == "Whose is this white frog?"


@pytest.fixture(scope="module")
def thrown():
    """Two photos of one round of red and blue, before and after its last frog, and where the frogs lie."""
    world, now, photos = SimulatedTable(seed=3), 0.0, []
    pads = world.taps()["pads"]
    for number, colour in enumerate(["red", "blue"] * 4):
        world.throw(colour, {0: pads["bass"], 7: pads["alto"]}.get(number))
        while world.busy:
            picture = world.render(now := now + 0.5)
        photos.append(encode_jpeg(picture, 92))
    return photos[-2], photos[-1], Counter((frog["colour"], frog["place"]) for frog in world.truth()["frogs"])


def test_a_guest_photographs_a_round_in_each_way_to_play(site, host, guest, thrown):
    too_soon, photo, truth = thrown
    game = host.start()
    assert "Teach it your table" in guest.post(f"/api/games/{game}/photo", content=photo).json()["message"]
    calibrate(site.app, SimulatedTable(seed=3))
    for way, phase in (("real", "picks"), ("drawn", "picks"), ("referee", "result")):
        game = host.start(way=way)
        if way == "drawn":
            assert guest.post(f"/api/games/{game}/photo", content=photo).status_code == 409
            host.command(game, "deal")
        if way == "real":
            host.command(game, "skip_contracts")
        assert "Photograph the box" in guest.get(f"/games/{game}").text
        guest.post(f"/api/games/{game}/photo", content=too_soon)
        revision = guest.post(f"/api/games/{game}/photo", content=photo).json()["revision"]
        now = host.game(game)
        assert now["revision"] == revision and now["state"]["phase"] == phase
        assert Counter((frog["colour"], frog["place"]) for frog in now["state"]["frogs"]) == truth
        assert 'id="held"' in guest.get(f"/games/{game}").text

    for unreadable in (b"words", encode_jpeg(SimulatedTable(seed=3).render(0) // 40)):
        assert guest.post(f"/api/games/{game}/photo", content=unreadable).status_code == 400
    assert host.game(game)["revision"] == revision
    host.command(game, "undo")
    assert 'id="held"' in guest.get(f"/games/{game}").text
    host.command(game, "undo")
    assert 'id="held"' not in guest.get(f"/games/{game}").text

    host.command(game, "redo")
    host.command(game, "add_frog", player=1, place="treble")
    app = site.app
    files = dict(table_files(app.devices.profile_id, app.devices.profile, app.pictures, app.games.rows))
    assert [group["start"] for group in json.loads(files["truth.json"])] == [None]
