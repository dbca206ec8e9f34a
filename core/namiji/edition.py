"""Namiji's edition data. Only published or assumed values have a default: the rest are asked for."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import product
from typing import Literal

from core.dialect import Edition, assumed, msg, published, refusal
from core.edition import Field
from core.namiji.stations import NAMES, NINES, STATIONS, offering_count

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
ROCK_CARDS = 20
MOST_PLAYERS = 5
TOP = "top"
"""Ends a column's list of numbers. Without it, the column may go higher than anyone has told us."""
RANGES: dict[str, str] = {reach: msg("Range {reach}", reach=reach) for reach in "123"}
REMOVAL = "removal"
COLOURS = {
    "blue": msg("Blue"), "green": msg("Green"), "yellow": msg("Yellow"), "orange": msg("Orange"), "red": msg("Red"),
    "purple": msg("Purple"), "brown": msg("Brown"), "grey": msg("Grey"), "white": msg("White"), "black": msg("Black"),
}  # fmt: skip
AUTOMA_NAMES = {
    "pink": msg("Pink Automa"), "other": msg("Other Automa"), "blue": msg("Blue Automa"), "green": msg("Green Automa"),
    "yellow": msg("Yellow Automa"), "orange": msg("Orange Automa"), "red": msg("Red Automa"),
    "purple": msg("Purple Automa"), "brown": msg("Brown Automa"), "grey": msg("Grey Automa"),
    "white": msg("White Automa"), "black": msg("Black Automa"),
}  # fmt: skip
"""By the mat's colour. The mat that is not pink is `other` until its colour is known."""
BOXES = {
    "stonemaier": msg("Stonemaier Games"),
    "funforge_aquamarine": msg("Funforge with Aquamarine"),
    "funforge": msg("Funforge without Aquamarine"),
}

SIDES: tuple[Side, ...] = ("normal", "hard")
_MAT_ROWS: dict[tuple[Mat, Side], str] = {
    ("pink", "normal"): msg("Pink mat, Normal side"),
    ("other", "normal"): msg("Other mat, Normal side"),
    ("pink", "hard"): msg("Pink mat, Hard side"),
    ("other", "hard"): msg("Other mat, Hard side"),
}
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
    labels = (
        msg("Stations from the Port to the first Dock, clockwise"),
        msg("Stations from the first Dock to the second, clockwise"),
        msg("Stations from the second Dock to the third, clockwise"),
        msg("Stations from the third Dock to the Port, clockwise"),
    )
    for leg, label in enumerate(labels, 1):
        yield Field(leg_key(leg), label, msg("Sea Route"), "choices", options=_STATION_NAMES, most=LONGEST_LEG)


def _cards() -> Iterator[Field]:
    marks = {nine: msg("{station} =9", station=NAMES[nine]) for nine in NINES} | {REMOVAL: msg("Fish removal")} | RANGES
    face = partial(Field, group=msg("Action cards"), kind="choices", options=marks, repeats=False)
    yield from (face(card_key(card), msg("Action card {card}", card=card)) for card in range(1, DECK_SIZE + 1))
    label, group, n = msg("Stations on the 8 Difficulty cards"), msg("Difficulty cards"), DIFFICULTY_CARDS
    yield Field("difficulty.cards", label, group, "choices", options=_STATION_NAMES, fewest=n, most=n)


def _mats() -> Iterator[Field]:
    yield Field("box", msg("Your edition of Namiji"), msg("Box"), "choice", options=BOXES)
    yield Field("mat.other.colour", msg("Colour of the mat that is not pink"), msg("Box"), "choice", options=COLOURS)
    yield Field(alike_key("normal"), msg("Same numbers on both mats, Normal side"), msg("Box"), "flag")
    yield Field(alike_key("hard"), msg("Same numbers on both mats, Hard side"), msg("Box"), "flag")
    column = partial(Field, kind="numbers", high=HIGHEST_NUMBER, options={TOP: msg("top")}, most=TALLEST_COLUMN + 1)
    groups = {"normal": msg("Normal mats"), "hard": msg("Hard mats")}
    for (mat, side), station in product(_MAT_ROWS, STATIONS):
        row = msg("{mat} (black numbers from the bottom up, then “top”)", mat=_MAT_ROWS[mat, side])
        yield column(column_key(mat, side, station), NAMES[station], groups[side], row=row)


