"""Each shipped catalogue translates every sentence, and nothing else. `swampside translations` lists the work."""

import pytest

from server.languages import CATALOGUES, po_files, upkeep
from server.languages.extraction import extract


@pytest.fixture(scope="module")
def english():
    return extract()


@pytest.mark.parametrize("path", sorted(CATALOGUES.glob("*.po")), ids=lambda path: path.stem)
def test_no_translation_is_missing_stale_or_mistaken(path, english):
    catalogue = po_files.read(path)
    assert [entry.id for entry in upkeep.missing(catalogue, english)] == []
    assert [entry.id for entry in upkeep.stale(catalogue, english)] == []
    assert [(entry.string, mistake) for entry, mistake in upkeep.mistakes(catalogue)] == []
