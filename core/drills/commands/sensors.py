"""What the sensors' reports mean in a drill. `core/throwing.py` matches them with the handful's frogs."""

from core import throwing
from core.dialect import Journal, msg, plural, refusal
from core.drills import flow, scoring, turns
from core.drills.pieces import point_count
from core.drills.state import Frog, State
from core.sensed import Place, SeenDoubt, SeenFrog


class See(throwing.See[State], name="see"):
    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect_running()
        self.update_frogs(journal, self.new)
        if state.phase == "result":
            flow.score_handful(journal)
        elif self.new:
            flow.call_next_throw(journal)

    def is_next_throw(self, state: State, sighting: SeenFrog) -> bool:
        return turns.to_come(state)[:1] == [_owner(state, sighting.colour)]

    def land(self, journal: Journal[State], sighting: SeenFrog, counted: Frog | None) -> None:
        if counted:
            counted.key, counted.xy = sighting.key, sighting.xy
            _change(journal, counted, sighting)
        else:
            journal.record("landed", flow.outcome(journal.state, _add(journal, sighting)), sound="landing")

    def change(self, journal: Journal[State], frog: Frog, sighting: SeenFrog) -> None:
        _change(journal, frog, sighting)

    def leave(self, journal: Journal[State], frog: Frog) -> None:
        """Where knocks do not count, a throw that was seen stands even if its frog is picked up."""
        state = journal.state
        if frog.corrected or (state.drill != "heart" and frog.xy and not frog.doubt):
            frog.xy = None
        else:
            state.frogs.remove(frog)
            journal.record("left", msg("A frog has left the box, and may be thrown again."))

    def doubt(self, state: State, unsure: SeenDoubt) -> throwing.OpenDoubt | None:
        return _doubt(state, unsure)


class Photo(throwing.Photo[State], name="photo"):
    """A whole handful of Heart of the lily, or the next one while a result is shown. A frog that it lacks is a miss."""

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
            _add(journal, sighting)
        for seat in turns.to_come(state):
            flow.add_frog(journal, seat, state.players[seat].colour, "bottom", hidden=True)
        state.doubts = list(filter(None, (_doubt(state, each) for each in self.unsure)))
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


def _add(journal: Journal[State], sighting: SeenFrog) -> Frog:
    state = journal.state
    owner = _owner(state, sighting.colour)
    colour = sighting.colour or state.players[owner or 0].colour
    details = {"key": sighting.key, "xy": sighting.xy, "hidden": sighting.hidden, "placed": sighting.place is not None}
    frog = flow.add_frog(journal, owner, colour, sighting.place or "bottom", **details)
    _measure(state, frog, sighting)
    return frog


def _change(journal: Journal[State], frog: Frog, sighting: SeenFrog) -> None:
    state = journal.state
    has_moved = state.has_moved(frog, sighting)
    frog.xy, frog.hidden = sighting.xy or frog.xy, sighting.hidden
    if frog.corrected and not has_moved:
        return
    before = scoring.gain_of(state, frog)
    frog.knocked = frog.knocked or has_moved
    if sighting.colour and sighting.colour != frog.colour and not frog.corrected:
        team = _team(state, sighting.colour)
        frog.colour = sighting.colour
        if team is not None and turns.in_hand(state, team):
            frog.owner, frog.called = team, None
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


def _measure(state: State, frog: Frog, sighting: SeenFrog) -> None:
    frog.ring = scoring.ring_seen(state, frog) if state.drill == "heart" else None
    frog.doubt = None if frog.owner is None else _doubt(state, sighting.unsure, frog)


def _doubt(state: State, unsure: SeenDoubt | None, frog: Frog | None = None) -> throwing.OpenDoubt | None:
    def answers(colour: str | None, place: Place | None) -> list[throwing.Answer]:
        team = _team(state, colour)
        owner = frog.owner if frog and (team is None or place is None) else team
        return [] if owner is None else [(owner, place, None)]

    return throwing.open_doubt(unsure, frog, answers)
