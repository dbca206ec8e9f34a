"""The live table with a scale, alone and beside the camera."""

import pytest

from server.table.fusion import BOX
from server.table.inputs import CameraLost, PadLifted, ScaleChanged
from tests.server.table_rig import Rig
from vision.reading import Doubt

CELLS = ("treble", "bass", "alto", "bottom")


def doubts(rig):
    return [frog.doubt.text for frog in rig.state.frogs if frog.doubt] + [doubt.text for doubt in rig.state.doubts]


def test_a_frog_that_both_senses_notice_counts_once_whichever_is_first(app):
    rig = Rig(app, scale=(BOX,))
    rig.feel()
    rig.wait(1)
    rig.throw("red", "bass")
    rig.throw("blue", "alto")
    rig.wait(1)
    rig.feel()
    rig.wait(10)
    assert (rig.counted, doubts(rig)) == ([("red", "bass"), ("blue", "alto")], [])


def test_a_landing_that_the_camera_missed_moves_the_turn_on(app):
    rig = Rig(app, scale=(BOX,))
    rig.feel()
    rig.wait(2)
    assert (rig.counted, rig.state.frogs[0].hidden, rig.position.prompt.who) == ([("red", "bottom")], True, 1)


def test_a_hidden_frog_that_is_knocked_into_sight_counts_once(app):
    rig = Rig(app, scale=(BOX,))
    rig.feel()
    rig.wait(2)
    rig.throw("red", "bass")
    rig.wait(2)
    assert (rig.counted, doubts(rig)) == ([("red", "bass")], [])


def test_a_felt_frog_that_may_lie_under_another_is_a_question(app):
    rig = Rig(app, scale=(BOX,))
    rig.feel()
    rig.throw("red", "bass")
    rig.feel()
    rig.wait(2)
    rig.tap("score")
    assert [choice.label for choice in rig.position.prompt.choices] == ["On the bottom", "On the bass pad"]


def test_a_frog_that_the_scale_did_not_feel_is_a_question(app):
    rig = Rig(app, scale=(BOX,))
    rig.throw("red", "bass")
    rig.wait(2)
    rig.tap("score")
    assert "did not feel" in rig.position.prompt.text


def test_the_last_throw_waits_for_the_scale_to_agree(app):
    rig = Rig(app, scale=(BOX,))
    rig.feel(frogs=7)
    rig.throw_all()
    assert rig.state.phase == "throwing"
    rig.feel()
    assert rig.state.phase == "result"


def test_a_cell_under_the_pad_settles_a_frog_on_its_edge(app):
    rig = Rig(app, scale=CELLS)
    rig.throw("red", "bass", ("red", "bottom"))
    assert doubts(rig) == ["It is on the edge."]
    rig.feel(pad="bass")
    assert doubts(rig) == []


def test_a_scale_under_the_box_cannot_settle_an_edge(app):
    rig = Rig(app, scale=(BOX,))
    rig.feel()
    rig.throw("red", "bass", ("red", "bottom"))
    assert doubts(rig) == ["It is on the edge."]


def test_senses_that_disagree_on_the_place_ask(app):
    rig = Rig(app, scale=CELLS)
    rig.throw("red", "bottom")
    rig.feel(pad="bass")
    rig.wait(2)
    rig.wait(2)
    assert rig.counted == [("red", "bottom")]
    assert doubts(rig) == ["The camera sees this frog on the bottom, but it was felt on the bass pad."]


def test_cells_under_the_pads_play_whole_rounds_with_no_camera(app):
    rig = Rig(app, camera=False, scale=CELLS)
    for pad in ("bass", None, "bass", "alto", None, None, None, "bass"):
        rig.feel(pad=pad)
    assert rig.state.phase == "result"
    assert [each for each in rig.counted if each[1] != "bottom"] == [
        ("red", "bass"),
        ("red", "bass"),
        ("blue", "alto"),
        ("blue", "bass"),
    ]
    rig.feel("left", 2, "bass")
    rig.feel("lifted", 0)
    rig.feel("returned", 0)
    assert (rig.state.phase, len(rig.counted)) == ("result", 8)
    rig.feel(pad="treble")
    assert (rig.state.round, rig.counted) == (2, [("blue", "treble")])


def test_a_frog_knocked_off_a_pad_is_on_the_bottom(app):
    rig = Rig(app, camera=False, scale=CELLS[:3])
    rig.feel(pad="bass")
    rig.feel("left", 1, "bass")
    assert rig.counted == [("red", "bottom")]


def test_a_scale_alone_follows_the_turns_and_leaves_the_places_to_the_players(app):
    rig = Rig(app, camera=False, scale=(BOX,))
    for _ in range(8):
        rig.feel()
    rig.tap("add_frog", player=1, place="bass")
    assert (rig.state.phase, len(rig.counted), rig.counted[-1]) == ("throwing", 8, ("blue", "bass"))


