"""Sentences for players, kept apart from their values so that a screen can word them in its own way."""

from collections.abc import Mapping


class Wording(str):
    """Reads as plain English, and remembers the template and the named values that it was made from."""

    template: str
    values: Mapping[str, object]

    def __new__(cls, template: str, /, **values: object) -> "Wording":
        wording = super().__new__(cls, template.format_map(values) if values else template)
        wording.template, wording.values = template, values
        return wording
