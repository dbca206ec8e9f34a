"""A game of Nenuphar Jazz as spectators see it."""

from core.game import Position
from core.messages import msg
from core.nenuphar import points, ranking, throws
from core.nenuphar.edition import kind_name
from core.nenuphar.pieces import KINDS, PADS, is_gold, kind_of
from core.nenuphar.state import State, ThrownFrog
from server.games.nenuphar.icons import icons
from server.show.scoreboard import Lane, Prize, Scoreboard, ShownBox, ShownFrog


def scoreboard(position: Position[State]) -> Scoreboard:
    state = position.state
    lanes = tuple(_lane(state, seat) for seat in range(len(state.players)))
    return Scoreboard(lanes, msg("First to {n} points", n=state.target), state.target, _box(state))


def _box(state: State) -> ShownBox:
    frogs = tuple(_frog(state, frog) for frog in state.frogs)
    # Misses that nobody entered are known only once the round is scored.
    is_scored = state.phase not in ("draft", "restock", "throwing") and (bool(frogs) or state.phase != "over")
    scored = throws.tally(state)[str(state.round)]["throws"] if is_scored else {}
    made = tuple(
        max(sum(frog.seat == seat for frog in frogs), scored.get(player.name, 0))
        for seat, player in enumerate(state.players)
    )
    leaders: dict[str, int] = {pad: seat for pad in PADS if (seat := ranking.leader(state, pad)) is not None}
    layout = state.scene
    return ShownBox(state.round, frogs, made, layout, leaders)


def _frog(state: State, frog: ThrownFrog) -> ShownFrog:
    return ShownFrog(
        frog.id,
        frog.owner,
        frog.place,
        frog.xy,
        hit=frog.place != "bottom",
        in_order=throws.is_followed(state),
        doubted=frog.is_doubted,
        after_gap=frog.owner is not None and state.players[frog.owner].thrown_again > 0,
    )


def _lane(state: State, seat: int) -> Lane:
    player = state.players[seat]
    if player.left_with is not None:
        return Lane(note=msg("Left the game"))
    on_offer = (each for stock in state.stock.values() for each in stock if player.can_use(each))
    is_one_short = points.score(state, player) == state.target - 1
    can_win = is_one_short or any(points.hint(state, player, each) == "wins" for each in on_offer)
    return Lane(
        match_point=can_win and state.phase != "over", prizes=_band(state, seat) if seat in state.winners else ()
    )


def _band(state: State, seat: int) -> tuple[Prize, ...]:
    names = {kind: kind_name(state, kind) for kind in KINDS}
    looks = icons(names)
    return tuple(
        Prize(
            names[kind_of(each)],
            f"/static/nenuphar/drawings.svg#{looks[kind_of(each)].drawing or 'frog'}",
            is_gold(each),
        )
        for each in state.players[seat].stage
    )
