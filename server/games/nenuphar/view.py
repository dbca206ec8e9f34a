"""What the pages need to know of a game."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from math import isfinite
from typing import Any

from core.edition import Edition
from core.game import Position
from core.nenuphar import doubts, pieces, points, ranking, savings, throws
from core.nenuphar.commands.setup import draft_order
from core.nenuphar.edition import contract, instrument_name, kind_name
from core.nenuphar.pieces import CONTRACT_CARDS, KINDS, PADS, Pad
from core.nenuphar.state import Point, State
from server.companion import Query, chosen
from server.games.nenuphar.colours import paint
from server.wizard.colour_names import SWATCHES

_DRAWINGS = {
    "drums": "drum",
    "sax": "sax",
    "piano": "pian",
    "trumpet": "trump",
    "guitar": "guit",
    "banjo": "banjo",
    "clarinet": "clar",
    "trombone": "tromb",
    "violin": "viol",
}
"""Each drawing, and what an instrument's name must contain to get it."""
HOUSE_RULES = {
    "majority_takes_both": "A strict majority on a pad takes both instruments",
    "pad_by_pad": "Finish one pad after another, in the first player's order",
    "gift_to_competitor": "The lucky draw against a competitor is theirs to keep, or costs them their copy",
    "contracts_stay_fulfilled": "A fulfilled contract stays fulfilled",
}


@dataclass(frozen=True)
class PadOffer:
    """The instruments that the player who picks can take from one artisan."""

    pad: Pad
    reason: str
    instruments: list[str]
    unnamed: bool


def new_view(query: Query, edition: Edition) -> Mapping[str, Any]:
    return {"house_rules": HOUSE_RULES, "usual_colours": [each for each in SWATCHES if each != "white"]}


def play_view(position: Position[State], query: Query) -> Mapping[str, Any]:
    state = position.state
    names = {kind: kind_name(state, kind) for kind in KINDS}
    return {
        "pieces": pieces,
        "paint": paint,
        "purple_first": lambda instruments: sorted(set(instruments), key=lambda each: (pieces.is_gold(each), each)),
        "house_rules": HOUSE_RULES,
        "kind_names": names,
        "drawings": {kind: _drawing(name) for kind, name in names.items()},
        "stand_in_names": any(state.edition[f"name.{kind}"].source == "sample" for kind in KINDS),
        "marks": _marks([player.name for player in state.players]),
        "contracts": {number: contract(state, number) for number in CONTRACT_CARDS},
        "instrument_name": partial(instrument_name, state),
        "fulfilled": partial(points.fulfilled, state),
        "hint": partial(points.hint, state),
        "whose": partial(throws.whose, state),
        "hand": partial(throws.hand, state),
        "fallen": partial(throws.fallen, state),
        "reason": partial(ranking.reason, state),
        "ranked": {pad: ranking.ranked(state, pad) for pad in PADS},
        "plans": {pad: ranking.plan(state, pad) for pad in PADS},
        "to_come": throws.to_come(state),
        "question": doubts.question(state),
        "offers": _offers(position),
        "savers": {seat: savings.options(state, seat) for seat in savings.deciders(state)},
        "stalled": state.phase != "over" and points.is_stalled(state),
        "draft_order": [state.name(seat) for seat in draft_order(state)],
        "chosen_frog": next((frog for frog in state.frogs if str(frog.id) == query.get("frog")), None),
        "chosen_seat": chosen(query, "player", state.order),
        "spot": _spot(state, query),
    }


def _drawing(name: str) -> str:
    return next((drawing for drawing, part in _DRAWINGS.items() if part in name.casefold()), "")


def _marks(names: list[str]) -> list[str]:
    """The shortest labels that tell the teams apart without their colours."""
    for length in (1, 2):
        if len(set(marks := [name[:length].capitalize() for name in names])) == len(names):
            return marks
    return [f"{name[0].upper()}{seat}" for seat, name in enumerate(names, 1)]


def _offers(position: Position[State]) -> list[PadOffer]:
    state, prompt = position.state, position.prompt
    if prompt.kind not in ("pick", "leftover") or prompt.who is None:
        return []
    offers = []
    for pad in PADS:
        commands = [choice.command for choice in prompt.choices if choice.command.get("pad") == pad]
        if commands:
            reason = ranking.reason(state, pad, prompt.who) if prompt.kind == "pick" else ""
            instruments = [command["instrument"] for command in commands if "instrument" in command]
            offers.append(PadOffer(pad, reason, instruments, bool(state.unnamed[pad])))
    return offers


def _spot(state: State, query: Query) -> dict[str, Any] | None:
    """Where a frog is to be added: a place that was chosen, or a tap on the picture."""
    if query.get("add") in (*PADS, "bottom"):
        return {"place": query["add"], "xy": None}
    try:
        xy = (round(float(query["x"]), 1), round(float(query["y"]), 1))
    except (KeyError, ValueError):
        return None
    pads = state.scene.pads if state.scene else {}
    place = next((pad for pad, outline in pads.items() if _is_inside(xy, outline)), "bottom")
    return {"place": place, "xy": xy} if all(map(isfinite, xy)) else None


def _is_inside(xy: Point, outline: list[Point]) -> bool:
    """A pad's outline is convex, so a point inside is on the same side of every edge."""
    edges = zip(outline, [*outline[1:], *outline[:1]], strict=True)
    return len({(bx - ax) * (xy[1] - ay) > (by - ay) * (xy[0] - ax) for (ax, ay), (bx, by) in edges}) == 1
