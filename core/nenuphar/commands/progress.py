"""Pausing, moving on, leaving and ending."""

from core.dialect import Command, Journal, msg, refusal, sentences
from core.nenuphar import flow, picking, supply
from core.nenuphar.commands.in_round import InRound
from core.nenuphar.points import score
from core.nenuphar.state import State


class Pause(Command[State], name="pause"):
    on: bool = True

    def run(self, journal: Journal[State]) -> None:
        journal.state.expect_running()
        journal.state.paused = self.on
        journal.record("paused", msg("The game is paused for practice.") if self.on else msg("The game goes on."))


class NextRound(InRound, name="next_round"):
    """Starts the next round of a referee-only game. A full game moves on by itself."""

    def run(self, journal: Journal[State]) -> None:
        journal.state.expect("result", otherwise=refusal("illegal.round_unfinished", "This round is not finished yet."))
        flow.next_round(journal)


class Leave(Command[State], name="leave"):
    player: int

    def run(self, journal: Journal[State]) -> None:
        state, seat = journal.state, self.player
        state.expect_running()
        player = state.player(seat)
        plans = picking.plans(state)
        player.left_with = score(state, player)
        for instrument in list(player.stage):
            supply.lose(state, player, instrument)
        state.discards += player.cards + player.coming
        player.cards, player.coming, player.saved, player.taken_out = [], [], 0, 0
        state.frogs = [frog for frog in state.frogs if frog.owner != seat]
        if state.phase == "picks":
            picking.plan_without(state, plans)
        state.drafters = [drafter for drafter in state.drafters if drafter != seat]
        state.tasks = [task for task in state.tasks if task.player != seat]
        for task in state.tasks:
            if task.rival == seat:
                task.kind, task.rival = "rival", None
        stage = "" if state.way == "referee" else msg("The instruments on that stage go back in the bag.")
        journal.record("left_game", sentences(msg("{name} leaves the game.", name=player.called), stage))
        if len(state.order) < 2:
            flow.finish(journal)


class Finish(Command[State], name="finish"):
    def run(self, journal: Journal[State]) -> None:
        journal.state.expect_running()
        journal.record("finished", msg("The players end the game here."))
        flow.finish(journal)
