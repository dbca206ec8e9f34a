"""Edition data as a file that owners can share and edit."""

from typing import Any, Literal, get_args

from pydantic import BaseModel

from core.edition import Edition, Field, Source, Value
from core.game import Rules
from core.messages import msg
from core.names import is_visible
from server.errors import Refusal
from server.play.file_formats import EDITION

_ENTRY_KEYS = ("value", "source")


class EditionFile(BaseModel):
    """The printed values of one game. On import, an entry may also be just its value."""

    format: Literal["swampside-edition"]
    version: int
    game: str
    values: dict[str, Value]


def export_edition(rules: Rules[Any], edition: Edition) -> dict[str, Any]:
    return EditionFile(**EDITION.header, game=rules.kind, values=edition).model_dump()


def import_edition(rules: Rules[Any], edition: Edition, data: bytes) -> Edition:
    """`edition` with the file's values put in. Nothing that the owner entered gives way to a blank or a stand-in."""
    content = EDITION.read(data)
    if (kind := str(content.get("game"))).strip().casefold() != rules.kind:
        raise Refusal(msg("This file is for “{kind}”, not {game}. Import it there.", kind=kind[:40], game=rules.title))
    if not isinstance(content.get("values"), dict):
        raise Refusal(msg("The file has no “values”. Export it again."))
    spelling = {each.key.casefold(): each.key for each in rules.fields(edition)}
    entries = {spelling.get(key.strip().casefold(), key): _entry(key, raw) for key, raw in content["values"].items()}
    given = _parsed(rules, edition, {key: entry.get("value") for key, entry in entries.items()})
    result, made_up = dict(edition), rules.sample_edition()
    for key, value in given.items():
        claimed = str(entries[key].get("source", "owner")).strip().lower()
        if claimed not in get_args(Source):
            raise Refusal(
                msg("The source of “{key}” must be one of {sources:comma}.", key=key, sources=get_args(Source))
            )
        # A value that was edited in the file is the owner's, whatever its label still says.
        as_shipped = key in made_up and (made_up[key].value, made_up[key].source) == (value, claimed)
        if not as_shipped:
            result[key] = Value(value=value, source="owner")
        elif key not in edition or edition[key].source != "owner":
            result[key] = made_up[key]
    rules.check_edition(result)
    return result


def _entry(key: str, raw: Any) -> dict[str, Any]:
    """An entry may carry a note of the owner's beside its value. With no value, an unknown key is a misspelling."""
    entry = {name.strip().lower(): part for name, part in raw.items()} if isinstance(raw, dict) else {"value": raw}
    if "value" not in entry and (unknown := [name for name in entry if name not in _ENTRY_KEYS]):
        raise Refusal(
            msg("“{key}” has “{unknown}” and no “value”. Check its spelling.", key=key[:60], unknown=unknown[0][:40])
        )
    return entry


def _parsed(rules: Rules[Any], edition: Edition, raw: dict[str, Any]) -> dict[str, Any]:
    """Some fields exist only once others are known, such as the rows of a track of a given length."""
    given: dict[str, Any] = {}
    waiting = {key: value for key, value in raw.items() if value is not None and str(value).strip()}
    while waiting:
        known = edition | {key: Value(value=value, source="owner") for key, value in given.items()}
        ready = [each for each in rules.fields(known) if each.key in waiting]
        if not ready:
            raise Refusal(
                msg(
                    "{game} has no box detail called “{key}”. Check its spelling.",
                    game=rules.title,
                    key=next(iter(waiting))[:60],
                )
            )
        # Names come first, since other values may be spelt with them.
        for each in [each for each in ready if each.kind == "text"] or ready:
            given[each.key] = _value(each, waiting.pop(each.key))
    return given


def _value(field: Field, raw: Any) -> Any:
    if field.kind == "text" and (isinstance(raw, bool) or not is_visible(str(raw))):
        raise Refusal(msg("“{key}” must be a name in quotes, with at least one letter.", key=field.key))
    return field.parse(raw)
