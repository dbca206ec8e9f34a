"""What the camera and the scale report. They send only what changed, so a correction or an undo stands."""

from itertools import zip_longest

from pydantic import Field

from core.dialect import Journal, msg, plural, refusal, sentences
from core.nenuphar import picking, ranking, repicking, second_throws, throws
from core.nenuphar.commands.frogs import MOST_FROGS, Score
from core.nenuphar.commands.in_round import InRound
from core.nenuphar.ownership import likely_owner, owners, whose_doubt
from core.nenuphar.pieces import PADS, WHITE, Place, place_name
from core.nenuphar.state import FROGS_IN_BOX, OpenDoubt, Option, State, ThrownFrog
from core.sensed import KNOCK_RADII, BoxLayout, SeenDoubt, SeenFrog


class See(InRound, name="see"):
    by_sensor = True

    new: list[SeenFrog] = Field(default=[], max_length=MOST_FROGS)
    changed: list[SeenFrog] = Field(default=[], max_length=MOST_FROGS)
    gone: list[str] = Field(default=[], max_length=MOST_FROGS)
    unsure: list[SeenDoubt] | None = Field(default=None, max_length=MOST_FROGS)
    """Replaces the doubts about the round as a whole. None leaves them as they are."""
    scene: BoxLayout | None = None
    late: bool = False
    """The camera was away for a while, so the players may have entered these frogs already."""

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect(*FROGS_IN_BOX, otherwise=refusal("illegal.not_throwing", "Nobody is throwing now."))
        leaders, missed = {pad: ranking.leader(state, pad) for pad in PADS}, second_throws.missed_frog(state)
        known = {frog.key: frog for frog in state.frogs}
        state.scene = self.scene.model_copy() if self.scene else state.scene
        for frog in [known[key] for key in dict.fromkeys(self.gone) if key in known]:
            _leave(journal, frog)
        for sighting in self.changed:
            if missed and missed.key == sighting.key and not self.new and _has_moved(state, missed, sighting):
                _land_again(journal, missed, sighting)
            elif sighting.key in known:
                _change(journal, known[sighting.key], sighting)
        for sighting in _in_throwing_order(state, [each for each in self.new if each.key not in known]):
            if len(state.frogs) < MOST_FROGS:
                _land(journal, sighting, self.late)
        if self.unsure is not None:
            state.doubts = [each for each in state.doubts if each.early] + _doubts_of_the_round(state, self.unsure)
        for pad, before in leaders.items():
            if (now := ranking.leader(state, pad)) is not None and now != before:
                values = {"name": state.name(now), "pad": pad}
                journal.record("lead", "", call=msg("{name} takes the lead on the {pad} pad.", **values))
        picking.note_recount(journal)
        if missed and not self.new and not throws.to_come(state):
            Score().run(journal)  # The live table counts a round only after a new frog.


def _leave(journal: Journal[State], frog: ThrownFrog) -> None:
    state = journal.state
    if state.phase == "throwing" and second_throws.may_be_thrown_again(frog):
        second_throws.take_out(journal, frog)
    elif not frog.corrected:
        state.frogs.remove(frog)
        journal.record("left", msg("{frog:cap} has left the box.", frog=throws.whose(state, frog)))


def _has_moved(state: State, frog: ThrownFrog, sighting: SeenFrog) -> bool:
    return bool(state.scene and state.scene.radii_between(frog.xy, sighting.xy) > KNOCK_RADII)


def _land_again(journal: Journal[State], frog: ThrownFrog, sighting: SeenFrog) -> None:
    """A second throw that was so quick that the camera never saw the box without the frog."""
    state = journal.state
    second_throws.note_thrown_again(state, frog)
    frog.place, frog.xy, frog.hidden, frog.corrected = sighting.place or "bottom", sighting.xy, sighting.hidden, False
    frog.doubt = _frog_doubt(state, frog, sighting, [])
    journal.record("landed", _landing(state, frog, is_new=True), sound="landing")


