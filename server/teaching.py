"""How far "Teach it your box" has come. It stores nothing: the printed values say what is left."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from core.edition import Edition
from server.companion import Companion, Component


@dataclass(frozen=True)
class Teaching:
    kind: str
    components: Sequence[Component]
    edition: Edition

    def is_done(self, component: Component) -> bool:
        """An assumed value stops no game, but an optional page is there to have it checked."""
        enough = ("owner", "published") if component.optional else ("owner", "published", "assumed")
        known = all(key in self.edition and self.edition[key].source in enough for key in component.keys)
        return known and not component.unfinished

    def left(self, components: Sequence[Component]) -> list[Component]:
        return [each for each in components if not self.is_done(each)]

    @cached_property
    def needed(self) -> list[Component]:
        return [each for each in self.components if not each.optional]

    @property
    def done(self) -> int:
        return len(self.needed) - len(self.left(self.needed))

    @property
    def is_taught(self) -> bool:
        return not self.left(self.needed)

    def find(self, slug: str | None) -> Component | None:
        return next((each for each in self.components if each.slug == slug), None)

    def after(self, component: Component) -> Component | None:
        """The next page that is left. A needed page never leads to an optional one, so the sitting has an end."""
        later = self.components[self.components.index(component) + 1 :]
        return next((each for each in self.left(later) if each.optional == component.optional), None)

    def before(self, component: Component) -> Component | None:
        alike = [each for each in self.components if each.optional == component.optional]
        return alike[index - 1] if (index := alike.index(component)) else None

    def lines(self, *, optional: bool) -> dict[str, list[Component]]:
        """The overview: each group, or lone component, under its title."""
        lines: dict[str, list[Component]] = {}
        for each in self.components:
            if each.optional == optional:
                lines.setdefault(each.group or each.title, []).append(each)
        return lines


def teaching_of(companion: Companion[Any], edition: Edition) -> Teaching | None:
    """How far this box has been taught. None for a game that has nothing to be taught."""
    return Teaching(companion.rules.kind, companion.components(edition), edition) if companion.components else None
