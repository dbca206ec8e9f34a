import numpy as np
import pytest

from vision.colour_shift import ColourShift, fit_shift
from vision.colours import colour_gap

GROUND = np.array([(130.0, 105, 45), (60, 160, 90)])
TEAMS = np.array([(48.0, 46, 190), (30, 120, 220), (170, 130, 220), (170, 70, 40), (215, 220, 220)])


@pytest.mark.parametrize("seed", range(8))
def test_the_teams_colours_are_found_again_in_another_light(seed):
    rng = np.random.default_rng(seed)
    truth = ColourShift(rng.uniform(-1, 1, 5) * (0.2, 0.3, 0.08, 0.3, 0.1) - (0.2, 0, 0, 0, 0))
    frogs = np.vstack([truth.apply(TEAMS[rng.integers(4, size=10)]) * rng.uniform(0.8, 1.05, (10, 1)), (20, 200, 20)])
    start = ColourShift.of_gain(truth.apply(GROUND)[0] / GROUND[0])
    found = fit_shift(start, GROUND, truth.apply(GROUND), TEAMS, frogs)
    assert colour_gap(found.apply(TEAMS), truth.apply(TEAMS)).max() < 0.08


def test_a_shift_can_be_undone():
    shift = ColourShift(np.array([-0.3, 0.2, -0.05, -0.2, 0.1]))
    assert shift.undo(shift.apply(TEAMS)) == pytest.approx(TEAMS)
