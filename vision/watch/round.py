"""One round as the camera knows it: its start, its last still picture and its frogs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Array
from vision.errors import CannotSee
from vision.flaws import find_flaws, require_usable
from vision.model import TableModel
from vision.reader import candidates_in, count_frogs
from vision.reading import BOTTOM, Doubt, Frog, Image, Point, Reading
from vision.scene import Scene, Survey, follow_box, survey, without_frogs
from vision.segmentation.network import FROG_RADIUS
from vision.view import TopView, as_points, depth_inside, project
from vision.watch.change import Change
from vision.watch.identities import joined
from vision.watch.motion.compare import differ_only_by_noise
from vision.watch.motion.rest import Rest
from vision.watch.motion.thumbnail import Thumbnail
from vision.watch.odds import BOUNCE_RADII, COMMON, SAME_SPOT_RADII
from vision.watch.recount import Recount
from vision.wording import Wording

_PAD_GONE_SHARE = 0.45


@dataclass(frozen=True)
class Round:
    start_picture: Image
    bare: Scene | None
    """The box with no frogs in it, which makes readings quicker and surer. None if that was never seen."""
    seen: Survey
    """The last rest."""
    reading: Reading
    last_id: int
    left_over: int = 0
    """Frogs with ids up to this were in the box at the start."""
    resumed: bool = False
    """`seen` is the start, and does not show the frogs."""
    under_an_arm: bool = False
    """Part of `seen` was not read, because an arm lay there."""
    anticipated: Survey | None = None
    """A picture from just before the next rest."""

    @classmethod
    def begin(cls, table: TableModel, picture: Image, clear: bool = True) -> "Round":
        """Raises CannotSee. `clear` is false if a hand may be in the picture."""
        seen = survey(table, picture, None)
        bare = without_frogs(seen)
        left = [piece for piece in seen.pieces if any(piece.xy is xy for xy in bare.left)]
        reading = count_frogs(seen, candidates_in(seen, left), [], None)
        return cls(picture, bare if clear else None, seen, reading, len(reading.frogs), len(reading.frogs))

    @classmethod
    def resume(cls, table: TableModel, start: Image, known: Sequence[Frog]) -> "Round":
        begun, ids = cls.begin(table, start), [frog.id for frog in known]
        ids = ids if all(ids) and len(set(ids)) == len(ids) else list(range(1, len(ids) + 1))
        frogs = [replace(frog, id=id, hidden=frog.hidden or not frog.xy) for id, frog in zip(ids, known, strict=True)]
        reading = replace(begun.reading, frogs=tuple(frog for frog in frogs if frog.colour in table.colours), doubts=())
        return replace(begun, reading=reading, last_id=max(ids, default=0), left_over=0, resumed=True)

    @property
    def picture(self) -> Image:
        return self.seen.picture

    @property
    def thrown(self) -> list[Frog]:
        return [frog for frog in self.reading.frogs if frog.id > self.left_over]

    def anticipating(self, picture: Image, handled: bool) -> "Round":
        """Runs the networks while the rest is still being waited for, so that the report comes that much sooner."""
        try:
            seen = self._survey(picture, handled or self.resumed)
        except CannotSee:
            return replace(self, anticipated=None)
        if not handled:
            change = Change.between(self.seen, seen)
            if touched := [piece for piece in seen.pieces if change.touches(piece.xy)]:
                seen.close_ups(touched)
        return replace(self, anticipated=seen)

    def after(self, rest: Rest, due: Sequence[str]) -> "Round":
        """The round at its next rest. `due` has the colours that ought to be thrown, in order. Raises CannotSee."""
        seen = self._survey_of(rest)
        if (rest.blurred or self.box_moved(seen)) and self.was_usable():
            require_usable(rest.picture, seen.scene.box)
        change, bare = Change.between(self.seen, seen), self.bare
        if not rest.arm and seen.followed_the_start and self.has_lost_a_pad(change):
            # The quick survey expects the pads where they were, so a fresh search decides.
            seen = survey(self.seen.table, rest.picture, None)
            change = Change.between(self.seen, seen)
        if not rest.arm and not seen.followed_the_start:
            bare = without_frogs(seen)
        known = self._carried_to(seen.scene, change.matrix)
        recount = Recount(known, seen, change, rest, self.resumed, self.under_an_arm)
        reading = joined(known, recount, due, self.last_id)
        last_id = max([self.last_id, *(frog.id for frog in reading.frogs)])
        return Round(self.start_picture, bare, seen, reading, last_id, self.left_over, under_an_arm=rest.arm)

    def with_the_last_throw(self, rest: Rest, due: Sequence[str]) -> "Round":
        """The round that a hand has ended, with any frog that was still settling when the hand came."""
        picture = rest.motion.before_the_hand
        if picture is None or not rest.hand or picture.shape != self.picture.shape:
            return self
        try:
            later = self.after(rest.before_the_hand(picture), due)
        except CannotSee:
            return self
        if not (new := [frog for frog in later.reading.frogs if frog.id > self.last_id]):
            return self
        doubts = (*(_unsettled(frog, later.reading) for frog in new), *self.reading.doubts)
        return replace(later, reading=replace(later.reading, frogs=(*self.reading.frogs, *new), doubts=doubts))

    def pads_moved(self, later: "Round") -> set[str]:
        """The names of the pads that have moved within the box."""
        pairs = zip(self.seen.scene.placed, later.seen.scene.placed, strict=True)
        matrix, limit = self.seen.matrix_to(later.seen), SAME_SPOT_RADII * FROG_RADIUS
        return {old.name for old, new in pairs if math.dist(project(matrix, old.xy), new.xy) > limit}

    def box_moved(self, later: Survey) -> bool:
        return not self._has_its_box_at(later.scene.view)

    def box_stayed(self, picture: Image) -> bool:
        """Whether the floor's print shows that the box has not moved, which takes no network."""
        followed = self.bare and follow_box(self.bare, picture)
        return bool(followed and self._has_its_box_at(followed[0]))

    def was_usable(self) -> bool:
        """Whether the last rest would pass as a photo. A round that began with a poorer view may go on with it."""
        return not any(flaw.fatal for flaw in find_flaws(self.picture, self.reading.box))

    def may_be_handled(self, rest: Rest) -> bool:
        """A hand was seen over the box, or may have come unseen in a pause."""
        return rest.hand or rest.motion.interrupted or self.resumed

    def has_lost_a_pad(self, change: Change) -> bool:
        """Whether most of a pad's place now shows something else, which no throw can do."""
        return any(change.share_replaced(pad.outline) > _PAD_GONE_SHARE for pad in self.seen.scene.placed)

    def _has_its_box_at(self, view: TopView) -> bool:
        return max(map(math.dist, self.reading.box, view.corners)) <= SAME_SPOT_RADII * FROG_RADIUS * view.scale

    def _survey_of(self, rest: Rest) -> Survey:
        if self.anticipated and _are_one_view(self.anticipated.picture, rest.picture):
            return self.anticipated
        return self._survey(rest.picture, self.may_be_handled(rest))

    def _survey(self, picture: Image, handled: bool) -> Survey:
        return survey(self.seen.table, picture, self.bare, earlier=None if handled else self.seen)

    def _carried_to(self, scene: Scene, matrix: Array) -> Reading:
        """The last reading, with everything at the spot that it has in the picture of `scene`."""
        to_picture = np.linalg.inv(scene.view.matrix) @ matrix @ self.seen.scene.view.matrix

        def carried(xy: Point | None) -> Point | None:
            return xy and as_points(project(to_picture, np.array([xy])))[0]

        frogs = tuple(replace(frog, xy=carried(frog.xy)) for frog in self.reading.frogs)
        doubts = tuple(replace(doubt, xy=carried(doubt.xy)) for doubt in self.reading.doubts)
        return Reading(frogs, scene.pads, scene.box, doubts, scene.frog_radius)


def _are_one_view(one: Image, other: Image) -> bool:
    return one.shape == other.shape and differ_only_by_noise(Thumbnail.of(one), Thumbnail.of(other))


def _unsettled(frog: Frog, reading: Reading) -> Doubt:
    reach = BOUNCE_RADII * reading.frog_radius
    pads = [pad.name for pad in reading.pads if frog.xy and depth_inside(pad.outline, frog.xy) > -reach]
    others = tuple((frog.colour, place) for place in (*pads, BOTTOM, None) if place != frog.place)
    text = Wording(
        "The {colour} frog had not come to rest when the round ended. Check where it lay", colour=frog.colour
    )
    return Doubt("edge", text, frog.id, frog.xy, others, (COMMON / len(others),) * len(others))
