import cv2
import numpy as np
import pytest

from vision.view import TopView, rectangle


@pytest.mark.parametrize("tilt", [0, 15, 30])
def test_the_camera_is_placed_from_the_rim(tilt):
    lens = np.array([(1152.0, 0, 640), (0, 1152, 360), (0, 0, 1)])
    rim = np.column_stack([rectangle(260, 260), np.zeros(4)])
    corners = cv2.projectPoints(rim, np.radians([tilt, 0, 0]), np.array([0.0, 0, 600]), lens, None)[0][:, 0]
    view = TopView(corners, (260, 260))
    x, y, height = view.camera((1280, 720)) - (*view.rim.mean(0), 0)
    assert (x, y, height) == pytest.approx((0, -600 * np.sin(np.radians(tilt)), 600 * np.cos(np.radians(tilt))), abs=1)


@pytest.mark.parametrize("zoom", [1, 2.5, 9])
def test_a_mark_keeps_its_place_at_any_resolution(zoom):
    view = TopView((rectangle(200, 180) + (150, 120)) * zoom, (200, 180))
    image = np.zeros((round(240 * zoom), round(300 * zoom), 3), np.uint8)
    spot = (round(100 * zoom), round(90 * zoom))
    cv2.circle(image, spot, round(6 * zoom), (255, 255, 255), -1)
    moments = cv2.moments(view.of(image)[..., 0])
    centre = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
    assert centre == pytest.approx(view.from_picture(np.array(spot)), abs=0.1)
