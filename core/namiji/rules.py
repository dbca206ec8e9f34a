"""Namiji's `Rules`: its commands, prompt, summary and printed values."""

from core.dialect import Rules, Standing, Summary, commands_in, msg, only_gained_defaults
from core.namiji import edition, flow, harbours, prompts
from core.namiji.commands import answers, corrections, scores, setup, turns
from core.namiji.sample import SAMPLE
from core.namiji.state import State


def summary(state: State) -> Summary:
    over = state.stage == "over"
    winners = harbours.winners(state) if over else []
    standings = tuple(
        Standing(player.name, player.score, player.colour, player.human, seat in winners)
        for seat, player in enumerate(state.players)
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
