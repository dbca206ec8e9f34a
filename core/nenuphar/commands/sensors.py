"""What the sensors' reports mean in Nenuphar Jazz. `core/throwing.py` matches them with the round's frogs."""

from collections.abc import Sequence

from core import throwing
from core.dialect import Journal, PastStep, msg, plural, refusal, sentences
from core.nenuphar import counted_round, picking, ranking, second_throws, throws
from core.nenuphar.commands.frogs import Score
from core.nenuphar.commands.in_round import InRound
from core.nenuphar.ownership import likely_owner, owners, whose_doubt
from core.nenuphar.pieces import PADS, WHITE, Place, place_name
from core.nenuphar.state import FROGS_IN_BOX, State, ThrownFrog
from core.sensed import SeenDoubt, SeenFrog
from core.throwing import Answer, OpenDoubt, Option


class See(InRound, throwing.See[State], name="see"):
    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect(*FROGS_IN_BOX, otherwise=refusal("illegal.not_throwing", "Nobody is throwing now."))
        leaders, missed = {pad: ranking.leader(state, pad) for pad in PADS}, second_throws.missed_frog(state)
        # Of two frogs that land at once, the thrower's is taken first, so that a white one finds its owner.
        is_a_pair = len(self.new) == 2 and self.new[1].colour != WHITE and self.is_next_throw(state, self.new[1])
        self.update_frogs(journal, self.new[::-1] if is_a_pair else self.new)
        for pad, before in leaders.items():
            if (now := ranking.leader(state, pad)) is not None and now != before:
                values = {"name": state.name(now), "pad": pad}
                journal.record("lead", "", call=msg("{name} takes the lead on the {pad} pad.", **values))
        picking.note_recount(journal)
        if missed and not self.new and not throws.to_come(state):
            Score().run(journal)  # The live table counts a round only after a new frog.

    def is_next_throw(self, state: State, sighting: SeenFrog) -> bool:
        seat = throws.thrower(state)
        return seat is not None and likely_owner(state, sighting.colour or "")[0] == seat

    def land(self, journal: Journal[State], sighting: SeenFrog, counted: ThrownFrog | None) -> None:
        state = journal.state
        seat = throws.thrower(state)
        if sighting.colour is None and seat is None:
            text = msg("The scale felt more landings than there were throws. Check the count.")
            state.doubts.append(OpenDoubt(text=text))
            return
        colour = sighting.colour or throws.next_colour(state, seat or 0)
        owner, others = (seat, []) if sighting.colour is None else likely_owner(state, colour)
        frog = counted or throws.add_frog(state, owner, colour, "bottom", key=sighting.key)
        frog.key, frog.xy, frog.hidden = sighting.key, sighting.xy, sighting.hidden
        if not frog.corrected:
            frog.place, frog.placed = sighting.place or "bottom", sighting.place is not None
            frog.doubt = _frog_doubt(state, frog, sighting, [] if counted else others)
        elif sighting.place not in (None, frog.place) and not sighting.hidden:
            _ask_where_it_is_now(state, frog, sighting.place)
        journal.record("landed", _landing(state, frog, is_new=not counted), sound="landing")
        if second_throws.missed_frog(state) is frog and owner is not None and not frog.doubt:
            journal.record("missed", "", call=msg("{name} gets a second throw.", name=state.name(owner)))

    def change(self, journal: Journal[State], frog: ThrownFrog, sighting: SeenFrog) -> None:
        state = journal.state
        if frog is not second_throws.missed_frog(state) or self.new or not state.has_moved(frog, sighting):
            _change(journal, frog, sighting)
            return
        # The second throw was so quick that the camera never saw the box without the frog.
        second_throws.note_thrown_again(state, frog)
        frog.place, frog.xy, frog.hidden, frog.corrected = (
            sighting.place or "bottom",
            sighting.xy,
            sighting.hidden,
            False,
        )
        frog.doubt = _frog_doubt(state, frog, sighting, [])
        journal.record("landed", _landing(state, frog, is_new=True), sound="landing")

    def leave(self, journal: Journal[State], frog: ThrownFrog) -> None:
        state = journal.state
        if state.phase == "throwing" and second_throws.may_be_thrown_again(frog):
            second_throws.take_out(journal, frog)
        elif not frog.corrected:
            state.frogs.remove(frog)
            journal.record("left", msg("{frog:cap} has left the box.", frog=throws.whose(state, frog)))

    def doubt(self, state: State, unsure: SeenDoubt) -> OpenDoubt | None:
        return _doubt(state, unsure)


