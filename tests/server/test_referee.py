"""The live table with a camera."""

import pytest

from server.table import inputs
from server.table.referee import Phase
from tests.server.table_rig import Rig


def test_the_last_throw_scores_the_round_and_keeps_its_pictures(app):
    rig = Rig(app, way="drawn")
    rig.throw_all()
    assert (rig.position.prompt.kind, len(rig.state.players[0].stage) > 0) == ("pick", True)
    assert all(app.pictures.get(rig.game, 1, moment) for moment in ("start", "end"))


def test_the_result_is_held_while_hands_empty_the_box(app):
    rig = Rig(app)
    rig.throw_all()
    held = rig.counted
    rig.knock(0, "bottom")
    rig.take_out(2)
    rig.throw("red", "treble")
    rig.tap("undo")
    assert (rig.counted, rig.state.phase) == (held, "throwing")


def test_a_knocked_frog_moves_and_one_taken_back_is_thrown_again(app):
    rig = Rig(app)
    rig.throw("red", "bass")
    rig.throw("blue", "alto")
    rig.knock(0, "bottom")
    rig.take_out(1)
    assert (rig.counted, rig.position.prompt.who) == ([("red", "bottom")], 1)


def test_corrections_and_undos_stand(app):
    rig = Rig(app)
    rig.throw("red", "bass")
    rig.tap("move_frog", frog=1, place="treble")
    rig.throw("blue", "alto")
    rig.tap("undo")
    rig.show()
    rig.throw("blue", "bottom")
    assert rig.counted == [("red", "treble"), ("blue", "bottom")]


def test_an_undo_after_the_box_was_tipped_out_sends_nothing_again(app):
    rig = Rig(app, way="drawn")
    rig.throw_all()
    held = rig.counted
    rig.tip_out()
    rig.tap("undo")
    revision = app.games.timeline(rig.game).revision
    rig.throw("blue", "treble")
    rig.wait(10)
    assert (rig.counted, rig.state.phase, app.games.timeline(rig.game).revision) == (held, "throwing", revision)


def test_lifting_a_pad_holds_the_round_though_a_throw_was_not_seen(app):
    rig = Rig(app)
    for colour in ("red", "blue") * 3 + ("red",):
        rig.throw(colour, "bass")
    rig.tip_out()
    assert (rig.state.phase, len(rig.counted)) == ("result", 7)


def test_a_box_emptied_early_is_a_question(app):
    rig = Rig(app)
    rig.throw("red", "bass")
    rig.tip_out()
    assert rig.position.prompt.text == "The box was emptied after 1 of 8 throws. Was that the round?"
    rig.tap("restart_round")
    rig.throw("red", "alto")
    assert rig.counted == [("red", "alto")]


def test_a_referee_goes_round_after_round_with_no_tap(app):
    rig = Rig(app)
    rig.throw_all()
    rig.tip_out()
    assert rig.state.phase == "result"
    rig.throw("blue", "alto")
    assert (rig.state.round, rig.state.first, rig.counted) == (2, 1, [("blue", "alto")])


def test_the_result_stays_while_a_pad_is_put_back_and_its_frogs_are_moved_about(app):
    rig = Rig(app)
    rig.throw_all()
    rig.tell(inputs.PadLifted())
    rig.ready(*rig.counted)
    rig.throw("red", "bottom")
    assert (rig.state.round, rig.state.phase) == (1, "result")


def test_a_white_frog_after_the_last_counted_throw_still_counts_for_a_referee(app):
    rig = Rig(app)
    rig.throw_all()
    rig.throw("white", "bass")
    assert rig.position.prompt.text == "Whose is this white frog?"


def test_frogs_thrown_before_the_picks_are_entered_wait_for_their_round(app):
    rig = Rig(app, way="drawn")
    rig.throw_all()
    rig.tip_out()
    rig.throw("blue", "alto")
    while rig.state.round == 1:
        rig.tap(**rig.position.prompt.choices[0].command)
    assert rig.counted == [("blue", "alto")]


def test_going_back_a_round_and_on_again_loses_no_throw(app):
    rig = Rig(app)
    rig.throw_all()
    rig.tip_out()
    rig.throw("blue", "alto")
    for type in ("undo", "undo", "next_round"):
        rig.tap(type)
    assert (rig.state.round, rig.counted) == (2, [("blue", "alto")])


def test_practice_throws_are_not_counted(app):
    rig = Rig(app)
    rig.throw("red", "bass")
    rig.tap("pause")
    rig.throw("blue", "alto")
    rig.tap("pause", on=False)
    rig.throw("blue", "bottom")
    assert (rig.counted, rig.state.doubts) == ([("red", "bass"), ("blue", "bottom")], [])


