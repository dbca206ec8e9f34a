"""Taking turns, and choosing who draws the Action cards."""

from typing import Annotated, Self

from pydantic import Field

from core.dialect import Command, Journal, msg, objection, refusal
from core.namiji import automa, cards, humans, route, steering
from core.namiji.commands.answers import TURN_KINDS, expect, expect_automas
from core.namiji.state import HARBOUR, ActionCard, OptionalSeat, Seat, State
from core.namiji.stations import NINES, Nine, Stop


def _clear_last_turn(state: State) -> None:
    state.instructions, state.paused = [], False


def _keeps_turn(seat: int, then: State, now: State) -> bool:
    """A mended move can change whose boat is furthest back. The turns stay in the order in which they were taken."""
    is_between_turns = now.stage == "sailing" and not (now.owed or now.turn or now.dock)
    order = route.sailing_order(now)
    return is_between_turns and route.whose_turn(then) == seat != route.whose_turn(now) and seat in order


class Sail(Command[State], name="sail"):
    """A human's move. For an Automa, it overrules the card."""

    player: Seat
    to: Annotated[int, Field(ge=1)] | Stop
    slot: int | None = None

    def carried(self, then: State, now: State) -> Self:
        to = route.carried_target(self.to, then, now)
        is_free = not any(route.move_objections(now, self.player, route.find_space(now, to, self.slot)))
        return self.model_copy(
            update={"to": to, "overrule": self.overrule or (is_free and _keeps_turn(self.player, then, now))}
        )

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        player = state.player(self.player)
        begun = state.turn if state.turn and state.turn.who == self.player else None
        if not begun:
            expect(journal, *TURN_KINDS)
            journal.enforce(route.turn_objections(state, self.player))
        goal = route.find_space(state, self.to, self.slot)
        journal.enforce(route.move_objections(state, self.player, goal))
        if player.human:
            journal.enforce(humans.stop_objections(state, self.player, goal.stop))
            _clear_last_turn(state)
            humans.sail(journal, self.player, goal)
            return
        journal.enforce(objection("automa_steers", "An Automa sails where the Action card and the mat say."))
        if begun:
            begun.sent = goal
        else:
            _clear_last_turn(state)
            automa.begin_turn(journal, self.player, None, goal)


class AutomaTurn(Command[State], name="automa_turn"):
    """Plays an Automa's turn with the card that the players flipped. Without a range, the app draws a card."""

    player: OptionalSeat = None
    range: int | None = Field(default=None, ge=1, le=3)
    nines: list[Nine] = Field(default=[], max_length=len(NINES))
    removal: bool | None = None

    def carried(self, then: State, now: State) -> Self:
        seat = route.whose_turn(then) if self.player is None else self.player
        is_kept = seat is not None and _keeps_turn(seat, then, now)
        return self.model_copy(update={"player": seat, "overrule": True}) if is_kept else self

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        asked = expect(journal, *TURN_KINDS)
        seat = asked.who if self.player is None else self.player
        if seat is None:
            raise refusal("illegal.which_automa", "Say which Automa's boat is furthest back.")
        player = state.player(seat)
        if player.human:
            text = msg("{name} is not an Automa, and chooses where to sail.", name=player.name)
            raise refusal("illegal.not_an_automa", text)
        if player.at == HARBOUR:
            raise refusal("illegal.in_harbour", route.waiting_text(state, seat))
        journal.enforce(route.turn_objections(state, seat))
        nines = [nine for nine in NINES if nine in self.nines]
        flipped = ActionCard(range=self.range, nines=nines, removal=self.removal) if self.range else None
        if not flipped and not state.app_draws and not steering.only_harbour_left(state, seat):
            raise refusal("illegal.no_card", "Flip an Action card, and give its range.")
        _clear_last_turn(state)
        automa.begin_turn(journal, seat, flipped)


class PlayOn(Command[State], name="play_on"):
    """Lets the Automas take their turns by themselves until a human's, or makes each wait for `automa_turn`."""

    on: bool

    def run(self, journal: Journal[State]) -> None:
        expect_automas(journal.state)
        journal.state.plays_on, journal.state.paused = self.on, False
        text = (
            msg("The app now plays each Automa turn by itself.")
            if self.on
            else msg("Each Automa turn waits for a tap.")
        )
        journal.record("play_on", text)


class WithoutRoute(Command[State], name="without_route"):
    """Stops this game from asking for the stations of a leg that is not known."""

    def run(self, journal: Journal[State]) -> None:
        expect(journal, "route")
        journal.state.without_route = True
        journal.record("without_route", msg("Playing without the route: the players say whose turn it is."))


class DrawBy(Command[State], name="draw_by"):
    """Hands the Action deck to the app, which asks for any cards that it lacks, or takes it back."""

    app: bool

    def run(self, journal: Journal[State]) -> None:
        expect_automas(journal.state)
        journal.state.app_draws = self.app
        text = msg("The app draws the Action cards.") if self.app else msg("The players flip the Action cards.")
        journal.record("draw_by", text)


class EnterCard(Command[State], name="enter_card"):
    """The face of the first Action card that the app lacks."""

    range: int = Field(ge=1, le=3)
    nines: list[Nine] = Field(default=[], max_length=len(NINES))
    removal: bool = False

    def run(self, journal: Journal[State]) -> None:
        number = cards.first_unknown_card(journal.state)
        if number is None:
            raise refusal("illegal.deck_known", "Every Action card is entered. Change one under Box details.")
        card = ActionCard(range=self.range, nines=[nine for nine in NINES if nine in self.nines], removal=self.removal)
        cards.enter(journal.state, number, card)
        text = msg("Action card {number} was entered: {face}.", number=number, face=cards.describe(card))
        journal.record("learnt", text)
