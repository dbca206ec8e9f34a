"""A message reads as English, survives storage, and can be worded in another language."""

import copy
import pickle
from gettext import NullTranslations

import pytest

from core.errors import Malformed, objection, refusal
from core.journal import Event
from core.messages import Language, Message, as_message, msg, plural, sentences
from vision.wording import Wording


class FrenchCatalogue(NullTranslations):
    def gettext(self, template):
        return {"{names:and} throw {frogs}.": "{names:and} lancent {frogs}.", "Go.": "Allez."}.get(template, template)

    def ngettext(self, one, many, n):
        return "{n} grenouille" if n < 2 else "{n} grenouilles"


class French(Language):
    def series(self, items, conjunction):
        return super().series(items, {"and": "et", "or": "ou"}[conjunction])


FRENCH = French(FrenchCatalogue())


def throw(frogs):
    return msg("{names:and} throw {frogs}.", names=["Ann", "{Ben}"], frogs=plural("{n} frog", "{n} frogs", frogs))


@pytest.mark.parametrize(
    ("message", "english"),
    [
        (throw(1), "Ann and {Ben} throw 1 frog."),
        (throw(0), "Ann and {Ben} throw 0 frogs."),
        (msg("{a:or}; {b:and}; {a:plus}", a=(1, 2, 3), b=[]), "1, 2 or 3; nothing; 1 + 2 + 3"),
        (msg("{a:ordinal} {b:ordinal} {c:,} {a:+} {d:.0%}", a=2, b=12, c=5000, d=0.25), "2nd 12th 5,000 +2 25%"),
        (sentences(msg("{frog:cap} lands.", frog=msg("a frog")), "", msg("Go.")), "A frog lands. Go."),
    ],
)
def test_a_message_reads_as_english(message, english):
    assert message == english
    assert copy.deepcopy(message).stored == pickle.loads(pickle.dumps(message)).stored == message.stored


def test_a_stored_event_is_worded_with_the_plurals_and_lists_of_the_language():
    event = Event(type="threw", say=throw(0), facts={"call": msg("Go.")})
    stored = Event.model_validate_json(event.model_dump_json(exclude_defaults=True))
    assert stored.say == "Ann and {Ben} throw 0 frogs."
    assert FRENCH.word(stored.say) == "Ann et {Ben} lancent 0 grenouille."
    assert FRENCH.word(stored.facts["call"]) == "Allez."


def test_an_old_step_shows_its_stored_sentence():
    assert FRENCH.word(Event.model_validate({"type": "went", "say": "Go."}).say) == "Go."


def test_a_damaged_or_endless_message_shows_its_stored_sentence():
    endless = {"template": "x" * 100}
    for _ in range(9):
        endless = {"template": "{a}" * 100, "values": {"a": endless}}
    for stored in (endless, {"template": "{gone}", "values": {"a": 1}}, {"template": "{a}", "values": {"a": {}}}):
        assert FRENCH.word(Message("As stored.", stored)) == "As stored."


def test_the_wording_of_vision_is_adopted():
    message = as_message(Wording("{count} on {pad}?", count=2, pad=Wording("bass")))
    assert (message, message.template, message.values["count"]) == ("2 on bass?", "{count} on {pad}?", 2)
    assert Language().fill(message.stored) == "2 on bass?"


def test_a_reason_begins_with_its_code():
    firm, soft = refusal("malformed.seat", "No seat {seat}.", seat=9), objection("turn", "Wait.")
    assert isinstance(firm, Malformed)
    assert (firm.code, firm.reason, firm.can_overrule, str(firm)) == (
        "malformed",
        "malformed.seat",
        False,
        "No seat 9.",
    )
    assert (soft.code, soft.reason, soft.can_overrule) == ("turn", "turn", True)
