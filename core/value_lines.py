"""The log's lines about printed values."""

from collections.abc import Collection, Sequence

from core.edition import Edition, Field, extends
from core.messages import msg, plural, sentences

_MOST_NAMED = 4


def entered_line(fields: Sequence[Field], edition: Edition, keys: Collection[str]) -> str:
    entered = [
        msg("“{title}” = {value}", title=each.title, value=each.show(edition[each.key].value))
        if each.key in edition
        else msg("“{title}” = (blank)", title=each.title)
        for each in fields
        if each.key in keys
    ]
    if len(entered) > _MOST_NAMED:
        return plural("Entered: {n} box detail.", "Entered: {n} box details.", len(entered))
    return msg("Entered: {values:semicolon}.", values=entered) if entered else ""


def changed_line(fields: Sequence[Field], before: Edition, after: Edition) -> str:
    """Names the values that were mended. One that was only added needs no word."""
    changed = []
    for each in fields:
        old, new = before.get(each.key), after.get(each.key)
        if old and not new:
            changed.append(msg("The box detail “{title}” is now blank.", title=each.title))
        elif old and new and old.value != new.value and not extends(new, old):
            values = {"title": each.title, "new": each.show(new.value), "old": each.show(old.value)}
            changed.append(msg("The box detail “{title}” is now {new}, not {old}.", **values))
    if len(changed) > _MOST_NAMED:
        return msg("Several box details have changed.")
    return sentences(*changed) if changed else ""
