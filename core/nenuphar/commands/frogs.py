"""What the players say about the throws. They have the last word: the sensors never undo any of it."""

from collections.abc import Iterator
from contextlib import contextmanager

from core.dialect import Command, Journal, msg, objection, plural, refusal, sentences
from core.nenuphar import doubts, flow, picking, throws
from core.nenuphar.pieces import WHITE, Place, frog_count, place_name
from core.nenuphar.state import OpenDoubt, Point, State

MOST_FROGS = 40


class Landed(Command[State], name="landed"):
    """The thrower's frog is in the box, though nothing saw it."""

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        seat = _thrower(state)
        throws.add_frog(state, seat, throws.next_colour(state, seat), "bottom", placed=False)
        journal.record("landed", msg("{name}'s frog has landed.", name=state.name(seat)), sound="landing")


class Skip(Command[State], name="skip"):
    def run(self, journal: Journal[State]) -> None:
        player = journal.state.players[_thrower(journal.state)]
        player.skipped += 1
        journal.record("skipped", msg("{name}'s throw is skipped.", name=player.name))


class AddFrog(Command[State], name="add_frog"):
    player: int
    place: Place
    white: bool = False
    xy: Point | None = None
    answers: bool = False
    """Whether adding this frog also answers the question on screen."""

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
                most = max(player.white_frogs, int(state.way == "referee")) if self.white else player.own_frogs
                if len(own) >= most:
                    frogs = plural("{n} white frog", "{n} white frogs", most) if self.white else frog_count(most)
                    text = msg("{name} has {frogs} to throw in this round.", name=player.name, frogs=frogs)
                    journal.enforce(objection("illegal.none_to_throw", text))
                if len(state.frogs) >= MOST_FROGS:
                    said = msg("A round can have at most {n} frogs. Remove one first.", n=MOST_FROGS)
                    raise refusal("illegal.too_many_frogs", said)
                frog = throws.add_frog(state, self.player, colour, self.place)
            frog.place, frog.xy, frog.placed, frog.corrected, frog.doubt = self.place, self.xy, True, True, None
            said = msg("{frog:cap} is on {place}.", frog=throws.whose(state, frog), place=place_name(self.place))
            journal.record("frog", said)


class MoveFrog(Command[State], name="move_frog"):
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
            values = {"frog": throws.whose(state, frog), "place": place_name(frog.place)}
            journal.record("frog", msg("The players say: {frog} is on {place}.", **values))


class RemoveFrog(Command[State], name="remove_frog"):
    frog: int

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        with _correction(journal):
            frog = state.frog(self.frog)
            state.frogs.remove(frog)
            values = {"frog": throws.whose(state, frog), "place": place_name(frog.place)}
            journal.record("frog", msg("The players take {frog} off {place}.", **values))


class Score(Command[State], name="score"):
    early: bool = False
    """The box was emptied when few frogs had been thrown, so the players are asked first."""

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect("restock", "throwing", otherwise=refusal("illegal.scored", "This round has been scored already."))
        state.phase, state.chores, state.paused = "check", [], False
        if self.early:
            thrown, total = len(state.frogs), sum(throws.hand(state, seat) for seat in state.order)
            values = {"thrown": thrown, "total": total}
            text = msg("The box was emptied after {thrown} of {total} throws. Was that the round?", **values)
            state.doubts.insert(0, OpenDoubt(text=text, early=True))
        for seat in state.order:
            player, own = state.players[seat], throws.frogs_of(state, seat, white=False)
            if len(own) > player.own_frogs and any(frog.place != "bottom" and not frog.corrected for frog in own):
                counts = {"seen": len(own), "colour": player.colour, "name": player.name, "own": player.own_frogs}
                text = msg("There are {seen} {colour} frogs, but {name} had {own} to throw.", **counts)
                state.doubts.append(OpenDoubt(text=sentences(text, msg("Tap any frog that is wrong."))))


class Confirm(Command[State], name="confirm"):
    """Answers a question about the count: it is right as shown."""

    def run(self, journal: Journal[State]) -> None:
        text = msg("There is no question to answer.")
        journal.state.expect("check", "result", otherwise=refusal("illegal.no_question", text))
        _settle_question(journal.state)
        journal.record("confirmed", msg("The players say that the count is right."))


class RestartRound(Command[State], name="restart_round"):
    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        text = msg("This round has been scored. Undo to go back into it.")
        state.expect("throwing", "check", otherwise=refusal("illegal.scored", text))
        flow.clear_throws(state)
        state.phase = "throwing"
        journal.record("restarted", msg("Round {round} starts again.", round=state.round))


def _thrower(state: State) -> int:
    state.expect("restock", "throwing", otherwise=refusal("illegal.not_throwing", "Nobody is throwing now."))
    seat = throws.thrower(state)
    if seat is None:
        raise refusal("illegal.all_thrown", "All frogs are thrown. Score the round.")
    return seat


def _settle_question(state: State) -> None:
    question = doubts.question(state)
    if not question:
        raise refusal("illegal.no_question", "There is no question to answer.")
    if question.frog:
        question.frog.doubt, question.frog.corrected = None, True
    else:
        state.doubts.remove(question.doubt)


@contextmanager
def _correction(journal: Journal[State]) -> Iterator[None]:
    state = journal.state
    text = msg("The frogs are back in hand. Undo, or correct the player's stage and savings.")
    too_late = refusal("illegal.too_late", text)
    state.expect("restock", "throwing", "check", "result", "picks", "savings", otherwise=too_late)
    before = picking.plans(state)
    state.corrected = True
    yield
    picking.recount(journal, before)
