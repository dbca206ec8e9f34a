"""Frames in, the news of a round out."""

import contextlib
import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from vision.errors import CannotSee
from vision.model import TableModel
from vision.reading import Frog, Image, Reading
from vision.scene import find_scene, survey
from vision.verdict.blind_spots import find_blind_spots
from vision.watch.endings import was_cleared, was_lifted
from vision.watch.motion.detector import LONG_PATIENCE_SECONDS, RestDetector
from vision.watch.motion.rest import Rest
from vision.watch.odds import SAME_SPOT_RADII
from vision.watch.round import Round
from vision.wording import Wording

_SEARCH_SECONDS = 2.0
_RESTLESS_SECONDS = 10.0
_COVERED = Wording("Something covers part of the box. Take it away.")
_RESTLESS = Wording("The picture never keeps still. Steady the camera, and try another lamp if this one flickers.")


@dataclass(frozen=True)
class Update:
    kind: Literal["ready", "changed", "lifted", "blind"]
    t: float
    reading: Reading
    """For `lifted` and `blind`, the last one that could be made. It is empty when there is none."""
    picture: Image
    message: str = ""
    after_a_pause: bool = False
    """Frames were missing before this, so any number of throws may have been made unseen."""


class Watcher:
    """Follows one round after another. Its methods may be called from any thread."""

    def __init__(
        self, table: TableModel, order: Sequence[str] = (), start: Image | None = None, known: Sequence[Frog] = ()
    ) -> None:
        self._table = table
        self._detector = RestDetector()
        self._lock = threading.Lock()
        self._order = tuple(order)
        self._round: Round | None = None
        self._blind = ""
        self._pending: Update | None = None
        self._searched_at = -math.inf
        self._calm_at = math.inf
        if start is not None:
            # A start that the table model cannot read any more leaves a round that starts anew.
            with contextlib.suppress(CannotSee):
                self._round = Round.resume(table, start, known)
        self._due_after = self._round.last_id if self._round else 0

    @property
    def start_picture(self) -> Image | None:
        current = self._round
        return current.start_picture if current else None

    @property
    def busy(self) -> bool:
        """A hand is over the box, or something has moved and is yet to be reported on."""
        return self._detector.hand or self._detector.waiting

    def expect(self, order: Sequence[str]) -> None:
        """Who ought to throw from now on. It settles close calls, and helps to count the throws of a pause."""
        with self._lock:
            self._order, self._due_after = tuple(order), self._round.last_id if self._round else 0

    def restart(self) -> None:
        """Forgets the round. The next rest gives `ready`, or `blind`."""
        with self._lock:
            self._round, self._blind, self._due_after = None, "", 0
            self._detector.ask_again()

    def wants(self, t: float) -> bool:
        """False if `feed` would pass over a frame at this time, so that it need not be decoded in full."""
        return self._pending is not None or self._detector.wants(t)

    def feed(self, image: Image, t: float) -> Update | None:
        with self._lock:
            if self._pending:
                update, self._pending = self._pending, None
                return update
            rest = self._detector.feed(image, t)
            if rest is None:
                if self._round and self._detector.is_settling:
                    self._round = self._round.anticipating(image, self._detector.interrupted or bool(self._blind))
                if self._detector.waits_for_a_hand and self._shows_the_box_elsewhere(image):
                    self._detector.rule_out_an_arm()
                self._search(image, t)
                return self._if_restless(image, t)
            self._searched_at = self._calm_at = t
            return self._follow(self._round, rest) if self._round else self._begin(rest)

    def _shows_the_box_elsewhere(self, image: Image) -> bool:
        """A moved box or camera changes the picture as an arm does. The frog network can tell that there is none."""
        seen = None
        if not self._round:
            with contextlib.suppress(CannotSee):
                seen = survey(self._table, image, None)
        elif not self._round.box_stayed(image):
            self._round = self._round.anticipating(image, handled=True)
            if self._round.anticipated and self._round.box_moved(self._round.anticipated):
                seen = self._round.anticipated
        return seen is not None and all(spot.cause != "hand" for spot in find_blind_spots(seen))

    def _search(self, image: Image, t: float) -> None:
        """Until the box is found the whole picture counts, and with players around it that may never rest."""
        if self._detector.has_area or not self._detector.waiting or abs(t - self._searched_at) < _SEARCH_SECONDS:
            return
        first_frame, self._searched_at = self._searched_at == -math.inf, t
        if self._round and self._round.picture.shape == image.shape and first_frame:
            self._detector.look_at(self._round.reading.box)
        elif not first_frame:
            with contextlib.suppress(CannotSee):
                self._detector.look_at(find_scene(self._table, image).box)

    def _if_restless(self, image: Image, t: float) -> Update | None:
        """Without this, a box that never rests would leave the players waiting in silence."""
        detector = self._detector
        if detector.hand or not detector.waiting or detector.interrupted or t < self._calm_at:
            self._calm_at = t
        return self._go_blind(t, image, _RESTLESS) if t - self._calm_at > _RESTLESS_SECONDS else None

    def _begin(self, rest: Rest) -> Update | None:
        try:
            begun = Round.begin(self._table, rest.picture, clear=not rest.arm)
        except CannotSee as fault:
            self._detector.look_at(())
            return self._cannot_see(rest, fault.args[0])
        self._detector.look_at(begun.reading.box)
        if rest.arm and (begun.reading.frogs or begun.reading.doubts) and rest.still_for < LONG_PATIENCE_SECONDS:
            return None
        self._due_after = begun.left_over
        return self._take(begun, rest, "ready")

    def _follow(self, current: Round, rest: Rest) -> Update | None:
        if rest.gap and not current.thrown:
            # The hand was in the start's own picture.
            return self._begin(replace(rest, arm=False))
        # Throws that were made while the box could not be read are as unseen as those of a pause.
        rest.motion.interrupted |= bool(self._blind)
        try:
            later = current.after(rest, self._due(current))
        except CannotSee as fault:
            if was_lifted(current, rest, fault):
                return self._lift(current, rest)
            return self._cannot_see(rest, fault.args[0])
        if rest.arm and later.last_id == current.last_id and not current.box_moved(later.seen):
            hides_a_frog = any(
                frog.xy and rest.covers(frog.xy, later.reading.frog_radius) for frog in later.reading.frogs
            )
            if hides_a_frog or rest.still_for < LONG_PATIENCE_SECONDS:
                return self._cannot_see(rest, _COVERED)
        if was_cleared(current, later, rest):
            return self._lift(current, rest)
        is_bare = not (current.thrown or later.reading.frogs)
        if is_bare and (rest.hand or (rest.rearranged and not later.reading.doubts)):
            with contextlib.suppress(CannotSee):
                begun = Round.begin(self._table, rest.picture, clear=not rest.arm)
                if not begun.reading.frogs:
                    return self._set_up_again(current, begun, rest)
        news = bool(self._blind) or current.resumed or _differ(current.reading, later.reading)
        update = self._take(later, rest, "changed")
        return update if news else None

    def _set_up_again(self, current: Round, begun: Round, rest: Rest) -> Update | None:
        """Until the first throw, the start is the latest picture of the bare box."""
        moved = current.box_moved(begun.seen) or current.pads_moved(begun)
        news = self._blind or current.resumed or moved or current.reading.frogs
        # Ids go on rising, in case a frog was thrown and taken back.
        update = self._take(replace(begun, last_id=current.last_id), rest, "ready")
        return update if news else None

    def _take(self, later: Round, rest: Rest, kind: Literal["ready", "changed"]) -> Update:
        self._round, self._blind = later, ""
        self._detector.accept(rest)
        self._detector.look_at(later.reading.box)
        return Update(kind, rest.t, later.reading, later.picture, after_a_pause=rest.motion.interrupted)

    def _lift(self, current: Round, rest: Rest) -> Update | None:
        self._round, self._blind, self._due_after = None, "", 0
        self._detector.accept(rest)
        self._detector.ask_again()
        last = current.with_the_last_throw(rest, self._due(current))
        lifted = Update("lifted", rest.t, last.reading, last.picture)
        if last is current:
            return lifted if last.thrown else None
        self._pending = lifted
        return replace(lifted, kind="changed")

    def _cannot_see(self, rest: Rest, message: str) -> Update | None:
        return (
            None
            if rest.arm and rest.still_for < LONG_PATIENCE_SECONDS
            else self._go_blind(rest.t, rest.picture, message)
        )

    def _go_blind(self, t: float, picture: Image, message: str) -> Update | None:
        if message == self._blind:
            return None
        self._blind = message
        return Update("blind", t, self._round.reading if self._round else Reading(), picture, message)

    def _due(self, current: Round) -> list[str]:
        """The colours that have yet to be thrown, in order."""
        due = list(self._order)
        for frog in current.reading.frogs:
            if frog.id > self._due_after and frog.colour in due:
                due.remove(frog.colour)
        return due


def _differ(one: Reading, other: Reading) -> bool:
    def facts(reading: Reading) -> object:
        frogs = [(frog.id, frog.colour, frog.place, frog.hidden) for frog in reading.frogs]
        return frogs, [(doubt.reason, doubt.frog, set(doubt.could_be)) for doubt in reading.doubts]

    if facts(one) != facts(other):
        return True
    points = [(*reading.box, *(frog.xy for frog in reading.frogs)) for reading in (one, other)]
    pairs = zip(*points, strict=True)
    return any(a and b and math.dist(a, b) > SAME_SPOT_RADII * other.frog_radius for a, b in pairs)
