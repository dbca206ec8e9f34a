"""What follows when a printed value that the game has already used is changed.

VP, track steps and factories last, so they follow. Yen, coal and goods that were paid or spent stay as played.
"""

from collections.abc import Iterator
from contextlib import suppress

from core.dialect import BaseState, Edition, Journal, MissingValue, msg, sentences
from core.nippon import components as c
from core.nippon.arithmetic import scored_again
from core.nippon.commands import ending
from core.nippon.edition import LONGEST_TRACK, contract_keys, money_symbol_keys, vp_keys
from core.nippon.state import Player, State

_SCORING_RULES = ("rule.place_needs_token", "rule.tie_holds_best_place")


def follow_values(journal: Journal[State], before: Edition) -> None:
    state, old = journal.state, BaseState(edition=before)
    said = [line for player in state.players for line in _follow_player(state, old, player)]
    said += [line for number in range(1, len(state.scorings) + 1) if (line := _follow_scoring(state, old, number))]
    if said:
        journal.record("rescored", sentences(*said))
    # A value that was just blanked leaves the final scores as they are, until it is entered again.
    with suppress(MissingValue):
        ending.recount(journal)


def _follow_player(state: State, old: BaseState, player: Player) -> Iterator[str]:
    def rise(key: str) -> int:
        was, now = old.known(key), state.known(key)
        return 0 if was is None or now is None else int(now - was)

    for factory in player.factories:
        was, now = (printed.known(f"coal.{factory.good}") for printed in (old, state))
        # An ability's discount is kept, unless a blank in between has hidden it.
        if now is not None and (coal := now - (factory.coal if was is None else was)):
            factory.coal = max(0, factory.coal + coal)
            values = {"name": player.name, "factory": c.factory_name(factory.good), "coal": factory.coal}
            yield msg("{name}'s {factory} now burns {coal} coal.", **values)
    steps = sum(rise(key) for each in c.VEHICLES for key in money_symbol_keys(each)[: player.built(each)])
    for number in player.contracts_done:
        *_, vp_key, steps_key = contract_keys(number)
        steps += rise(steps_key)
        if vp := player.gain("vp", rise(vp_key)):
            yield msg("{name}'s completed contract changes by {vp:+} VP.", name=player.name, vp=vp)
    if steps:
        top = state.known("track.money.length") or LONGEST_TRACK
        player.steps["money"] = max(1, min(top, player.steps["money"] + steps))
        yield msg("{name}'s money marker belongs on step {n}.", name=player.name, n=player.steps["money"])
    for track, lost in player.lost_steps.items():
        if (regained := min(lost, rise(f"track.{track}.length"))) > 0:
            player.steps[track] += regained
            player.lost_steps[track] -= regained
            values = {"name": player.name, "track": c.TRACK_NAMES[track], "n": player.steps[track]}
            yield msg("{name}'s marker on the {track} belongs on step {n}.", **values)


def _follow_scoring(state: State, old: BaseState, number: int) -> str:
    table = [state.known(key) for key in vp_keys(number)]
    if None in table or all(old.known(key) == state.known(key) for key in (*vp_keys(number), *_SCORING_RULES)):
        return ""
    scores = state.scorings[number - 1]
    state.scorings[number - 1] = again = {name: scored_again(state, score, table) for name, score in scores.items()}
    gains = [sum(again[name].vp(seat) - scores[name].vp(seat) for name in scores) for seat in range(len(state.players))]
    for player, gain in zip(state.players, gains, strict=True):
        player.gain("vp", gain)
    return msg("The {scoring} is counted again.", scoring=c.SCORING_NAMES[number - 1]) if any(gains) else ""
