"""Text for players: a template with named values, which reads as English and can be worded in another language.

A template is a literal at the place where it is used, so that Babel can extract it. A placeholder may name a style:

    {frog:cap}        with a capital first letter
    {place:ordinal}   2nd
    {yen:,}           12,000 (also `+`, `g`, `.1f`, `.0%`)
    {names:and}       Ann, Ben and Cy (also `or`)
    {names:comma}     Ann, Ben, Cy (also `semicolon`, `plus`, `slash`, `space`)
    {time:datetime}   3 May 2026, 19:30, from seconds since 1970 (also `date`)

A translation may give a word several forms, as in `rojo|roja`, and ask for the second with `{colour#2}`.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from functools import partial
from gettext import NullTranslations
from math import inf
from typing import Annotated, Any, NotRequired, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    JsonValue,
    PlainSerializer,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
    with_config,
)
from typing_extensions import TypedDict

BABEL_KEYWORDS = "msg msg_as:1c,2 plural:1,2 counter:1,2 refusal:2 objection:2"
"""The functions whose arguments are templates, as `pybabel extract --keywords` takes them."""

PLACEHOLDER = re.compile(r"\{(?P<name>\w+)(?:#(?P<form>[1-9]))?(?::(?P<style>[a-z]+|\+?,?(?:\.\d)?[dfg%]?))?\}")
AFTER_CONTEXT = "\x04"
"""Parts a context from its template, as in gettext's own catalogues."""

_SEPARATORS = {"comma": ", ", "semicolon": "; ", "plus": " + ", "slash": " / ", "space": " "}
_LONGEST_WORDING = 20_000


@with_config(ConfigDict(extra="forbid"))
class StoredMessage(TypedDict):
    template: str
    plural: NotRequired[str]
    """The template for when the value `n` is not 1."""
    values: NotRequired[dict[str, JsonValue]]
    """Texts, numbers, stored messages, and lists of these."""


class Message(str):
    """The English text, which remembers what it was made from. Make one with `msg` or `plural`."""

    stored: StoredMessage

    def __new__(cls, english: str, stored: StoredMessage) -> Self:
        message = super().__new__(cls, english)
        message.stored = stored
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return Message, (str(self), self.stored)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @property
    def template(self) -> str:
        return self.stored["template"]

    @property
    def values(self) -> Mapping[str, JsonValue]:
        return self.stored.get("values", {})


class Language:
    """English, with any gettext catalogue. Another language also overrides lists, ordinals, numbers and dates."""

    code = "en"
    """As `<html lang>` takes it."""

    def __init__(self, catalogue: NullTranslations | None = None) -> None:
        self.catalogue = catalogue or NullTranslations()

    def word(self, text: str) -> str:
        """Plain text, such as a name or the sentence of an old step, stays as it is. So does a damaged message."""
        message = as_message(text)
        try:
            return self.fill(message.stored, _LONGEST_WORDING) if isinstance(message, Message) else text
        except (ArithmeticError, AttributeError, LookupError, OSError, TypeError, ValueError):
            return str(text)

    def fill(self, stored: Mapping[str, Any], longest: float = inf, form: int = 1) -> str:
        values, length = stored.get("values", {}), 0

        def placeholder(found: re.Match[str]) -> str:
            nonlocal length
            name = found["name"]
            text = self._styled(name, values[name], found["style"] or "", int(found["form"] or 1), longest)
            length += len(text)
            if length > longest:  # Nested templates in an imported file could otherwise fill the memory.
                raise ValueError("the message is too long")
            return text

        template = self.template_for(stored, form)
        return PLACEHOLDER.sub(placeholder, template) if values else template

    def template_for(self, stored: Mapping[str, Any], form: int) -> str:
        if "plural" in stored:
            return self.catalogue.ngettext(stored["template"], stored["plural"], abs(stored["values"]["n"]))
        return self.catalogue.gettext(stored["template"]).rpartition(AFTER_CONTEXT)[2]

    def term(self, placeholder: str, text: str, form: int) -> str:
        """A plain value, which another language may know: the name of a colour, say."""
        return text

    def series(self, items: list[str], conjunction: str) -> str:
        *others, last = items or [self.word(msg("nothing"))]
        return f"{', '.join(others)} {conjunction} {last}" if others else last

    def ordinal(self, number: int, form: int = 1) -> str:
        ending = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
        return f"{number}{ending}"

    def number(self, number: float, style: str) -> str:
        return format(number, style)

    def date(self, moment: datetime, with_time: bool) -> str:
        return moment.strftime("%d %b %Y, %H:%M" if with_time else "%d %b %Y").lstrip("0")

    def _styled(self, name: str, value: Any, style: str, form: int, longest: float) -> str:
        if isinstance(value, list):
            items = [self._styled(name, item, "", form, longest) for item in value]
            return self.series(items, style) if style in ("and", "or") else _SEPARATORS[style or "comma"].join(items)
        if isinstance(value, int | float):
            if style in ("date", "datetime"):
                return self.date(datetime.fromtimestamp(value), style == "datetime")
            return self.ordinal(int(value), form) if style == "ordinal" else self.number(value, style)
        text = self.term(name, self.fill(value, longest, form) if isinstance(value, dict) else str(value), form)
        return text[:1].upper() + text[1:] if style == "cap" else text


