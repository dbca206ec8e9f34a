"""Namiji's edition data. Only published or assumed values have a default: the rest are asked for."""

from collections.abc import Iterator
from functools import cache
from typing import Any, Literal

from core.edition import Edition, Field, Value
from core.errors import Malformed
from core.namiji.stations import NAMES, NINES, STATIONS, ordinal
from core.words import counted

Mat = Literal["pink", "other"]
Side = Literal["normal", "hard"]
Box = Literal["stonemaier", "funforge_aquamarine", "funforge"]

LEGS = 4
LONGEST_LEG = 30
DECK_SIZE = 16
DIFFICULTY_CARDS = 8
HIGHEST_NUMBER = 20
TALLEST_COLUMN = 30
OFFERINGS = 4
MOST_PLAYERS = 5
TOP = "top"
"""Ends a column's list of numbers. Without it, the column may go higher than anyone has told us."""
RANGES = ("1", "2", "3")
REMOVAL = "removal"
COLOURS = ("blue", "green", "yellow", "orange", "red", "purple", "brown", "grey", "white", "black")
BOXES = {
    "stonemaier": "Stonemaier Games",
    "funforge_aquamarine": "Funforge with Aquamarine",
    "funforge": "Funforge without Aquamarine",
}

_SIDES: tuple[Side, ...] = ("normal", "hard")
_MATS: dict[Mat, str] = {"pink": "Pink mat", "other": "Other mat"}
_STATION_NAMES: dict[str, str] = {station: NAMES[station] for station in STATIONS}


def leg_key(leg: int) -> str:
    return f"route.{leg}"


def card_key(card: int) -> str:
    return f"card.{card}"


def column_key(mat: Mat, side: Side, station: str) -> str:
    return f"mat.{mat}.{side}.{station}"


def alike_key(side: Side) -> str:
    return f"mats.{side}.alike"


def early_bird_key(players: int, place: int) -> str:
    return f"early_bird.{players}.{place}"


def penalty_key(offerings: int) -> str:
    return f"offerings.{offerings}"


def _published(value: Any) -> Value:
    return Value(value=value, source="published")


def _assumed(value: Any) -> Value:
    return Value(value=value, source="assumed")


def _route() -> Iterator[Field]:
    harbours = ("the Port", "the 1st Dock", "the 2nd Dock", "the 3rd Dock", "the Port")
    for leg in range(1, LEGS + 1):
        label = f"Clockwise from {harbours[leg - 1]} to {harbours[leg]}"
        yield Field(leg_key(leg), label, "Sea Route", "choices", options=_STATION_NAMES, most=LONGEST_LEG)


def _cards() -> Iterator[Field]:
    marks = {reach: f"Range {reach}" for reach in RANGES}
    marks |= {nine: f"{NAMES[nine]} =9" for nine in NINES} | {REMOVAL: "Fish removal"}
    for card in range(1, DECK_SIZE + 1):
        yield Field(card_key(card), f"Action card {card}", "Action cards", "choices", options=marks, repeats=False)
    yield Field(
        "difficulty.cards",
        "Stations on the 8 Difficulty cards",
        "Difficulty cards",
        "choices",
        options=_STATION_NAMES,
        fewest=DIFFICULTY_CARDS,
        most=DIFFICULTY_CARDS,
    )


def _mats() -> Iterator[Field]:
    yield Field("box", "Your edition of Namiji", "Box", "choice", options=BOXES)
    colours = {colour: colour.title() for colour in COLOURS}
    yield Field("mat.other.colour", "Colour of the mat that is not pink", "Box", "choice", options=colours)
    for side in _SIDES:
        yield Field(
            alike_key(side), f"Both mats' {side.title()} sides match: use the pink one's numbers", "Box", "flag"
        )
    for side in _SIDES:
        for mat, name in _MATS.items():
            for station in STATIONS:
                yield Field(
                    column_key(mat, side, station),
                    NAMES[station],
                    f"{side.title()} mats",
                    "numbers",
                    row=f"{name}, {side.title()} (black numbers upwards, then “top”)",
                    high=HIGHEST_NUMBER,
                    options={TOP: TOP},
                    most=TALLEST_COLUMN + 1,
                )


