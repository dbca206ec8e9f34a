"""Panorama parts, and the Bonus cards that humans and Automas race for."""

from core.dialect import Journal, msg
from core.namiji import mats
from core.namiji.state import Instruction, Player, State, instruct
from core.namiji.stations import NAMES, Panorama, point_count


def part_points(state: State, panorama: Panorama) -> list[int]:
    return list(state.need(f"panorama.{panorama}"))


def has_finished(state: State, player: Player, panorama: Panorama) -> bool:
    if not player.human:
        return mats.at_top(state, player, panorama)
    return player.parts.get(panorama, 0) >= len(part_points(state, panorama))


def has_parts_left(state: State, player: Player, panorama: Panorama) -> bool:
    """An Automa's column that is known only up to the marker is neither finished nor known to have parts left."""
    if not player.human:
        return player.height(panorama) < len(mats.column(state, player, panorama).numbers)
    return not has_finished(state, player, panorama)


def give_bonus(state: State, panorama: Panorama, seat: int | None) -> None:
    """Moves the Bonus card and its points. None puts it back."""
    points = state.need("panorama.bonus")
    if (holder := state.bonus.pop(panorama, None)) is not None:
        state.players[holder].gain("bonus", -points)
    if seat is not None:
        state.bonus[panorama] = seat
        state.players[seat].gain("bonus", points)


def review_bonus(journal: Journal[State], panorama: Panorama, seat: int) -> None:
    """After a correction to this player's panorama: a free Bonus card is theirs, and an unearned one passes on."""
    state, holder = journal.state, journal.state.bonus.get(panorama)
    in_order = dict.fromkeys([*state.finishers.get(panorama, []), *range(len(state.players))])
    finishers = [each for each in in_order if has_finished(state, state.players[each], panorama)]
    state.finishers[panorama] = finishers
    values = {"name": state.players[seat].name, "station": NAMES[panorama]}
    if holder == seat and seat not in finishers:
        text = msg("{name} has not finished the {station} panorama after all, and gives back its Bonus card.", **values)
        _hand_over(journal, panorama, seat, None, text)
    elif holder is not None or seat not in finishers:
        return
    for heir in [seat] if seat in finishers else finishers[:1]:
        values["name"] = state.players[heir].name
        text = msg("{name} has finished the {station} panorama, and takes its Bonus card.", **values)
        _hand_over(journal, panorama, heir, heir, text)


def _hand_over(journal: Journal[State], panorama: Panorama, seat: int, holder: int | None, text: str) -> None:
    before = journal.state.players[seat].score
    give_bonus(journal.state, panorama, holder)
    instruct(journal, "bonus_card", Instruction(who=seat, text=text), points=journal.state.players[seat].score - before)


def claim_bonus(state: State, panorama: Panorama, seat: int) -> str:
    """For a player who has just finished the panorama. Returns the chore."""
    name, station = state.players[state.bonus.get(panorama, seat)].name, NAMES[panorama]
    state.finishers.setdefault(panorama, []).append(seat)
    if panorama in state.bonus:
        return msg("{name} already has the {station} Bonus card.", name=name, station=station)
    give_bonus(state, panorama, seat)
    values = {"name": name, "station": station, "points": point_count(state.need("panorama.bonus"))}
    return msg("Give {name} the {station} Bonus card. The total includes its {points}.", **values)
