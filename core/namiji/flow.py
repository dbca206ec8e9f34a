"""Everything that follows a command with no decision, up to the next question."""

from core.dialect import Journal, ask_for_value, msg, plural
from core.namiji import automa, harbours, mats, route
from core.namiji.edition import BOXES, COLOURS, SIDES
from core.namiji.state import START, Instruction, State, instruct


def settle(journal: Journal[State]) -> None:
    _name_other_automa(journal.state)
    route.follow_route(journal.state)
    mats.follow_corrections(journal)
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
    elif route.sailing_order(state):
        return False
    elif state.harbour == "dock":
        harbours.open_dock(journal)
    else:
        state.stage = "scoring"
    return True


def _name_other_automa(state: State) -> None:
    colour = state.known("mat.other.colour")
    for her in state.players:
        if her.mat == "other" and colour:
            her.name, her.colour = f"{colour.title()} Automa", colour


def check_box_known(state: State) -> None:
    if state.mode != "sheet" and not (state.box or state.known("box")):
        said = msg("Which edition of Namiji is on the table?")
        raise ask_for_value("box", "box", said, zip(BOXES.values(), BOXES, strict=True))
    if any(her.mat == "other" and not her.colour for her in state.players):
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
    names, side = [boat.name for boat in boats], SIDES[state.side]
    text = msg("Line up the boats at the Port, from the route outwards: {names:comma}.", names=names)
    set_out = msg("Set out each Automa's mat, {side} side up, with a marker at the bottom of each column.", side=side)
    chores: list[str] = [set_out] if state.app_draws else [set_out, msg("Shuffle the Action cards into one deck.")]
    for her in (boat for boat in boats if boat.blocks):
        cards = plural("{n} Difficulty card", "{n} Difficulty cards", her.blocks)
        chores.append(msg("Give {name} {cards}, ⊘ side up.", name=her.name, cards=cards))
    instruct(journal, "lined_up", Instruction(text=text, chores=chores))
    state.instructions.insert(0, state.instructions.pop())


def _score(journal: Journal[State]) -> None:
    state = journal.state
    harbours.score_early_birds(journal)
    if all(player.counted for player in state.players if player.human):
        state.stage = "over"
        journal.record("ended", harbours.result(state), call=harbours.result(state))