def _end() -> Iterator[Field]:
    for players in range(2, MOST_PLAYERS + 1):
        row = msg("Early Bird points with {players} boats", players=players)
        for place in range(1, players + 1):
            question = msg("Points on the Early Bird token of the {nth:ordinal} boat home", nth=place)
            label = msg("{nth:ordinal} boat home", nth=place)
            yield Field(early_bird_key(players, place), label, msg("The end"), row=row, question=question)
    penalty = partial(Field, group=msg("The end"), row=msg("Points lost for Offerings"))
    for n in range(OFFERINGS + 1):
        question = msg(
            "How many points does the Boat board take away for {held}? Leave out the minus sign.",
            held=offering_count(n),
        )
        yield penalty(penalty_key(n), offering_count(n), question=question, default=None if n else assumed(0))


def _stations() -> Iterator[Field]:
    panorama = partial(Field, group=msg("Panoramas"))
    for name, parts in (("dolphin", 3), ("octopus", 4), ("whale", 5)):
        label, points = (
            msg("{station}: points for each part", station=NAMES[name]),
            published(list(range(1, parts + 1))),
        )
        yield panorama(f"panorama.{name}", label, kind="numbers", most=9, default=points)
    yield panorama("panorama.bonus", msg("Points for a Bonus card"), default=published(3))
    rack = partial(Field, group=msg("Fish rack"))
    for length in (3, 4):
        yield rack(f"rack.{length}.colour", msg("Points for one colour"), row=msg("Full line of {n} fish", n=length))
        yield rack(f"rack.{length}.species", msg("Points for one species"), row=msg("Full line of {n} fish", n=length))
    yield rack("rack.both", msg("A line of one colour and one species scores for both"), kind="flag")
    yield rack("rack.angling", msg("Points just for placing a Fish"))
    yield rack("rack.net", msg("Points just for placing a Net"))
    reveals = msg("A player who goes Angling turns a Fish face up")
    yield rack("angling.reveals", reveals, kind="flag", default=assumed(True))
    catch, dock = partial(Field, group=msg("Crustaceans")), partial(Field, group=msg("Docks"))
    yield catch("crustacean.points", msg("Points for each token kept"), high=9, default=assumed(1))
    yield catch("crustacean.bust", msg("Number of crabs that loses the catch"), low=1, high=9, default=assumed(2))
    yield catch("crustacean.draws", msg("Most tokens drawn in one visit"), low=1, high=20, default=assumed(5))
    yield dock("dock.slots", msg("Slots open to three boats"), low=3, high=6, default=assumed(3))
    yield dock("dock.cards", msg("Dock cards drawn for three boats"), low=3, high=6, default=assumed(4))
    yield dock("dock.near_first", msg("The slot nearest the route picks first"), kind="flag", default=assumed(True))


def _readings() -> Iterator[Field]:
    case = partial(Field, group=msg("Unclear rules"), kind="flag", default=assumed(True))
    yield case("reading.draws_for_harbour", msg("An Automa draws a card even if only the Dock or Port is left"))
    blocked = msg("When a Difficulty card cancels an Automa's points, Fish are still turned up, removed and placed")
    yield case("reading.blocked_chores", blocked)
    topped = msg("An Automa may stop, for no points, at a station whose column is full (but never at a panorama)")
    yield case("reading.topped_counts", topped)
    yield case("reading.plain_whirlpool", msg("Without Aquamarine, an Automa still scores at a Whirlpool"))


@cache
def all_fields() -> tuple[Field, ...]:
    return (*_route(), *_cards(), *_mats(), *_end(), *_stations(), *_readings())


def check_edition(edition: Edition) -> None:
    for field in all_fields():
        if field.key not in edition:
            continue
        value = edition[field.key].value
        if TOP in field.options and (value[0] == TOP or TOP in value[:-1]):
            title = field.title
            text = msg("{title}: “top” goes last, after at least one number. For example: 1, 2, top.", title=title)
            raise refusal("malformed.top_not_last", text)
        if TOP in field.options and len(value) > TALLEST_COLUMN and value[-1] != TOP:
            text = msg("{title} can have at most {n} numbers.", title=field.title, n=TALLEST_COLUMN)
            raise refusal("malformed.column_too_tall", text)
        if REMOVAL in field.options and sum(mark in RANGES for mark in value) != 1:
            text = msg("{title} must have exactly one range: Range 1, Range 2 or Range 3.", title=field.title)
            raise refusal("malformed.card_range", text)
