"""Namiji's `Rules`: its commands, prompt, summary and printed values."""

from collections.abc import Iterator, Mapping
from typing import Any

from core.changes import Change, Document
from core.dialect import Rules, Standing, Summary, commands_in, msg
from core.formats import only_gained_defaults
from core.namiji import edition, flow, harbours, mended_values, moves, prompts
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


def _mark_racks_as_incomplete(state: Document) -> None:
    """Format 1 kept a rack's points, but not its fish."""
    for player in state["players"]:
        player["rack_has_gaps"] = "rack" in player.get("ledger", {})


def _unrecorded_gains(before: Document, command: Mapping[str, Any]) -> Iterator[Change]:
    """Format 1 did not note what a rack or a catch was scored for, which a mended printed value needs."""
    if owed := before.get("owed"):
        path, player = ["players", owed["who"]], before["players"][owed["who"]]
        if command.get("type") == "rack":
            gain = {"stop": owed["stop"], "lines": command.get("lines", [])}
            yield [[*path, "rack_gains"], [*player.get("rack_gains", []), gain]]
        elif command.get("type") == "catch":
            yield [[*path, "crustaceans"], player.get("crustaceans", 0) + command["tokens"]]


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
    moves=moves.moves,
    follow_values=mended_values.follow_values,
    reconcile=mended_values.separate_mats,
    format=3,
    upgrades={1: _mark_racks_as_incomplete, 2: only_gained_defaults},
    unrecorded={1: _unrecorded_gains},
)
