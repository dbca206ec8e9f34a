"""Edition data as a file that owners can share and edit."""

from typing import Any, get_args

from core.edition import Edition, Source, Value
from core.game import Rules
from server.errors import Refusal
from server.play.json_files import check_format, read_object

FORMAT, VERSION = "swampside-edition", 1


def export_edition(rules: Rules[Any], edition: Edition) -> dict[str, Any]:
    values = {key: entry.model_dump() for key, entry in edition.items()}
    return {"format": FORMAT, "version": VERSION, "game": rules.kind, "values": values}


def import_edition(rules: Rules[Any], edition: Edition, data: bytes) -> Edition:
    """`edition` with the file's values put in. Nothing that the owner entered gives way to a blank or a stand-in."""
    content = read_object(data, "The file")
    check_format(content, FORMAT, VERSION, "an edition file")
    if str(content.get("game")).strip().casefold() != rules.kind:
        raise Refusal(f"This file is for “{str(content.get('game'))[:40]}”, not {rules.title}. Import it there.")
    if not isinstance(content.get("values"), dict):
        raise Refusal("The file has no “values”. Export it again.")
    spelling = {each.key.casefold(): each.key for each in rules.fields(edition)}
    entries = {
        spelling.get(key.strip().casefold(), key): entry if isinstance(entry, dict) else {"value": entry}
        for key, entry in content["values"].items()
    }
    given = _parsed(rules, edition, {key: entry.get("value") for key, entry in entries.items()})
    result, made_up = dict(edition), rules.sample_edition()
    for key, value in given.items():
        claimed = str(entries[key].get("source", "owner")).strip().lower()
        if claimed not in get_args(Source):
            raise Refusal(f"The source of “{key}” must be one of {', '.join(get_args(Source))}.")
        # A value that was edited in the file is the owner's, whatever its label still says.
        as_shipped = key in made_up and (made_up[key].value, made_up[key].source) == (value, claimed)
        if not as_shipped:
            result[key] = Value(value=value, source="owner")
        elif key not in edition or edition[key].source != "owner":
            result[key] = made_up[key]
    rules.check_edition(result)
    return result


def _parsed(rules: Rules[Any], edition: Edition, raw: dict[str, Any]) -> dict[str, Any]:
    """Some fields exist only once others are known, such as the rows of a track of a given length."""
    given: dict[str, Any] = {}
    waiting = {key: value for key, value in raw.items() if value is not None and value != ""}
    while waiting:
        known = edition | {key: Value(value=value, source="owner") for key, value in given.items()}
        ready = [each for each in rules.fields(known) if each.key in waiting]
        if not ready:
            raise Refusal(
                f"{rules.title} has no printed value called “{next(iter(waiting))[:60]}”. Check its spelling."
            )
        # Names come first, since other values may be spelt with them.
        for each in [each for each in ready if each.kind == "text"] or ready:
            given[each.key] = each.parse(waiting.pop(each.key))
    return given
