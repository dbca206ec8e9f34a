import cv2
import numpy as np

from vision.box.edges import snap

RIM = np.array([(80, 80), (320, 80), (320, 320), (80, 320)], float)


def test_a_side_that_starts_on_the_boxs_shadow_moves_on_to_the_plainer_rim():
    picture = np.full((400, 400, 3), 150, np.uint8)
    cv2.rectangle(picture, (80, 68), (320, 320), (120,) * 3, cv2.FILLED)
    # The other three sides are as faint as the shadow's edge, so they give no hint that it is the wrong one.
    picture[80:160, 80:321] = np.linspace(20, 120, 80)[:, None, None]
    rough = RIM - [(0, 12), (0, 12), (0, 0), (0, 0)]
    assert np.abs(snap(picture, rough, reach=6).corners - RIM).max() < 2
