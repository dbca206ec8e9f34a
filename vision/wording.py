"""Sentences for players, kept apart from their values so that a screen can word them in its own way."""

from collections.abc import Mapping


class Wording(str):
    """Reads as plain English, and remembers the template and the named values that it was made from."""

    template: str
    values: Mapping[str, object]

    def __new__(cls, template: str, /, **values: object) -> "Wording":
        wording = super().__new__(cls, template.format_map(values) if values else template)
        # Texts are names of pads and colours. As wordings of their own, they can be translated too.
        named = {key: cls(value) if type(value) is str else value for key, value in values.items()}
        wording.template, wording.values = template, named
        return wording
