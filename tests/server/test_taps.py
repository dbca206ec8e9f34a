"""A tap counts once: what Undo takes back, what is stale, and one rematch for all."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from server.play import taps
from server.play.games import Stale
from server.play.timeline import Timeline
from tests.core.nenuphar_table import setup

UNDO, REDO = {"type": "undo"}, {"type": "redo"}
UNDO_RUN = UNDO | {"whole_run": True}
SIGHTING = {"key": "a", "colour": "red", "place": "bass", "xy": [100, 100]}
LANDING = {"type": "see", "new": [SIGHTING], "scene": {"height": 560, "frog_radius": 10, "pads": {}}}
NUDGE = {"type": "see", "changed": [SIGHTING | {"xy": [104, 100]}]}


def plus(player):
    return {"type": "adjust", "player": player, "points": 1}


def give(app, game, *commands):
    return [app.games.submit(game, command) for command in commands][-1]


def scores(timeline):
    return [each.score for each in timeline.position.summary.standings]


@pytest.fixture
def refereed(app):
    return app.games.start("nenuphar", setup(2, way="referee"))


@pytest.fixture
def game(app, monkeypatch):
    monkeypatch.setattr(taps, "RUN_SECONDS", 600)
    return app.games.start("nenuphar", setup(2))


def test_undo_passes_over_a_nudge_and_names_the_throw(app, refereed):
    line = give(app, refereed, LANDING).undo_text
    undone = give(app, refereed, NUDGE, UNDO)
    assert (undone.position.state.frogs, undone.can_undo) == ([], False)
    assert line
    assert [event.say for event in undone.news] == [f"Took back: {line}"]
    assert Timeline.replay(undone.position.rules, app.games.rows.steps(refereed)).position == undone.position


def test_a_nudge_leaves_redo_and_the_news_and_makes_no_tap_stale(app, refereed):
    undone = give(app, refereed, LANDING, {"type": "add_frog", "player": 1, "place": "alto"}, UNDO)
    assert give(app, refereed, NUDGE).news == undone.news
    assert len(app.games.submit(refereed, REDO, seen=undone.revision).position.state.frogs) == 2


def test_a_quick_run_on_one_thing_is_one_undo(app, game):
    assert scores(give(app, game, plus(1), *[plus(0)] * 5, UNDO_RUN)) == [0, 1]
    assert scores(give(app, game, REDO)) == [5, 1]


def test_taps_far_apart_are_undone_one_by_one(app, game, monkeypatch):
    monkeypatch.setattr(taps, "RUN_SECONDS", 0)
    assert scores(give(app, game, plus(0), plus(0), UNDO_RUN)) == [1, 0]


def test_taps_on_different_things_all_count_and_on_one_thing_once(app, game):
    app.games.submit(game, plus(0), seen=1)
    assert scores(app.games.submit(game, plus(1), seen=1)) == [1, 1]
    for command, seen in ((plus(0), 1), (UNDO, 2), (plus(0), 4), (plus(0), -1)):
        with pytest.raises(Stale):
            app.games.submit(game, command, seen=seen)


def test_rematch_on_several_phones_starts_one_game_until_that_is_over(app, game):
    give(app, game, {"type": "finish"})
    with ThreadPoolExecutor() as phones:
        (rematch,) = set(phones.map(lambda id: app.games.rematch(game, id), "abc"))
    assert (app.games.rows.count(), app.games.rows.rematch_of(game)) == (2, rematch)
    give(app, rematch, {"type": "finish"})
    assert app.games.rematch(game) != rematch


@pytest.mark.parametrize("thrown", [True, False])
def test_a_rematch_leaves_the_camera_with_a_round_in_progress(site, host, thrown):
    old, live = host.start(way="referee"), host.start(way="referee")
    if thrown:
        host.command(live, "add_frog", player=0, place="bass")
    rematch = host.post(f"/api/games/{old}/rematch", json={}).json()["id"]
    assert site.app.table_snapshot().holder.id == (live if thrown else rematch)
