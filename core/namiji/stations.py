"""The kinds of stop on the Sea Route, and the categories of the score."""

from typing import Literal, get_args

from core.dialect import counter, msg

Panorama = Literal["dolphin", "octopus", "whale"]
Station = Literal["angling", "net", "crustacean", "whirlpool", "rock", Panorama]
"""The kinds of station. Each has a column on an Automa's mat."""
Nine = Literal[Station, "dock"]
"""What an Action card can show with "=9"."""
Stop = Literal[Nine, "port"]

PANORAMAS: tuple[Panorama, ...] = get_args(Panorama)
STATIONS: tuple[Station, ...] = get_args(Station)
NINES: tuple[Nine, ...] = get_args(Nine)

NAMES: dict[str, str] = {
    "angling": msg("Angling"),
    "net": msg("Net Casting"),
    "crustacean": msg("Crustacean"),
    "whirlpool": msg("Whirlpool"),
    "rock": msg("Sacred Rock"),
    "dolphin": msg("Dolphin"),
    "octopus": msg("Octopus"),
    "whale": msg("Whale"),
    "dock": msg("Dock"),
    "port": msg("Port"),
}

Category = Literal["rack", "crustaceans", "panoramas", "bonus", "dock", "other", "early_bird", "rocks", "offerings"]
CATEGORIES: dict[Category, str] = {
    "rack": msg("Fish rack"),
    "crustaceans": msg("Crustaceans"),
    "panoramas": msg("Panoramas"),
    "bonus": msg("Bonus cards"),
    "dock": msg("Dock cards"),
    "other": msg("Other points"),
    "early_bird": msg("Early Bird"),
    "rocks": msg("Sacred Rocks"),
    "offerings": msg("Offering penalty"),
}


point_count = counter("{n} point", "{n} points")
offering_count = counter("{n} Offering", "{n} Offerings")
rock_count = counter("{n} Sacred Rock card", "{n} Sacred Rock cards")


def as_station(stop: Stop) -> Station | None:
    return next((station for station in STATIONS if station == stop), None)


def as_panorama(stop: Stop) -> Panorama | None:
    return next((panorama for panorama in PANORAMAS if panorama == stop), None)
