"""Namiji's edition data. Only published or assumed values have a default: the rest are asked for."""

from collections.abc import Iterator
from functools import cache
from typing import Literal

from core.edition import Edition, Field, assumed, published
from core.errors import refusal
from core.messages import msg
from core.namiji.stations import NAMES, NINES, STATIONS, offering_count, ordinal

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
RANGES: dict[str, str] = {reach: msg("Range {reach}", reach=reach) for reach in "123"}
REMOVAL = "removal"
COLOURS = {
    "blue": msg("Blue"), "green": msg("Green"), "yellow": msg("Yellow"), "orange": msg("Orange"), "red": msg("Red"),
    "purple": msg("Purple"), "brown": msg("Brown"), "grey": msg("Grey"), "white": msg("White"), "black": msg("Black"),
}  # fmt: skip
BOXES = {
    "stonemaier": msg("Stonemaier Games"),
    "funforge_aquamarine": msg("Funforge with Aquamarine"),
    "funforge": msg("Funforge without Aquamarine"),
}

SIDES: dict[Side, str] = {"normal": msg("Normal"), "hard": msg("Hard")}
_MATS: dict[Mat, str] = {"pink": msg("Pink mat"), "other": msg("Other mat")}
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


def _route() -> Iterator[Field]:
    harbours = (msg("the Port"), msg("the 1st Dock"), msg("the 2nd Dock"), msg("the 3rd Dock"), msg("the Port"))
    for leg in range(1, LEGS + 1):
        start, end = harbours[leg - 1 : leg + 1]
        label = msg("Clockwise from {start} to {end}", start=start, end=end)
        yield Field(leg_key(leg), label, msg("Sea Route"), "choices", options=_STATION_NAMES, most=LONGEST_LEG)


def _cards() -> Iterator[Field]:
    marks = RANGES | {nine: msg("{station} =9", station=NAMES[nine]) for nine in NINES} | {REMOVAL: msg("Fish removal")}
    for card in range(1, DECK_SIZE + 1):
        yield Field(
            card_key(card),
            msg("Action card {card}", card=card),
            msg("Action cards"),
            "choices",
            options=marks,
            repeats=False,
        )
    yield Field(
        "difficulty.cards",
        msg("Stations on the 8 Difficulty cards"),
        msg("Difficulty cards"),
        "choices",
        options=_STATION_NAMES,
        fewest=DIFFICULTY_CARDS,
        most=DIFFICULTY_CARDS,
    )


def _mats() -> Iterator[Field]:
    yield Field("box", msg("Your edition of Namiji"), msg("Box"), "choice", options=BOXES)
    yield Field("mat.other.colour", msg("Colour of the mat that is not pink"), msg("Box"), "choice", options=COLOURS)
    for side in SIDES:
        yield Field(
            alike_key(side),
            msg("Both mats' {side} sides match: use the pink one's numbers", side=SIDES[side]),
            msg("Box"),
            "flag",
        )
    for side in SIDES:
        for mat, name in _MATS.items():
            for station in STATIONS:
                yield Field(
                    column_key(mat, side, station),
                    NAMES[station],
                    msg("{side} mats", side=SIDES[side]),
                    "numbers",
                    row=msg("{name}, {side} (black numbers upwards, then “top”)", name=name, side=SIDES[side]),
                    high=HIGHEST_NUMBER,
                    options={TOP: TOP},
                    most=TALLEST_COLUMN + 1,
                )


def _end() -> Iterator[Field]:
    for players in range(2, MOST_PLAYERS + 1):
        for place in range(1, players + 1):
            question = msg("Points on the Early Bird token of the {nth:ordinal} boat home", nth=place)
            key = early_bird_key(players, place)
            yield Field(
                key,
                ordinal(place),
                msg("The end"),
                row=msg("Early Bird, {players} boats", players=players),
                question=question,
            )
    for held in range(OFFERINGS + 1):
        yield Field(
            penalty_key(held),
            msg("{held} held", held=held),
            msg("The end"),
            row=msg("Points lost for Offerings"),
            question=msg(
                "Points lost for holding {offerings} (see the Boat board; no minus sign)",
                offerings=offering_count(held),
            ),
            default=None if held else assumed(0),
        )


