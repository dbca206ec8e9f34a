"""Nenuphar Jazz's `Rules`: its commands, prompt, summary and printed values."""

from core.changes import Document
from core.dialect import Rules, Standing, Summary, commands_in, msg
from core.formats import only_gained_defaults
from core.nenuphar import edition, flow, renaming
from core.nenuphar.alternatives import alternatives
from core.nenuphar.commands import contracts, corrections, fair_play, frogs, instruments, pads, progress, sensors, setup
from core.nenuphar.moves import moves
from core.nenuphar.points import score
from core.nenuphar.prompts import prompt
from core.nenuphar.state import State


def _summary(state: State) -> Summary:
    standings = tuple(
        Standing(player.name, score(state, player), player.colour, won=seat in state.winners)
        for seat, player in enumerate(state.players)
    )
    over = state.phase == "over"
    stage = msg("Ended in round {n}", n=state.round) if over else msg("Round {n}", n=state.round)
    return Summary(standings, stage, over)


def _to_format_2(state: Document) -> None:
    _keep_final_standings(state)
    has_won = any(each["won"] and each["score"] >= 8 for each in state["final_standings"])
    if has_won and state["frogs"] and state["chores"]:
        state["won_in"] = "picks" if state["chores"][-1]["pad"] else "rewards"


def _to_format_4(state: Document) -> None:
    """Picks are no longer taken back by hand, so nothing notes which were forced."""
    wishes = [wish for wish in state.get("wishes", []) if wish["chosen"]]
    state["wishes"] = [{key: wish[key] for key in ("player", "pad", "instrument")} for wish in wishes]
    for chore in state["chores"]:
        chore.pop("chosen", None)


def _keep_final_standings(state: Document) -> None:
    """Format 1 did not store a finished game's scores. This is its scoring, and must not follow `points.py`."""
    printed = {key: entry["value"] for key, entry in state["edition"].items()}
    state["final_standings"] = []
    for seat, player in enumerate(state["players"] if state["phase"] == "over" else []):
        kinds = {each.removesuffix("-gold") for each in player["stage"]}
        points = sum(player["claims"]) + player["adjustment"] + sum(each.endswith("-gold") for each in player["stage"])
        points += player["cards"].count("plus") - player["cards"].count("minus")
        for card in player["contracts"]:
            if str(card) in player["kept"] or kinds.issuperset(printed[f"contract.{card}.instruments"]):
                points += printed[f"contract.{card}.points"]
        points = points if player["left_with"] is None else player["left_with"]
        team = {"name": player["name"], "colour": player["colour"], "human": True}
        state["final_standings"].append(team | {"score": points, "won": seat in state["winners"]})


RULES = Rules(
    kind="nenuphar",
    title="Nenuphar Jazz",
    state=State,
    setup=setup.NewGame,
    commands=commands_in(contracts, frogs, pads, instruments, corrections, sensors, progress, fair_play),
    prompt=prompt,
    summary=_summary,
    fields=edition.fields,
    check_edition=edition.check_edition,
    settle=flow.settle,
    format=4,
    upgrades={1: _to_format_2, 2: only_gained_defaults, 3: _to_format_4},
    moves=moves,
    alternatives=alternatives,
    check_entries=edition.check_contracts_differ,
    reconcile=renaming.keep_contracts,
    follow_values=renaming.keep_instruments,
)
