"""Edition data: what is printed on a game's components. A value that is absent is asked for, never guessed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from dataclasses import field as default_of
from functools import lru_cache
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, TypeAdapter

from core.errors import RuleError, refusal
from core.messages import msg
from core.names import is_visible, tidy
from core.words import listed

Source = Literal["published", "assumed", "owner", "sample"]
"""`sample` marks a made-up stand-in, which must be labelled as one wherever it shows."""

Kind = Literal["number", "text", "choice", "numbers", "choices", "flag"]

_YES = {"true", "yes", "y", "1", "on"}
_NO = {"false", "no", "n", "0", "off"}
_GROUPED_DIGITS = re.compile(r"[+-]?\d{1,3}([,. '’]\d{3})+")
_WHOLE_NUMBER = re.compile(r"([+-]?\d{1,12})([.,]0{1,2})?")


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    value: Any
    source: Source


Edition = dict[str, Value]
_EDITION = TypeAdapter(Edition)


class _ByIdentity:
    """A cache's key for a part of a document, which never changes. It keeps the part alive, so its id stays its own."""

    def __init__(self, part: Mapping[str, Any]) -> None:
        self.part = part

    def __hash__(self) -> int:
        return id(self.part)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByIdentity) and other.part is self.part


def read_edition(stored: Mapping[str, Any]) -> Mapping[str, Value]:
    """The edition is most of a state, and a game's steps share one, so it is read only once."""
    return _read_edition(_ByIdentity(stored))


@lru_cache(maxsize=32)
def _read_edition(stored: _ByIdentity) -> Edition:
    return _EDITION.validate_python(stored.part)


def published(value: Any) -> Value:
    return Value(value=value, source="published")


def assumed(value: Any) -> Value:
    return Value(value=value, source="assumed")


def extends(entry: Value, other: Value | None) -> bool:
    """Whether `entry` only adds to `other`: that is missing, or is the start of the same list."""
    if other is None:
        return True
    start, whole = other.value, entry.value
    return isinstance(start, list) and isinstance(whole, list) and whole[: len(start)] == start != whole


@dataclass(frozen=True)
class Field:
    """One printed value: how it is asked for, edited and checked."""

    key: str
    label: str
    group: str
    """The editor's section."""
    kind: Kind = "number"
    row: str = ""
    """Fields with the same row share one line of the editor, under this heading."""
    question: str = ""
    """Asked when the value first matters. Defaults to the row and the label."""
    low: int = 0
    high: int = 99
    options: Mapping[str, str] = default_of(default_factory=dict)
    """Stored word to label. For a number, these are the words allowed in its place, such as "blank"."""
    fewest: int = 1
    most: int = 40
    """The length of a text or list."""
    repeats: bool = True
    """Whether a list of choices may hold one option twice."""
    default: Value | None = None
    suggestion: Any = None
    """Recalled, not confirmed: offered to be checked against the components, and never used unasked."""

    @property
    def title(self) -> str:
        return msg("{row}: {label}", row=self.row, label=self.label) if self.row else self.label

    def parse(self, raw: Any) -> Any:
        """The stored form of what a form or a file gave."""
        if self.kind == "flag":
            return self._flag(raw)
        if self.kind == "text":
            return self._text(raw)
        if self.kind in ("numbers", "choices"):
            return self._list(raw)
        return self._item(raw)

    def show(self, value: Any) -> str:
        if isinstance(value, list):
            return msg("{items:comma}", items=map(self.show, value)) if value else msg("none")
        if isinstance(value, bool):
            return msg("yes") if value else msg("no")
        return msg("{number:,}", number=value) if isinstance(value, int) else self.options.get(value, str(value))

    def _refusal(self, raw: Any, wanted: str) -> RuleError:
        given = tidy(str(raw))[:40]
        return refusal(
            "malformed.value", "{title} must be {wanted}, not “{given}”.", title=self.title, wanted=wanted, given=given
        )

    def _flag(self, raw: Any) -> bool:
        word = str(raw).strip().lower()
        if word not in _YES | _NO:
            raise self._refusal(raw, msg("yes or no"))
        return word in _YES

    def _text(self, raw: Any) -> str:
        if isinstance(raw, bool) or not isinstance(raw, str | int) or not is_visible(str(raw)):
            raise refusal("malformed.value", "{title} must be a name, with at least one letter.", title=self.title)
        if len(tidy(str(raw))) > self.most:
            raise self._refusal(raw, msg("a text of 1 to {most} characters", most=self.most))
        return tidy(str(raw))

    def _list(self, raw: Any) -> list[Any]:
        if isinstance(raw, str):
            separator = r"[,;\s]+" if self.kind == "numbers" else r"[,;\n]+"
            raw = [part for part in re.split(separator, raw) if part.strip()]
        if isinstance(raw, list) and len(raw) != self.most == self.fewest:
            values = {"title": self.title, "most": self.most, "n": len(raw)}
            raise refusal("malformed.value", "{title} needs exactly {most} entries, and you gave {n}.", **values)
        if not isinstance(raw, list) or not self.fewest <= len(raw) <= self.most:
            raise self._refusal(raw, msg("a list of {fewest} to {most} entries", fewest=self.fewest, most=self.most))
        items = [self._item(item) for item in raw]
        if not self.repeats and len(set(items)) < len(items):
            raise self._refusal(self.show(items), msg("a list with no entry twice"))
        return items

    def _item(self, raw: Any) -> int | str:
        text = tidy(str(raw)).replace("−", "-")
        for spellings in ({word: word for word in self.options}, self.options):
            for word, spelling in spellings.items():
                if text.casefold() == spelling.casefold():
                    return word
        if self.kind in ("choice", "choices"):
            raise self._refusal(raw, listed(self.options.values(), "or"))
        if _GROUPED_DIGITS.fullmatch(text):
            text = re.sub(r"[,. '’]", "", text)
        number = _WHOLE_NUMBER.fullmatch(text)
        if not number or not self.low <= int(number[1]) <= self.high:
            wanted = msg("a whole number from {low:,} to {high:,}", low=self.low, high=self.high)
            raise self._refusal(raw, listed([wanted, *self.options.values()], "or"))
        return int(number[1])


def is_blank(raw: Any, field: Field) -> bool:
    return raw is None or (isinstance(raw, str) and not raw.strip()) or (raw == [] and field.fewest > 0)
