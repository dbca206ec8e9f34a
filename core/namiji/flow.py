"""Everything that follows a command with no decision, up to the next question."""

from contextlib import suppress

from core.game import Prompt
from core.namiji import automa, harbours, mats, route
from core.namiji.printed import BOXES, COLOURS
from core.namiji.questions import Unanswered, learning
from core.namiji.state import START, Instruction, Log, State, instruct
from core.words import counted


def settle(journal: Log) -> None:
    _name_other_automa(journal.state)
    route.follow_route(journal.state)
    mats.follow_corrections(journal)
    with suppress(Unanswered):
        while _step(journal):
            pass


def _step(journal: Log) -> bool:
    """Returns whether there may be another."""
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
        choices = tuple(learning(name, "box", box) for box, name in BOXES.items())
        raise Unanswered(Prompt("box", "Which edition of Namiji is on the table?", None, choices))
    if any(her.mat == "other" and not her.colour for her in state.players):
        choices = tuple(learning(colour.title(), "mat.other.colour", colour) for colour in COLOURS)
        raise Unanswered(Prompt("colour", "One Automa mat is pink. What colour is the other?", None, choices))


def _set_up(journal: Log) -> None:
    state = journal.state
    check_box_known(state)
    if (who := automa.next_head_start(state)) is not None:
        automa.deal_difficulty_cards(journal, who)
        automa.score_head_start(journal, who)
        return
    state.stage = "sailing"
    if state.mode == "sheet":
        return
    boats = [state.players[who] for who in route.boats_at(state, START)]
    text = f"Line up the boats at the Port, from the route outwards: {', '.join(boat.name for boat in boats)}."
    chores = [f"Set out each Automa's mat, {state.side.title()} side up, with a marker at the bottom of each column."]
    chores += [] if state.app_draws else ["Shuffle the Action cards into one deck."]
    chores += [f"Give {her.name} {counted(her.blocks, 'Difficulty card')}, ⊘ side up." for her in boats if her.blocks]
    instruct(journal, "lined_up", Instruction(text=text, chores=chores))
    state.instructions.insert(0, state.instructions.pop())


def _score(journal: Log) -> None:
    state = journal.state
    harbours.score_early_birds(journal)
    if all(player.counted for player in state.players if player.human):
        state.stage = "over"
        journal.record("ended", harbours.result(state), call=harbours.result(state))
