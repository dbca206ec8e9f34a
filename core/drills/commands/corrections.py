"""The players have the last word on this handful's frogs, even once the drill is over."""

from typing import Self

from core.dialect import Command, Journal, msg, refusal, sentences
from core.drills import doubts, flow, scoring, turns
from core.drills.pieces import Ring
from core.drills.state import Frog, State
from core.sensed import Place


class _AboutFrog(Command[State]):
    frog: int

    def carried(self, then: State, now: State) -> Self:
        """Frogs are numbered as they land, so amending an earlier throw can give this one another number."""
        meant = then.frog(self.frog)
        for frog in now.frogs if now.handful == then.handful else []:
            if _identity(now, frog) == _identity(then, meant):
                return self.model_copy(update={"frog": frog.id})
        raise refusal("illegal.no_frog", "That frog is no longer in this handful.")


def _identity(state: State, frog: Frog) -> object:
    """Its key or, if it was entered by hand, which of its player's throws it was."""
    return frog.key or (frog.owner, [each for each in state.frogs if each.owner == frog.owner].index(frog))


class MoveFrog(_AboutFrog, name="move_frog"):
    """Says where a frog counts, or whose it is. With neither, that it is right as shown."""

    place: Place | None = None
    ring: Ring | None = None
    player: int | None = None

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        frog = state.frog(self.frog)
        if self.player is not None and self.player != frog.owner:
            player = state.player(self.player)
            if not turns.in_hand(state, self.player):
                text = msg(
                    "{name} has no throw left in this handful. Remove one of their frogs first.", name=player.called
                )
                raise refusal("illegal.none_to_throw", text)
            frog.owner, frog.colour, frog.called = self.player, player.colour, None
        if self.place:
            frog.place = frog.landed = self.place
        if state.drill == "heart":
            frog.ring = None if frog.place == "bottom" else self.ring or frog.ring or scoring.ring_seen(state, frog)
        frog.placed, frog.corrected, frog.doubt = True, True, None
        journal.record("frog", sentences(msg("The players correct a throw."), flow.outcome(state, frog)))
        _recount(journal)


class RemoveFrog(_AboutFrog, name="remove_frog"):
    """Takes a frog out of the handful, and gives its player the throw back."""

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.frogs.remove(state.frog(self.frog))
        journal.record("frog", msg("The players take back a throw."))
        _recount(journal)


class OneMoreFrog(Command[State], name="one_more_frog"):
    """Answers the camera's question whether a frog is missing from its count. With no `place`, none is."""

    player: int = 0
    place: Place | None = None

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        if not (doubt := doubts.one_more_frog(state)):
            raise refusal("illegal.no_question", "There is no question to answer.")
        state.doubts = [each for each in state.doubts if (each.text, each.xy) != (doubt.text, doubt.xy)]
        if not self.place:
            journal.record("confirmed", msg("The players say that the count is right."))
            return
        player = state.player(self.player)
        frog = next((each for each in state.frogs_of(self.player) if each.hidden and each.place == "bottom"), None)
        if not frog and not turns.in_hand(state, self.player):
            text = msg("{name} has no throw left in this handful. Remove one of their frogs first.", name=player.called)
            raise refusal("illegal.none_to_throw", text)
        frog = frog or flow.add_frog(journal, self.player, player.colour, self.place)
        frog.xy = doubt.xy
        MoveFrog(frog=frog.id, place=self.place).run(journal)


def _recount(journal: Journal[State]) -> None:
    if journal.state.phase != "throwing":
        flow.score_handful(journal)
