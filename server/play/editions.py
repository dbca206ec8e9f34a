"""The printed values that the owner has entered, remembered from game to game."""

from collections.abc import Mapping
from typing import Any

from core.edition import Edition, Value
from core.game import Rules
from server.storage.settings import Settings


class Editions:
    def __init__(self, settings: Settings, *, samples: bool = False) -> None:
        self._settings = settings
        self._samples = samples

    def get(self, rules: Rules[Any]) -> Edition:
        return self._base(rules) | {key: Value(**entry) for key, entry in self._stored(rules).items()}

    def put(self, rules: Rules[Any], edition: Edition) -> None:
        base = self._base(rules)
        own = {key: entry.model_dump() for key, entry in edition.items() if entry != base.get(key)}
        self._settings.put(f"edition/{rules.kind}", own)

    def enter(self, rules: Rules[Any], entries: Mapping[str, Any]) -> None:
        self.put(rules, rules.edited(self.get(rules), entries))

    def follow(self, rules: Rules[Any], before: Mapping[str, Any], after: Mapping[str, Any]) -> None:
        """Keeps the values that a step entered for later games, and removes those that an undo took back."""
        stored = self._stored(rules)
        for key in before.keys() | after.keys():
            old, new = before.get(key), after.get(key)
            if old == new:
                continue
            if new and new["source"] == "owner":
                # An older game may enter the first items of a list, of which a later game has entered more.
                if stored.get(key) == old or not _is_prefix(new, stored.get(key)):
                    stored[key] = new
            elif stored.get(key) == old:
                stored.pop(key, None)
        self._settings.put(f"edition/{rules.kind}", stored)

    def _stored(self, rules: Rules[Any]) -> dict[str, Any]:
        return dict(self._settings.get(f"edition/{rules.kind}", {}))

    def _base(self, rules: Rules[Any]) -> Edition:
        return rules.sample_edition() if self._samples else rules.defaults()


def _is_prefix(short: Mapping[str, Any], long: Mapping[str, Any] | None) -> bool:
    start, whole = short["value"], long["value"] if long else None
    return isinstance(start, list) and isinstance(whole, list) and whole[: len(start)] == start
