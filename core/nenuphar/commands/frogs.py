"""What the players say about the throws. They have the last word: the sensors never undo any of it."""

from collections.abc import Iterator
from contextlib import contextmanager

from core.commands import Command
from core.errors import RuleError
from core.journal import Journal
from core.nenuphar import doubts, flow, picking, throws
from core.nenuphar.pieces import WHITE, Place, place_name
from core.nenuphar.state import Doubt, Point, State
from core.words import counted, sentence

MOST_FROGS = 40


class Landed(Command[State]):
    """The thrower's frog is in the box, though nothing saw it."""

    name = "landed"

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        seat = _thrower(state)
        throws.add_frog(state, seat, throws.next_colour(state, seat), "bottom", placed=False)
        journal.record("landed", f"{state.name(seat)}'s frog has landed.", sound="landing")


class Skip(Command[State]):
    name = "skip"

    def run(self, journal: Journal[State]) -> None:
        player = journal.state.players[_thrower(journal.state)]
        player.skipped += 1
        journal.record("skipped", f"{player.name}'s throw is skipped.")


class AddFrog(Command[State]):
    name = "add_frog"
    player: int
    place: Place
    white: bool = False
    xy: Point | None = None
    answers: bool = False
    """This is the frog that the question on screen was about."""

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        player = state.player(self.player)
        with _correction(journal):
            if self.answers:
                _settle_question(state)
            colour = WHITE if self.white else player.colour
            own = throws.frogs_of(state, self.player, white=self.white)
            frog = next((each for each in reversed(own) if not each.placed), None)
            if not frog:
                most = max(player.white_frogs, state.way == "referee") if self.white else player.own_frogs
                kind = "white frog" if self.white else "frog"
                journal.require(len(own) < most, f"{player.name} has {counted(most, kind)} to throw in this round.")
                if len(state.frogs) >= MOST_FROGS:
                    raise RuleError(f"A round can have at most {MOST_FROGS} frogs. Remove one first.")
                frog = throws.add_frog(state, self.player, colour, self.place)
            frog.place, frog.xy, frog.placed, frog.corrected, frog.doubt = self.place, self.xy, True, True, None
            journal.record("frog", f"{sentence(throws.whose(state, frog))} is on {place_name(self.place)}.")


class MoveFrog(Command[State]):
    name = "move_frog"
    frog: int
    place: Place | None = None
    player: int | None = None

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        with _correction(journal):
            frog = state.frog(self.frog)
            if self.player is not None and self.player != frog.owner:
                owner = state.player(self.player)
                stays_white = frog.colour == WHITE and (owner.white_frogs or state.way == "referee")
                frog.owner, frog.colour = self.player, WHITE if stays_white else owner.colour
            frog.place, frog.placed, frog.corrected, frog.doubt = self.place or frog.place, True, True, None
            journal.record("frog", f"The players say: {throws.whose(state, frog)} is on {place_name(frog.place)}.")


class RemoveFrog(Command[State]):
    name = "remove_frog"
    frog: int

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        with _correction(journal):
            frog = state.frog(self.frog)
            state.frogs.remove(frog)
            journal.record("frog", f"The players take {throws.whose(state, frog)} off {place_name(frog.place)}.")


class Score(Command[State]):
    name = "score"
    early: bool = False
    """The box was emptied when few frogs had been thrown, so the players are asked first."""

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect("restock", "throwing", otherwise="This round has been scored already.")
        state.phase, state.chores, state.paused = "check", [], False
        if self.early:
            total = sum(throws.hand(state, seat) for seat in state.order)
            text = f"The box was emptied after {len(state.frogs)} of {total} throws. Was that the round?"
            state.doubts.insert(0, Doubt(text=text, early=True))
        for seat in state.order:
            player, own = state.players[seat], throws.frogs_of(state, seat, white=False)
            if len(own) > player.own_frogs and any(frog.place != "bottom" and not frog.corrected for frog in own):
                text = f"There are {len(own)} {player.colour} frogs, but {player.name} had {player.own_frogs} to throw."
                state.doubts.append(Doubt(text=f"{text} Tap any frog that is wrong."))


class Confirm(Command[State]):
    """Answers a question about the count: it is right as shown."""

    name = "confirm"

    def run(self, journal: Journal[State]) -> None:
        journal.state.expect("check", "result", otherwise="There is no question to answer.")
        _settle_question(journal.state)
        journal.record("confirmed", "The players say that the count is right.")


class RestartRound(Command[State]):
    name = "restart_round"

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect("throwing", "check", otherwise="This round has been scored. Undo to go back into it.")
        flow.clear_throws(state)
        state.phase = "throwing"
        journal.record("restarted", f"Round {state.round} starts again.")


def _thrower(state: State) -> int:
    state.expect("restock", "throwing", otherwise="Nobody is throwing now.")
    seat = throws.thrower(state)
    if seat is None:
        raise RuleError("All frogs are thrown. Score the round.")
    return seat


def _settle_question(state: State) -> None:
    question = doubts.question(state)
    if not question:
        raise RuleError("There is no question to answer.")
    if question.frog:
        question.frog.doubt, question.frog.corrected = None, True
    else:
        state.doubts.remove(question.doubt)


@contextmanager
def _correction(journal: Journal[State]) -> Iterator[None]:
    state = journal.state
    too_late = "The frogs are back in hand. Undo, or correct the player's stage and savings."
    state.expect("restock", "throwing", "check", "result", "picks", "savings", otherwise=too_late)
    before = picking.plans(state)
    state.corrected = True
    yield
    picking.recount(journal, before)


COMMANDS: list[type[Command[State]]] = [Landed, Skip, AddFrog, MoveFrog, RemoveFrog, Score, Confirm, RestartRound]
