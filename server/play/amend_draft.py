"""A mend while the players put it together. It lives in the page's address, so nothing is stored until they agree."""

import base64
import json
from dataclasses import dataclass
from typing import Any

from core.commands import parse
from core.messages import msg
from core.past import Edit
from server.errors import NotFound
from server.play.json_files import read_object
from server.play.timeline import AMEND

NOTHING_YET = "new"


@dataclass(frozen=True)
class AmendDraft:
    edits: tuple[Edit, ...] = ()
    """The line that was tapped, then what becomes of the later steps that did not fit."""

    @classmethod
    def read(cls, token: str) -> "AmendDraft":
        if token == NOTHING_YET:
            return cls()
        try:
            return cls.of(read_object(base64.urlsafe_b64decode(f"{token}=="), msg("The address")))
        except (TypeError, ValueError):
            raise NotFound(msg("This address is incomplete. Open the game's log, and tap the line again.")) from None

    @classmethod
    def of(cls, amend: dict[str, Any]) -> "AmendDraft":
        first = {key: value for key, value in amend.items() if key not in ("type", "later")}
        return cls(tuple(parse(Edit, each) for each in (first, *amend.get("later", []))))

    @property
    def token(self) -> str:
        if not self.edits:
            return NOTHING_YET
        return base64.urlsafe_b64encode(json.dumps(self.command, separators=(",", ":")).encode()).decode().rstrip("=")

    @property
    def command(self) -> dict[str, Any]:
        first, *later = (edit.as_json() for edit in self.edits)
        return {"type": AMEND, **first, **({"later": later} if later else {})}

    def replacing(self, step: int, command: dict[str, Any] | None) -> "AmendDraft":
        return self._with(step, command=command)

    def adding(self, step: int, command: dict[str, Any]) -> "AmendDraft":
        return self._with(step, add_before=[*self._edit(step).add_before, command])

    def overruling(self, step: int) -> "AmendDraft":
        return self._with(step, overrule=True)

    def dropping(self, steps: list[int]) -> "AmendDraft":
        draft = self
        for step in steps:
            draft = draft.replacing(step, None)
        return draft

    def _edit(self, step: int) -> Edit:
        return next((edit for edit in self.edits if edit.step == step), Edit(step=step))

    def _with(self, step: int, **changes: Any) -> "AmendDraft":
        edits = {edit.step: edit for edit in self.edits}
        edits[step] = parse(Edit, self._edit(step).as_json() | changes)
        return AmendDraft(tuple(edits.values()))
