"""Makes the decisions when the demo plays itself: greedy picks, and savings by chance."""

from random import Random
from typing import Any

from core.game import Position
from core.nenuphar import savings
from core.nenuphar.points import is_stalled, worth
from core.nenuphar.state import State
from core.prompts import Choice


def decide(game: Position[State], random: Random) -> dict[str, Any] | None:
    state, prompt = game.state, game.prompt
    if prompt.kind in ("over", "paused"):
        return None
    if is_stalled(state):
        return {"type": "finish"}
    if prompt.kind == "savings":
        chosen = {seat: random.choice(savings.options(state, seat)) for seat in savings.deciders(state)}
        return {"type": "save", "decisions": [{"player": s, "save": c.save, "card": c.card} for s, c in chosen.items()]}
    if prompt.kind in ("pick", "leftover"):
        return max(prompt.choices, key=lambda choice: _worth(state, prompt.who or 0, choice)).command
    if prompt.kind in ("draft", "restock"):
        return prompt.choices[-1].command
    return (prompt.choices[0] if prompt.kind == "question" else random.choice(prompt.choices)).command


def _worth(state: State, seat: int, choice: Choice) -> float:
    instrument = choice.command.get("instrument")
    return worth(state, state.players[seat], instrument) if instrument else 0
