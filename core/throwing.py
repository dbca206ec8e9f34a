"""The one account of a round's frogs, in any throwing game. The camera, a photo, the scale and taps all report on it.

A game's state extends `ThrowingState`, and its `see` command extends `See`. The game says only whose a colour is, and
what a landing, a knock and a frog that leaves do.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import Any, Generic, TypeVar

from pydantic import Field

from core.commands import Command
from core.errors import refusal
from core.formats import Stored
from core.journal import BaseState, Journal
from core.messages import Text, Worded
from core.outlines import Point
from core.sensed import WORTH_A_TAP, BoxLayout, Pad, Place, SeenDoubt, SeenFrog

MOST_FROGS = 40
"""In one round. It also limits the frogs and the doubts of one report."""
KNOCK_RADII = 1.0
"""A frog has moved if it is further than this from where it was. Until then, the players' correction of it stands."""
_SAME_SPOT_RADII = 2.0

Answer = tuple[int | None, Place | None, bool | None]
"""The `owner`, `place` and `white` of an `Option`."""


class Option(Stored):
    """What a doubtful frog might be instead. With no place, there is no such frog."""

    owner: int | None
    place: Place | None
    white: bool | None = None
    """Whether it would be a white frog. None if its colour would stay as it is."""
    probability: float | None = None


class OpenDoubt(Stored, Worded):
    text: Text
    options: list[Option] = []
    xy: Point | None = None
    early: bool = False
    """The box was emptied with most of the throws still to come."""
    pads: list[Pad] = []
    """Two pads that may have each other's names."""

    @property
    def has_probabilities(self) -> bool:
        return all(option.probability is not None for option in self.options)

    @property
    def probability(self) -> float:
        """The probability that one of the options is right. Where the sensors did not say, it counts as even."""
        stated = [option.probability for option in self.options if option.probability is not None]
        return min(1.0, sum(stated)) if stated else 0.5

    @property
    def is_slight(self) -> bool:
        """A slight doubt is worth a question only together with others."""
        return self.probability < WORTH_A_TAP


class Frog(Stored):
    id: int
    colour: str
    owner: int | None
    """A seat. None for a frog that counts for nobody."""
    place: Place
    xy: Point | None = None
    key: str | None = None
    """How the sensors know this frog. None if the players entered it."""
    hidden: bool = False
    placed: bool = True
    """False while it is only known to have landed, and so counts as on the bottom."""
    corrected: bool = False
    doubt: OpenDoubt | None = None
    paint: tuple[float, float, float] | None = None
    """Its colour as a photo measured it."""

    @property
    def is_doubted(self) -> bool:
        return self.doubt is not None and not self.doubt.is_slight

    def tallied(self, player: str | None) -> dict[str, Any]:
        """The frog as the players' statistics, the awards and exported tables read it."""
        facts = self.model_dump(mode="json", include={"colour", "place", "xy", "hidden", "corrected", "key", "paint"})
        return {"player": player, "doubted": self.is_doubted} | facts


F = TypeVar("F", bound=Frog)


class ThrowingState(BaseState, Generic[F]):
    frogs: list[F] = []
    frogs_added: int = 0
    doubts: list[OpenDoubt] = []
    """The doubts about the round as a whole. A doubt about one frog is on that frog."""
    scene: BoxLayout | None = None
    photographed: bool = False

    def frog(self, id: int) -> F:
        for frog in self.frogs:
            if frog.id == id:
                return frog
        raise refusal("illegal.no_frog", "That frog is no longer in this round.")

    def clear_frogs(self) -> None:
        self.frogs, self.doubts, self.scene, self.photographed = [], [], None, False

    def move_to(self, scene: BoxLayout) -> None:
        """Frogs keep their spots in the box, so a box or a camera that is moved knocks none of them."""
        marked: list[Frog | OpenDoubt] = [*self.frogs, *self.doubts, *(frog.doubt for frog in self.frogs if frog.doubt)]
        for each in marked:
            each.xy = scene.carried(each.xy, self.scene)
        self.scene = scene.model_copy()

    def has_moved(self, frog: Frog, sighting: SeenFrog) -> bool:
        return bool(self.scene and self.scene.radii_between(frog.xy, sighting.xy) > KNOCK_RADII)


T = TypeVar("T", bound=ThrowingState[Any])


def matched(frogs: Iterable[F], sightings: Sequence[SeenFrog], *tests: Callable[[F, SeenFrog], object]) -> dict[str, F]:
    """For the key of each sighting, the frog that it is. All pairs that pass one test are made before the next's."""
    free, pairs = list(frogs)[::-1], dict[str, F]()
    for test in tests:
        for sighting in (each for each in sightings if each.key not in pairs):
            if frog := next((frog for frog in free if test(frog, sighting)), None):
                pairs[sighting.key] = frog
                free = [each for each in free if each is not frog]
    return pairs


def at_the_same_spot(frogs: Iterable[F], sightings: Sequence[SeenFrog], layout: BoxLayout | None) -> dict[str, F]:
    """As `matched`, for a camera that has started again and has given the frogs new keys."""

    def within(radii: float) -> Callable[[Frog, SeenFrog], object]:
        return lambda frog, seen: (
            (frog.colour == seen.colour or frog.corrected)
            and (layout and frog.xy and seen.xy)
            and layout.radii_between(frog.xy, seen.xy) < radii
        )

    return matched(frogs, sightings, _has_its_key, within(_SAME_SPOT_RADII / 4), within(_SAME_SPOT_RADII))


