"""Namiji, as the server sees it."""

from core.commands import commands_in
from core.formats import only_gained_defaults
from core.game import Rules, Standing, Summary
from core.messages import msg
from core.namiji import edition, flow, harbours, prompts
from core.namiji.commands import answers, corrections, scores, setup, turns
from core.namiji.sample import SAMPLE
from core.namiji.state import State


def summary(state: State) -> Summary:
    over = state.stage == "over"
    winners = harbours.winners(state) if over else []
    standings = tuple(
        Standing(player.name, player.score, player.colour, player.human, who in winners)
        for who, player in enumerate(state.players)
    )
    sailing = msg("At sea") if state.mode == "sheet" else msg("Leg {leg} of {legs}", leg=state.leg, legs=edition.LEGS)
    stages = {"setup": msg("Setting up"), "sailing": sailing, "scoring": msg("Final scoring"), "over": msg("Finished")}
    return Summary(standings, stages[state.stage], over)


RULES = Rules(
    kind="namiji",
    title="Namiji",
    state=State,
    setup=setup.NewGame,
    commands=commands_in(turns, answers, scores, corrections),
    prompt=prompts.prompt,
    summary=summary,
    fields=lambda _: edition.all_fields(),
    sample=SAMPLE,
    check_edition=edition.check_edition,
    settle=flow.settle,
    format=2,
    upgrades={1: only_gained_defaults},
)
