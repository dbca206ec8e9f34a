"""What the players say about the throws. They have the last word: the sensors never undo any of it."""

from collections.abc import Sequence

from core.dialect import Command, Journal, PastStep, msg, objection, plural, refusal, sentences
from core.nenuphar import counted_round, doubts, flow, picking, second_throws, throws
from core.nenuphar.commands.in_round import InRound, same_frog
from core.nenuphar.pieces import WHITE, Pad, Place, frog_count, place_name
from core.nenuphar.state import FROGS_IN_BOX, State
from core.outlines import Point
from core.throwing import MOST_FROGS, OpenDoubt


class Landed(InRound, name="landed"):
    """The thrower's frog is in the box, though nothing saw it."""

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        seat = _thrower(state)
        if missed := second_throws.missed_frog(state):
            second_throws.take_out(journal, missed)
        throws.add_frog(state, seat, throws.next_colour(state, seat), "bottom", placed=False)
        journal.record(
            "landed",
            msg("{name}'s frog is in the box, though it was not seen.", name=state.name(seat)),
            sound="landing",
        )


class Skip(InRound, name="skip"):
    def run(self, journal: Journal[State]) -> None:
        player = journal.state.players[_thrower(journal.state)]
        if missed := second_throws.missed_frog(journal.state):
            missed.has_second_throw = False
        else:
            player.skipped, player.taken_out = player.skipped + 1, max(0, player.taken_out - 1)
        journal.record("skipped", msg("{name}'s throw is skipped.", name=player.called))


class FrogCorrection(InRound):
    def change(self, journal: Journal[State]) -> str:
        """Changes the frogs, and returns the log's line."""
        raise NotImplementedError

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        too_late = refusal("illegal.too_late", "This round's frogs are back in hand. Tap the frog's line in the log.")
        state.expect(*FROGS_IN_BOX, otherwise=too_late)
        state.corrected = True
        journal.record("frog", self.change(journal))
        picking.note_recount(journal)

    def belongs_before(self, past: Sequence[PastStep[State]]) -> int | None:
        return counted_round.after_the_count(past)


class AddFrog(FrogCorrection, name="add_frog"):
    player: int
    place: Place
    white: bool = False
    xy: Point | None = None
    answers: bool = False
    """Whether adding this frog also answers the question on screen."""

    def change(self, journal: Journal[State]) -> str:
        state = journal.state
        player = state.player(self.player)
        if self.answers:
            _settle_question(state)
        own = throws.frogs_of(state, self.player, white=self.white)
        frog = next((each for each in reversed(own) if not each.placed), None)
        if not frog:
            # An answer to the sensors' own question stands: the frog that is one too many may be another.
            if not self.answers:
                _require_frog_in_hand(journal, self.player, len(own), white=self.white)
            if len(state.frogs) >= MOST_FROGS:
                raise refusal(
                    "illegal.too_many_frogs", "A round can have at most {n} frogs. Remove one first.", n=MOST_FROGS
                )
            frog = throws.add_frog(state, self.player, WHITE if self.white else player.colour, self.place)
        frog.place, frog.xy, frog.placed, frog.corrected, frog.doubt = self.place, self.xy, True, True, None
        return msg("{frog:cap} is on {place}.", frog=throws.whose(state, frog), place=place_name(self.place))


class _OfOneFrog(FrogCorrection):
    frog: int

    def carried(self, then: State, now: State) -> Command[State] | None:
        super().carried(then, now)
        return self.model_copy(update={"frog": same_frog(self.frog, then, now)})


class MoveFrog(_OfOneFrog, name="move_frog"):
    place: Place | None = None
    player: int | None = None
    white: bool | None = None
    """False if a frog that was taken for a white one has its player's own colour."""

    def change(self, journal: Journal[State]) -> str:
        state = journal.state
        frog = state.frog(self.frog)
        if self.player is not None and (self.player != frog.owner or self.white is False):
            owner = state.player(self.player)
            stays_white = frog.colour == WHITE and bool(owner.white_frogs or state.way == "referee")
            stays_white = stays_white and self.white is not False
            # An answer to the sensors' own question stands: the frog that is one too many may be another.
            if not (frog.doubt and any(option.owner == self.player for option in frog.doubt.options)):
                _make_room(journal, self.player, white=stays_white)
            frog.owner, frog.colour = self.player, WHITE if stays_white else owner.colour
            frog.has_second_throw = owner.second_throw
        frog.place, frog.placed, frog.corrected, frog.doubt = self.place or frog.place, True, True, None
        return msg("Correction: {frog} is on {place}.", frog=throws.whose(state, frog), place=place_name(frog.place))


class RemoveFrog(_OfOneFrog, name="remove_frog"):
    def change(self, journal: Journal[State]) -> str:
        state = journal.state
        frog = state.frog(self.frog)
        state.frogs.remove(frog)
        values = {"frog": throws.whose(state, frog), "place": place_name(frog.place)}
        return msg("Correction: {frog} on {place} does not count.", **values)


