"""Each shipped catalogue translates every sentence, and nothing else. `swampside translations` lists the work."""

import pytest

from core.messages import PLACEHOLDER, msg
from core.retired_sentences import retired_sentences
from server.languages import CATALOGUES, language_for, po_files, upkeep
from server.languages.extraction import extract
from tests.python_calls import calls


@pytest.fixture(scope="module")
def english():
    return extract()


@pytest.mark.parametrize("path", sorted(CATALOGUES.glob("*.po")), ids=lambda path: path.stem)
def test_no_translation_is_missing_stale_or_mistaken(path, english):
    catalogue = po_files.read(path)
    assert [entry.id for entry in upkeep.missing(catalogue, english)] == []
    assert [entry.id for entry in upkeep.stale(catalogue, english)] == []
    assert [(entry.string, mistake) for entry, mistake in upkeep.mistakes(catalogue)] == []


def test_babel_misses_no_message_in_the_python(english):
    templates = {text for call in calls() if call.function == "msg" and call.literals for text in call.literals[0]}
    missed = templates - {message.id for message in english}
    assert [text for text in missed if any(map(str.isalpha, PLACEHOLDER.sub("", text)))] == []


def test_a_stored_sentence_that_has_since_been_reworded_is_still_translated():
    stored = msg("Ranks in range: {ranks:and}. The highest wins.", ranks=["a", "b"])
    assert stored.template in [each.template for each in retired_sentences()]
    assert "Ranks" not in language_for("es", "").word(stored)
