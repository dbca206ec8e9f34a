"""Nippon's `Rules`: its commands, prompt, summary and printed values."""

from core.dialect import Rules, Standing, Summary, commands_in, msg
from core.formats import only_gained_defaults
from core.nippon.commands import consolidation, corrections, ending, scoring, setup
from core.nippon.commands.actions import ACTIONS
from core.nippon.edition import FIELDS, check_edition, check_entries
from core.nippon.mended_values import follow_values
from core.nippon.moves import moves
from core.nippon.prompts import prompt
from core.nippon.sample import SAMPLE
from core.nippon.state import State
from core.nippon.upgrades import note_the_ships


def stage(state: State) -> str:
    if state.play_has_ended:
        return msg("Finished") if state.over else msg("Final count")
    return msg("Last turns") if state.turns_left else msg("Before scoring {n}", n=len(state.scorings) + 1)


def summary(state: State) -> Summary:
    winners = {player.name for player in state.winners}
    standings = (Standing(each.name, each.vp, each.colour, won=each.name in winners) for each in state.players)
    return Summary(tuple(standings), stage(state), state.over)


RULES = Rules(
    kind="nippon",
    title="Nippon",
    state=State,
    setup=setup.NewGame,
    commands=[*ACTIONS.values(), *commands_in(consolidation, scoring, ending, corrections)],
    prompt=prompt,
    summary=summary,
    fields=lambda _: FIELDS,
    sample=SAMPLE,
    check_edition=check_edition,
    check_entries=check_entries,
    moves=moves,
    follow_values=follow_values,
    format=3,
    upgrades={1: note_the_ships, 2: only_gained_defaults},
)