def _landing(state: State, frog: ThrownFrog, is_new: bool) -> str:
    names = {"frog": throws.whose(state, frog), "place": place_name(frog.place)}
    if frog.placed:
        text = (
            msg("{frog:cap} lands on {place}.", **names) if is_new else msg("{frog:cap} is seen on {place}.", **names)
        )
    else:
        text = msg("{frog:cap} lands.", **names) if is_new else msg("{frog:cap} is seen.", **names)
    return sentences(text, msg("It is out of the camera's sight.")) if frog.hidden else text


def _change(journal: Journal[State], frog: ThrownFrog, sighting: SeenFrog) -> None:
    state = journal.state
    place = sighting.place or frog.place
    was_knocked = state.has_moved(frog, sighting)
    frog.xy, frog.hidden = sighting.xy or frog.xy, sighting.hidden
    if frog.corrected:
        if was_knocked and place != frog.place:
            _ask_where_it_is_now(state, frog, place)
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


def _ask_where_it_is_now(state: State, frog: ThrownFrog, seen_on: Place | None) -> None:
    """The players placed the frog, so their word stands until they answer."""
    text = msg("{frog:cap} has moved since you placed it. Where is it now?", frog=throws.whose(state, frog))
    frog.doubt = OpenDoubt(text=text, xy=frog.xy, options=[Option(owner=frog.owner, place=seen_on)])


def _frog_doubt(state: State, frog: ThrownFrog, sighting: SeenFrog, other_owners: list[int]) -> OpenDoubt | None:
    return whose_doubt(frog, other_owners, _doubt(state, sighting.unsure, frog))


def _doubt(state: State, unsure: SeenDoubt | None, frog: ThrownFrog | None = None) -> OpenDoubt | None:
    return throwing.open_doubt(unsure, frog, lambda colour, place: _answers(state, colour, place, frog))


def _answers(state: State, colour: str | None, place: Place | None, frog: ThrownFrog | None) -> list[Answer]:
    """The owner, place and whiteness of each `Option` that one of the sensors' answers stands for."""
    if frog and (colour in (None, frog.colour) or place is None):
        return [(frog.owner, place, None)]
    if colour == WHITE:
        return [(None, place, True)] if owners(state, WHITE) else []
    # A team with no frog in the photo may be throwing another colour than it chose.
    absent = [seat for seat in state.order if state.photographed and not throws.frogs_of(state, seat, white=False)]
    seats = (owners(state, colour) or absent) if colour else state.order
    return [(seat, place, False if frog and frog.colour == WHITE else None) for seat in seats]


class Photo(InRound, throwing.Photo[State], name="photo"):
    """The whole box at once. It replaces the round's frogs, and scores it."""

    def belongs_before(self, past: Sequence[PastStep[State]]) -> int | None:
        return counted_round.after_the_count(past) if counted_round.has_picks(past[-1].after) else None

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        text = msg("A photo is taken after a round's last throw. Nobody is throwing now.")
        state.expect(*FROGS_IN_BOX, otherwise=refusal("illegal.not_throwing", text))
        # A photo cannot show whose a white frog is, but the camera or the players may have said so already.
        whites = [frog for frog in state.frogs if frog.colour == WHITE and frog.owner is not None and not frog.doubt]
        known = throwing.matched(whites, self.frogs, throwing.has_its_colour_and_place)
        state.frogs, state.scene, state.photographed = [], self.scene.model_copy(), True
        state.corrected = state.confirmed = False
        sightings = sorted(self.frogs, key=lambda each: each.key not in known)
        added = [_add_photographed(state, sighting, known.get(sighting.key)) for sighting in sightings]
        for sighting, (frog, others) in zip(sightings, added, strict=True):
            frog.doubt = _frog_doubt(state, frog, sighting, others)
        state.doubts = list(filter(None, (_doubt(state, each) for each in self.unsure)))
        hidden = sum(frog.hidden for frog in self.frogs)
        shown = plural("The photo shows {n} frog.", "The photo shows {n} frogs.", len(self.frogs) - hidden)
        unseen = plural("{n} more must be out of sight.", "{n} more must be out of sight.", hidden) if hidden else ""
        journal.record("photographed", sentences(shown, unseen), sound="landing")
        state.phase = "throwing"
        Score().run(journal)


def _add_photographed(state: State, sighting: SeenFrog, known: ThrownFrog | None) -> tuple[ThrownFrog, list[int]]:
    """Returns the frog, and the other seats that might own it."""
    if not sighting.colour or not sighting.place:
        raise refusal("malformed.photo", "Each frog of a photo needs a colour and a place.")
    owner, others = (known.owner, []) if known else likely_owner(state, sighting.colour, by_photo=True)
    details = sighting.model_dump(include={"xy", "hidden", "paint"})
    frog = throws.add_frog(state, owner, sighting.colour, sighting.place, **details)
    frog.key, frog.has_second_throw = sighting.key, False
    return frog, others
