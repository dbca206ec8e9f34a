"""A round's photos: which one is shown and exported, which are kept longest, and what the table learns from them."""

import json

import numpy as np
import pytest

from calibration.profile import Profile
from calibration.taps import Taps
from hardware.photos import decode_photo, encode_jpeg
from server.play.game_files import export_game, import_game
from server.storage.pictures import Pictures
from server.table.export import table_files
from tests.core.nenuphar_table import setup
from tests.vision.stills import FLOOR, calibration_set, model, on, picture
from tests.vision.test_poor_pictures import CORNERS, without_rim_or_print

RED, RED_AND_BLUE = [("red", on("bass", 1.5))], [("red", on("bass", 1.5)), ("blue", on("alto", 1.5))]
WHOLE_ROUND = [*RED_AND_BLUE, *zip(["red", "blue"] * 3, [*FLOOR, (60, 20)], strict=True)]
"""Four frogs of each team. With three missing, the reader may fairly ask whether more lie under the one on a pad."""


def use_table(app):
    pictures, taps = calibration_set()
    files = dict(zip(("empty", "pads", "frogs"), map(encode_jpeg, pictures), strict=True))
    app.devices.use_profile(app.profiles.save(Profile("Kitchen", files, Taps.from_json(taps), model())))
    return app.devices.profile_id


def referee(app):
    return app.games.start("nenuphar", setup(2, way="referee"))


def confirm(app, game):
    """Says that the first frog lies where it was counted."""
    frog = app.games.timeline(game).position.state.frogs[0]
    app.games.submit(game, {"type": "move_frog", "frog": frog.id, "place": frog.place})


def exported(app):
    files = dict(table_files(app.devices.profile_id, app.devices.profile, app.pictures, app.games.rows))
    return [
        (files[each["image"]], each["pads"]) for group in json.loads(files["truth.json"]) for each in group["rounds"]
    ]


def test_after_a_retake_and_an_undo_the_first_photo_goes_with_the_first_counts(app, elsewhere):
    use_table(app)
    game = referee(app)
    app.photo_rounds.score(game, picture([*RED, ("blue", (0, -190)), *WHOLE_ROUND[2:]]))
    first = app.round_picture(game, 1, "end")
    app.photo_rounds.score(game, picture(WHOLE_ROUND))
    assert app.round_picture(game, 1, "end") != first
    app.games.submit(game, {"type": "undo"})
    confirm(app, game)
    assert exported(app) == [(first, {"treble": {}, "bass": {"red": 1}, "alto": {}})]
    import_game(elsewhere.games, json.dumps(export_game(app.games, game)).encode())
    assert app.round_picture(game, 1, "end") == elsewhere.round_picture(game, 1, "end") == first


def test_a_round_that_nobody_checked_is_not_exported_as_truth(app):
    use_table(app)
    app.photo_rounds.score(referee(app), picture(RED))
    assert exported(app) == []


def test_the_picture_of_a_checked_round_outlasts_newer_ones(app):
    pictures, games = Pictures(app.database, budget=25), [referee(app) for _ in range(4)]
    for type, fields in (("add_frog", {"player": 0, "place": "bass"}), ("score", {})):
        app.games.submit(games[0], {"type": type, **fields})
    for game in games:
        pictures.keep(game, 1, "end", "table", bytes(10))
    assert [pictures.get(game, 1, "end") is not None for game in games] == [True, False, False, True]


def play_checked_round(app, paint, *corrections):
    game = referee(app)
    app.pictures.keep(game, 1, "end", app.devices.profile_id, b"jpeg")
    frog = {"key": "1", "colour": "red", "place": "bass", "xy": [1, 1], "paint": paint}
    app.games.submit(game, {"type": "photo", "frogs": [frog], "scene": {"height": 5, "frog_radius": 1, "pads": {}}})
    confirm(app, game)
    for correction in corrections:
        app.games.submit(game, correction)
    return game


def test_checked_rounds_refine_a_colour_but_one_alone_does_not_and_all_can_be_forgotten(site, host):
    app = site.app
    table = use_table(app)

    def red():
        return app.learning.model(table, model()).palette.colours[model().colours.index("red")].tolist()

    calibrated, paler = red(), [90, 90, 230]
    play_checked_round(app, [250, 250, 0])
    assert red() == calibrated
    games = [play_checked_round(app, paler) for _ in range(4)]
    assert red() == paler
    assert app.devices.profile.model.swatches == model().swatches
    assert "Forget what was learnt from 5 rounds" in host.get("/devices").text
    host.command(games[0], "undo")
    assert len(app.learning.rounds(table)) == 4
    assert host.post("/api/tables/forget", json={"table": table}).status_code == 200
    assert red() == calibrated


def test_a_table_expects_fewer_stacks_while_its_players_find_none_and_more_once_they_add_a_frog(app):
    table, red = use_table(app), [60, 60, 220]

    def margin():
        return app.learning.model(table, model()).stacking_margin

    assert margin() == pytest.approx(model().stacking_margin)
    for _ in range(6):
        play_checked_round(app, red)
    without_stacks = margin()
    assert model().stacking_margin / 4 < without_stacks < model().stacking_margin / 2
    play_checked_round(app, red, {"type": "set_pad", "pad": "bass", "counts": [2, 0]})
    assert without_stacks < margin() < model().stacking_margin


def test_a_photo_gives_each_frogs_colour_as_it_would_be_in_the_calibrations_light(app):
    use_table(app)
    game = referee(app)
    app.photo_rounds.score(game, picture(RED_AND_BLUE, gain=(0.6, 0.7, 0.85)))
    paints = {frog.colour: frog.paint for frog in app.games.timeline(game).position.state.frogs}
    for colour in ("red", "blue"):
        assert paints[colour] == pytest.approx(model().palette.colours[model().colours.index(colour)], abs=20)


def test_a_refused_photo_leaves_the_good_one_and_can_be_read_once_its_corners_are_marked(site, host):
    use_table(site.app)
    game = site.app.games.start("nenuphar", setup(4, way="referee"))
    address = f"/api/games/{game}"
    revision = host.post(f"{address}/photo", content=encode_jpeg(picture(RED))).json()["revision"]
    assert host.post(f"{address}/corners/read").status_code == 409
    assert host.post(f"{address}/photo", content=encode_jpeg(without_rim_or_print())).status_code == 400
    assert host.game(game)["revision"] == revision
    assert np.abs(decode_photo(host.get(f"{address}/rounds/1/end.jpg").content).astype(int) - picture(RED)).mean() < 5
    assert f'href="/games/{game}/corners"' in host.get(f"/games/{game}").text
    for mark, (x, y) in enumerate(CORNERS * 1000 / 1280):
        assert host.post(f"{address}/corners/move", json={"mark": mark, "x": x, "y": y}).status_code == 200
    assert host.post(f"{address}/corners/read").json() == {"go": f"/games/{game}"}
    assert len(host.game(game)["state"]["frogs"]) == 6
    assert host.get(f"/games/{game}/corners").status_code == 303
