"""The one calibration that can be in progress, and what it does with the camera, the scale and the saved tables."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain, count

from calibration.errors import Step
from core.messages import as_message, msg, sentences
from core.names import checked_name
from hardware.errors import DeviceError
from hardware.photos import encode_jpeg
from server.devices.devices import Devices
from server.errors import Refusal
from server.storage.profiles import Profiles, new_table_id
from server.wizard.draft import Draft
from server.wizard.draft_store import DraftStore
from server.wizard.marks import MarkedPicture
from vision.reading import Image

WIDEST = 1920


class Wizard:
    def __init__(self, devices: Devices, profiles: Profiles, store: DraftStore, announce: Callable[[], None]) -> None:
        self.draft = store.load()
        self.working = ""
        """The long job that is under way, in words for the page."""
        self.on_step: Callable[[Step | None], Image | None] = lambda step: None
        """Lets the demo lay its table for a step, as a player would, and give the picture of it."""
        self._devices, self._profiles, self._store, self._announce = devices, profiles, store, announce
        self._lock = threading.RLock()

    @property
    def has_work(self) -> bool:
        draft = self.draft
        return draft is not None and draft.has_work

    def free_name(self, word: Callable[[str], str]) -> str:
        """A name to offer for a new table, in the language that `word` gives."""
        names = chain([msg("My table")], (msg("My table {n}", n=number) for number in count(2)))
        return next(name for name in map(word, names) if not self._profiles.named(name))

    def begin(self, name: str) -> None:
        name = checked_name(name)
        if self._profiles.named(name):
            raise Refusal(
                msg("There is a table called {name} already. Choose another name, or teach that one again.", name=name)
            )
        self._start(Draft(name))

    def reopen(self, id: str) -> None:
        self._start(Draft.of_profile(id, self._profiles.load(id)))

    def resume(self) -> None:
        with self._lock:
            self._put(self._current())

    def leave(self) -> None:
        """Gives the camera back to the game. The draft is kept, if there is any work in it."""
        with self._lock:
            if self.draft and not self.draft.has_work:
                self.draft = None
            if self._devices.calibrating:
                self.on_step(None)
                self._devices.set_calibrating(False)
            self._announce()

    def discard(self) -> None:
        with self._lock:
            self._store.save(None, self.draft)
            self.draft = None
            self.leave()

    def finish(self) -> None:
        """Saves the table, and uses it."""
        with self._lock:
            draft = self._current()
            if not draft.learnt:
                raise Refusal(msg("The table is not learnt yet. Finish the steps first."))
            # The draft is given the id first. If the server is killed now, finishing again replaces the same table.
            id = self._put(replace(draft, profile_id=draft.profile_id or new_table_id())).profile_id
            self._devices.use_profile(self._profiles.save(draft.learnt.profile, id))
            self.discard()

    def take(self, step: Step, photo: Image | None = None) -> None:
        """With no photo, the camera takes the picture."""
        with self._lock, self._busy(msg("Looking at the picture…")):
            draft = self._current()
            jpeg = encode_jpeg(self._camera_picture(step) if photo is None else photo, 95, WIDEST)
            if step == "pads" and self._devices.scale and not draft.weighed:
                with suppress(DeviceError):  # The last step says so, if the frogs cannot be weighed.
                    self._devices.scale.begin_weighing()
            draft = self._put(draft.with_picture(step, jpeg))
            if not draft.unfinished:
                self.learn()

    def edit(self, step: Step, change: Callable[[MarkedPicture], MarkedPicture]) -> None:
        with self._lock:
            draft = self._current()
            self._put(draft.with_shot(change(draft.shot(step))))

    def name_pads_again(self) -> None:
        with self._lock:
            self._put(self._current().with_pads_proposed_again())

    def show(self, step: Step) -> None:
        with self._lock:
            self._put(replace(self._current(), showing=step))

    def retake(self, step: Step) -> None:
        with self._lock:
            self._put(self._current().without_shot(step))

    def learn(self) -> None:
        with self._lock, self._busy(msg("Learning the table. This takes some seconds…")):
            draft = self._current().after_learning()
            if draft.learnt and draft.learnt.reading.frogs and self._devices.scale and not draft.weighed:
                draft = replace(draft, weighed=self._weigh(len(draft.learnt.reading.frogs)))
            self._put(draft)

    def _current(self) -> Draft:
        if not self.draft:
            raise Refusal(msg("No table is being taught. Start from the Camera page."))
        return self.draft

    def _start(self, draft: Draft) -> None:
        with self._lock:
            if self.draft and self.draft.has_work:
                raise Refusal(
                    msg(
                        "You have not finished teaching {name}. Go on with it, or discard it first.",
                        name=self.draft.name,
                    ),
                    status=409,
                )
            self._put(draft)

    def _put(self, draft: Draft) -> Draft:
        """Any use of the wizard takes the camera from the game, since its pictures are not throws."""
        before = self.draft
        self._store.save(draft, before)
        self.draft = draft
        if not (before and self._devices.calibrating and before.unfinished == draft.unfinished):
            self._devices.set_calibrating(True)
            self.on_step(draft.unfinished or "frogs")
        self._announce()
        return draft

    @contextmanager
    def _busy(self, job: str) -> Iterator[None]:
        self.working = job
        self._announce()
        try:
            yield
        finally:
            self.working = ""
            self._announce()

    def _weigh(self, frogs: int) -> str:
        try:
            return self._devices.weigh(frogs)
        except DeviceError as fault:
            return sentences(as_message(fault.notice), msg("You can weigh the frogs later, on the Camera page."))

    def _camera_picture(self, step: Step) -> Image:
        laid = self.on_step(step)
        return self._devices.newest_picture() if laid is None else laid
