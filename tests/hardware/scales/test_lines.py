"""From bytes to readings."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware.scales.decoder import Decoder
from hardware.scales.module_lines import module_line
from hardware.scales.readings import Cells
from hardware.scales.settings import PROTOCOLS
from hardware.scales.tracker import Tracker

WEIGHTS = [
    ("sics", "S S     241.70 g", 241.7, True),
    ("sics", "S D      -8.04 g", -8.04, False),
    ("sics", "S S     0.2417 kg", 241.7, True),
    ("sics", "S S      12500 mg", 12.5, True),
    ("and", "ST,+000241.7  g", 241.7, True),
    ("and", "US,-00002.00 oz", -56.699, False),
    ("and", "ST,+00241,75  g", 241.75, True),
    ("and", "ST,+0002.000ozt", 62.207, True),
    ("and", "\x06ST,+001000.0 GN", 64.799, True),
    ("and", "ST,+0002.000  t", 23.328, True),
    ("kern", "       241.7 g  ", 241.7, True),
    ("kern", "M      241.7 g  ", 241.7, True),
    ("kern", "M-      8.04 g  ", -8.04, True),
    ("kern", " -      8.04 g  ", -8.04, True),
    ("kern", "       -8.04 g  ", -8.04, True),
    ("kern", "       241.7    ", 241.7, False),
    ("kern", "        50.0 ct ", 10.0, True),
    ("kern", "-  50.00CT U", -10.0, False),
    ("kern", "+ 241.70 G U", 241.7, False),
    ("ohaus", "     241.70     g     ", 241.7, True),
    ("ohaus", "      -8.04     g ?  N", -8.04, False),
    ("ohaus", "       0.500 lb?", 226.796, False),
    ("ohaus", "       241.7 g     NET", 241.7, True),
    ("ohaus", "    -1:02.00 lb:oz", -510.291, True),
    ("ohaus", "     176.30 g ? 00:00:15", 176.3, False),
    ("sbi", "+   241.70 g  ", 241.7, True),
    ("sbi", "    241.70 g  ", 241.7, True),
    ("sbi", "N     -     8.04    ", -8.04, False),
    ("sbi", "G#    +   0.2417 kg ", 241.7, True),
    ("generic", "ST,GS,+  241.7 g", 241.7, True),
    ("generic", "US,NT,-    8.04,g", -8.04, False),
    ("generic", "ST,GS   0.500 lb", 226.796, True),
    ("generic", "ST,GS,  0,2417kg", 241.7, True),
    ("generic", "ST,GS,+  0.002 t", 2000, True),
    ("framed", "\x02+00241711A\x03", 241.7, None),
    ("framed", "\x02-000804213\x03", -8.04, None),
    ("openscale", "88120,0.2417,kg,512733,21.50,", 241.7, None),
    ("openscale", "-0.5000,lbs,", -226.796, None),
    ("module", module_line(Cells(7, 1.5, False, (200.0, None, 41.7, None))), 241.7, None),
    ("module", module_line(Cells(7, 1.5, True, (20.0, 21.0, 22.0, 241.7))), 241.7, None),
]
NOT_WEIGHTS = {
    "sics": {
        "S +": "overload",
        "S -": "underload",
        "ET": "error",
        "T S      41.70 g": "other",
        "S S   12 pcs": "other",
    },
    "and": {
        "OL,+9999999E+19": "overload",
        "OL,-999999.9  g": "underload",
        "EC,E11": "error",
        "TR,+00041.70  g": "other",
    },
    "kern": {"=Overload=": "overload", "- 999.99 G E": "underload", "   Error": "error", "          12 pcs": "other"},
    "ohaus": {"ES": "error", "Err 8.4": "error", "      41.70     g    T": "other"},
    "sbi": {
        "      H       ": "overload",
        "Stat        Low     ": "underload",
        "   Err  54    ": "error",
        "T     +    41.70 g  ": "other",
    },
    "generic": {"OL,GS,+": "overload", "OL,NT,-   ": "underload", "UL,GS,": "underload", "ST,TR,+ 41.7 g": "other"},
    "openscale": {
        "410,nan,kg,": "error",
        "Serial Load Cell Converter version 1.2": "other",
        "Press x for menu": "other",
    },
}
seeded = settings(derandomize=True, deadline=None, max_examples=150)


def read(text, protocol=None):
    return Decoder(protocol).feed(text.encode())


def grams(readings):
    return [reading.grams for reading in readings if reading.kind == "weight"]


@pytest.mark.parametrize(("protocol", "line", "weight", "stable"), WEIGHTS)
@pytest.mark.parametrize("named", [True, False])
def test_a_weight_is_read_in_grams_and_its_protocol_is_found(protocol, line, weight, stable, named):
    decoder = Decoder(protocol if named else None)
    (reading,) = decoder.feed(f"?\r\n{line}\r\n".encode())
    assert (reading.kind, reading.grams, reading.stable) == ("weight", pytest.approx(weight, abs=1e-3), stable)
    assert decoder.protocol == protocol


@pytest.mark.parametrize(
    ("protocol", "line", "kind"), [(name, *case) for name, cases in NOT_WEIGHTS.items() for case in cases.items()]
)
def test_other_lines_carry_no_weight(protocol, line, kind):
    (reading,) = read(f"?\r\n{line}\r\n", protocol)
    assert (reading.kind, reading.grams, reading.stable) == (kind, None, None)


@pytest.mark.parametrize(("protocol", "line", "weight", "stable"), WEIGHTS)
def test_a_first_line_cut_anywhere_is_right_or_dropped(protocol, line, weight, stable):
    for cut in range(len(line)):
        for named in (protocol, None):
            found = grams(read(f"{line[cut:]}\r\n{line}\r\n", named))
            assert found and found == pytest.approx([weight] * len(found), abs=1e-3), (line[cut:], named)


@pytest.mark.parametrize("line", ["S S     241.70 g", "       241.7 g  ", "+   241.70 g  ", "88120,0.2417,kg,"])
def test_a_first_line_that_is_plainly_whole_is_kept(line):
    assert grams(read(f"{line}\r\n")) == [241.7]


@pytest.mark.parametrize("end", ["\r\n", "\r", "\n"])
def test_any_line_end_will_do_and_bytes_may_come_singly(end):
    decoder = Decoder()
    data = f"ST,+000001.5  g{end}ST,+000002.5  g{end}".encode()
    assert grams(reading for byte in data for reading in decoder.feed(bytes([byte]))) == [1.5, 2.5]


@pytest.mark.parametrize("eighth_bit", [lambda ones: ones % 2, lambda ones: 1 - ones % 2, lambda ones: 1])
def test_seven_bit_framings_are_understood_at_8n1(eighth_bit):
    data = bytes(byte | eighth_bit(byte.bit_count()) << 7 for byte in b"ST,+000241.7  g\r\n" * 2)
    assert grams(Decoder().feed(data)) == [241.7, 241.7]


def test_a_named_kern_may_be_a_platform_scale():
    assert grams(read("ST,GS   1.000KG\r\n", "kern")) == [1000]


def test_frames_need_no_line_end_but_a_right_checksum():
    assert grams(read("171A\x03\x02+00241711A\x03\x02+00243711A\x03\x02+002437118\x03")) == [241.7, 243.7]


def test_a_stray_high_byte_is_not_taken_for_a_digit():
    assert Decoder().feed(b"S S     24\xb71.7 g\r\n") == []


def test_a_line_that_never_ends_is_dropped_with_its_tail():
    decoder = Decoder("kern")
    assert [reading for _ in range(2000) for reading in decoder.feed(b" " * 500)] == []
    assert grams(decoder.feed(b"        99.9 g  \r\n        12.5 g  \r\n")) == [12.5]


def test_a_damaged_line_is_not_read_as_another_makers_but_another_scale_is():
    decoder = Decoder()
    decoder.feed(b"ST,GS,-   8.04 g\r\n" * 20)
    assert decoder.feed(b"   8.04 g\r\n") == []
    assert grams(decoder.feed(b"S S       5.00 g\r\n" * 20))[:17] == [5.0] * 17
    assert decoder.protocol == "sics"


def test_the_modules_documented_line():
    (reading,) = read("SWAMP,1,412,42310,P,20113,22087,-1950,*F129\r\n")
    assert reading.cells == Cells(412, 42.31, True, (20.113, 22.087, -1.95, None))


def test_no_flipped_bit_passes_the_modules_checksum():
    line = module_line(Cells(412, 42.31, False, (20.113, None, None, None))).encode()
    for index in range(len(line)):
        for bit in range(8):
            damaged = line[:index] + bytes([line[index] ^ 1 << bit]) + line[index + 1 :]
            assert grams(Decoder("module").feed(damaged + b"\r\n")) == []


def test_the_module_names_a_pad_without_a_cell_and_a_sketch_of_another_version():
    (no_cell,) = read(module_line(Cells(1, 1.0, True, (20.0, None, 20.0, None))) + "\r\n")
    (newer,) = read("SWAMP,2,anything*F737\r\n")
    assert (no_cell.kind, newer.kind) == ("error", "error")
    assert "cell 2" in no_cell.advice
    assert "another version" in newer.advice


@seeded
@given(st.binary(max_size=2000))
def test_noise_is_never_a_weight(noise):
    assert grams(Decoder().feed(noise + b"\r\n")) == []


@seeded
@given(
    st.sampled_from([None, *PROTOCOLS]),
    st.lists(st.tuples(st.sampled_from(WEIGHTS), st.integers(0, 30), st.text("0123456789+-., :?g", max_size=4))),
)
def test_mangled_lines_give_finite_weights_or_nothing(protocol, damage):
    decoder, tracker = Decoder(protocol), Tracker(2.0)
    for now, ((_, line, _, _), at, text) in enumerate(damage):
        for reading in decoder.feed(f"{line[:at]}{text}{line[at + 1 :]}\r\n".encode()):
            tracker.feed(reading, now)
            assert (reading.kind == "weight") == (reading.grams is not None and abs(reading.grams) < 1e16)