def _in_throwing_order(state: State, sightings: list[SeenFrog]) -> list[SeenFrog]:
    """Of two frogs that land at once, the thrower's is taken first, so that a white one finds its owner."""
    seat = throws.thrower(state)
    if len(sightings) != 2 or seat is None:
        return sightings
    return sorted(sightings, key=lambda each: each.colour != state.players[seat].colour)


def _land(journal: Journal[State], sighting: SeenFrog, late: bool) -> None:
    state = journal.state
    seat = throws.thrower(state)
    if sighting.colour is None and seat is None:
        state.doubts.append(
            OpenDoubt(text=msg("The scale felt more landings than there were throws. Check the count."))
        )
        return
    colour = sighting.colour or throws.next_colour(state, seat or 0)
    owner, others = (seat, []) if sighting.colour is None else likely_owner(state, colour)
    is_next_throw = sighting.colour is None or (owner is not None and owner == seat and not late)
    frog = None if is_next_throw else _unseen_twin(state, sighting, colour, owner)
    is_new = frog is None
    frog = frog or throws.add_frog(state, owner, colour, "bottom", key=sighting.key)
    frog.key, frog.xy, frog.hidden = sighting.key, sighting.xy, sighting.hidden
    if not frog.corrected:
        frog.place, frog.placed = sighting.place or "bottom", sighting.place is not None
        frog.doubt = _frog_doubt(state, frog, sighting, others if is_new else [])
    journal.record("landed", _landing(state, frog, is_new), sound="landing")
    if second_throws.missed_frog(state) is frog and owner is not None and not frog.doubt:
        journal.record("missed", "", call=msg("{name} gets a second throw.", name=state.name(owner)))


def _landing(state: State, frog: ThrownFrog, is_new: bool) -> str:
    names = {"frog": throws.whose(state, frog), "place": place_name(frog.place)}
    if frog.placed:
        text = (
            msg("{frog:cap} lands on {place}.", **names) if is_new else msg("{frog:cap} is seen on {place}.", **names)
        )
    else:
        text = msg("{frog:cap} lands.", **names) if is_new else msg("{frog:cap} is seen.", **names)
    return sentences(text, msg("It is out of the camera's sight.")) if frog.hidden else text


def _unseen_twin(state: State, sighting: SeenFrog, colour: str, owner: int | None) -> ThrownFrog | None:
    """A frog already counted by hand or by the scale, which this sighting may be. It must not count twice."""
    for frog in reversed(state.frogs):
        unseen = frog.xy is None or frog.key is None
        fits = frog.colour == colour or (not frog.placed and frog.owner == owner)
        if unseen and fits and (not frog.placed or frog.place == sighting.place):
            frog.colour = colour
            return frog
    return None


def _change(journal: Journal[State], frog: ThrownFrog, sighting: SeenFrog) -> None:
    state = journal.state
    place = sighting.place or frog.place
    was_knocked = _has_moved(state, frog, sighting)
    frog.xy, frog.hidden = sighting.xy or frog.xy, sighting.hidden
    if frog.corrected:
        if was_knocked and place != frog.place:
            text = msg("{frog:cap} has moved since you placed it. Where is it now?", frog=throws.whose(state, frog))
            frog.doubt = OpenDoubt(text=text, xy=frog.xy, options=[Option(owner=frog.owner, place=place)])
        return
    others = [each.owner for each in frog.doubt.options if each.owner is not None] if frog.doubt else []
    others = others if frog.owner is None or frog.colour == WHITE else []
    before = (frog.colour, frog.place)
    if sighting.colour and sighting.colour != frog.colour:
        frog.colour, (frog.owner, others) = sighting.colour, likely_owner(state, sighting.colour)
    frog.place = place
    frog.doubt = _frog_doubt(state, frog, sighting, [seat for seat in dict.fromkeys(others) if seat != frog.owner])
    if before != (frog.colour, frog.place):
        said = msg("{frog:cap} is now on {place}.", frog=throws.whose(state, frog), place=place_name(place))
        journal.record("moved", said)


