"""A catalogue and Babel word a message as the language would."""

from datetime import datetime

import pytest
from babel import Locale
from babel.messages.catalog import Catalog

from core.messages import ENGLISH, msg, msg_as, plural
from server.languages import CATALOGUES, language_for, po_files
from server.languages.pseudo import PSEUDO
from server.languages.translation import Translation
from vision.wording import Wording

EVENING = datetime(2026, 5, 3, 19, 30).timestamp()


def language(code, *entries):
    catalogue = Catalog(code, fuzzy=False)
    catalogue.mime_headers = po_files.read(CATALOGUES / f"{code}.po").mime_headers
    for *context, english, translated in entries:
        catalogue.add(english, translated, context=next(iter(context), None))
    return Translation(code, Locale.parse(code), po_files.compiled(catalogue))


SPANISH = language(
    "es",
    (("{n} frog", "{n} frogs"), ("{n} rana", "{n} ranas")),
    ("The {colour} frog could be {other_colour}", "La rana {colour#2} podría ser {other_colour#2}"),
    ("{place:ordinal} round", "{place#2:ordinal} ronda"),
    ("colour", "red", "rojo|roja"),
    ("colour", "blue", "azul"),
    *(("ordinal", ending, "{n}.º|{n}.ª") for ending in ("{n}st", "{n}nd", "{n}th")),
    ("verb", "Score", "Puntuar"),
    ("Score", "Puntuación"),
)
FRENCH = language(
    "fr",
    (("{n} frog", "{n} frogs"), ("{n} grenouille", "{n} grenouilles")),
    ("ordinal", "{n}st", "{n}er"),
    ("ordinal", "{n}th", "{n}e"),
    ("Take {n}.", "Prenez {nombre}."),
)


@pytest.mark.parametrize(
    ("message", "english", "spanish", "french"),
    [
        (plural("{n} frog", "{n} frogs", 0), "0 frogs", "0 ranas", "0 grenouille"),
        (plural("{n} frog", "{n} frogs", 1.5), "1.5 frogs", "1,5 ranas", "1,5 grenouille"),
        (msg("{a:and}", a=["Ann", "Ben", "Cy"]), "Ann, Ben and Cy", "Ann, Ben y Cy", "Ann, Ben et Cy"),
        (msg("{a:and}", a=["Ana", "Inés"]), "Ana and Inés", "Ana e Inés", "Ana et Inés"),
        (msg("{a:and}", a=["agua", "hielo"]), "agua and hielo", "agua y hielo", "agua et hielo"),
        (msg("{a:or}", a=[7, 8]), "7 or 8", "7 u 8", "7 ou 8"),
        (msg("{a:,} {b:+.1f}", a=12000, b=2.04), "12,000 +2.0", "12.000 +2,0", "12\u202f000 +2,0"),
        (msg("{a:.0%}", a=0.574), "57%", "57\xa0%", "57\xa0%"),
        (msg("{a:ordinal} {b:ordinal}", a=1, b=22), "1st 22nd", "1.º 22.º", "1er 22e"),
        (msg("{t:datetime}", t=EVENING), "3 May 2026, 19:30", "3 may 2026, 19:30", "3 mai 2026, 19:30"),
        (msg_as("verb", "Score"), "Score", "Puntuar", "Score"),
        (msg("Score"), "Score", "Puntuación", "Score"),
    ],
)
def test_plurals_lists_numbers_and_dates_are_the_languages_own(message, english, spanish, french):
    assert [each.word(message) for each in (ENGLISH, SPANISH, FRENCH)] == [english, spanish, french]


def test_a_known_colour_is_translated_in_the_form_that_is_asked_for_and_a_name_never_is():
    doubt = "The {colour} frog could be {other_colour}"
    assert SPANISH.word(Wording(doubt, colour="red", other_colour="blue")) == "La rana roja podría ser azul"
    assert SPANISH.word(Wording(doubt, colour="Kermit", other_colour="Red")) == "La rana Kermit podría ser Roja"
    assert SPANISH.word(msg("{name} {colour}", name="red", colour="red")) == "red rojo"
    assert SPANISH.word(msg("{place:ordinal} round", place=2)) == "2.ª ronda"


def test_a_translation_with_a_wrong_placeholder_leaves_the_english():
    assert FRENCH.word(msg("Take {n}.", n=2)) == "Take 2."


def test_the_pseudo_language_is_longer_and_touches_no_value():
    message = msg("{names:and} throw {n:,} {colour} frogs.", names=["Ann", "Ben"], n=2000, colour="red")
    assert PSEUDO.word(message) == "[Ann áñďď Ben ťĥŕóŵŵŵ 2\u202f000 [ŕéďď] ƒŕóĝššš.]"


@pytest.mark.parametrize(
    ("accepted", "chosen", "code"),
    [
        ("", "", "en"),
        ("*", "", "en"),
        ("es-MX,es;q=0.9,en;q=0.8", "", "es"),
        ("tlh, fr;q=0.5, en;q=0.4", "", "fr"),
        ("en;q=0.2, FR-ca", "", "fr"),
        ("en-GB, es", "", "en"),
        ("es;q=0", "", "en"),
        ("es;q=x,,;;, fr-nowhere", "", "fr"),
        ("es", "en", "en"),
        ("es", "fr", "fr"),
        ("es", "../fr", "es"),
    ],
)
def test_the_switch_outranks_the_browsers_order_of_preference(accepted, chosen, code):
    assert language_for(accepted, chosen).code == code


def test_numbers_follow_the_browsers_region():
    price = msg("{n:,.1f}", n=12000.5)
    assert [language_for(tag, "es").word(price) for tag in ("es-MX", "es-ES", "fr")] == [
        "12,000.5",
        "12.000,5",
        "12.000,5",
    ]
