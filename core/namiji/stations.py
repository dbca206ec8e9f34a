"""The kinds of stop on the Sea Route, and the categories of the score."""

from typing import Literal, get_args

Panorama = Literal["dolphin", "octopus", "whale"]
Station = Literal["angling", "net", "crustacean", "whirlpool", "rock", Panorama]
"""Each has a column on an Automa's mat."""
Nine = Literal[Station, "dock"]
"""What an Action card can show with "=9"."""
Stop = Literal[Nine, "port"]

PANORAMAS: tuple[Panorama, ...] = get_args(Panorama)
STATIONS: tuple[Station, ...] = get_args(Station)
NINES: tuple[Nine, ...] = get_args(Nine)

NAMES: dict[str, str] = {
    "angling": "Angling",
    "net": "Net Casting",
    "crustacean": "Crustacean",
    "whirlpool": "Whirlpool",
    "rock": "Sacred Rock",
    "dolphin": "Dolphin",
    "octopus": "Octopus",
    "whale": "Whale",
    "dock": "Dock",
    "port": "Port",
}

Category = Literal["rack", "crustaceans", "panoramas", "bonus", "dock", "other", "early_bird", "rocks", "offerings"]
CATEGORIES: dict[Category, str] = {
    "rack": "Fish rack",
    "crustaceans": "Crustaceans",
    "panoramas": "Panoramas",
    "bonus": "Bonus cards",
    "dock": "Dock cards",
    "other": "Other points",
    "early_bird": "Early Bird",
    "rocks": "Sacred Rocks",
    "offerings": "Offering penalty",
}


def ordinal(number: int) -> str:
    ending = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def as_station(stop: Stop) -> Station | None:
    return next((station for station in STATIONS if station == stop), None)


def as_panorama(stop: Stop) -> Panorama | None:
    return next((panorama for panorama in PANORAMAS if panorama == stop), None)
