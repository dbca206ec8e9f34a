import numpy as np
import pytest

from tests.vision.stills import ALIKE, PAD_AT, model, on, picture
from vision.scene import survey


@pytest.mark.parametrize("pad_turn", [0, 100, 215])
def test_pads_of_one_colour_are_named_by_the_part_of_a_clef_that_peeps_out(pad_turn):
    table = model(ALIKE)
    huddle = (-0.8, -0.5), (0.8, -0.5), (0, 0.9)
    frogs = [(colour, on(pad, *spot)) for colour, pad in zip(table.colours, PAD_AT, strict=False) for spot in huddle]
    scene = survey(table, picture(frogs, pad_turn=pad_turn, edition=ALIKE), None).scene
    for pad in scene.pads:
        middle = np.mean(pad.outline, axis=0) - (640, 360)
        assert min(PAD_AT, key=lambda name: np.linalg.norm(middle - PAD_AT[name])) == pad.name