def _stations() -> Iterator[Field]:
    for panorama, parts in (("dolphin", 3), ("octopus", 4), ("whale", 5)):
        points = published(list(range(1, parts + 1)))
        yield Field(
            f"panorama.{panorama}",
            msg("{station} parts", station=NAMES[panorama]),
            msg("Panoramas"),
            "numbers",
            most=9,
            default=points,
        )
    yield Field("panorama.bonus", msg("Points for a Bonus card"), msg("Panoramas"), default=published(3))
    for length in (3, 4):
        for match in ("colour", "species"):
            yield Field(
                f"rack.{length}.{match}",
                msg("Points for one {match}", match=match),
                msg("Fish rack"),
                row=msg("Line of {length}", length=length),
            )
    yield Field("rack.both", msg("A line of one colour and one species scores for both"), msg("Fish rack"), "flag")
    yield Field("rack.angling", msg("Points just for placing a Fish"), msg("Fish rack"))
    yield Field("rack.net", msg("Points just for placing a Net"), msg("Fish rack"))
    reveals = msg("A human's visit to Angling turns a Fish face up")
    yield Field("angling.reveals", reveals, msg("Fish rack"), "flag", default=assumed(True))
    yield Field("crustacean.points", msg("Points for each token kept"), msg("Crustaceans"), high=9, default=assumed(1))
    yield Field(
        "crustacean.bust", msg("Crabs that lose the catch"), msg("Crustaceans"), low=1, high=9, default=assumed(2)
    )
    yield Field("crustacean.draws", msg("Most tokens drawn"), msg("Crustaceans"), low=1, high=20, default=assumed(5))
    yield Field("dock.slots", msg("Slots open to three boats"), msg("Docks"), low=3, high=6, default=assumed(3))
    yield Field("dock.cards", msg("Dock cards drawn for three boats"), msg("Docks"), low=3, high=6, default=assumed(4))
    yield Field(
        "dock.near_first", msg("The slot nearest the route picks first"), msg("Docks"), "flag", default=assumed(True)
    )


def _readings() -> Iterator[Field]:
    readings = {
        "draws_for_harbour": msg("She draws a card even when the Dock or Port is her only choice"),
        "blocked_chores": msg("When she spends a ⊘ card, Fish are still revealed, removed and placed"),
        "topped_counts": msg("A station whose column is at the top counts for range, with rank 0 (panoramas never do)"),
        "plain_whirlpool": msg("Without Aquamarine, she still scores at a Whirlpool"),
    }
    for name, label in readings.items():
        yield Field(f"reading.{name}", label, msg("Open cases"), "flag", default=assumed(True))


@cache
def all_fields() -> tuple[Field, ...]:
    return (*_route(), *_cards(), *_mats(), *_end(), *_stations(), *_readings())


def check_edition(edition: Edition) -> None:
    for field in all_fields():
        if field.key not in edition:
            continue
        value = edition[field.key].value
        if TOP in field.options and (value[0] == TOP or TOP in value[:-1]):
            raise refusal(
                "malformed.top_not_last",
                "{title}: “top” goes last, after at least one number. For example: 1, 2, top.",
                title=field.title,
            )
        if TOP in field.options and len(value) > TALLEST_COLUMN and value[-1] != TOP:
            raise refusal(
                "malformed.column_too_tall",
                "{title} can have at most {n} numbers.",
                title=field.title,
                n=TALLEST_COLUMN,
            )
        if REMOVAL in field.options and sum(mark in RANGES for mark in value) != 1:
            raise refusal(
                "malformed.card_range",
                "{title} must have exactly one range: Range 1, Range 2 or Range 3.",
                title=field.title,
            )
