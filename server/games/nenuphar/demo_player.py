"""Makes the decisions when the demo plays itself: greedy picks, and savings by chance."""

from random import Random
from typing import Any

from core.game import Choice, Position
from core.nenuphar import savings
from core.nenuphar.edition import contract
from core.nenuphar.pieces import is_gold, kind_of
from core.nenuphar.points import hint, is_stalled
from core.nenuphar.state import State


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


def _worth(state: State, seat: int, choice: Choice) -> tuple[bool, bool, bool, int]:
    player, instrument = state.players[seat], choice.command.get("instrument")
    if not instrument:
        return False, False, False, -1
    wanted_by = sum(kind_of(instrument) in contract(state, card).kinds for card in player.contracts)
    gain = hint(state, player, instrument)
    return gain == "wins", gain == "completes", is_gold(instrument), wanted_by
