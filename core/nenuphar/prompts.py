"""Who must decide what, with every legal choice."""

from typing import Any

from core.game import Choice, Prompt
from core.nenuphar import doubts, flow, ranking, rewards, savings, throws
from core.nenuphar.edition import instrument_name
from core.nenuphar.pieces import CARDS, PADS, Pad, place_name
from core.nenuphar.state import Option, State
from core.nenuphar.supply import offered
from core.words import sentence


def prompt(state: State) -> Prompt:
    if state.phase == "over":
        return Prompt("over", flow.victory(state))
    if state.paused:
        return Prompt("paused", "Paused. Throws are only practice.", choices=(_choice("Play on", "pause", on=False),))
    if question := doubts.question(state):
        return _question(state, question)
    match state.phase:
        case "draft":
            cards = (_choice(f"Contract {card}", "draft", card=card) for card in state.pile)
            return _ask(
                state, "draft", state.drafters[0], "choose a contract", *cards, _choice("Deal the rest", "deal")
            )
        case "restock":
            pad = next(pad for pad in PADS if state.unnamed[pad])
            skip = _choice("Skip: we name only what we take", "skip_restock")
            return Prompt("restock", f"What was drawn for {pad}?", choices=(*_from_bag(state, "stock"), skip))
        case "throwing":
            return _throw(state)
        case "picks":
            return _pick(state)
        case "savings":
            return Prompt("savings", "Who saves frogs?", choices=_savings(state))
        case "rewards":
            return _reward(state)
        case _:
            return Prompt("result", "Pick in this order.", choices=(_choice("Next round", "next_round"),))


def _choice(label: str, type: str, **fields: Any) -> Choice:
    return Choice(sentence(label), {"type": type, **fields})


def _ask(state: State, kind: str, seat: int, what: str, *choices: Choice) -> Prompt:
    return Prompt(kind, f"{state.name(seat)}, {what}.", seat, choices)


def _from_bag(state: State, type: str) -> list[Choice]:
    return [_choice(instrument_name(state, each), type, instrument=each) for each in sorted(set(state.bag))]


def _throw(state: State) -> Prompt:
    seat, score = throws.thrower(state), _choice("Score now", "score")
    if seat is None:
        return Prompt("throw", "All frogs are thrown.", choices=(score,))
    choices = (_choice("It landed", "landed"), _choice("Skip", "skip"), score)
    return Prompt("throw", f"{state.name(seat)} throws.", seat, choices)


def _question(state: State, question: doubts.Question) -> Prompt:
    frog, options = question.frog, [each for each in question.doubt.options if each.owner in (None, *state.order)]
    if not frog:
        if question.doubt.early:
            choices = [_choice("Score it as it was", "confirm"), _choice("Start the round again", "restart_round")]
        else:
            choices = [
                _choice(_described(state, each, True), "add_frog", player=each.owner, place=each.place, answers=True)
                for each in options
                if each.place and each.owner is not None
            ]
            choices.append(_choice("No, the count is right" if choices else "The count is right", "confirm"))
        return Prompt("question", question.doubt.text, choices=tuple(choices))
    options = [Option(owner=frog.owner, place=frog.place), *options]
    owners_differ = len({each.owner for each in options if each.place}) > 1
    answers = {
        _described(state, each, owners_differ): (
            {"type": "move_frog", "frog": frog.id, "place": each.place, "player": each.owner}
            if each.place and each.owner is not None
            else {"type": "remove_frog", "frog": frog.id}
        )
        for each in sorted(options, key=lambda each: each.owner is None)
    }
    return Prompt("question", question.doubt.text, choices=tuple(Choice(*answer) for answer in answers.items()))


def _described(state: State, option: Option, with_owner: bool) -> str:
    if option.place is None or option.owner is None:
        return "It does not count"
    where = f"on {place_name(option.place)}"
    return f"{state.name(option.owner)}'s, {where}" if with_owner else sentence(where)


def _takes(state: State, seat: int, pad: Pad) -> list[Choice]:
    player = state.players[seat]
    unnamed = [each for each in state.bag if state.unnamed[pad] and player.can_use(each)]
    instruments = sorted({*offered(state, player, pad), *unnamed})
    return [
        _choice(f"{instrument_name(state, each)} from {pad}", "take", pad=pad, instrument=each) for each in instruments
    ]


def _pick(state: State) -> Prompt:
    due = ranking.due(state)
    if not due:
        pads = (_choice(pad, "open_pad", pad=pad) for pad in ranking.waiting_pads(state))
        return _ask(state, "pad", state.order[0], "choose the next pad", *pads)
    seat = due[0].player
    choices = [choice for pick in due for choice in _takes(state, seat, pick.pad)]
    for pad in (pick.pad for pick in due if state.unnamed[pick.pad]):
        if not offered(state, state.players[seat], pad):
            choices.append(_choice(f"Nothing usable at {pad}", "pass", pad=pad))
    return _ask(state, "pick", seat, "take an instrument", *choices)


def _savings(state: State) -> tuple[Choice, ...]:
    """One command holds everyone's decisions. Listed here are the ones in which at most one player acts."""
    alone = (
        _choice(
            f"{state.name(seat)}: {each.label}",
            "save",
            decisions=[{"player": seat, "save": each.save, "card": each.card}],
        )
        for seat in savings.deciders(state)
        for each in savings.options(state, seat)[1:]
    )
    return (_choice("Nobody saves", "save"), *alone)


def _reward(state: State) -> Prompt:
    task = state.tasks[0]
    seat = task.player
    match task.kind:
        case "card":
            cards = (_choice(text, "card", card=card) for card, text in CARDS.items() if card in state.deck)
            return _ask(state, "card", seat, "draw a lucky card, and tap it here", *cards)
        case "rival":
            rivals = (
                Choice(state.name(each), {"type": "rival", "player": each}) for each in rewards.rivals(state, task)
            )
            return _ask(state, "rival", seat, "choose a competitor", *rivals)
        case "draw":
            return _ask(state, "draw", seat, "draw from the bag, and tap it here", *_from_bag(state, "draw"))
        case "return":
            held = (
                _choice(instrument_name(state, each), "return", instrument=each) for each in state.players[seat].stage
            )
            return _ask(state, "return", seat, "put an instrument back in the bag", *held)
        case _:
            choices = [choice for pad in PADS for choice in _takes(state, seat, pad)]
            if not rewards.leftovers(state, task):
                choices.append(_choice("Nothing usable is left", "pass"))
            return _ask(state, "leftover", seat, "take one of the instruments that are left", *choices)