def test_throws_that_only_the_scale_felt_wait_for_a_paused_camera_to_place_them(app):
    rig, throws = Rig(app, scale=(BOX,)), [("red", "bottom"), ("blue", "bass"), ("red", "alto"), ("blue", "treble")] * 2
    rig.tell(CameraLost())
    for number, (colour, place) in enumerate(throws):
        rig.frogs.append(rig._frog(colour, place))
        rig.feel()
        if number < 2:
            rig.tap("add_frog", player=number, place=place)
    rig.wait(10)
    assert rig.state.phase == "throwing"
    rig.show(after_a_pause=True)
    rig.wait(10)
    assert (rig.state.phase, sorted(rig.counted)) == ("result", sorted(throws))


def test_a_camera_that_returns_in_a_round_begun_by_the_scale_does_not_end_it(app):
    rig = Rig(app, scale=CELLS)
    rig.throw("red", "bass")
    rig.feel(pad="bass")
    rig.tap("score")
    rig.tell(CameraLost())
    rig.feel("lifted")
    rig.feel("returned")
    rig.feel(pad="alto")
    # A watcher that was not told to start afresh reports that the last round's pads were lifted.
    if not rig.afresh:
        rig.tell(PadLifted())
        rig.wait()
    rig.ready(("blue", "alto"))
    rig.wait(10)
    assert (rig.state.round, rig.state.phase, rig.counted, doubts(rig)) == (2, "throwing", [("blue", "alto")], [])


def test_a_scale_unplugged_in_mid_round_invents_and_doubts_nothing(app):
    rig = Rig(app, scale=(BOX,))
    rig.feel()
    rig.throw("red", "bass")
    rig.tell(ScaleChanged(()))
    rig.throw("blue", "alto")
    rig.tell(ScaleChanged((BOX,)))
    rig.wait(5)
    rig.wait(5)
    assert (len(rig.counted), doubts(rig)) == (2, [])


@pytest.mark.parametrize(
    ("on_pad", "felt_on", "place", "is_asked"),
    [
        (0.6, "bass", "bass", False),
        (0.6, None, "bottom", False),
        (0.9, None, "bottom", True),
        (0.999, None, "bass", True),
    ],
)
def test_the_scale_outweighs_an_unsure_camera_and_only_questions_a_sure_one(app, on_pad, felt_on, place, is_asked):
    rig = Rig(app, scale=CELLS)
    rig.feel(pad=felt_on)
    others = [("red", "bottom")] if on_pad < 0.95 else []
    rig.throw("red", "bass", *others, belief={("red", "bass"): on_pad, ("red", "bottom"): 1 - on_pad})
    rig.wait(2)
    assert (rig.counted, bool(doubts(rig))) == ([("red", place)], is_asked)


def test_weight_says_nothing_of_a_colour(app):
    rig = Rig(app, scale=CELLS)
    rig.feel(pad="bass")
    belief = {("red", "bass"): 0.6, ("blue", "bass"): 0.2, ("red", "bottom"): 0.19, ("red", None): 0.01}
    rig.throw("red", "bass", ("blue", "bass"), ("red", "bottom"), belief=belief)
    assert rig.state.frogs[0].doubt.options[0].model_dump(exclude_none=True) == {"owner": 1, "place": "bass"}


def test_a_frog_that_may_be_missing_from_the_picture_is_not_if_the_weight_agrees(app):
    rig = Rig(app, scale=(BOX,))
    rig.doubts.append(Doubt("count", "One may be missing", None, None, (("blue", "alto"),), (0.4,)))
    rig.throw("red", "bass")
    assert doubts(rig) == ["One may be missing."]
    rig.feel()
    assert doubts(rig) == []


def test_a_phantom_that_the_camera_takes_back_leaves_no_hidden_frog(app):
    rig = Rig(app, scale=(BOX,))
    rig.throw("red", "bass")
    rig.wait(2)
    rig.take_out(0)
    rig.wait(2)
    assert (rig.counted, doubts(rig)) == ([], [])


def test_a_slow_cell_is_waited_for_when_the_bottom_has_none(app):
    rig = Rig(app, scale=CELLS[:3])
    rig.throw("red", "bottom", ("red", "bass"), belief={("red", "bottom"): 0.6, ("red", "bass"): 0.4})
    rig.wait(1)
    rig.feel(pad="bass")
    rig.wait(2)
    assert (rig.counted, doubts(rig)) == ([("red", "bass")], [])


def test_a_frog_that_lands_as_the_box_is_put_back_counts_once(app):
    rig = Rig(app, scale=(BOX,))
    rig.feel("lifted", 0, t=1)
    rig.throw("red", "bass")
    rig.feel("returned", 0, t=5)
    rig.feel(t=4)
    rig.wait(10)
    rig.wait(10)
    assert rig.counted == [("red", "bass")]
