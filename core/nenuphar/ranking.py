"""Who picks from which pad, and in what order."""

from collections import Counter
from collections.abc import Iterable

from core.dialect import msg
from core.nenuphar.pieces import PADS, STOCK_SIZE, Pad, frog_count
from core.nenuphar.state import Pick, State

Landing = tuple[int | None, str | None]
"""A frog's owner and place."""


def landings(state: State) -> list[Landing]:
    return [(frog.owner, frog.place) for frog in state.frogs]


def ranked(state: State, pad: Pad, frogs: Iterable[Landing] | None = None) -> list[tuple[int, int]]:
    """Each team on the pad with its frogs: most first, and ties clockwise from the first player."""
    counts = Counter(owner for owner, place in (landings(state) if frogs is None else frogs) if place == pad)
    return sorted(((seat, counts[seat]) for seat in state.order if counts[seat]), key=lambda team: -team[1])


def leader(state: State, pad: Pad) -> int | None:
    return next((seat for seat, _ in ranked(state, pad)), None)


def plan(state: State, pad: Pad, frogs: Iterable[Landing] | None = None) -> list[Pick]:
    teams = ranked(state, pad, frogs)
    picks = [Pick(pad=pad, player=seat, wave=wave) for wave, (seat, _) in enumerate(teams, 1)]
    if len(teams) == 1:
        picks[0].takes = min(STOCK_SIZE, teams[0][1])
    elif teams and "majority_takes_both" in state.house_rules and teams[0][1] > teams[1][1]:
        picks[0].takes = STOCK_SIZE
    return picks


def due(state: State) -> list[Pick]:
    """The picks of the player whose turn it is. Empty while the first player must choose a pad."""
    picks = state.picks
    if "pad_by_pad" in state.house_rules:
        picks = [pick for pick in picks if pick.pad == state.open_pad]
    if not picks:
        return []
    first = min(picks, key=lambda pick: (pick.wave, state.order.index(pick.player)))
    return [pick for pick in picks if (pick.wave, pick.player) == (first.wave, first.player)]


def waiting_pads(state: State) -> list[Pad]:
    return [pad for pad in PADS if any(pick.pad == pad for pick in state.picks)]


def reason(state: State, pad: Pad, seat: int) -> str:
    """Why this team picks where it does."""
    teams = ranked(state, pad)
    index = [team for team, _ in teams].index(seat)
    name, frogs = state.name(seat), teams[index][1]
    if len(teams) == 1:
        return msg("{name} is alone there, with {frogs}.", name=name, frogs=frog_count(frogs))
    if index:
        return msg(
            "{name} picks after {others:and}.", name=name, others=[state.name(team) for team, _ in teams[:index]]
        )
    if tied := [state.name(team) for team, count in teams[1:] if count == frogs]:
        return msg(
            "{name} has as many frogs as {others:and}, but comes earlier in the turn order.", name=name, others=tied
        )
    return msg("{name} has the most frogs there: {most} against {next}.", name=name, most=frogs, next=teams[1][1])


def sure_pickers(state: State, pad: Pad) -> list[Pick]:
    """The teams that get the pad's two instruments, if each can use one."""
    picks = plan(state, pad)
    return [pick for index, pick in enumerate(picks) if sum(each.takes for each in picks[:index]) < STOCK_SIZE]


def picking_order(state: State) -> list[Pick]:
    """Those teams of all three pads, in the order in which they take their instruments."""
    picks = [pick for pad in PADS for pick in sure_pickers(state, pad)]
    if "pad_by_pad" in state.house_rules:
        return picks
    return sorted(picks, key=lambda pick: (pick.wave, state.order.index(pick.player)))
