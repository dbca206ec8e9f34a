import pytest

from tests.untranslated import untranslated


@pytest.mark.parametrize("part", ["site", "nenuphar", "nippon", "drills"])
def test_no_english_bypasses_the_catalogue(part, tmp_path):
    assert untranslated(part, tmp_path) == {}
