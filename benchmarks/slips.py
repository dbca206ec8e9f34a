"""Games with one slip in their entry, and players who mend it by answering each question with what really happened.

Two games run side by side: the one that was entered, and the one on the table. Both get the draws that the app made.
The players go on entering what happens, until the app refuses something and so shows them the slip.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from itertools import product
from math import inf
from random import Random
from typing import Any, NamedTuple

from core.draws import SeenDraws
from core.errors import RuleError
from core.game import Position, Rules
from core.journal import Event
from core.past import Past
from server.games import COMPANIONS
from server.play.amend_draft import AmendDraft
from server.play.amending import Preview
from server.play.games import Games
from server.storage.games import Step

Command = dict[str, Any]
_TEAMS = [{"name": colour.title(), "colour": colour} for colour in ("red", "blue", "yellow")]
WAYS: dict[str, Command] = {
    "nenuphar-referee": {"players": _TEAMS, "way": "referee"},
    "nenuphar-real": {"players": _TEAMS[:2], "way": "real"},
    "nenuphar-drawn": {"players": _TEAMS[:2], "way": "drawn"},
    "namiji-solo": {"players": ["Ann"], "play_on": True},
    "namiji-real-cards": {"players": ["Ann"], "real_cards": True},
    "namiji-sheet": {"players": ["Ann", "Ben"], "mode": "sheet"},
    "nippon-turns": {"players": _TEAMS[:2]},
    "nippon-scorings": {"players": _TEAMS[:2], "mode": "scorings"},
    "drills-called": {"players": _TEAMS[:2], "drill": "called"},
    "drills-round": {"players": _TEAMS[:2], "drill": "round"},
}
_MOST_STEPS_BEFORE, _MOST_STEPS_AFTER, _MOST_ASIDES = 30, 12, 3
_TURNS = ("throw", "sail", "turn", "whose_turn", "flip", "automa_turn", "score", "result")
"""Prompts for a whole turn. Nobody would leave one out, or make one up, without seeing that something is wrong."""
_DRAWS = ("restock", "draft")
"""Prompts for a piece in hand. Nobody would name one that they did not draw."""
_PLACES = ("treble", "bass", "alto", "bottom")


@dataclass(frozen=True)
class Happened:
    command: Command
    step: int | None
    """The step that it was entered as. None if the app did not ask for it."""


@dataclass
class Slip:
    entered: list[Past[Any]]
    at: int
    """How many steps were entered before the slip."""
    happened: list[Happened]
    """From the slip on."""
    amend: Command

    def store(self, games: Games, game: str) -> str:
        steps = [Step(id=str(past.step), at=0, command=past.command, events=list(past.events)) for past in self.entered]
        rules = self.entered[0].later.rules
        games.store(game, rules, steps, rules.format)
        return game

    def table(self) -> Position[Any]:
        draws = {past.step: [draw for event in past.events for draw in event.draws] for past in self.entered[self.at :]}
        seen = SeenDraws(draw for own in draws.values() for draw in own if draw[0])
        position = self.entered[self.at - 1].later
        for each in self.happened:
            seen.waiting[""].clear()
            seen.waiting[""].extend(value for name, value in draws.get(each.step or 0, ()) if not name)
            position = position.after(position.decide(each.command, seen))
        return position


class Mend(NamedTuple):
    amend: Command
    questions: int
    position: Position[Any]


def slips(way: str, seed: int = 0) -> Iterator[Slip]:
    rules, random = rules_of(way), Random(f"{way}/{seed}")
    while True:
        start = Position(rules)
        game = _then([], WAYS[way], start, rules.start(WAYS[way], rules.sample_edition(), random.randrange(999)))
        for _ in range(random.randrange(4 if way == "nippon-scorings" else _MOST_STEPS_BEFORE)):
            if command := move(game[-1].later, random):
                game = _then(game, command)
        with suppress(RuleError):  # The app may refuse the slip itself.
            if slip := _slipped(game, random):
                while len(slip.entered) - slip.at < _MOST_STEPS_AFTER and (longer := _one_step_on(slip, random)):
                    slip = longer
                yield slip


def rules_of(way: str) -> Rules[Any]:
    return COMPANIONS[way.partition("-")[0]].rules


def mended(slip: Slip, preview: Callable[[Command], Preview]) -> Mend:
    draft, questions = AmendDraft.of(slip.amend), 0
    really = {each.step: each.command for each in slip.happened}
    untold = [index for index, each in enumerate(slip.happened) if each.step is None]

    def answer(position: Position[Any], before: float) -> Command | None:
        """The first thing that happened unasked before that step, and that the game now takes."""
        for index in untold:
            if all((each.step or 0) < before for each in slip.happened[:index]):
                with suppress(RuleError):
                    position.decide(slip.happened[index].command)
                    untold.remove(index)
                    return slip.happened[index].command
        return None

    while (seen := preview(draft.command)).misfits:
        misfit, questions = seen.misfits[0], questions + 1
        missing = answer(seen.before(misfit.step).position, misfit.step)
        longer = (
            draft.adding(misfit.step, missing) if missing else draft.replacing(misfit.step, really.get(misfit.step))
        )
        if longer == draft:
            raise AssertionError(f"What really happened at step {misfit.step} is refused: {misfit.message}")
        draft = longer
    position = seen.timeline.position
    while missing := answer(position, inf):  # The game's own page goes on with whatever is still open.
        position, questions = position.play(missing), questions + 1
    return Mend(draft.command, questions, position)


def move(position: Position[Any], random: Random) -> Command | None:
    """A legal step, as a player might take it."""
    rules, prompt = position.rules, position.prompt
    for _ in range(0 if position.summary.over else 10):
        with suppress(RuleError):
            if prompt.kind == "throw" and rules.kind == "nenuphar" and prompt.who is not None:
                command = {"type": "add_frog", "player": prompt.who, "place": random.choice(_PLACES)}
            elif rules.kind == "nippon" and not prompt.choices:
                command = _nippon_count(position, random)
            elif prompt.choices:
                # Short moves make a long journey, and a player passes only when there is nothing to take.
                choices = [each for each in prompt.choices if each.command["type"] != "pass"] or prompt.choices
                command = random.choice(choices[:3] if prompt.kind == "sail" else choices).command
            else:
                return None
            position.decide(command)
            return rules.read_command(command).as_json()
    return None


def _nippon_count(position: Position[Any], random: Random) -> Command:
    state = position.state
    if position.prompt.kind == "tally":
        board = {"money_track": random.randrange(12, 20), "colours": random.randrange(4), "rewards": [0] * 9}
        counts = [random.randrange(3) for _ in range(9)]
        return {"type": "tally", "player": position.prompt.who, "counts": counts, "board": board}

    def cell() -> Command | None:
        return random.choice([None, {"player": random.randrange(2), "value": random.randint(1, 7)}])

    tapped = {name: {"cells": [cell() for _ in range(8)]} for name in ("yen", "coal", "schemes", "vp")}
    readings = [{"vp": player.vp + random.randrange(9)} for player in state.players]
    return {"type": "score", "tapped": tapped, "vp_before": readings}


def _then(
    game: list[Past[Any]], command: Command, position: Position[Any] | None = None, events: list[Event] | None = None
) -> list[Past[Any]]:
    position = position or game[-1].later
    events = events or position.decide(command)
    return [*game, Past(len(game) + 1, command, events, position, position.after(events))]


def _slipped(game: list[Past[Any]], random: Random) -> Slip | None:
    at, step = len(game), len(game) + 1
    right, wrong = move(game[-1].later, random), move(game[-1].later, random)
    if not right or not wrong:
        return None
    kind = random.choice(["wrong", "wrong", "never happened", "forgotten"])
    if kind == "never happened":
        return Slip(_then(game, wrong), at, [], {"step": step, "command": None})
    if kind == "wrong":
        slip = Slip(_then(game, wrong), at, [Happened(right, step)], {"step": step, "command": right})
    elif following := move(game[-1].later.play(right), random):
        happened = [Happened(right, 0), Happened(following, step)]
        slip = Slip(_then(game, following), at, happened, {"step": step, "add_before": [right]})
    else:
        return None
    slip.table()
    return slip if right != wrong else None


def _one_step_on(slip: Slip, random: Random) -> Slip | None:
    """Where the app and the table ask different questions, each first gets answers that the other does not."""
    on_table, in_app = _asides(slip.table(), random, _TURNS), _asides(slip.entered[-1].later, random, _TURNS + _DRAWS)
    for (untold, table), (needless, app) in sorted(
        product(on_table, in_app), key=lambda both: len(both[0][0] + both[1][0])
    ):
        if _asks(table) == _asks(app) and (command := move(table, random)):
            if untold and command["type"] == "skip_restock":
                break  # Players who leave the draws for later have not named any that the app did not ask for.
            with suppress(RuleError):
                entered = reduce(_then, [*needless, command], slip.entered)
                happened = [*slip.happened, *(Happened(each, None) for each in untold), Happened(command, len(entered))]
                longer = Slip(entered, slip.at, happened, slip.amend)
                longer.table()
                return longer
            break
    return None


def _asks(position: Position[Any]) -> str:
    """Namiji's points are those of the last move, even if the app puts the wrong name in its question."""
    text = position.prompt.text
    return text.partition(":")[2] if position.prompt.kind in ("points", "catch") else text


def _asides(
    position: Position[Any], random: Random, until: tuple[str, ...]
) -> list[tuple[list[Command], Position[Any]]]:
    """The game after no answer, one answer and so on, up to a prompt of one of these kinds."""
    found = [(list[Command](), position)]
    while len(found) <= _MOST_ASIDES and position.prompt.kind not in until and (command := move(position, random)):
        position = position.play(command)
        found.append(([*found[-1][0], command], position))
    return found
