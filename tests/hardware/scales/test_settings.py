import json

import pytest

from hardware.errors import DeviceError
from hardware.scales.settings import ScaleSettings


def test_settings_survive_being_stored():
    settings = ScaleSettings("/dev/ttyUSB0", "kern", 4800, 2.15)
    assert ScaleSettings.from_json(json.loads(json.dumps(settings.to_json()))) == settings


def test_the_first_stored_form_still_opens():
    assert ScaleSettings.from_json({"version": 1, "port": "COM3", "frog_grams": 2}) == ScaleSettings(
        "COM3", frog_grams=2
    )


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 2}, "newer"),
        ({"version": "1"}, "damaged"),
        ({"port": " "}, "port"),
        ({"port": "a\0b"}, "port"),
        ({"port": 3}, "port"),
        ({"protocol": "acme"}, "sics, and"),
        ({"protocol": []}, "protocol"),
        ({"baud": 0}, "baud"),
        ({"baud": "9600"}, "baud"),
        ({"frog_grams": float("nan")}, "frog"),
        ({"frog_grams": -2}, "frog"),
    ],
)
def test_bad_settings_are_refused_by_name(change, words):
    with pytest.raises(DeviceError, match=words):
        ScaleSettings.from_json({"version": 1, "port": "COM3", **change})
