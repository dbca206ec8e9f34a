import numpy as np
import pytest

from vision.light import gain_between, relit


@pytest.mark.parametrize("gain", [(0.9, 0.9, 0.9), (0.8, 0.9, 1.0), (0.4, 0.7, 1.1), (1.1, 0.65, 0.4)])
def test_the_gain_of_a_very_different_lamp_is_found_beside_a_glint_that_stays_white(gain):
    before = np.random.default_rng(0).integers(90, 220, (100, 100, 3), np.uint8)
    after = relit(before, np.array(gain))
    before[:5] = after[:5] = 255
    assert gain_between(before, after) == pytest.approx(gain, rel=0.05)
