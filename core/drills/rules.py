"""The `Rules` of Drills. They need no printed values."""

from core.dialect import Rules, Standing, Summary, commands_in, msg, only_gained_defaults
from core.drills import scoring
from core.drills.commands import corrections, sensors, setup, throws
from core.drills.pieces import TITLES
from core.drills.prompts import prompt
from core.drills.state import State


def _summary(state: State) -> Summary:
    over = state.phase == "over"
    winners = scoring.winners(state) if over else []
    standings = tuple(
        Standing(player.name, scoring.score(state, seat), player.colour, won=seat in winners)
        for seat, player in enumerate(state.players)
    )
    title = TITLES[state.drill]
    stage = title if over else msg("{drill}, handful {n}", drill=title, n=state.handful)
    throws = tuple(len(scoring.gains(state, seat)) for seat in state.seats) if state.drill == "round" else ()
    return Summary(standings, stage, over, throws, variant=title)


RULES = Rules(
    kind="drills",
    title=msg("Drills"),
    state=State,
    setup=setup.NewGame,
    commands=[*commands_in(throws, corrections, sensors), setup.Ghosts],
    prompt=prompt,
    summary=_summary,
    fields=lambda edition: (),
    format=2,
    summary_format=2,
    upgrades={1: only_gained_defaults},
)