def counted_unseen(frogs: Sequence[F], sightings: Sequence[SeenFrog], *, late: bool) -> dict[str, F]:
    """As `matched`, among the frogs that the players entered or the scale felt, and that no camera has seen yet.

    A camera that is `late` may see a frog that was entered in its absence in another place, as after a knock.
    """
    last_seen = max((frog.id for frog in frogs if frog.key and frog.xy), default=0)
    return matched(
        (frog for frog in frogs if frog.xy is None or frog.key is None),
        sightings,
        lambda frog, seen: frog.placed and has_its_colour_and_place(frog, seen),
        lambda frog, seen: frog.colour == seen.colour and not frog.placed,
        lambda frog, seen: frog.colour == seen.colour and late and frog.corrected and frog.id > last_seen,
    )


def has_its_colour_and_place(frog: Frog, sighting: SeenFrog) -> bool:
    return (frog.colour, frog.place) == (sighting.colour, sighting.place)


def _has_its_key(frog: Frog, sighting: SeenFrog) -> bool:
    return frog.key == sighting.key


def open_doubt(
    unsure: SeenDoubt | None, frog: Frog | None, answers_for: Callable[[str | None, Place | None], list[Answer]]
) -> OpenDoubt | None:
    """The sensors' doubt in a game's terms. None if all that it could be is a colour that nobody plays.

    `answers_for` says whose frog each of the sensors' colours and places would be.
    """
    if not unsure:
        return None
    options: dict[Answer, float | None] = {}
    for (colour, place), probability in zip_longest(unsure.could_be, unsure.probabilities[: len(unsure.could_be)]):
        answers = answers_for(colour, place)
        for answer in answers:
            options[answer] = probability and (options.get(answer) or 0) + probability / len(answers)
    if frog:
        options.pop((frog.owner, frog.place, None), None)
    if unsure.could_be and not options:
        return None
    return OpenDoubt(
        text=unsure.text,
        xy=unsure.xy or (frog.xy if frog else None),
        options=[
            Option(owner=owner, place=place, white=white, probability=p) for (owner, place, white), p in options.items()
        ],
        pads=list(unsure.pads or ()),
    )


class Photo(Command[T]):
    """The whole box at once."""

    frogs: list[SeenFrog] = Field(default=[], max_length=MOST_FROGS)
    unsure: list[SeenDoubt] = Field(default=[], max_length=MOST_FROGS)
    scene: BoxLayout


class See(Command[T]):
    """What the live camera and the scale report. They send only what changed, so a correction or an undo stands."""

    by_sensor = True

    new: list[SeenFrog] = Field(default=[], max_length=MOST_FROGS)
    changed: list[SeenFrog] = Field(default=[], max_length=MOST_FROGS)
    gone: list[str] = Field(default=[], max_length=MOST_FROGS)
    unsure: list[SeenDoubt] | None = Field(default=None, max_length=MOST_FROGS)
    """Replaces the doubts about the round as a whole. None leaves them as they are."""
    scene: BoxLayout | None = None
    late: bool = False
    """The camera was away, so the players may have entered new frogs, and changed ones may have other keys."""

    def is_next_throw(self, state: T, sighting: SeenFrog) -> bool:
        """Whether the sighting has the colour of the player whose turn it is."""
        raise NotImplementedError

    def land(self, journal: Journal[T], sighting: SeenFrog, counted: Any) -> None:
        """A frog is new to the sensors. `counted` is the frog that it is, if the players or the scale were quicker."""
        raise NotImplementedError

    def change(self, journal: Journal[T], frog: Any, sighting: SeenFrog) -> None:
        raise NotImplementedError

    def leave(self, journal: Journal[T], frog: Any) -> None:
        raise NotImplementedError

    def doubt(self, state: T, unsure: SeenDoubt) -> OpenDoubt | None:
        raise NotImplementedError

    def update_frogs(self, journal: Journal[T], in_order: Sequence[SeenFrog]) -> None:
        """`in_order` has the new sightings in the order in which they are taken to have been thrown."""
        state, sightings = journal.state, [*self.changed, *in_order]
        if self.scene:
            state.move_to(self.scene)
        known: dict[str, Frog] = matched(state.frogs, sightings, _has_its_key)
        if self.late:
            others = [frog for frog in state.frogs if frog.key and frog not in known.values()]
            known |= at_the_same_spot(others, [each for each in self.changed if each.key not in known], state.scene)
        for frog in [frog for frog in state.frogs if frog.key in self.gone]:
            self.leave(journal, frog)
        for key, frog in known.items():
            frog.key = key
        for sighting in (each for each in self.changed if each.key in known):
            self.change(journal, known[sighting.key], sighting)
        new = [each for each in in_order if each.key not in known]
        caught_up = counted_unseen(state.frogs, new, late=True) if self.late else {}
        for sighting in new:
            counted = caught_up.get(sighting.key) if self.late else self._counted_already(state, sighting)
            if counted or len(state.frogs) < MOST_FROGS:
                self.land(journal, sighting, counted)
        if self.unsure is not None:
            doubts = (self.doubt(state, each) for each in self.unsure)
            state.doubts = [each for each in state.doubts if each.early] + list(filter(None, doubts))

    def _counted_already(self, state: T, sighting: SeenFrog) -> Frog | None:
        """The frog that the players entered, or that the scale felt, if this sighting is that frog."""
        is_a_throw = self.is_next_throw(state, sighting)
        return None if is_a_throw else counted_unseen(state.frogs, [sighting], late=False).get(sighting.key)
