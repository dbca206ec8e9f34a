"""What each house rule is called, so that a game always says how it differs from the rulebook."""

from core.dialect import msg, plural
from core.nenuphar.pieces import POINTS_TO_WIN
from core.nenuphar.state import HouseRule, State

READINGS: dict[HouseRule, str] = {
    "majority_takes_both": msg("The one team with the most frogs on a pad takes both instruments."),
    "pad_by_pad": msg("One pad is finished before the next. The first player chooses their order."),
    "gift_to_competitor": msg(
        "An instrument drawn against a competitor goes to that competitor. If they have one already, they lose both."
    ),
    "contracts_stay_fulfilled": msg("A completed contract keeps its points, even if you lose one of its instruments."),
}
"""Other ways to read the rulebook where it is silent."""


def in_play(state: State) -> list[str]:
    """A sentence for each house rule of this game."""
    rules: list[str] = []
    if state.target != POINTS_TO_WIN:
        rules.append(msg("Shorter game: the first to {n} points wins.", n=state.target))
    for seat in state.order:
        rules += help_for(state, seat)
    return rules + [READINGS[rule] for rule in state.house_rules]


def help_for(state: State, seat: int) -> list[str]:
    player, name = state.players[seat], state.name(seat)
    rules: list[str] = []
    if n := player.head_start:
        rules.append(
            plural("{name} has a head start of {n} point.", "{name} has a head start of {n} points.", n, name=name)
        )
    if player.second_throw:
        rules.append(msg("{name} throws a frog a second time if it misses the pads.", name=name))
    return rules


def announced(rules: list[str]) -> str:
    """For the log. Empty if there are none."""
    return plural("House rule: {rules:space}", "House rules: {rules:space}", len(rules), rules=rules) if rules else ""