ENGLISH = Language()


def msg(template: str, /, **values: object) -> Message:
    return _made({"template": template}, values)


def msg_as(meaning: str, template: str, /, **values: object) -> Message:
    """For English that has two meanings, and so two translations: `msg_as("verb", "Score")`."""
    return _made({"template": meaning + AFTER_CONTEXT + template}, values)


def plural(one: str, many: str, /, n: int, **values: object) -> Message:
    return _made({"template": one, "plural": many}, {"n": n, **values})


def counter(one: str, many: str) -> Callable[[int], Message]:
    """A counted noun, to be a value in sentences: `frogs = counter("{n} frog", "{n} frogs")`, then `frogs(2)`."""
    return partial(plural, one, many)


def sentences(*parts: str | None) -> Message:
    """Whole sentences, one after another. Empty ones are left out."""
    said = [part for part in parts if part]
    return said[0] if len(said) == 1 and isinstance(said[0], Message) else msg("{sentences:space}", sentences=said)


def as_message(text: str) -> str:
    """Adopts any text that has a `template` and `values`, as those of `vision` do."""
    if isinstance(text, Message) or not (hasattr(text, "template") and hasattr(text, "values")):
        return text
    return Message(text, {"template": text.template, "values": {k: _storable(v) for k, v in text.values.items()}})


def _made(stored: StoredMessage, values: Mapping[str, object]) -> Message:
    if values:
        stored["values"] = {name: _storable(value) for name, value in values.items()}
    return Message(ENGLISH.fill(stored), stored)


def _storable(value: Any) -> Any:
    if isinstance(value, str):
        text = as_message(value)
        return text.stored if isinstance(text, Message) else str(text)
    if isinstance(value, int | float):
        return value
    if isinstance(value, Iterable) and not isinstance(value, BaseModel):
        return [_storable(item) for item in value]
    return str(value)


def _keep_message(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    plain = validate(value)
    return message if isinstance(message := as_message(value), Message) else plain


Text = Annotated[str, WrapValidator(_keep_message), PlainSerializer(str, return_type=str)]
"""A model's field that may hold a Message. Pydantic would turn one into a plain `str`."""


class Worded(BaseModel):
    """A model whose `Text` fields are stored as English, with their templates and values beside them."""

    messages: dict[str, StoredMessage] = {}
    """By the field's name, or by `name.index` in a list."""

    @model_validator(mode="after")
    def _pair_texts_with_messages(self) -> Self:
        for name, value in self.__dict__.items():
            if isinstance(value, str):
                self.__dict__[name] = self._paired(name, value)
            elif isinstance(value, list) and value and isinstance(value[0], str):
                value[:] = [self._paired(f"{name}.{index}", text) for index, text in enumerate(value)]
        return self

    def _paired(self, key: str, text: str) -> str:
        if isinstance(text, Message):
            self.messages[key] = text.stored
            return text
        return Message(text, self.messages[key]) if key in self.messages else text
