"""Namiji's edition data. Only published or assumed values have a default: the rest are asked for."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import product
from typing import Literal

from core.dialect import Edition, assumed, msg, published, refusal
from core.edition import Field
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
    face = partial(Field, group=msg("Action cards"), kind="choices", options=marks, repeats=False)
    yield from (face(card_key(card), msg("Action card {card}", card=card)) for card in range(1, DECK_SIZE + 1))
    label, group, n = msg("Stations on the 8 Difficulty cards"), msg("Difficulty cards"), DIFFICULTY_CARDS
    yield Field("difficulty.cards", label, group, "choices", options=_STATION_NAMES, fewest=n, most=n)


def _mats() -> Iterator[Field]:
    yield Field("box", msg("Your edition of Namiji"), msg("Box"), "choice", options=BOXES)
    yield Field("mat.other.colour", msg("Colour of the mat that is not pink"), msg("Box"), "choice", options=COLOURS)
    for side, name in SIDES.items():
        label = msg("Both mats' {side} sides match: use the pink one's numbers", side=name)
        yield Field(alike_key(side), label, msg("Box"), "flag")
    column = partial(Field, kind="numbers", high=HIGHEST_NUMBER, options={TOP: TOP}, most=TALLEST_COLUMN + 1)
    for side, mat, station in product(SIDES, _MATS, STATIONS):
        row = msg("{mat}, {side} (black numbers upwards, then “top”)", mat=_MATS[mat], side=SIDES[side])
        yield column(column_key(mat, side, station), NAMES[station], msg("{side} mats", side=SIDES[side]), row=row)


def _end() -> Iterator[Field]:
    for players in range(2, MOST_PLAYERS + 1):
        row = msg("Early Bird, {players} boats", players=players)
        for place in range(1, players + 1):
            question = msg("Points on the Early Bird token of the {nth:ordinal} boat home", nth=place)
            yield Field(early_bird_key(players, place), ordinal(place), msg("The end"), row=row, question=question)
    penalty = partial(Field, group=msg("The end"), row=msg("Points lost for Offerings"))
    for n in range(OFFERINGS + 1):
        question = msg("Points lost for holding {held} (see the Boat board; no minus sign)", held=offering_count(n))
        yield penalty(penalty_key(n), msg("{n} held", n=n), question=question, default=None if n else assumed(0))


def _stations() -> Iterator[Field]:
    panorama = partial(Field, group=msg("Panoramas"))
    for name, parts in (("dolphin", 3), ("octopus", 4), ("whale", 5)):
        label, points = msg("{station} parts", station=NAMES[name]), published(list(range(1, parts + 1)))
        yield panorama(f"panorama.{name}", label, kind="numbers", most=9, default=points)
    yield panorama("panorama.bonus", msg("Points for a Bonus card"), default=published(3))
    rack = partial(Field, group=msg("Fish rack"))
    for length in (3, 4):
        yield rack(f"rack.{length}.colour", msg("Points for one colour"), row=msg("Line of {n}", n=length))
        yield rack(f"rack.{length}.species", msg("Points for one species"), row=msg("Line of {n}", n=length))
    yield rack("rack.both", msg("A line of one colour and one species scores for both"), kind="flag")
    yield rack("rack.angling", msg("Points just for placing a Fish"))
    yield rack("rack.net", msg("Points just for placing a Net"))
    reveals = msg("A human's visit to Angling turns a Fish face up")
    yield rack("angling.reveals", reveals, kind="flag", default=assumed(True))
    catch, dock = partial(Field, group=msg("Crustaceans")), partial(Field, group=msg("Docks"))
    yield catch("crustacean.points", msg("Points for each token kept"), high=9, default=assumed(1))
    yield catch("crustacean.bust", msg("Crabs that lose the catch"), low=1, high=9, default=assumed(2))
    yield catch("crustacean.draws", msg("Most tokens drawn"), low=1, high=20, default=assumed(5))
    yield dock("dock.slots", msg("Slots open to three boats"), low=3, high=6, default=assumed(3))
    yield dock("dock.cards", msg("Dock cards drawn for three boats"), low=3, high=6, default=assumed(4))
    yield dock("dock.near_first", msg("The slot nearest the route picks first"), kind="flag", default=assumed(True))


def _readings() -> Iterator[Field]:
    case = partial(Field, group=msg("Open cases"), kind="flag", default=assumed(True))
    yield case("reading.draws_for_harbour", msg("She draws a card even when the Dock or Port is her only choice"))
    yield case("reading.blocked_chores", msg("When she spends a ⊘ card, Fish are still revealed, removed and placed"))
    topped = msg("A station whose column is at the top counts for range, with rank 0 (panoramas never do)")
    yield case("reading.topped_counts", topped)
    yield case("reading.plain_whirlpool", msg("Without Aquamarine, she still scores at a Whirlpool"))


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
