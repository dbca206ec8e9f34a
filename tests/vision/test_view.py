import cv2
import numpy as np
import pytest

from vision.box.viewpoint import aspect
from vision.view import TopView, rectangle


def corners_of(width, height, tilt, bearing, focal=1024.0):
    lens = np.array([(focal, 0, 640), (0, focal, 360), (0, 0, 1)])
    rim = np.column_stack([rectangle(width, height), np.zeros(4)]) @ cv2.Rodrigues(np.radians([0, 0, bearing]))[0]
    return cv2.projectPoints(rim, np.radians([tilt, 0, 0]), np.array([0.0, 0, 600]), lens, None)[0][:, 0]


@pytest.mark.parametrize("tilt", [0, 15, 45])
def test_the_tilt_is_known_from_the_rim(tilt):
    assert np.degrees(TopView(corners_of(260, 260, tilt, 20), (260, 260)).tilt) == pytest.approx(tilt, abs=1)


@pytest.mark.parametrize("focal", [640.0, 1024.0, 1400.0])
@pytest.mark.parametrize("width", [260, 370])
def test_a_box_keeps_its_shape_through_an_unknown_lens(width, focal):
    assert aspect(corners_of(width, 260, 40, 25, focal), (1280, 720)) == pytest.approx(width / 260, rel=0.04)


@pytest.mark.parametrize("zoom", [1, 2.5, 9])
def test_a_mark_keeps_its_place_at_any_resolution(zoom):
    view = TopView((rectangle(200, 180) + (150, 120)) * zoom, (200, 180))
    image = np.zeros((round(240 * zoom), round(300 * zoom), 3), np.uint8)
    spot = (round(100 * zoom), round(90 * zoom))
    cv2.circle(image, spot, round(6 * zoom), (255, 255, 255), -1)
    moments = cv2.moments(view.of(image)[..., 0])
    centre = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
    assert centre == pytest.approx(view.from_picture(np.array(spot)), abs=0.1)