class Score(InRound, name="score"):
    early: bool = False
    """The box was emptied when few frogs had been thrown, so the players are asked first."""

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect("restock", "throwing", otherwise=refusal("illegal.scored", "This round has been counted already."))
        state.phase, state.chores, state.paused = "check", [], False
        if self.early:
            thrown, total = len(state.frogs), sum(throws.hand(state, seat) for seat in state.order)
            values = {"thrown": thrown, "total": total}
            text = msg("The box was emptied after {thrown} of {total} throws. Was that the round?", **values)
            state.doubts.insert(0, OpenDoubt(text=text, early=True))
        for seat in state.order:
            player, own = state.players[seat], throws.frogs_of(state, seat, white=False)
            if len(own) > player.own_frogs and any(frog.place != "bottom" and not frog.corrected for frog in own):
                counts = {"seen": len(own), "name": player.called, "own": player.own_frogs}
                text = msg("{seen} frogs were counted for {name}, who had {own} to throw.", **counts)
                state.doubts.append(OpenDoubt(text=sentences(text, msg("Tap any frog that is wrong."))))


class Confirm(InRound, name="confirm"):
    """Answers a question about the count: it is right as shown."""

    def run(self, journal: Journal[State]) -> None:
        text = msg("There is no question to answer.")
        journal.state.expect("check", "result", otherwise=refusal("illegal.no_question", text))
        _settle_question(journal.state)
        journal.state.confirmed = True
        journal.record("confirmed", msg("The players say that the count is right."))
        picking.note_recount(journal)

    def carried(self, then: State, now: State) -> Command[State] | None:
        return super().carried(then, now) if doubts.question(now) else None


class RestartRound(InRound, name="restart_round"):
    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        text = msg("This round has been counted. Use Undo to go back into it.")
        state.expect("throwing", "check", otherwise=refusal("illegal.scored", text))
        flow.clear_throws(state)
        state.phase = "throwing"
        journal.record("restarted", msg("Round {round} starts again.", round=state.round))


def _thrower(state: State) -> int:
    state.expect("restock", "throwing", otherwise=refusal("illegal.not_throwing", "Nobody is throwing now."))
    seat = throws.thrower(state)
    if seat is None:
        raise refusal("illegal.all_thrown", "All frogs are thrown. Count the round.")
    return seat


def _settle_question(state: State) -> None:
    question = doubts.question(state)
    if not question:
        raise refusal("illegal.no_question", "There is no question to answer.")
    if question.pad:
        settle_pad(state, question.pad)
    elif question.frog:
        question.frog.doubt, question.frog.corrected = None, True
    else:
        state.doubts.remove(question.doubt)


def settle_pad(state: State, pad: Pad) -> None:
    """The frogs on the pad are right as they stand. It may still be open whose a white one is."""
    for frog in state.frogs:
        frog.corrected = frog.corrected or frog.place == pad
        if frog.doubt and frog.doubt.options and frog.place == pad:
            whose = [each for each in frog.doubt.options if each.place == pad and each.white is None]
            frog.doubt = frog.doubt.model_copy(update={"options": whose}) if whose and frog.colour == WHITE else None
        elif frog.doubt:
            frog.doubt = _ruling_out(frog.doubt, pad)
    state.doubts = [rest for doubt in state.doubts if (rest := _ruling_out(doubt, pad))]


def _ruling_out(doubt: OpenDoubt, pad: Pad) -> OpenDoubt | None:
    options = [option for option in doubt.options if option.place != pad]
    return doubt.model_copy(update={"options": options}) if options or not doubt.options else None


def _most_frogs(state: State, seat: int, *, white: bool) -> int:
    player = state.players[seat]
    return max(player.white_frogs, int(state.way == "referee")) if white else player.own_frogs


def _require_frog_in_hand(journal: Journal[State], seat: int, counted: int, *, white: bool) -> None:
    most = _most_frogs(journal.state, seat, white=white)
    if counted >= most:
        frogs = plural("{n} white frog", "{n} white frogs", most) if white else frog_count(most)
        text = msg(
            "{name} has {frogs} to throw in this round, and this is one more.",
            name=journal.state.name(seat),
            frogs=frogs,
        )
        journal.enforce(objection("illegal.none_to_throw", text))


def _make_room(journal: Journal[State], seat: int, *, white: bool) -> None:
    """For a frog that changes hands. In a full team, it is the one that was thrown and not seen."""
    state = journal.state
    own = throws.frogs_of(state, seat, white=white)
    unseen = [frog for frog in own if not frog.placed]
    if unseen and len(own) >= _most_frogs(state, seat, white=white):
        state.frogs.remove(unseen[-1])
    else:
        _require_frog_in_hand(journal, seat, len(own), white=white)
