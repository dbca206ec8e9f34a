"""What the page of a game in play needs to know."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from math import isfinite
from typing import Any

from core.game import Position
from core.nenuphar import counted_round, doubts, house_rules, pieces, points, ranking, savings, second_throws, throws
from core.nenuphar.aim import best_aim
from core.nenuphar.commands.contracts import seat_without_contracts
from core.nenuphar.edition import contract, contract_kinds, instrument_name, kind_name
from core.nenuphar.pieces import CONTRACT_CARDS, KINDS, PADS, PLACES, Pad
from core.nenuphar.state import State
from core.outlines import Point, reach
from server.companion import Query, chosen
from server.games.nenuphar.icons import icons
from server.games.nenuphar.scoreboard import scoreboard
from server.show.marks import marks_on
from server.show.race import runners_of
from server.team_colours import marks, paint
from server.web.framing import framing


@dataclass(frozen=True)
class PadOffer:
    """The instruments that the player who picks can take from one shop."""

    pad: Pad
    reason: str
    instruments: list[str]
    unnamed: bool


def play_view(position: Position[State], query: Query) -> Mapping[str, Any]:
    state, board = position.state, scoreboard(position)
    names = {kind: kind_name(state, kind) for kind in KINDS}
    phase = counted_round.phase_of_round(state)
    return {
        "pieces": pieces,
        "savings": savings,
        "box": board.box,
        "runners": runners_of(position.summary.standings, board),
        "marks_on": marks_on,
        "framing": framing,
        "paint": paint,
        "purple_first": lambda instruments: sorted(set(instruments), key=lambda each: (pieces.is_gold(each), each)),
        "house_rules": house_rules.in_play(state),
        "kind_names": names,
        "icons": icons(names),
        "stand_in_names": any(state.edition[f"name.{kind}"].source == "sample" for kind in KINDS),
        "marks": marks([player.called for player in state.players]),
        "contracts": {number: contract(state, number) for number in CONTRACT_CARDS},
        "contract_kinds": partial(contract_kinds, state),
        "instrument_name": partial(instrument_name, state),
        "fulfilled": partial(points.fulfilled, state),
        "hint": partial(points.hint, state),
        "best_aim": partial(best_aim, state),
        "whose": partial(throws.whose, state),
        "hand": partial(throws.hand, state),
        "fallen": partial(throws.fallen, state),
        "reason": partial(ranking.reason, state),
        "picking_order": ranking.picking_order(state),
        "contract_seat": seat_without_contracts(state),
        "has_reserves": any(len(ranking.ranked(state, pad)) > len(ranking.sure_pickers(state, pad)) for pad in PADS),
        "as_drawn": partial(counted_round.as_drawn, state),
        "ranked": {pad: ranking.ranked(state, pad) for pad in PADS},
        "to_come": throws.to_come(state),
        "is_followed": throws.is_followed(state),
        "missed_frog": second_throws.missed_frog(state),
        "can_correct": phase not in ("draft", "over"),
        "can_correct_stock": state.way != "referee" and phase not in ("rewards", "over"),
        "can_retake": phase not in ("draft", "rewards", "over"),
        "question": doubts.question(state),
        "offers": _offers(position),
        "stalled": state.phase != "over" and points.is_stalled(state),
        "chosen_frog": next((frog for frog in state.frogs if str(frog.id) == query.get("frog")), None),
        "chosen_seat": chosen(query, "player", state.order),
        "spot": _spot(state, query),
    }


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
    if query.get("add") in PLACES:
        return {"place": query["add"], "xy": None}
    try:
        xy = (round(float(query["x"]), 1), round(float(query["y"]), 1))
    except (KeyError, ValueError):
        return None
    pads = state.scene.pads if state.scene else {}
    place = next((pad for pad, outline in pads.items() if _is_inside(xy, outline)), "bottom")
    return {"place": place, "xy": xy} if all(map(isfinite, xy)) else None


def _is_inside(xy: Point, outline: list[Point]) -> bool:
    share = reach(xy, outline)
    return share is not None and share <= 1