def _frog_doubt(state: State, frog: ThrownFrog, sighting: SeenFrog, other_owners: list[int]) -> OpenDoubt | None:
    return whose_doubt(frog, other_owners, _doubt(state, sighting.unsure, frog) if sighting.unsure else None)


def _doubts_of_the_round(state: State, unsure: list[SeenDoubt]) -> list[OpenDoubt]:
    return [doubt for each in unsure if (doubt := _doubt(state, each))]


def _doubt(state: State, unsure: SeenDoubt, frog: ThrownFrog | None = None) -> OpenDoubt | None:
    """None if it could only have been a colour that nobody plays."""
    options: dict[tuple[int | None, Place | None, bool | None], float | None] = {}
    for (colour, place), probability in zip_longest(unsure.could_be, unsure.probabilities[: len(unsure.could_be)]):
        answers = _answers(state, colour, place, frog)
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


def _answers(
    state: State, colour: str | None, place: Place | None, frog: ThrownFrog | None
) -> list[tuple[int | None, Place | None, bool | None]]:
    """The owner, place and whiteness of each `Option` that one of the sensors' answers stands for."""
    if frog and (colour in (None, frog.colour) or place is None):
        return [(frog.owner, place, None)]
    if colour == WHITE:
        return [(None, place, True)] if owners(state, WHITE) else []
    # A team with no frog in the photo may be throwing another colour than it chose.
    absent = [seat for seat in state.order if state.photographed and not throws.frogs_of(state, seat, white=False)]
    seats = (owners(state, colour) or absent) if colour else state.order
    return [(seat, place, False if frog and frog.colour == WHITE else None) for seat in seats]


class Photo(InRound, name="photo"):
    """The whole box at once. It replaces the round's frogs, and scores it."""

    frogs: list[SeenFrog] = Field(default=[], max_length=MOST_FROGS)
    unsure: list[SeenDoubt] = Field(default=[], max_length=MOST_FROGS)
    scene: BoxLayout

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        if repicking.has_picks(state):
            with repicking.picks_judged_again(journal):
                self._replace_frogs(journal)
        else:
            too_late = refusal(
                "illegal.not_throwing", "A photo is taken after a round's last throw. Nobody is throwing now."
            )
            state.expect(*FROGS_IN_BOX, otherwise=too_late)
            self._replace_frogs(journal)

    def _replace_frogs(self, journal: Journal[State]) -> None:
        state = journal.state
        to_put_back = state.chores if state.phase == "check" else []
        state.frogs, state.scene, state.photographed = [], self.scene.model_copy(), True
        state.corrected = state.confirmed = False
        added = [_add_photographed(state, sighting) for sighting in self.frogs]
        for sighting, (frog, others) in zip(self.frogs, added, strict=True):
            frog.doubt = _frog_doubt(state, frog, sighting, others)
        state.doubts = _doubts_of_the_round(state, self.unsure)
        hidden = sum(frog.hidden for frog in self.frogs)
        shown = plural("The photo shows {n} frog.", "The photo shows {n} frogs.", len(self.frogs) - hidden)
        unseen = plural("{n} more must be out of sight.", "{n} more must be out of sight.", hidden) if hidden else ""
        journal.record("photographed", sentences(shown, unseen), sound="landing")
        state.phase = "throwing"
        Score().run(journal)
        state.chores = to_put_back


def _add_photographed(state: State, sighting: SeenFrog) -> tuple[ThrownFrog, list[int]]:
    """Returns the frog, and the other seats that might own it."""
    if not sighting.colour or not sighting.place:
        raise refusal("malformed.photo", "Each frog of a photo needs a colour and a place.")
    owner, others = likely_owner(state, sighting.colour, by_photo=True)
    details = sighting.model_dump(include={"xy", "hidden", "paint"})
    frog = throws.add_frog(state, owner, sighting.colour, sighting.place, **details)
    frog.key, frog.has_second_throw = sighting.key, False
    return frog, others
