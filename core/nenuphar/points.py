"""Scores, and what an instrument would add to one."""

from core.nenuphar.edition import Contract, contract
from core.nenuphar.pieces import is_gold, kind_of
from core.nenuphar.state import Player, State

_WIN = 100
_ANY_INSTRUMENT = 0.1
"""One that no known contract wants is still kept from the other teams."""


def fulfilled(state: State, player: Player) -> list[int]:
    kinds = {kind_of(instrument) for instrument in player.stage}
    return [card for card in player.contracts if card in player.kept or kinds.issuperset(contract(state, card).kinds)]


def score(state: State, player: Player) -> int:
    if player.left_with is not None:
        return player.left_with
    contracts = sum(contract(state, card).points for card in fulfilled(state, player)) + sum(player.claims)
    luck = player.cards.count("plus") - player.cards.count("minus")
    return contracts + sum(map(is_gold, player.stage)) + luck + player.adjustment + player.head_start


def hint(state: State, player: Player, instrument: str) -> str:
    """What taking the instrument would do: `wins` the game, `completes` a contract, or the empty string."""
    stage = [held for held in player.stage if kind_of(held) != kind_of(instrument)]
    after = player.model_copy(update={"stage": [*stage, instrument]})
    if score(state, after) >= state.target:
        return "wins"
    return "completes" if len(fulfilled(state, after)) > len(fulfilled(state, player)) else ""


def contracts_wanting(state: State, player: Player, instrument: str) -> list[Contract]:
    kind, done = kind_of(instrument), fulfilled(state, player)
    cards = [contract(state, card) for card in player.contracts if card not in done]
    return [] if player.held(kind) else [card for card in cards if kind in card.kinds]


def worth(state: State, player: Player, instrument: str) -> float:
    """In points. A contract's points are shared among the instruments that it still lacks."""
    if hint(state, player, instrument) == "wins":
        return _WIN
    cards = contracts_wanting(state, player, instrument)
    progress = sum(card.points / sum(not player.held(kind) for kind in card.kinds) for card in cards)
    return _ANY_INSTRUMENT + is_gold(instrument) + progress


def is_stalled(state: State) -> bool:
    available = {*state.bag, *(instrument for stock in state.stock.values() for instrument in stock)}
    usable = (state.players[seat].can_use(instrument) for seat in state.order for instrument in available)
    return state.way != "referee" and not any(usable)
