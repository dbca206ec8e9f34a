"""Panorama parts, and the Bonus cards that humans and Automas race for."""

from core.dialect import msg
from core.namiji.state import Player, State
from core.namiji.stations import NAMES, Panorama


def part_points(state: State, panorama: Panorama) -> list[int]:
    return list(state.need(f"panorama.{panorama}"))


def has_finished(state: State, human: Player, panorama: Panorama) -> bool:
    return human.parts.get(panorama, 0) >= len(part_points(state, panorama))


def give_bonus(state: State, panorama: Panorama, seat: int | None) -> None:
    """Moves the Bonus card and its points. None puts it back."""
    points = state.need("panorama.bonus")
    if (holder := state.bonus.pop(panorama, None)) is not None:
        state.players[holder].gain("bonus", -points)
    if seat is not None:
        state.bonus[panorama] = seat
        state.players[seat].gain("bonus", points)


def claim_bonus(state: State, panorama: Panorama, seat: int) -> str:
    """For a player who has just finished the panorama. Returns the chore."""
    name, station = state.players[state.bonus.get(panorama, seat)].name, NAMES[panorama]
    if panorama in state.bonus:
        return msg("{name} already has the {station} Bonus card.", name=name, station=station)
    give_bonus(state, panorama, seat)
    points = state.need("panorama.bonus")
    values = {"name": name, "station": station, "points": points}
    return msg("Give {name} the {station} Bonus card, worth {points} of those points.", **values)
