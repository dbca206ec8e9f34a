"""A box or a camera that is moved in mid-round moves no frog."""

import cv2
import numpy as np
import pytest

from core.sensed import BoxLayout
from tests.core.nenuphar_table import ANN, do, table
from tests.core.test_drills import SCENE, Drill, seen

BOX = [(0, 0), (800, 0), (800, 600), (0, 600)]
ELSEWHERE = [(130, 90), (760, 40), (850, 590), (90, 520)]


def shown(points, box=ELSEWHERE, parallax=(0, 0)):
    matrix = cv2.getPerspectiveTransform(np.float32(BOX), np.float32(box))
    return (cv2.perspectiveTransform(np.float64([points]), matrix)[0] + parallax).tolist()


def scene(box, parallax=(0, 0)):
    return SCENE | {"box": box, "pads": {pad: shown(outline, box, parallax) for pad, outline in SCENE["pads"].items()}}


def elsewhere(sighting):
    return sighting | {"xy": shown([sighting["xy"]])[0]}


@pytest.mark.parametrize("parallax", [(0, 0), (18, -11)])
def test_a_spot_is_carried_to_another_view(parallax):
    before, after, spots = BoxLayout(**scene(BOX)), BoxLayout(**scene(ELSEWHERE, parallax)), [(500, 500), (20, 30)]
    carried = np.array([after.carried(xy, before) for xy in spots])
    assert carried == pytest.approx(np.array(shown(spots, parallax=parallax)), abs=2)


@pytest.mark.parametrize("box", [[], [(1, 1)] * 4, [(0, 0), (1, 0), (2, 0), (0, 5)]])
def test_corners_that_make_no_box_carry_nothing(box):
    sound, unsound = (BoxLayout(height=600, frog_radius=10, pads={}, box=each) for each in (BOX, box))
    assert sound.carried((5, 7), unsound) == unsound.carried((5, 7), sound) == (5, 7)


def test_it_takes_no_second_throw():
    miss = seen("a", "bottom")
    game = do(table(2, seats={ANN: {"second_throw": True}}), "see", new=[miss], scene=scene(BOX))
    game = do(game, "see", changed=[elsewhere(miss)], scene=scene(ELSEWHERE))
    assert game.prompt.text.startswith("Ann gets a second throw")


def test_it_raises_no_question_about_a_correction():
    game = do(do(table(2), "see", new=[seen("a", "bass")], scene=scene(BOX)), "move_frog", frog=1, place="bottom")
    game = do(game, "see", changed=[elsewhere(seen("a", "bass"))], scene=scene(ELSEWHERE))
    assert [(frog.place, frog.doubt) for frog in game.state.frogs] == [("bottom", None)]


@pytest.mark.parametrize(("off", "is_knocked"), [(0, False), (30, True)])
def test_a_drill_tells_a_knock_from_it(off, is_knocked):
    drill = Drill(drill="heart").do("see", new=[seen("a", "bass")], scene=scene(BOX))
    drill.do("see", changed=[elsewhere(seen("a", "bass", off))], scene=scene(ELSEWHERE))
    assert drill.state.frogs[0].knocked is is_knocked
