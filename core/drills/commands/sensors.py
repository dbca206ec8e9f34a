"""What the camera and the scale report. They send only what changed, so a correction or an undo stands."""

from pydantic import Field

from core.dialect import Command, Journal, msg, plural, refusal
from core.drills import flow, scoring, turns
from core.drills.pieces import MOST_FROGS, point_count
from core.drills.state import Frog, OpenDoubt, Option, State
from core.sensed import KNOCK_RADII, BoxLayout, Place, SeenDoubt, SeenFrog

_TREMBLE_RADII = 0.5
"""A frog that seems to have moved less than this was only read again."""


class See(Command[State], name="see"):
    by_sensor = True

    new: list[SeenFrog] = Field(default=[], max_length=MOST_FROGS)
    changed: list[SeenFrog] = Field(default=[], max_length=MOST_FROGS)
    gone: list[str] = Field(default=[], max_length=MOST_FROGS)
    unsure: list[SeenDoubt] | None = Field(default=None, max_length=MOST_FROGS)
    """Replaces the doubts about the handful as a whole. None leaves them as they are."""
    scene: BoxLayout | None = None
    late: bool = False
    """The camera was away for a while, so the players may have entered these frogs already."""

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect_running()
        known = {frog.key: frog for frog in state.frogs}
        state.scene = self.scene or state.scene
        for key in dict.fromkeys(self.gone):
            if key in known:
                _leave(journal, known.pop(key))
        new = [each for each in self.new if each.key not in known]
        for sighting in new:
            if twin := _entered_by_hand(state, sighting, self.late):
                twin.key, twin.xy = sighting.key, sighting.xy
            elif len(state.frogs) < MOST_FROGS:
                journal.record("landed", flow.outcome(state, _add(state, sighting)), sound="landing")
        for sighting in self.changed:
            if sighting.key in known:
                _change(journal, known[sighting.key], sighting)
        if self.unsure is not None:
            state.doubts = [OpenDoubt(text=each.text) for each in self.unsure]
        if state.phase == "result":
            flow.score_handful(journal)
        elif new:
            flow.call_next_throw(journal)


class Photo(Command[State], name="photo"):
    """A whole handful of Heart of the lily, or the next one while a result is shown. A frog that it lacks is a miss."""

    frogs: list[SeenFrog] = Field(default=[], max_length=MOST_FROGS)
    unsure: list[SeenDoubt] = Field(default=[], max_length=MOST_FROGS)
    scene: BoxLayout

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect_running()
        if state.drill != "heart":
            text = msg("A photo cannot show the order of the throws, which this drill needs. Tap each throw instead.")
            raise refusal("illegal.needs_order", text)
        if not self.frogs:
            raise refusal("illegal.no_frogs", "The photo shows no frog. Take it after the handful's last throw.")
        if state.phase == "result":
            flow.next_handful(journal)
        state.frogs, state.scene, state.photographed = [], self.scene, True
        # The teams' own colours come first, so that a stray frog takes nobody's throw.
        for sighting in sorted(self.frogs, key=lambda each: _team(state, each.colour) is None):
            _add(state, sighting)
        for seat in turns.to_come(state):
            flow.add_frog(state, seat, state.players[seat].colour, "bottom", hidden=True)
        state.doubts = [OpenDoubt(text=each.text) for each in self.unsure if not each.is_slight]
        text = plural("The photo gives {n} frog.", "The photo gives {n} frogs.", len(self.frogs))
        journal.record("photographed", text, sound="landing")
        flow.score_handful(journal)


def _team(state: State, colour: str | None) -> int | None:
    return next((seat for seat, player in enumerate(state.players) if player.colour == colour), None)


def _owner(state: State, colour: str | None) -> int | None:
    """A colour that nobody plays is the thrower's, so a lost frog can be replaced by any other."""
    seat = _team(state, colour)
    if seat is None:
        return next(iter(turns.to_come(state)), None)
    return seat if turns.in_hand(state, seat) else None


def _entered_by_hand(state: State, sighting: SeenFrog, late: bool) -> Frog | None:
    """The frog that this sighting is, if the players were quicker. It must not count twice."""
    is_next_throw = not late and turns.to_come(state)[:1] == [_owner(state, sighting.colour)]
    if is_next_throw or sighting.colour is None:
        return None
    twins = (frog for frog in state.frogs if (frog.colour, frog.place) == (sighting.colour, sighting.place))
    return next((frog for frog in twins if frog.key is None), None)


def _add(state: State, sighting: SeenFrog) -> Frog:
    owner = _owner(state, sighting.colour)
    colour = sighting.colour or state.players[owner or 0].colour
    details = {"key": sighting.key, "xy": sighting.xy, "hidden": sighting.hidden, "placed": sighting.place is not None}
    frog = flow.add_frog(state, owner, colour, sighting.place or "bottom", **details)
    _measure(state, frog, sighting)
    return frog


def _change(journal: Journal[State], frog: Frog, sighting: SeenFrog) -> None:
    state = journal.state
    radii = state.scene.radii_between(frog.xy, sighting.xy) if state.scene else 0
    has_moved = radii > (KNOCK_RADII if frog.corrected else _TREMBLE_RADII)
    frog.xy, frog.hidden = sighting.xy or frog.xy, sighting.hidden
    if frog.corrected and not has_moved:
        return
    before = scoring.gain_of(state, frog)
    frog.knocked = frog.knocked or has_moved
    if sighting.colour and sighting.colour != frog.colour and not frog.corrected:
        team = _team(state, sighting.colour)
        frog.colour = sighting.colour
        frog.owner = team if team is not None and turns.in_hand(state, team) else frog.owner
    if sighting.place:
        frog.place, frog.placed = sighting.place, True
        frog.landed = frog.landed if frog.knocked else sighting.place
    _measure(state, frog, sighting)
    if frog.owner is not None and (gain := scoring.gain_of(state, frog)) != before:
        if has_moved:
            name = state.name(frog.owner)
            text: str = msg("{name}'s frog is knocked, and now counts {points}.", name=name, points=point_count(gain))
        else:
            text = flow.outcome(state, frog)
        journal.record("moved", text)


def _leave(journal: Journal[State], frog: Frog) -> None:
    """Where knocks do not count, a throw that was seen stands even if its frog is picked up."""
    state = journal.state
    if frog.corrected or (state.drill != "heart" and frog.xy and not frog.doubt):
        frog.xy = None
    else:
        state.frogs.remove(frog)
        journal.record("left", msg("A frog has left the box, and may be thrown again."))


def _measure(state: State, frog: Frog, sighting: SeenFrog) -> None:
    frog.ring = scoring.ring_seen(state, frog) if state.drill == "heart" else None
    frog.doubt = None
    if sighting.unsure and not sighting.unsure.is_slight and frog.owner is not None:
        answers: dict[tuple[int, Place | None], None] = {}
        for colour, place in sighting.unsure.could_be:
            team = _team(state, colour)
            answers[frog.owner if team is None or place is None else team, place] = None
        answers.pop((frog.owner, frog.place), None)
        options = [Option(owner=owner, place=place) for owner, place in answers]
        frog.doubt = OpenDoubt(text=sighting.unsure.text, options=options) if options else None
