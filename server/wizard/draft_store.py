"""Keeps the calibration in progress in the database, so that it outlasts a restart. What was learnt is not kept."""

import base64
import logging
from typing import Literal

from pydantic import BaseModel

from calibration.errors import STEPS, Step
from core.messages import Text, Worded
from hardware.errors import DeviceError
from hardware.photos import decode_photo
from server.errors import Refusal
from server.storage.database import Database
from server.storage.settings import Settings
from server.wizard.draft import Draft
from server.wizard.marks import Mark, MarkedPicture
from vision.reading import Point

_log = logging.getLogger(__name__)


class _StoredShot(Worded):
    marks: list[Mark]
    box: list[Point]
    advice: list[Text]
    problem: Text


class StoredDraft(BaseModel):
    version: Literal[1] = 1
    name: str
    profile_id: str | None
    showing: Step
    shots: dict[Step, _StoredShot]


class DraftStore:
    def __init__(self, database: Database) -> None:
        self._database, self._settings = database, Settings(database)

    def load(self) -> Draft | None:
        """A draft that cannot be read must not stop the server: the player calibrates again."""
        try:
            if not (raw := self._settings.get("wizard")):
                return None
            stored = StoredDraft.model_validate(raw)
            shots = {step: self._shot(step, shot) for step, shot in stored.shots.items()}
        except (ValueError, TypeError, DeviceError, Refusal):
            _log.warning("The calibration in progress cannot be read. Start it again on the Camera page.")
            return None
        return Draft(stored.name, stored.profile_id, shots, stored.showing, has_work=True)

    def save(self, draft: Draft | None, before: Draft | None) -> None:
        """Each picture has a setting of its own, so that moving a mark does not write the pictures again."""
        shots, old_shots = (each.shots if each and each.has_work else {} for each in (draft, before))
        with self._database.transaction():
            for step in STEPS:
                shot, old = shots.get(step), old_shots.get(step)
                if not (shot and old and shot.id == old.id):
                    self._settings.put(f"wizard:{step}", shot and base64.b64encode(shot.jpeg).decode())
            self._settings.put("wizard", _stored(draft).model_dump(mode="json") if draft and draft.has_work else None)

    def _shot(self, step: Step, stored: _StoredShot) -> MarkedPicture:
        jpeg = base64.b64decode(self._settings.get(f"wizard:{step}"))
        marks, advice = tuple(stored.marks), tuple(stored.advice)
        return MarkedPicture(step, jpeg, decode_photo(jpeg), marks, tuple(stored.box), advice, stored.problem)


def _stored(draft: Draft) -> StoredDraft:
    shots = {
        step: _StoredShot(marks=[*s.marks], box=[*s.box], advice=[*s.advice], problem=s.problem)
        for step, s in draft.shots.items()
    }
    return StoredDraft(name=draft.name, profile_id=draft.profile_id, showing=draft.showing, shots=shots)
