"""The variables of the set-up page and of the play page."""

import re
from dataclasses import dataclass
from typing import Any

from core.edition import Edition, Field
from core.game import Position
from core.messages import msg
from core.namiji import cards, prompts, route
from core.namiji.commands.answers import TURN_KINDS
from core.namiji.commands.setup import MOST_DIFFICULTY_CARDS
from core.namiji.edition import BOXES, COLOURS, DECK_SIZE, LONGEST_LEG, OFFERINGS, ROCK_CARDS, TOP, all_fields, card_key
from core.namiji.rack import FISH_GAINED
from core.namiji.state import State
from core.namiji.stations import CATEGORIES, NAMES, NINES, PANORAMAS, STATIONS, Station
from core.prompts import Prompt
from server.companion import Query, chosen
from server.games.namiji import board, racks
from server.team_colours import swatch

_MODES = {
    "solo": msg("Solo, two Automas"),
    "two_player": msg("Two players, one Automa"),
    "sheet": msg("Score sheet only"),
}
_TABS = {"Mats": msg("Mats"), "Scores": msg("Scores"), "Corrections": msg("Corrections"), "Log": msg("Log")}
_BOAT_COLOURS = COLOURS | {"pink": msg("Pink")}
_CARD_KEYS = [card_key(number) for number in range(1, DECK_SIZE + 1)]


def new_view(query: Query, edition: Edition) -> dict[str, Any]:
    return {
        "modes": _MODES,
        "mode": chosen(query, "mode", _MODES) or "solo",
        "boxes": _boxes(edition),
        "most_cards": MOST_DIFFICULTY_CARDS,
        "deck_known": all(key in edition for key in _CARD_KEYS),
        "made_up": any(entry.source == "sample" for entry in edition.values()),
    }


def _boxes(edition: Edition) -> list[tuple[str | None, str]]:
    """The remembered edition is sent as no choice, so that the game and its rematches follow a change to it."""
    owned = edition.get("box")
    return [(None if box == owned.value else box, name) for box, name in BOXES.items()] if owned else []


def rules_view(query: Query, edition: Edition) -> dict[str, Any]:
    game = query.get("game", "")
    return {"NAMES": NAMES, "back_to": game if re.fullmatch(r"[\w-]+", game) else None}


@dataclass(frozen=True)
class Move:
    """What a tap on a space does."""

    command: dict[str, Any]
    legal: list[dict[str, Any]] | None = None
    """The targets that the rules allow. None leaves all of them alike."""


def play_view(position: Position[State], query: Query) -> dict[str, Any]:
    state = position.state
    asked = _asked(state, position.prompt, query)
    automas = [who for who, player in enumerate(state.players) if not player.human]
    tabs = {name: label for name, label in _TABS.items() if automas or name != "Mats"}
    usual_tab = "Mats" if automas and state.stage in ("setup", "sailing") else "Scores"
    owed = state.owed if state.owed and state.owed.stop in FISH_GAINED else None
    on_offer = _on_offer(state)
    return {
        "asked": asked,
        "diverted": asked is not position.prompt,
        "between_turns": position.prompt.kind in TURN_KINDS,
        "move": _move(asked),
        "tiles": board.tiles(state) if state.course else board.loose_tiles(state),
        "draft": _draft(state, query),
        "may_enter_leg": route.may_enter_leg(state),
        "named_ahead": [NAMES[stop] for stop in state.turn.seen] if state.turn else [],
        "on_offer": on_offer,
        "took": chosen(query, "took", on_offer),
        "seat_colours": [swatch("", seat=seat) for seat in range(len(state.players))],
        "placing": racks.placing(state, owed, query) if owed else None,
        "racks": {who: racks.cells(player) for who, player in enumerate(state.players) if player.human},
        "boat_labels": [_BOAT_COLOURS.get(player.colour, player.name) for player in state.players],
        "seats": [(who, player.name) for who, player in enumerate(state.players)],
        "sailing": sorted(route.sailing_order(state)),
        "mats": [board.drawn_mat(state, who) for who in automas],
        "cards_left": cards.cards_left(state),
        "deck_known": cards.first_unknown_card(state) is None,
        "deck_made_up": any(board.is_made_up(state, key) for key in _CARD_KEYS),
        "route_made_up": board.is_made_up(state, route.course_key(state)),
        "assumptions": _assumptions(state),
        "tabs": tabs,
        "tab": chosen(query, "tab", tabs) or usual_tab,
        "fish_name": racks.fish_name,
        "FISH": racks.KINDS,
        "ROCK_CARDS": ROCK_CARDS,
        "TOP": TOP,
        "CATEGORIES": CATEGORIES,
        "NAMES": NAMES,
        "NINES": NINES,
        "OFFERINGS": OFFERINGS,
        "PANORAMAS": PANORAMAS,
        "STATIONS": STATIONS,
    }


def _asked(state: State, prompt: Prompt, query: Query) -> Prompt:
    """The game's question, unless this screen has picked a boat or opened the leg's entry."""
    if prompt.kind not in TURN_KINDS:
        return prompt
    if "leg" in query and route.may_enter_leg(state):
        return prompts.route_prompt(state)
    who = chosen(query, "who", range(len(state.players)))
    if who is None:
        return prompt
    how, name = query.get("how") if state.mode != "sheet" else None, state.players[who].name
    if how == "send":
        return Prompt(how, msg("Tap where {name} sails instead.", name=name), who)
    if how == "place":
        return Prompt(how, msg("Tap where {name}'s boat is. Nothing is scored.", name=name), who)
    return prompts.turn_prompt(state, who)


def _on_offer(state: State) -> list[int]:
    """The Dock cards or face-up Fish that the player may say they took, where that helps a later instruction."""
    if state.dock:
        return state.dock.offer if state.dock.followed and state.dock.pickers else []
    return state.fish.queue if state.owed and state.owed.stop == "angling" else []


def _assumptions(state: State) -> list[Field]:
    """The assumed printed values that the instructions on screen depend on."""
    keys = {key for instruction in state.instructions for key in instruction.first_rests_on}
    return [each for each in all_fields() if each.key in keys and state.edition[each.key].source == "assumed"]


def _move(asked: Prompt) -> Move | None:
    if asked.kind == "sail":
        return Move({"type": "sail", "who": asked.who}, board.legal_targets(asked))
    if asked.kind in ("send", "place"):
        return Move({"type": "place" if asked.kind == "place" else "sail", "who": asked.who})
    return None


def _draft(state: State, query: Query) -> dict[str, Any]:
    """The stations tapped so far while a leg is being entered, and the command that stores them."""
    tapped: list[Station] = [each for word in query.get("leg", "").split(",") for each in STATIONS if each == word]
    stations = tapped[:LONGEST_LEG]
    save = {"type": "learn", "values": {route.course_key(state): route.turned(state, stations)}}
    return {"stations": stations, "save": save}