def _end() -> Iterator[Field]:
    for players in range(2, MOST_PLAYERS + 1):
        for place in range(1, players + 1):
            question = f"Points on the Early Bird token of the {ordinal(place)} boat home"
            key = early_bird_key(players, place)
            yield Field(key, ordinal(place), "The end", row=f"Early Bird, {players} boats", question=question)
    for held in range(OFFERINGS + 1):
        yield Field(
            penalty_key(held),
            f"{held} held",
            "The end",
            row="Points lost for Offerings",
            question=f"Points lost for holding {counted(held, 'Offering')} (see the Boat board; no minus sign)",
            default=None if held else _assumed(0),
        )


def _stations() -> Iterator[Field]:
    for panorama, parts in (("dolphin", 3), ("octopus", 4), ("whale", 5)):
        points = _published(list(range(1, parts + 1)))
        yield Field(f"panorama.{panorama}", f"{NAMES[panorama]} parts", "Panoramas", "numbers", most=9, default=points)
    yield Field("panorama.bonus", "Points for a Bonus card", "Panoramas", default=_published(3))
    for length in (3, 4):
        for match in ("colour", "species"):
            yield Field(f"rack.{length}.{match}", f"Points for one {match}", "Fish rack", row=f"Line of {length}")
    yield Field("rack.both", "A line of one colour and one species scores for both", "Fish rack", "flag")
    yield Field("rack.angling", "Points just for placing a Fish", "Fish rack")
    yield Field("rack.net", "Points just for placing a Net", "Fish rack")
    reveals = "A human's visit to Angling turns a Fish face up"
    yield Field("angling.reveals", reveals, "Fish rack", "flag", default=_assumed(True))
    yield Field("crustacean.points", "Points for each token kept", "Crustaceans", high=9, default=_assumed(1))
    yield Field("crustacean.bust", "Crabs that lose the catch", "Crustaceans", low=1, high=9, default=_assumed(2))
    yield Field("crustacean.draws", "Most tokens drawn", "Crustaceans", low=1, high=20, default=_assumed(5))
    yield Field("dock.slots", "Slots open to three boats", "Docks", low=3, high=6, default=_assumed(3))
    yield Field("dock.cards", "Dock cards drawn for three boats", "Docks", low=3, high=6, default=_assumed(4))
    yield Field("dock.near_first", "The slot nearest the route picks first", "Docks", "flag", default=_assumed(True))


def _readings() -> Iterator[Field]:
    readings = {
        "draws_for_harbour": "She draws a card even when the Dock or Port is her only choice",
        "blocked_chores": "When she spends a ⊘ card, Fish are still revealed, removed and placed",
        "topped_counts": "A station whose column is at the top counts for range, with rank 0 (panoramas never do)",
        "plain_whirlpool": "Without Aquamarine, she still scores at a Whirlpool",
    }
    for name, label in readings.items():
        yield Field(f"reading.{name}", label, "Open cases", "flag", default=_assumed(True))


@cache
def all_fields() -> tuple[Field, ...]:
    return (*_route(), *_cards(), *_mats(), *_end(), *_stations(), *_readings())


def check_edition(edition: Edition) -> None:
    for field in all_fields():
        if field.key not in edition:
            continue
        value = edition[field.key].value
        if TOP in field.options and (value[0] == TOP or TOP in value[:-1]):
            raise Malformed(f"{field.title}: “top” goes last, after at least one number. For example: 1, 2, top.")
        if TOP in field.options and len(value) > TALLEST_COLUMN and value[-1] != TOP:
            raise Malformed(f"{field.title} can have at most {TALLEST_COLUMN} numbers.")
        if REMOVAL in field.options and sum(mark in RANGES for mark in value) != 1:
            raise Malformed(f"{field.title} must have exactly one range: Range 1, Range 2 or Range 3.")
