"""Nenuphar Jazz, as the server sees it."""

from core.game import Rules, Standing, Summary
from core.nenuphar import edition, flow
from core.nenuphar.commands import contracts, frogs, instruments, mending, sensors, setup, table
from core.nenuphar.points import score
from core.nenuphar.prompts import prompt
from core.nenuphar.state import State


def _summary(state: State) -> Summary:
    standings = tuple(
        Standing(player.name, score(state, player), player.colour, won=seat in state.winners)
        for seat, player in enumerate(state.players)
    )
    over = state.phase == "over"
    return Summary(standings, f"Ended in round {state.round}" if over else f"Round {state.round}", over)


RULES = Rules(
    kind="nenuphar",
    title="Nenuphar Jazz",
    state=State,
    setup=setup.NewGame,
    commands=[each for module in (contracts, frogs, instruments, mending, sensors, table) for each in module.COMMANDS],
    prompt=prompt,
    summary=_summary,
    fields=edition.fields,
    check_edition=edition.check_edition,
    settle=flow.settle,
)
