import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibration.text_files import decode_text


def document(name):
    return json.dumps({"format": "swampside-edition", "values": {"name.k2": name}}, ensure_ascii=False)


@given(st.text(max_size=24), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_any_name_in_unicode_reads_as_it_was_written(name, encoding):
    assert decode_text(document(name).encode(encoding)) == document(name)


@pytest.mark.parametrize("name", ["Flûte", "Cor d’or", "Hääyö", "Ação", "Þórður", "Œuf 5 €", "créée", "Größe", "Ñ"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-16-be"])
def test_western_names_read_rightly_with_no_byte_order_mark(name, encoding):
    assert decode_text(document(name).encode(encoding)) == document(name)


def test_utf_8_that_was_edited_as_windows_1252_is_refused():
    with pytest.raises(UnicodeError):
        decode_text(document("Flûte, ?").encode().replace(b"?", "d’or".encode("cp1252")))
