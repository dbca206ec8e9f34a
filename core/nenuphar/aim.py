"""Which pad is worth most to a thrower, and why. It looks one frog ahead, and takes each team to pick greedily."""

from dataclasses import dataclass
from functools import partial

from core.dialect import msg, plural, sentences
from core.nenuphar import points, ranking
from core.nenuphar.edition import instrument_name
from core.nenuphar.pieces import PADS, STOCK_SIZE, Pad, is_gold, kind_of
from core.nenuphar.ranking import Landing
from core.nenuphar.state import State

_UNKNOWN = ""
"""An instrument that nobody has named."""
_UNKNOWN_WORTH = 0.5
_EARLIER_CHOICE = 0.1
"""What it is worth to choose sooner, when the instruments are not known."""


@dataclass(frozen=True)
class Aim:
    pads: tuple[Pad, ...]
    """Several, if they are worth the same for the same reason."""
    why: str
    instrument: str | None = None


@dataclass(frozen=True)
class _Haul:
    """What one player would take from one pad."""

    instruments: tuple[str, ...]
    worth: float


def best_aim(state: State, seat: int) -> Aim | None:
    """The pads that are worth most to the player. None if they can use nothing at any pad."""
    rated = [each for pad in PADS if (each := _rated(state, seat, pad))]
    if not rated:
        return None
    best, aim = max(rated, key=lambda each: each[0])
    pads = tuple(other.pads[0] for rating, other in rated if (rating, other.why) == (best, aim.why))
    return Aim(pads, aim.why, aim.instrument)


def _rated(state: State, seat: int, pad: Pad) -> tuple[tuple[float, float, float], Aim] | None:
    """Rated by what one more frog gains, then by what it protects, then by what is there at all."""
    frogs = ranking.landings(state)
    now, after = _haul(state, seat, pad, frogs), _haul(state, seat, pad, [*frogs, (seat, pad)])
    alone = _haul(state, seat, pad, [(seat, pad)])
    if not alone.instruments:
        return None
    rating = (round(after.worth - now.worth, 6), now.worth, alone.worth)
    if after.worth > now.worth:
        gained = next((each for each in after.instruments if each not in now.instruments), after.instruments[-1])
        why = sentences(_standing(state, seat, pad, after), _use_of(state, seat, gained))
        return rating, Aim((pad,), why, gained or None)
    if now.instruments:
        return rating, Aim((pad,), msg("One more frog there makes your pick harder to steal."))
    why = sentences(msg("It takes more than one frog to get a pick there."), _use_of(state, seat, alone.instruments[0]))
    return rating, Aim((pad,), why, alone.instruments[0] or None)


def _haul(state: State, seat: int, pad: Pad, frogs: list[Landing]) -> _Haul:
    unknown = STOCK_SIZE if state.way == "referee" else state.unnamed[pad]
    left = [*state.stock[pad], *[_UNKNOWN] * unknown]
    for pick in ranking.plan(state, pad, frogs):
        player, worth = state.players[pick.player], partial(_worth, state, pick.player)
        taken: list[str] = []
        for each in sorted(left, key=worth, reverse=True):
            is_usable = not each or (player.can_use(each) and kind_of(each) not in map(kind_of, taken))
            if is_usable and len(taken) < pick.takes:
                taken.append(each)
                left.remove(each)
        if pick.player == seat:
            sooner = _EARLIER_CHOICE if taken and unknown and pick.wave == 1 else 0
            return _Haul(tuple(taken), sum(map(worth, taken)) + sooner)
    return _Haul((), 0)


def _worth(state: State, seat: int, instrument: str) -> float:
    return points.worth(state, state.players[seat], instrument) if instrument else _UNKNOWN_WORTH


def _standing(state: State, seat: int, pad: Pad, after: _Haul) -> str:
    if len(after.instruments) == STOCK_SIZE:
        return msg("One more frog there takes both instruments.")
    if not ranking.ranked(state, pad):
        return msg("Nobody is there yet.")
    if ranking.ranked(state, pad, [*ranking.landings(state), (seat, pad)])[0][0] == seat:
        return msg("A frog there gives you the first pick.")
    return msg("A frog there still gets you an instrument.")


def _use_of(state: State, seat: int, instrument: str) -> str:
    if not instrument:
        return ""
    player, name = state.players[seat], instrument_name(state, instrument)
    if hint := points.hint(state, player, instrument):
        wins = msg("With {instrument}, you would win the game.", instrument=name)
        return wins if hint == "wins" else msg("With {instrument}, you would complete a contract.", instrument=name)
    if is_gold(instrument):
        return msg("With {instrument}, you would score a point.", instrument=name)
    if wanting := len(points.contracts_wanting(state, player, instrument)):
        return plural(
            "You need {instrument} for {n} contract.",
            "You need {instrument} for {n} contracts.",
            wanting,
            instrument=name,
        )
    return msg("You do not have {instrument} yet.", instrument=name)
