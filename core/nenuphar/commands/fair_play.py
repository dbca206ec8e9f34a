"""Help for a weaker thrower, and the guide through the first round."""

from pydantic import Field

from core.dialect import Command, Journal, msg, refusal
from core.nenuphar import house_rules, second_throws, throws
from core.nenuphar.commands.frogs import Score
from core.nenuphar.commands.in_round import InRound
from core.nenuphar.commands.setup import check_head_start
from core.nenuphar.state import State


class SecondThrow(InRound, name="second_throw"):
    """Takes out the frog that has just missed, or leaves it. A camera or a scale notices either by itself."""

    wanted: bool = True

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        frog = second_throws.missed_frog(state)
        if not frog:
            raise refusal("illegal.no_second_throw", "Nobody has a second throw now.")
        if self.wanted:
            second_throws.take_out(journal, frog)
            return
        frog.has_second_throw = False
        journal.record("kept_miss", msg("{frog:cap} stays on the bottom.", frog=throws.whose(state, frog)))
        if not throws.to_come(state):
            Score().run(journal)


class SetHelp(Command[State], name="set_help"):
    """Changes a player's house rules in mid-game. One that is left out stays as it is."""

    player: int
    head_start: int | None = Field(default=None, ge=0)
    second_throw: bool | None = None

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect_running()
        player = state.player(self.player)
        if self.head_start is not None:
            check_head_start(self.head_start, state.target)
            player.head_start = self.head_start
        if self.second_throw is not None:
            player.second_throw = self.second_throw
        for frog in state.frogs:
            frog.has_second_throw &= frog.owner != self.player or player.second_throw
        none = msg("{name} plays with no head start and no second throw.", name=player.called)
        journal.record("helped", house_rules.announced(house_rules.help_for(state, self.player)) or none)


class Guide(Command[State], name="guide"):
    on: bool = True

    def run(self, journal: Journal[State]) -> None:
        journal.state.expect_running()
        journal.state.guided = self.on
        journal.record("guided", msg("The guide is on.") if self.on else msg("The guide is off."))
