"""Everything that follows a command with no decision, up to the next question."""

from collections.abc import Iterator

from core.dialect import Journal, ask_for_value, msg, plural
from core.namiji import automa, harbours, route
from core.namiji.edition import AUTOMA_NAMES, BOXES, COLOURS
from core.namiji.state import START, Instruction, Player, State, instruct


def settle(journal: Journal[State]) -> None:
    _name_other_automa(journal.state)
    route.follow_route(journal.state)
    while _advance(journal):
        pass


def _advance(journal: Journal[State]) -> bool:
    """Does the next thing that needs no decision. False once there is none."""
    state = journal.state
    if state.owed or state.stage == "over":
        return False
    if state.stage == "setup":
        _set_up(journal)
    elif state.stage == "scoring":
        _score(journal)
        return False
    elif state.turn:
        automa.finish_turn(journal, state.turn)
    elif state.dock and state.dock.pickers:
        harbours.next_pick(journal, state.dock)
    elif state.dock:
        harbours.leave_dock(journal)
    elif (seat := automa.due_to_play_on(state)) is not None:
        automa.begin_turn(journal, seat, None)
    elif route.sailing_order(state):
        return False
    elif state.harbour == "dock":
        harbours.open_dock(journal)
    else:
        state.stage = "scoring"
    return True


def _name_other_automa(state: State) -> None:
    colour = state.known("mat.other.colour")
    for player in state.players:
        if player.mat == "other" and colour:
            player.name, player.colour = AUTOMA_NAMES[colour], colour


def check_box_known(state: State) -> None:
    if state.mode != "sheet" and not (state.box or state.known("box")):
        said = msg("Which edition of Namiji is on the table?")
        raise ask_for_value("box", "box", said, zip(BOXES.values(), BOXES, strict=True))
    if any(player.mat == "other" and not player.colour for player in state.players):
        text = msg("One Automa mat is pink. What colour is the other?")
        raise ask_for_value("mat.other.colour", "colour", text, zip(COLOURS.values(), COLOURS, strict=True))


def _set_up(journal: Journal[State]) -> None:
    state = journal.state
    check_box_known(state)
    if (seat := automa.next_head_start(state)) is not None:
        automa.deal_difficulty_cards(journal, seat)
        automa.score_head_start(journal, seat)
        return
    state.stage = "sailing"
    if state.mode == "sheet":
        return
    boats = [state.players[seat] for seat in route.boats_at(state, START)]
    names = [boat.name for boat in boats]
    text = msg("Line up the boats at the Port, starting next to the route: {names:comma}.", names=names)
    instruct(journal, "lined_up", Instruction(text=text, chores=list(_solo_pack_chores(state, boats))))
    state.instructions.insert(0, state.instructions.pop())


def _solo_pack_chores(state: State, boats: list[Player]) -> Iterator[str]:
    if state.mats_in_box and state.app_draws:
        yield msg("Leave the Automa mats and the Action cards in the box: the app keeps them.")
    elif state.mats_in_box:
        yield msg("Leave the Automa mats in the box: the app keeps them.")
    elif state.side == "hard":
        yield msg("Set out each Automa's mat, Hard side up, with a marker at the bottom of each column.")
    else:
        yield msg("Set out each Automa's mat, Normal side up, with a marker at the bottom of each column.")
    if not state.app_draws:
        yield msg("Shuffle the Action cards into one deck.")
    for boat in boats:
        if boat.blocks and not state.mats_in_box:
            cards = plural("{n} Difficulty card", "{n} Difficulty cards", boat.blocks)
            yield msg("Give {name} {cards}, ⊘ side up.", name=boat.name, cards=cards)


def _score(journal: Journal[State]) -> None:
    state = journal.state
    harbours.score_early_birds(journal)
    if state.plays_on:
        harbours.count_those_without_rocks(journal)
    if all(player.counted for player in state.players if player.human):
        state.stage = "over"
        journal.record("ended", harbours.result(state), call=harbours.result(state))
