"""Who must decide what, with every legal choice."""

from collections.abc import Callable, Iterator

from core.dialect import Choice, Command, Prompt, ask, choice, msg, sentence
from core.nenuphar import doubts, flow, ranking, rewards, savings, throws
from core.nenuphar.commands import contracts, frogs, instruments, progress
from core.nenuphar.commands.instruments import ChooseRival, Decision, Pass, Save
from core.nenuphar.edition import instrument_name
from core.nenuphar.pieces import CARDS, PAD_NAMES, PADS, Pad, place_name
from core.nenuphar.state import Option, State
from core.nenuphar.supply import offered


def prompt(state: State) -> Prompt:
    if state.phase == "over":
        return ask("over", flow.victory(state))
    if state.paused:
        text = msg("Paused. Throws are only practice.")
        return ask("paused", text, None, [choice(msg("Play on"), progress.Pause(on=False))])
    if question := doubts.question(state):
        return ask("question", question.doubt.text, None, _answers(state, question))
    match state.phase:
        case "draft":
            seat, deal = state.drafters[0], choice(msg("Deal the rest"), contracts.Deal())
            cards = (choice(msg("Contract {card}", card=card), contracts.Draft(card=card)) for card in state.pile)
            return ask("draft", msg("{name}, choose a contract.", name=state.name(seat)), seat, [*cards, deal])
        case "restock":
            pad = next(pad for pad in PADS if state.unnamed[pad])
            drawn = _instruments(state, sorted(set(state.bag)), instruments.Stock)
            skip = choice(msg("Skip: we name only what we take"), instruments.SkipRestock())
            return ask("restock", msg("What was drawn for {pad}?", pad=PAD_NAMES[pad]), None, [*drawn, skip])
        case "throwing":
            return _throw(state)
        case "picks":
            return _pick(state)
        case "savings":
            return ask("savings", msg("Who saves frogs?"), None, _savings(state))
        case "rewards":
            return _reward(state)
    return ask("result", msg("Pick in this order."), None, [choice(msg("Next round"), progress.NextRound())])


def _instruments(state: State, options: list[str], command: Callable[..., Command[State]]) -> list[Choice]:
    return [choice(sentence(instrument_name(state, each)), command(instrument=each)) for each in options]


def _throw(state: State) -> Prompt:
    seat, score = throws.thrower(state), choice(msg("Score now"), frogs.Score())
    if seat is None:
        return ask("throw", msg("All frogs are thrown."), None, [score])
    choices = [choice(msg("It landed"), frogs.Landed()), choice(msg("Skip"), frogs.Skip()), score]
    return ask("throw", msg("{name} throws.", name=state.name(seat)), seat, choices)


def _answers(state: State, question: doubts.Question) -> list[Choice]:
    frog, options = question.frog, [each for each in question.doubt.options if each.owner in (None, *state.order)]
    if question.doubt.early:
        again = choice(msg("Start the round again"), frogs.RestartRound())
        return [choice(msg("Score it as it was"), frogs.Confirm()), again]
    if not frog:
        added = [
            choice(_described(state, each, True), frogs.AddFrog(player=each.owner, place=each.place, answers=True))
            for each in options
            if each.place and each.owner is not None
        ]
        return [*added, choice(msg("No, the count is right") if added else msg("The count is right"), frogs.Confirm())]
    options = [Option(owner=frog.owner, place=frog.place), *options]
    owners_differ = len({each.owner for each in options if each.place}) > 1
    answers: dict[str, Command[State]] = {}
    for each in sorted(options, key=lambda each: each.owner is None):
        command: Command[State] = frogs.RemoveFrog(frog=frog.id)
        if each.place and each.owner is not None:
            command = frogs.MoveFrog(frog=frog.id, place=each.place, player=each.owner)
        answers[_described(state, each, owners_differ)] = command
    return [choice(*answer) for answer in answers.items()]


def _described(state: State, option: Option, with_owner: bool) -> str:
    if option.place is None or option.owner is None:
        return msg("It does not count")
    name, place = state.name(option.owner), place_name(option.place)
    return msg("{name:cap}'s, on {place}", name=name, place=place) if with_owner else msg("On {place}", place=place)


def _takes(state: State, seat: int, pad: Pad) -> Iterator[Choice]:
    player = state.players[seat]
    unnamed = [each for each in state.bag if state.unnamed[pad] and player.can_use(each)]
    for each in sorted({*offered(state, player, pad), *unnamed}):
        label = msg("{instrument:cap} from {pad}", instrument=instrument_name(state, each), pad=PAD_NAMES[pad])
        yield choice(label, instruments.Take(pad=pad, instrument=each))


def _pick(state: State) -> Prompt:
    due = ranking.due(state)
    seat = due[0].player if due else state.order[0]
    if not due:
        pads = (choice(sentence(PAD_NAMES[pad]), instruments.OpenPad(pad=pad)) for pad in ranking.waiting_pads(state))
        return ask("pad", msg("{name}, choose the next pad.", name=state.name(seat)), seat, pads)
    choices = [each for pick in due for each in _takes(state, seat, pick.pad)]
    for pad in (pick.pad for pick in due if state.unnamed[pick.pad]):
        if not offered(state, state.players[seat], pad):
            choices.append(choice(msg("Nothing usable at {pad}", pad=PAD_NAMES[pad]), Pass(pad=pad)))
    return ask("pick", msg("{name}, take an instrument.", name=state.name(seat)), seat, choices)


def _savings(state: State) -> Iterator[Choice]:
    """One command holds everyone's decisions. Listed here are the ones in which at most one player acts."""
    yield choice(msg("Nobody saves"), Save())
    for seat in savings.deciders(state):
        for each in savings.options(state, seat)[1:]:
            alone = Save(decisions=[Decision(player=seat, save=each.save, card=each.card)])
            yield choice(msg("{name:cap}: {label}", name=state.name(seat), label=each.label), alone)


def _reward(state: State) -> Prompt:
    task = state.tasks[0]
    seat, name = task.player, state.name(task.player)
    match task.kind:
        case "card":
            cards = (choice(CARDS[card], instruments.DrawCard(card=card)) for card in CARDS if card in state.deck)
            return ask("card", msg("{name}, draw a lucky card, and tap it here.", name=name), seat, cards)
        case "rival":
            rivals = (choice(state.name(each), ChooseRival(player=each)) for each in rewards.rivals(state, task))
            return ask("rival", msg("{name}, choose a competitor.", name=name), seat, rivals)
        case "draw":
            drawn = _instruments(state, sorted(set(state.bag)), instruments.Draw)
            return ask("draw", msg("{name}, draw from the bag, and tap it here.", name=name), seat, drawn)
        case "return":
            held = _instruments(state, state.players[seat].stage, instruments.Return)
            return ask("return", msg("{name}, put an instrument back in the bag.", name=name), seat, held)
    choices = [each for pad in PADS for each in _takes(state, seat, pad)]
    choices += [] if rewards.leftovers(state, task) else [choice(msg("Nothing usable is left"), Pass())]
    return ask("leftover", msg("{name}, take one of the instruments that are left.", name=name), seat, choices)
