"""The one home of the printed values. New games start from it, and open games follow it."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from core.edition import Edition, Value, extends
from core.errors import RuleError
from core.game import Position, Rules
from server.storage.settings import Settings


class Editions:
    def __init__(self, settings: Settings, *, samples: bool = False) -> None:
        self._settings = settings
        self._samples = samples
        self.version = 0
        """Goes up whenever a value may have changed."""

    def get(self, rules: Rules[Any]) -> Edition:
        return {key: entry for key, entry in {**self._base(rules), **self._entered(rules)}.items() if entry}

    def put(self, rules: Rules[Any], edition: Edition) -> None:
        base, defaults = self._base(rules), rules.defaults()
        once_set = self._entered(rules).keys() | {key for key in base if base[key] != defaults.get(key)}
        blanked = sorted(key for key in once_set if edition.get(key) == defaults.get(key))
        own = {key: each.model_dump() for key, each in edition.items() if each != base.get(key) and key not in blanked}
        self._settings.put(f"edition/{rules.kind}", own)
        self._settings.put(f"blanked/{rules.kind}", blanked)
        self.version += 1

    def enter(self, rules: Rules[Any], entries: Mapping[str, Any]) -> None:
        self.put(rules, rules.edited(self.get(rules), entries))

    def newer_than(self, position: Position[Any]) -> dict[str, Value | None]:
        """What the owner has entered or blanked, where the game has something else.

        A value that was never entered here stays as the game has it, as in a game from another machine.
        """
        has, kept = position.state.edition, position.rules.kept_values(position.state)
        entered = self._entered(position.rules)
        return {key: entry for key, entry in entered.items() if entry != has.get(key) and key not in kept}

    def keep(self, rules: Rules[Any], before: Edition, after: Edition, keys: Iterable[str]) -> None:
        """Takes home the values that the players changed in a game."""
        home = self.get(rules)
        changed = {key: after.get(key) for key in keys if _overrides(before.get(key), after.get(key), home.get(key))}
        # A game's own stand-ins stay its own. Only a blank, which goes back to the default, is taken home.
        defaults = rules.defaults()
        changed = {
            key: new for key, new in changed.items() if not new or new.source != "sample" or new == defaults.get(key)
        }
        if changed:
            edition = {key: entry for key, entry in {**home, **changed}.items() if entry}
            with suppress(RuleError):  # They contradict values that this game does not have, so they stay its own.
                rules.check_edition(edition)
                self.put(rules, edition)

    def _entered(self, rules: Rules[Any]) -> dict[str, Value | None]:
        blanked = self._settings.get(f"blanked/{rules.kind}", [])
        defaults = rules.defaults() if blanked else {}
        own = self._settings.get(f"edition/{rules.kind}", {})
        return {key: defaults.get(key) for key in blanked} | {key: Value(**entry) for key, entry in own.items()}

    def _base(self, rules: Rules[Any]) -> Edition:
        return rules.sample_edition() if self._samples else rules.defaults()


def _overrides(old: Value | None, new: Value | None, home: Value | None) -> bool:
    """A game that is behind the home, such as a finished one, changes it only by mending a value outright."""
    if old in (new, home):
        return old != new
    if new is None or new.source != "owner":
        return False
    return home is None or home.source != "owner" or not (extends(new, old) or extends(home, new))
