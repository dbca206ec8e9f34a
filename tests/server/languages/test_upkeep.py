"""What a translator's command finds, keeps and complains of."""

import pytest
from babel.messages.catalog import Catalog

from server.errors import Refusal
from server.languages import extraction, po_files, upkeep


def english(*templates):
    catalogue = Catalog()
    for template in templates:
        catalogue.add(template)
    return catalogue


def test_templates_are_found_in_python_and_in_pages(tmp_path, monkeypatch):
    (tmp_path / "core").mkdir()
    (tmp_path / "core/rules.py").write_text(
        'msg("Yes") if x else msg("No"); msg("{a:and}"); msg(y); refusal("why", "Not {x}.", x=msg_as("pad", "bass"))'
        '\ncounter("{n} frog", "{n} frogs"); DeviceError("Plug " "it in."); Wording("Too dark")'
    )
    (tmp_path / "core/page.html").write_text("<a title=\"{{ msg('Home') }}\">{{ plural('A day', '{n} days', 2) }}</a>")
    monkeypatch.setattr(extraction, "ROOT", tmp_path)
    assert {(entry.context, entry.id) for entry in extraction.extract() if entry.id} == {
        *((None, each) for each in ("Home", "Yes", "No", "Not {x}.", "Plug it in.", "Too dark")),
        (None, ("A day", "{n} days")),
        (None, ("{n} frog", "{n} frogs")),
        ("pad", "bass"),
    }


def test_an_update_keeps_translations_and_sets_aside_those_of_reworded_english(tmp_path):
    path = upkeep.add(tmp_path, "pt-br")
    upkeep.update(path, english("Go.", "Stop.", ("{n} frog", "{n} frogs")))
    text = path.read_text(encoding="utf-8")
    for source, translated in (("Go.", "Vá."), ("Stop.", "Pare.")):
        text = text.replace(f'"{source}"\nmsgstr ""', f'"{source}"\nmsgstr "{translated}"')
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")  # As Notepad may save it.

    now = english("Go.", "Stop now.")
    assert [entry.id for entry in upkeep.stale(po_files.read(path), now)] == ["Stop.", ("{n} frog", "{n} frogs")]
    upkeep.update(path, now)
    written = path.read_bytes()
    catalogue = upkeep.update(path, now)
    assert (path.name, path.read_bytes()) == ("pt_BR.po", written)
    assert po_files.compiled(catalogue).gettext("Go.") == "Vá."
    assert [entry.id for entry in upkeep.missing(catalogue, now)] == ["Stop now."]
    assert [entry.string for entry in upkeep.stale(catalogue, now)] == ["Pare."]
    assert upkeep.stale(upkeep.update(path, now, tidy=True), now) == []


@pytest.mark.parametrize(
    ("source", "translated", "complaint"),
    [
        ("{frog:cap} lands on {pad}.", "En {pad} cae {frog#2}.", None),
        (("One frog", "{n:,} frogs"), ("{n} rana", "{n:,} ranas"), None),
        ("{n}th", "{n}.º|{n}.ª", None),
        ("{name} wins.", "", None),
        ("{name} wins.", "Gana {nombre}.", "The English has no {nombre}"),
        ("{names:and} win.", "Ganan {names}.", "The English has no {names}"),
        ("{name} wins.", "Gana.", "{name} is left out"),
        ("{name} wins.", "Gana {name.", "A brace is unmatched"),
        (("{name}: a frog", "{name}: {n} frogs"), ("{name}: una rana", "{n} ranas"), "{name} is left out"),
    ],
)
def test_placeholders_must_match(source, translated, complaint):
    catalogue = Catalog("es")
    catalogue.add(source, translated)
    found = [mistake for _, mistake in upkeep.mistakes(catalogue)]
    assert [mistake[: len(complaint or "")] for mistake in found] == ([complaint] if complaint else [])


@pytest.mark.parametrize(
    ("entry", "complaint"),
    [
        (b'msgid "Go."\nVe.\n', "is not understood"),
        (b'msgid "Go."\nmsgstr "Ve.\n', "is not understood"),
        (b'msgid "Go."\nmsgstr "V\xe1."\n', "UTF-8"),
    ],
)
def test_a_damaged_catalogue_is_named_and_left_alone(tmp_path, entry, complaint):
    path = upkeep.add(tmp_path, "es")
    path.write_bytes(damaged := path.read_bytes() + entry)
    with pytest.raises(Refusal, match=complaint):
        upkeep.update(path, english("Go."))
    assert path.read_bytes() == damaged


@pytest.mark.parametrize("code", ["German", "../es", "", "en_GB"])
def test_only_another_languages_code_starts_a_catalogue(tmp_path, code):
    with pytest.raises(Refusal):
        upkeep.add(tmp_path, code)
    assert list(tmp_path.iterdir()) == []
