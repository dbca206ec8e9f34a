"""Nippon, as the shared game protocol sees it."""

from collections.abc import Iterator

from core.game import Choice, Prompt, Rules, Standing, Summary
from core.nippon import clock, ending, offers
from core.nippon.actions import ACTIONS
from core.nippon.actions.base import Turn
from core.nippon.components import SCORINGS
from core.nippon.consolidation import Consolidate, Reward, Trade, reward_limit
from core.nippon.corrections import Adjust, ClearCell, GiveTurn, Note, TakeBack
from core.nippon.printed import FIELDS, check_edition
from core.nippon.sample import SAMPLE
from core.nippon.scoring import MoveMarker, Score
from core.nippon.setup import NewGame
from core.nippon.state import Game


def prompt(game: Game) -> Prompt:
    if game.over:
        return Prompt("over", ending.result(game))
    if game.play_has_ended:
        seat = next(seat for seat, player in enumerate(game.players) if not player.final)
        return Prompt("tally", f"Count {game.players[seat].name}'s achievements", seat)
    if clock.scoring_due(game):
        choices = (Choice("Score the regions", Score().as_json()),) if game.regions else ()
        return Prompt("score", f"Time for the {clock.next_scoring(game)}", choices=choices)
    return Prompt("turn", f"{game.players[game.turn].name}'s turn", game.turn, tuple(_turn_choices(game)))


def _turn_choices(game: Game) -> Iterator[Choice]:
    """One legal way to do each action. `offers` lists them all, a part at a time."""
    for action in ACTIONS.values():
        turn = Turn(game, game.turn, action)
        if any(turn.opening_objections()) or action.part.lack(turn):
            continue
        part, workers = next(offers.legal_parts(turn), None), offers.workers_on_offer(game, action.cell)
        if part and workers:
            yield Choice(action.title, action(worker=workers[0], parts=[part]).as_json())
    player = game.players[game.turn]
    empty = next((number for number, token in enumerate(player.multipliers, 1) if not token), None)
    limit = reward_limit(game, len(player.workers))
    command = Consolidate(reward=Reward(multiplier=limit, bonus="yen", achievement=empty) if limit else None)
    if not any(command.objections(game)):
        yield Choice("Consolidate", command.as_json())


def stage(game: Game) -> str:
    if game.play_has_ended:
        return "Finished" if game.over else "Final scoring"
    return "Last turns" if game.turns_left else f"Period {len(game.scorings) + 1} of {SCORINGS}"


def summary(game: Game) -> Summary:
    winners = {player.name for player in game.winners}
    standings = (Standing(each.name, each.vp, each.colour, won=each.name in winners) for each in game.players)
    return Summary(tuple(standings), stage(game), game.over)


RULES: Rules[Game] = Rules(
    kind="nippon",
    title="Nippon",
    state=Game,
    setup=NewGame,
    commands=(
        *ACTIONS.values(),
        *(Consolidate, Trade, MoveMarker, Score, ending.Tally),
        *(Adjust, Note, GiveTurn, ClearCell, TakeBack),
    ),
    prompt=prompt,
    summary=summary,
    fields=lambda edition: FIELDS,
    sample=SAMPLE,
    check_edition=check_edition,
)