def test_frogs_left_in_the_box_count_only_if_the_players_say_so(app):
    rig = Rig(app)
    rig.ready(("red", "bass"))
    rig.throw("blue", "alto")
    assert (rig.counted, rig.referee.filling.left_over) == ([("blue", "alto")], 1)
    rig.tell(inputs.CountLeftOver())
    rig.wait()
    assert sorted(rig.counted) == [("blue", "alto"), ("red", "bass")]


def test_a_frog_that_was_there_from_the_start_is_a_question_if_it_would_change_the_picks(app):
    rig = Rig(app)
    rig.ready(("red", "bass"))
    rig.tap("landed")
    rig.throw("blue", "bass")
    rig.tap("score")
    rig.tap(**rig.position.prompt.choices[0].command)
    assert (rig.state.phase, rig.counted) == ("result", [("red", "bass"), ("blue", "bass")])


def test_frogs_entered_while_the_camera_was_away_count_once(app):
    rig = Rig(app)
    rig.throw("red", "bass")
    rig.tell(inputs.CameraLost())
    rig.tap("add_frog", player=1, place="alto")
    rig.tap("landed")
    rig.frogs.append(rig._frog("blue", "alto"))
    rig.throw("red", "treble")
    assert rig.counted == [("red", "bass"), ("blue", "alto"), ("red", "treble")]


@pytest.mark.parametrize("starts_again", [False, True], ids=["the same watcher", "a new watcher"])
def test_an_entered_frog_that_the_returning_camera_sees_elsewhere_counts_once_and_is_asked_about(app, starts_again):
    rig, seen = Rig(app), [("red", "bottom"), ("blue", "alto"), ("red", "treble")]
    rig.tell(inputs.CameraLost())
    for player, place in [(0, "bass"), (1, "alto"), (0, "treble")]:
        rig.tap("add_frog", player=player, place=place)
    rig.frogs = [rig._frog(*each) for each in seen]
    rig.ready(*seen) if starts_again else rig.show(after_a_pause=True)
    assert rig.counted == [("red", "bass"), ("blue", "alto"), ("red", "treble")]
    rig.tap("score")
    assert rig.position.prompt.text == "Ann's frog has moved since you placed it. Where is it now?"


def test_a_first_throw_that_the_camera_overlooked_is_not_taken_for_the_next_of_its_colour(app):
    rig = Rig(app)
    rig.tap("add_frog", player=0, place="bass")
    rig.tap("skip")
    rig.throw("red", "treble")
    assert rig.counted == [("red", "bass"), ("red", "treble")]


def test_a_frog_that_the_camera_overlooked_before_a_pause_is_not_taken_for_a_later_throw(app):
    rig = Rig(app)
    rig.tap("add_frog", player=0, place="bass")
    rig.throw("blue", "alto")
    rig.tell(inputs.CameraLost())
    rig.throw("red", "treble")
    assert rig.counted == [("red", "bass"), ("blue", "alto"), ("red", "treble")]


@pytest.mark.parametrize("photographed", [False, True], ids=["no photo", "a photo meanwhile"])
@pytest.mark.parametrize("seen_first", range(6))
def test_a_pause_of_the_camera_at_any_throw_gives_the_frogs_of_no_pause(app, seen_first, photographed):
    rig, throws = Rig(app), [("red", "bass"), ("blue", "bottom"), ("red", "alto"), ("blue", "bass")] * 2
    for throw in throws[:seen_first]:
        rig.throw(*throw)
    rig.tell(inputs.CameraLost())
    rig.frogs += [rig._frog(*throw) for throw in throws[seen_first:]]
    if photographed:
        frogs = [{"key": f"photo-{n}", "colour": colour, "place": place} for n, (colour, place) in enumerate(throws)]
        rig.tap("photo", frogs=frogs, scene={"height": 560, "frog_radius": 10, "pads": {}})
    rig.ready(*throws) if rig.afresh else rig.show(after_a_pause=True)
    assert (rig.state.round, rig.state.phase, sorted(rig.counted)) == (1, "result", sorted(throws))


@pytest.mark.parametrize("moved_on", [False, True], ids=["at the result", "in the next round"])
@pytest.mark.parametrize("seen_first", [0, 1, 5])
def test_a_round_counted_by_hand_in_a_pause_is_not_counted_again_when_the_camera_returns(app, seen_first, moved_on):
    rig, throws = Rig(app), [("red", "bass"), ("blue", "bottom"), ("red", "alto"), ("blue", "bass")] * 2
    for throw in throws[:seen_first]:
        rig.throw(*throw)
    rig.tell(inputs.CameraLost())
    for colour, place in throws[seen_first:]:
        rig.frogs.append(rig._frog(colour, place))
        rig.tap("add_frog", player=["red", "blue"].index(colour), place=place)
    rig.tap("score")
    if moved_on:
        rig.tap("next_round")
    rig.ready(*throws) if rig.afresh else rig.show(after_a_pause=True)
    assert (rig.state.round, rig.counted) == ((2, []) if moved_on else (1, throws))
    rig.tip_out()
    rig.throw("blue", "treble")
    assert (rig.state.round, rig.counted) == (2, [("blue", "treble")])


