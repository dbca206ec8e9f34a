import numpy as np
import pytest

from vision.colours import Palette, main_colour
from vision.odds import fitted

PAINTS = {
    "red": (48, 46, 214),
    "orange": (30, 132, 244),
    "pink": (190, 140, 246),
    "black": (44, 40, 40),
    "white": (236, 240, 240),
}
PALETTE = Palette(tuple(PAINTS), np.array(list(PAINTS.values()), float))


@pytest.mark.parametrize("name", PAINTS)
@pytest.mark.parametrize("shade", [1.0, 0.55])
def test_a_colour_keeps_its_name_in_shade(name, shade):
    odds = fitted().colour(PALETTE.features(shade * np.array([PAINTS[name]]), np.ones(1)))
    assert PALETTE.names[odds.argmax()] == name


def test_a_warm_grey_is_no_faded_red():
    red = Palette(("red",), np.array([(67.0, 40, 148)]))
    dull_red, grey = fitted().colour(red.features(np.array([(60.0, 42, 120), (105, 93, 115)]), np.ones(2)))[:, 0]
    assert grey < dull_red - np.log(100)


@pytest.mark.parametrize("name", ["black", "red"])
def test_white_eyes_do_not_change_a_frogs_colour(name):
    pixels = np.array([PAINTS[name]] * 80 + [(250, 250, 250)] * 20)
    assert main_colour(pixels, np.ones(100)) == pytest.approx(PAINTS[name], abs=2)


def test_learning_takes_in_plain_matches_and_leaves_out_strangers():
    tapped = {"red": np.array([40.0, 40, 200]), "blue": np.array([200.0, 90, 40])}
    palette = Palette.learn(tapped, [np.array([50.0, 50, 220]), np.array([40.0, 200, 40])])
    assert palette.swatches == {"red": "#d22d2d", "blue": "#285ac8"}


def test_only_close_colours_look_alike():
    assert PALETTE.alike() == []
    assert Palette(("red", "orange"), np.array([(48.0, 46, 214), (40, 70, 225)])).alike() == [("red", "orange")]
