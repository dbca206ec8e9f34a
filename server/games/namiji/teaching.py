"""Namiji's components, in the order that "Teach it your box" goes through them."""

from collections.abc import Iterator

from core.edition import Edition
from core.messages import msg, sentences
from core.namiji.edition import (
    DECK_SIZE,
    LEGS,
    MOST_PLAYERS,
    OFFERINGS,
    RANGES,
    TOP,
    Mat,
    Side,
    alike_key,
    card_key,
    column_key,
    early_bird_key,
    leg_key,
    penalty_key,
)
from core.namiji.stations import NAMES, STATIONS
from server.companion import Component

_BOATS_WITH_AUTOMAS = 3
_MAT_GROUPS: dict[Side, str] = {"normal": msg("Automa mats"), "hard": msg("Automa mats, Hard side")}
_MAT_SIDES: dict[tuple[Mat, Side], str] = {
    ("pink", "normal"): msg("Take the pink mat, Normal side up."),
    ("pink", "hard"): msg("Take the pink mat, Hard side up."),
    ("other", "normal"): msg("Take the mat that is not pink, Normal side up."),
    ("other", "hard"): msg("Take the mat that is not pink, Hard side up."),
}


def components(edition: Edition) -> list[Component]:
    """What a solo or two-player game needs comes first, and the optional pages last."""
    return [
        _box(),
        *_legs(),
        *_boat_board(),
        _early_birds(_BOATS_WITH_AUTOMAS),
        *_mats(edition, "normal"),
        *_action_cards(),
        _difficulty_cards(),
        *_mats(edition, "hard"),
        *(_early_birds(boats) for boats in range(2, MOST_PLAYERS + 1) if boats != _BOATS_WITH_AUTOMAS),
    ]


def _box() -> Component:
    where = msg("Find the publisher's name on the lid, and take out the Solo Pack's two mats. One of them is pink.")
    return Component("box", msg("Your box"), where, ("box", "mat.other.colour"), "namiji/teach/box.html")


def _legs() -> Iterator[Component]:
    starts = (
        msg("Open the board. Start at the Port, and go clockwise to the first Dock."),
        msg("Go on clockwise, from the first Dock to the second."),
        msg("Go on clockwise, from the second Dock to the third."),
        msg("Go on clockwise, from the third Dock back to the Port."),
    )
    how = msg("Tap each station on the way, in order. A station with two spaces counts once.")
    for leg, start in enumerate(starts, 1):
        yield Component(
            f"leg-{leg}",
            msg("Sea Route, leg {leg} of {legs}", leg=leg, legs=LEGS),
            sentences(start, how),
            (leg_key(leg),),
            "namiji/teach/leg.html",
            group=msg("Sea Route"),
            context={"leg": leg},
        )


def _boat_board() -> Iterator[Component]:
    yield Component(
        "offerings",
        msg("Offering penalty"),
        msg("Take a Boat board. Read how many points are lost for the Offerings still held at the end."),
        tuple(penalty_key(held) for held in range(1, OFFERINGS + 1)),
        "namiji/teach/offerings.html",
        group=msg("Boat board"),
    )
    lines = (f"rack.{length}.{alike}" for length in (3, 4) for alike in ("colour", "species"))
    yield Component(
        "rack",
        msg("Fish rack"),
        msg("Read what fish score, on the Boat board or in the rulebook. Enter 0 for whatever scores nothing."),
        (*lines, "rack.both", "rack.angling", "rack.net"),
        "namiji/teach/rack.html",
        group=msg("Boat board"),
    )


def _early_birds(boats: int) -> Component:
    return Component(
        f"early-bird-{boats}",
        msg("Early Bird tokens for {n} boats", n=boats),
        msg(
            "Take the tokens that the rulebook uses for {n} boats. Start with the one for the first boat home.", n=boats
        ),
        tuple(early_bird_key(boats, place) for place in range(1, boats + 1)),
        "namiji/teach/early_bird.html",
        group="" if boats == _BOATS_WITH_AUTOMAS else msg("Early Bird tokens for games without Automas"),
        context={"boats": boats},
        optional=boats != _BOATS_WITH_AUTOMAS,
    )


def _mats(edition: Edition, side: Side) -> Iterator[Component]:
    yield from _columns(edition, "pink", side)
    compare = {
        "normal": msg("Lay both mats Normal side up. For each station, are the black numbers the same on both?"),
        "hard": msg("Lay both mats Hard side up. For each station, are the black numbers the same on both?"),
    }
    yield Component(
        f"mats-{side}",
        msg("Do the two mats match?"),
        compare[side],
        (alike_key(side),),
        "namiji/teach/both_mats.html",
        group=_MAT_GROUPS[side],
        optional=side == "hard",
    )
    if (alike := edition.get(alike_key(side))) and not alike.value:
        yield from _columns(edition, "other", side)


def _columns(edition: Edition, mat: Mat, side: Side) -> Iterator[Component]:
    how = msg("Tap this column's black numbers from the bottom up, then “top”. Leave out the blue numbers in brackets.")
    for station in STATIONS:
        key = column_key(mat, side, station)
        yield Component(
            f"{mat}-{side}-{station}",
            msg("The {station} column", station=NAMES[station]),
            sentences(_MAT_SIDES[mat, side], how),
            (key,),
            "namiji/teach/column.html",
            group=_MAT_GROUPS[side],
            context={"station": station, "mat": mat},
            optional=side == "hard",
            saved_by=(TOP,),
            unfinished=key in edition and TOP not in edition[key].value,
        )


def _action_cards() -> Iterator[Component]:
    where = msg("Take the next Action card, in any order. Tap any icons on it, then its range: the number of dots.")
    for card in range(1, DECK_SIZE + 1):
        title = msg("Action card {card} of {cards}", card=card, cards=DECK_SIZE)
        yield Component(
            f"card-{card}",
            title,
            where,
            (card_key(card),),
            "namiji/teach/card.html",
            group=msg("Action cards"),
            saved_by=tuple(RANGES),
        )


def _difficulty_cards() -> Component:
    return Component(
        "difficulty",
        msg("Difficulty cards"),
        msg("These are for a harder game. Lay out all 8 with ⊘ face down, and tap the station on each."),
        ("difficulty.cards",),
        "namiji/teach/difficulty.html",
        optional=True,
    )
