import json

import pytest

from calibration.errors import CalibrationError
from calibration.taps import Taps

GOOD = {
    "box": [[0, 0], [9, 0], [9, 9.5], [0, 9]],
    "pads": {"treble": [1, 1], "bass": [2, 2], "alto": [3, 3]},
    "frogs": {"red": [4, 4], "grün": [5, 5]},
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_reads_the_file_as_editors_save_it(encoding):
    text = json.dumps(GOOD, indent=1, ensure_ascii=False).replace("\n", "\r\n").replace("bass", " Bass")
    assert Taps.from_json(text.encode(encoding)).to_json() == GOOD


@pytest.mark.parametrize(
    ("change", "step"),
    [
        ({"box": GOOD["box"][:3]}, "empty"),
        ({"box": [[0, float("nan")]] * 4}, "empty"),
        ({"box": ["ab"] * 4}, "empty"),
        ({"pads": {"treble": [1, 1]}}, "pads"),
        ({"pads": None}, "pads"),
        ({"frogs": {"red": [1, 1]}}, "frogs"),
        ({"frogs": {"red": [1, 1], "Red": [2, 2]}}, "frogs"),
        ({"frogs": {"red": [1, 1], "a=b": [2, 2]}}, "frogs"),
        ({"frogs": {"red": [1, 1], "blue": [True, 2]}}, "frogs"),
    ],
)
def test_bad_taps_name_their_step(change, step):
    with pytest.raises(CalibrationError) as caught:
        Taps.from_json(GOOD | change)
    assert caught.value.step == step


@pytest.mark.parametrize("content", [b"", b"{", b"[]", b"\xff\x00\x81", b"[" * 100_000], ids=range(5))
def test_other_files_are_refused(content):
    with pytest.raises(CalibrationError, match="JSON"):
        Taps.from_json(content)


@pytest.mark.parametrize(("colour", "encoding"), [("красный", "cp1251"), ("μπλε", "cp1253"), ("błękit", "cp1250")])
def test_another_code_page_is_refused_and_not_garbled(colour, encoding):
    text = json.dumps(GOOD | {"frogs": {"red": [1, 1], colour: [2, 2]}}, ensure_ascii=False)
    assert colour in Taps.from_json(text.encode()).frogs
    with pytest.raises(CalibrationError, match="Save the file as UTF-8"):
        Taps.from_json(text.encode(encoding))
