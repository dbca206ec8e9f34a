"""Namiji, as the server sees it."""

from core.game import Rules, Standing, Summary
from core.namiji import flow, harbours, printed, prompts
from core.namiji.commands import corrections, scores, turns
from core.namiji.commands.setup import NewGame
from core.namiji.sample import SAMPLE
from core.namiji.state import State


def summary(state: State) -> Summary:
    over = state.stage == "over"
    winners = harbours.winners(state) if over else []
    standings = tuple(
        Standing(player.name, player.score, player.colour, player.human, who in winners)
        for who, player in enumerate(state.players)
    )
    sailing = "At sea" if state.mode == "sheet" else f"Leg {state.leg} of {printed.LEGS}"
    stages = {"setup": "Setting up", "sailing": sailing, "scoring": "Final scoring", "over": "Finished"}
    return Summary(standings, stages[state.stage], over)


RULES = Rules(
    kind="namiji",
    title="Namiji",
    state=State,
    setup=NewGame,
    commands=(
        turns.Sail,
        turns.AutomaTurn,
        turns.Ahead,
        turns.FishIcon,
        turns.DifficultyCard,
        turns.WithoutRoute,
        turns.DrawBy,
        turns.EnterCard,
        scores.Points,
        scores.Catch,
        scores.Rack,
        scores.Final,
        scores.Adjust,
        corrections.Place,
        corrections.Marker,
        corrections.BonusCard,
        corrections.RevealFish,
        corrections.TakeFish,
        corrections.FaceDownFish,
        corrections.Shuffle,
    ),
    prompt=prompts.prompt,
    summary=summary,
    fields=lambda edition: printed.all_fields(),
    sample=SAMPLE,
    check_edition=printed.check_edition,
    settle=flow.settle,
)
