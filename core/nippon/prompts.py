"""Who must decide what, with one legal way to do each action."""

from collections.abc import Iterator

from core.dialect import Choice, Prompt, ask, choice, msg
from core.nippon import clock, offers
from core.nippon.commands import ending
from core.nippon.commands.actions import ACTIONS
from core.nippon.commands.actions.base import Turn
from core.nippon.commands.consolidation import Consolidate, Reward, reward_limit
from core.nippon.commands.scoring import Score
from core.nippon.state import State


def prompt(state: State) -> Prompt:
    if state.over:
        return ask("over", ending.result(state))
    if state.play_has_ended:
        seat = next(seat for seat, player in enumerate(state.players) if not player.final)
        return ask("tally", msg("Count {name}'s achievements", name=state.players[seat].name), seat)
    if state.mode == "scorings":
        return ask("score", msg("Play on until the {scoring}", scoring=clock.next_scoring(state)))
    if clock.scoring_due(state):
        choices = [choice(msg("Score the regions"), Score())] if state.regions else []
        return ask("score", msg("Time for the {scoring}", scoring=clock.next_scoring(state)), None, choices)
    text = msg("{name}'s turn", name=state.players[state.turn].name)
    return Prompt("turn", text, state.turn, tuple(_turn_choices(state)), are_examples=True)


def _turn_choices(state: State) -> Iterator[Choice]:
    for action in ACTIONS.values():
        turn = Turn(state, state.turn, action)
        if any(turn.opening_objections()) or action.part.lack(turn):
            continue
        part, workers = next(offers.legal_parts(turn), None), offers.workers_on_offer(state, action.cell)
        if part and workers:
            yield choice(action.title, action(worker=workers[0], parts=[part]))
    player = state.players[state.turn]
    empty = next((number for number, token in enumerate(player.multipliers, 1) if not token), None)
    limit = reward_limit(state, len(player.workers))
    command = Consolidate(reward=Reward(multiplier=limit, bonus="yen", achievement=empty)) if limit else Consolidate()
    if not any(command.objections(state)):
        yield choice(msg("Consolidate"), command)
