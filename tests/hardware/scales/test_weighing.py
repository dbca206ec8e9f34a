import pytest

from hardware.errors import DeviceError
from hardware.scales.weighing import judge_weighing


@pytest.mark.parametrize(
    ("change", "resolution", "frog_grams", "too_coarse"),
    [(4.0, 0.1, 1.0, False), (8.0, 0.5, 2.0, False), (6.0, 0.5, 1.5, True), (9.1, 4.536, 2.27, True), (0, 10, 0, True)],
)
def test_a_scale_needs_four_steps_to_a_frog(change, resolution, frog_grams, too_coarse):
    weighing = judge_weighing(change, 4, resolution)
    assert (weighing.frog_grams, weighing.too_coarse) == (frog_grams, too_coarse)
    assert ("too coarse" in weighing.message) == too_coarse


@pytest.mark.parametrize(("change", "words"), [(0.1, "not changed"), (-8, "went down"), (900, "too much")])
def test_a_weighing_that_went_wrong_says_how(change, words):
    with pytest.raises(DeviceError, match=words):
        judge_weighing(change, 4, 0.1)
