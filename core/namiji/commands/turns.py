"""Turns, and the answers that an Automa's turn waits for."""

from typing import Annotated

from pydantic import Field

from core.commands import Command
from core.errors import RuleError
from core.namiji import automa, cards, humans, route, steering
from core.namiji.prompts import TURN_KINDS, expect
from core.namiji.state import HARBOUR, Card, Log, State, Turn
from core.namiji.stations import NAMES, NINES, Nine, Station, Stop


class Sail(Command[State]):
    """A human's move. For an Automa, it overrules her card."""

    name = "sail"
    who: int
    to: Annotated[int, Field(ge=1)] | Stop
    slot: int | None = None

    def run(self, journal: Log) -> None:
        state = journal.state
        player = state.player(self.who)
        begun = state.turn if state.turn and state.turn.who == self.who else None
        if not begun:
            expect(state, *TURN_KINDS)
            route.check_turn(journal, self.who)
        goal = route.find_space(state, self.to, self.slot)
        route.check_move(journal, self.who, goal)
        if player.human:
            humans.check_stop(journal, self.who, goal.stop)
            humans.sail(journal, self.who, goal)
            return
        journal.require(False, "An Automa sails where her Action card and her ranks send her.", code="automa_steers")
        if begun:
            begun.sent = goal
        else:
            automa.begin_turn(journal, self.who, None, goal)


class AutomaTurn(Command[State]):
    """With a range, it is the card flipped at the table. Without one, the app draws."""

    name = "automa_turn"
    who: int | None = None
    range: int | None = Field(None, ge=1, le=3)
    nines: list[Nine] = Field([], max_length=len(NINES))
    removal: bool | None = None

    def run(self, journal: Log) -> None:
        state = journal.state
        asked = expect(state, *TURN_KINDS)
        who = asked.who if self.who is None else self.who
        if who is None:
            raise RuleError("Say which Automa's boat is furthest back.")
        her = state.player(who)
        if her.human:
            raise RuleError(f"{her.name} is not an Automa, and chooses where to sail.")
        if her.at == HARBOUR:
            raise RuleError(f"{her.name} has reached the {NAMES[state.harbour]}, and has nowhere to sail yet.")
        route.check_turn(journal, who)
        nines = [nine for nine in NINES if nine in self.nines]
        flipped = Card(range=self.range, nines=nines, removal=self.removal) if self.range else None
        if not flipped and not state.app_draws and not steering.only_harbour_left(state, who):
            raise RuleError("Flip an Action card, and give its range.")
        automa.begin_turn(journal, who, flipped)
        if state.turn and (card := state.turn.card):
            journal.record("card_drawn", f"{her.name}'s Action card: {cards.describe(card)}.", who=who)


def _waiting_turn(state: State, kind: str) -> Turn:
    expect(state, kind)
    if state.turn is None:
        raise RuleError("No Automa is taking her turn.", code="not_now")
    return state.turn


class Ahead(Command[State]):
    """Without a route: the next free space ahead of the Automa."""

    name = "ahead"
    stop: Stop

    def run(self, journal: Log) -> None:
        turn = _waiting_turn(journal.state, "ahead")
        turn.seen.append(route.find_space(journal.state, self.stop, None).stop)
        journal.record("ahead", f"Ahead of {journal.state.players[turn.who].name}: {NAMES[self.stop]}.")


class FishIcon(Command[State]):
    name = "fish_icon"
    shown: bool

    def run(self, journal: Log) -> None:
        card = _waiting_turn(journal.state, "fish_icon").card or Card()
        card.removal = self.shown
        journal.record("fish_icon", f"Her card {'shows' if self.shown else 'does not show'} the Fish removal icon.")


class DifficultyCard(Command[State]):
    name = "difficulty_card"
    station: Station

    def run(self, journal: Log) -> None:
        expect(journal.state, "difficulty_card")
        journal.state.dealt = [self.station]


class WithoutRoute(Command[State]):
    """Legs that are not known are no longer asked for, in this game."""

    name = "without_route"

    def run(self, journal: Log) -> None:
        expect(journal.state, "route")
        journal.state.without_route = True
        journal.record("without_route", "Playing without the route: the players say whose turn it is.")


class DrawBy(Command[State]):
    """Hands the Action deck to the app, which asks for any cards that it lacks, or takes it back."""

    name = "draw_by"
    app: bool

    def run(self, journal: Log) -> None:
        check_automas(journal.state)
        journal.state.app_draws = self.app
        journal.record("draw_by", f"The {'app draws' if self.app else 'players flip'} the Action cards.")


class EnterCard(Command[State]):
    """The face of the first Action card that the app lacks."""

    name = "enter_card"
    range: int = Field(ge=1, le=3)
    nines: list[Nine] = Field([], max_length=len(NINES))
    removal: bool = False

    def run(self, journal: Log) -> None:
        number = cards.first_unknown_card(journal.state)
        if number is None:
            raise RuleError("Every Action card is entered. Change one under Printed values.")
        card = Card(range=self.range, nines=[nine for nine in NINES if nine in self.nines], removal=self.removal)
        cards.enter(journal.state, number, card)
        journal.record("learnt", f"Entered: Action card {number} is {cards.describe(card)}.")


def check_automas(state: State) -> None:
    if state.mode == "sheet":
        raise RuleError("This game has no Automas, so it has no Action deck, route or Fish Queue in the app.")