def test_a_result_that_waited_for_an_answer_is_shown_though_the_next_round_is_being_thrown(app):
    rig = Rig(app)
    rig.throw("red", "bass", ("red", "bottom"))
    rig.tap("score")
    rig.tip_out()
    rig.throw("blue", "alto")
    rig.tap(**rig.position.prompt.choices[0].command)
    rig.throw("red", "treble")
    assert (rig.state.round, rig.position.prompt.kind, rig.counted) == (1, "result", [("red", "bass")])
    rig.tap("next_round")
    assert rig.counted == [("blue", "alto"), ("red", "treble")]


def test_a_photo_keeps_the_owner_of_a_white_frog_that_the_camera_saw_thrown(app):
    rig = Rig(app)
    rig.throw("white", "bass")
    rig.tap("move_frog", frog=1, player=1)
    rig.tap("photo", frogs=[{"key": "p", "colour": "white", "place": "bass"}], scene=rig.state.scene.model_dump())
    assert (rig.position.prompt.kind, rig.state.frogs[0].owner) == ("result", 1)


@pytest.mark.parametrize("camera_shift", [0, 20])
def test_a_watcher_that_starts_again_in_mid_round_knows_the_frogs_and_follows_them(app, camera_shift):
    rig = Rig(app)
    rig.throw("red", "bass")
    rig.camera_shift = camera_shift
    rig.ready(("red", "bass"))
    rig.knock(0, "bottom")
    rig.throw("blue", "alto")
    assert (rig.counted, rig.state.doubts) == ([("red", "bottom"), ("blue", "alto")], [])


def test_a_box_emptied_by_hand_starts_the_next_round(app):
    rig = Rig(app)
    rig.throw_all()
    rig.take_out(*range(8))
    rig.wait(0.2)
    assert (rig.state.phase, len(rig.counted), len(rig.afresh)) == ("result", 8, 1)


def test_a_round_passes_through_its_phases(app):
    rig, phases = Rig(app), []
    for step in (
        lambda: None,
        lambda: rig.throw("red", "bass"),
        lambda: rig.tap("score"),
        lambda: rig.tap("next_round"),
        lambda: rig.tap("undo"),
        lambda: (rig.tell(inputs.PadLifted()), rig.wait()),
        lambda: (rig.ready(), rig.throw("blue", "alto")),
        lambda: (rig.tap("undo"), rig.tap("undo")),
    ):
        step()
        phases.append(rig.referee.phase)
    assert phases == [
        *(Phase.READY, Phase.THROWING, Phase.HELD, Phase.OUTDATED, Phase.HELD, Phase.SPENT),
        *(Phase.THROWING, Phase.REWOUND),
    ]


def test_a_restart_keeps_the_frogs_and_their_probabilities(app):
    rig, belief = Rig(app), {("red", "bass"): 0.99, ("red", None): 0.01}
    rig.throw("red", "bass", belief=belief)
    rig.restart()
    assert [frog.belief for frog in rig.referee.record.frogs] == [belief]
    rig.throw("blue", "alto")
    assert rig.counted == [("red", "bass"), ("blue", "alto")]


def test_a_round_that_the_first_release_left_unfinished_goes_on(app):
    rig = Rig(app)
    rig.throw("red", "bass")
    key, unsure = rig.state.frogs[0].key, {"text": "It is on the edge.", "xy": None, "could_be": [["red", "bottom"]]}
    seen = {"key": key, "colour": "red", "place": "bass", "xy": [56.2, 312.5], "hidden": False, "unsure": unsure}
    frog = {"colour": "red", "place": "bass", "xy": [9, 50], "hidden": False, "id": 1}
    empty = {"closed": False, "ignored": [], "practice": [], "aliases": {}, "sent_doubts": []}
    place = {"prefix": key.removesuffix("-1"), "game": rig.game, "round": 1}
    app.settings.put("box", place | empty | {"sent": {key: seen}, "frogs": [frog]})
    rig.restart()
    rig.throw("blue", "alto")
    assert rig.counted == [("red", "bass"), ("blue", "alto")]


def test_a_profile_may_spell_a_colour_with_capitals_and_at_any_length(app):
    rig = Rig(app)
    rig.throw("Red", "bass")
    rig.throw("The very palest shade of lilac", "alto")
    assert [(frog.colour, frog.owner) for frog in rig.state.frogs] == [("red", 0), ("the very palest shade of", None)]
