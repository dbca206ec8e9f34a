"""Throws that the players enter, and the way from one handful to the next."""

from core.dialect import Command, Journal, msg, refusal
from core.drills import flow, turns
from core.drills.pieces import Ring
from core.drills.state import Frog, State
from core.sensed import Place
from core.throwing import MOST_FROGS


class ThrowFrog(Command[State], name="throw"):
    """Where a frog landed. After a handful's last throw, this starts the next handful."""

    place: Place
    ring: Ring = "outer"
    player: int | None = None
    """By default, the one whose turn it is."""

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect_running()
        if state.phase == "result":
            flow.next_handful(journal)
        felt = (frog for frog in state.frogs if not frog.placed and frog.owner is not None)
        frog = next((frog for frog in felt if self.player in (None, frog.owner)), None) or self._new_frog(journal)
        frog.place = frog.landed = self.place
        frog.ring = self.ring if state.drill == "heart" and self.place != "bottom" else None
        frog.placed, frog.corrected, frog.doubt = True, True, None
        journal.record("landed", flow.outcome(state, frog), sound="landing")
        if not turns.to_come(state) and all(frog.placed for frog in state.frogs if frog.owner is not None):
            flow.score_handful(journal)
        flow.call_next_throw(journal)

    def _new_frog(self, journal: Journal[State]) -> Frog:
        state = journal.state
        seat = turns.thrower(state) if self.player is None else self.player
        if seat is None:
            raise refusal("illegal.all_thrown", "All frogs are thrown. Count this handful.")
        player = state.player(seat)
        if not turns.in_hand(state, seat):
            raise refusal("illegal.none_to_throw", "{name} has no throw left in this handful.", name=player.called)
        if len(state.frogs) >= MOST_FROGS:
            raise refusal("illegal.too_many_frogs", "A handful can have at most {n} frogs. Remove one.", n=MOST_FROGS)
        return flow.add_frog(journal, seat, player.colour, self.place)


class Score(Command[State], name="score"):
    """Ends the handful. Throws that were not made are not lost: they come in the next one."""

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect_running()
        if state.phase != "throwing":
            raise refusal("illegal.scored", "This handful has been counted already.")
        if not state.frogs and turns.to_come(state):
            raise refusal("illegal.nothing_thrown", "No frog has been thrown in this handful yet.")
        flow.score_handful(journal)
        flow.call_next_throw(journal)


class NextHandful(Command[State], name="next_handful"):
    def run(self, journal: Journal[State]) -> None:
        journal.state.expect_running()
        if journal.state.phase != "result":
            raise refusal("illegal.still_throwing", "This handful is still being thrown.")
        flow.next_handful(journal)


class Finish(Command[State], name="finish"):
    """Ends the drill early."""

    def run(self, journal: Journal[State]) -> None:
        journal.state.expect_running()
        journal.state.stopped = True
        journal.record("stopped", msg("The players end the drill early."))
        flow.score_handful(journal)
