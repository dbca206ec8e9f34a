"""What a device has to tell the players, as a kind and its values, so that a screen can word it in its own way."""

from collections.abc import Mapping


class Notice(str):
    """Reads as English. `template` says which kind of notice it is, and `values` fill it."""

    template: str
    values: Mapping[str, object]

    def __new__(cls, template: str, /, **values: object) -> "Notice":
        notice = super().__new__(cls, template.format_map(values) if values else template)
        notice.template, notice.values = template, values
        return notice
