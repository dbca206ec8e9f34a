"""The answers that an Automa waits for, and the checks that a command fits the open question."""

from typing import Self

from core.dialect import Command, Journal, Prompt, msg, refusal, sentences
from core.namiji import route
from core.namiji.state import ActionCard, State, WaitingTurn
from core.namiji.stations import NAMES, Station, Stop

TURN_KINDS = ("whose_turn", "sail", "automa_turn", "flip")
"""The prompts at which a boat may set off."""


def expect(journal: Journal[State], *kinds: str) -> Prompt:
    asked = journal.prompt()
    if asked.kind == "over":
        raise refusal("over", "The journey is over. To change a move or its points, tap its line in the log.")
    if asked.kind not in kinds:
        text = sentences(msg("The game is waiting for something else."), asked.text)
        raise refusal("not_now", text)
    return asked


def expect_automas(state: State) -> None:
    if state.mode == "sheet":
        text = msg("This game has no Automas, so it has no Action deck, route or Fish Queue in the app.")
        raise refusal("illegal.no_automas", text)


def _waiting_turn(journal: Journal[State], kind: str) -> WaitingTurn:
    expect(journal, kind)
    if journal.state.turn is None:
        raise refusal("not_now.no_turn", "No Automa is in the middle of a turn.")
    return journal.state.turn


class Ahead(Command[State], name="ahead"):
    """Without a route: the next free space ahead of the Automa."""

    stop: Stop

    def run(self, journal: Journal[State]) -> None:
        turn = _waiting_turn(journal, "ahead")
        turn.seen.append(route.find_space(journal.state, self.stop, None).stop)
        name = journal.state.players[turn.who].name
        journal.record("ahead", msg("Ahead of {name}: {station}.", name=name, station=NAMES[self.stop]))


class FishIcon(Command[State], name="fish_icon"):
    shown: bool

    def carried(self, then: State, now: State) -> Self | None:
        return self if now.turn else None

    def run(self, journal: Journal[State]) -> None:
        (_waiting_turn(journal, "fish_icon").card or ActionCard()).removal = self.shown
        lacks = msg("The Action card does not show the Fish removal icon.")
        shows = msg("The Action card shows the Fish removal icon.")
        journal.record("fish_icon", shows if self.shown else lacks)


class DifficultyCard(Command[State], name="difficulty_card"):
    station: Station

    def run(self, journal: Journal[State]) -> None:
        expect(journal, "difficulty_card")
        journal.state.dealt = [self.station]
