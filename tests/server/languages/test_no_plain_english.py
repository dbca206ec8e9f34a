import pytest

from tests.untranslated import PARTS, untranslated


@pytest.mark.parametrize("part", PARTS)
def test_no_english_bypasses_the_catalogue(part, tmp_path):
    assert untranslated(part, tmp_path) == {}
