"""Who must decide what, with every legal choice."""

from collections.abc import Callable, Iterator

from core.dialect import Choice, Command, Prompt, ask, choice, msg, sentence
from core.nenuphar import doubts, flow, ranking, rewards, savings, second_throws, throws
from core.nenuphar.commands import contracts, fair_play, frogs, instruments, progress
from core.nenuphar.commands.instruments import ChooseRival, Decision, Pass, Save
from core.nenuphar.commands.pads import SetPad, SwapPads
from core.nenuphar.edition import instrument_name
from core.nenuphar.pieces import CARDS, PADS, WHITE, Pad, place_name
from core.nenuphar.state import Pick, Saving, State
from core.nenuphar.supply import offered
from core.throwing import Option


def prompt(state: State) -> Prompt:
    if state.phase == "over":
        return ask("over", flow.victory(state))
    if state.paused:
        text = msg("The game is paused. Throws are only practice.")
        return ask("paused", text, None, [choice(msg("Go on with the game"), progress.Pause(on=False))])
    if question := doubts.question(state):
        return ask("question", question.doubt.text, None, _answers(state, question))
    match state.phase:
        case "draft":
            seat, deal = state.drafters[0], choice(msg("Deal the rest at random"), contracts.Deal())
            cards = (choice(msg("Contract {card}", card=card), contracts.Draft(card=card)) for card in state.pile)
            return ask("draft", msg("{name}, choose a contract.", name=state.name(seat)), seat, [*cards, deal])
        case "restock":
            pad = next(pad for pad in PADS if state.unnamed[pad])
            drawn = _instruments(state, sorted(set(state.bag)), instruments.Stock)
            skip = choice(msg("Ask us later, when we pick"), instruments.SkipRestock())
            return ask(
                "restock",
                msg("Draw from the bag for the {pad} shop. Which instrument is it?", pad=pad),
                None,
                [*drawn, skip],
            )
        case "throwing":
            return _throw(state)
        case "picks":
            return _pick(state)
        case "savings":
            return ask("savings", msg("Who wants to save frogs?"), None, _savings(state))
        case "rewards":
            return _reward(state)
    text, steps = (
        msg("Take your instruments, in this order."),
        [_pick_said(state, each) for each in ranking.picking_order(state)],
    )
    return Prompt("result", text, None, (choice(msg("Next round"), progress.NextRound()),), steps=tuple(steps))


def _pick_said(state: State, pick: Pick) -> str:
    values = {"name": state.name(pick.player), "pad": pick.pad}
    if pick.takes > 1:
        return msg("{name} takes both from {pad}.", **values)
    if pick.wave == 1:
        return msg("{name} picks one from {pad}.", **values)
    return msg("{name} gets the other from {pad}.", **values)


def _instruments(state: State, options: list[str], command: Callable[..., Command[State]]) -> list[Choice]:
    return [choice(sentence(instrument_name(state, each)), command(instrument=each)) for each in options]


def _throw(state: State) -> Prompt:
    seat, score = throws.thrower(state), choice(msg("Count the round"), frogs.Score())
    if seat is None:
        return ask("throw", msg("All frogs are thrown."), None, [score])
    name = state.name(seat)
    if missed := second_throws.missed_frog(state):
        again = choice(msg("The frog is picked up"), fair_play.SecondThrow())
        leave = choice(msg("No second throw"), fair_play.SecondThrow(wanted=False))
        text = msg("{name} gets a second throw. Pick up that frog, and throw it again.", name=name)
        if missed.doubt:
            text = msg("If that frog missed the pads, {name} picks it up and throws it again.", name=name)
        return ask("throw", text, seat, [again, leave, score])
    text = msg("{name} throws.", name=name)
    if state.players[seat].taken_out:
        text = msg("{name} throws again.", name=name)
    elif state.frogs and not state.scene and not throws.is_followed(state):
        text = msg("Add each frog that lies on a pad, then count the round.")
    landed = choice(msg("Thrown, but not seen"), frogs.Landed())
    return ask("throw", text, seat, [landed, choice(msg("Skip this throw"), frogs.Skip()), score])


def _answers(state: State, question: doubts.Question) -> list[Choice]:
    frog, options = question.frog, [each for each in question.doubt.options if each.owner in (None, *state.order)]
    if question.doubt.early:
        again = choice(msg("No, start the round again"), frogs.RestartRound())
        return [choice(msg("Yes, count it as it was"), frogs.Confirm()), again]
    if question.pad:
        return [_crowd_choice(state, question.pad, crowd) for crowd in question.crowds]
    if question.doubt.pads:
        one, other = question.doubt.pads
        return [
            choice(msg("Yes"), frogs.Confirm()),
            choice(msg("No, it is the {pad} pad", pad=other), SwapPads(pads=(one, other))),
        ]
    if not frog:
        added = [
            choice(_described(state, each, True), frogs.AddFrog(player=each.owner, place=each.place, answers=True))
            for each in options
            if each.place and each.owner is not None
        ]
        return [*added, choice(msg("No, the count is right") if added else msg("The count is right"), frogs.Confirm())]
    options = [Option(owner=frog.owner, place=frog.place), *options]
    owners_differ = len({(each.owner, each.white) for each in options if each.place}) > 1
    answers: dict[str, Command[State]] = {}
    for each in sorted(options, key=lambda each: each.owner is None):
        command: Command[State] = frogs.RemoveFrog(frog=frog.id)
        if each.place and each.owner is not None:
            command = frogs.MoveFrog(frog=frog.id, place=each.place, player=each.owner, white=each.white)
        answers[_described(state, each, owners_differ)] = command
    return [choice(*answer) for answer in answers.items()]


def _crowd_choice(state: State, pad: Pad, crowd: doubts.Crowd) -> Choice:
    counts, white = [crowd.count((seat, False)) for seat in range(len(state.players))], sum(white for _, white in crowd)
    teams = [(state.name(seat), count) for seat, count in enumerate(counts)] + [
        (msg("{colour:cap}", colour=WHITE), white)
    ]
    parts = [msg("{name} × {n}", name=name, n=count) for name, count in teams if count]
    return choice(
        msg("{frogs:comma}", frogs=parts) if parts else msg("Nobody"), SetPad(pad=pad, counts=counts, white=white)
    )


def _described(state: State, option: Option, with_owner: bool) -> str:
    if option.place is None or option.owner is None:
        return msg("It does not count")
    name, place = state.name(option.owner), place_name(option.place)
    if option.white is False:
        return msg("Not white: it is {name}'s own frog, on {place}", name=name, place=place)
    return msg("{name}'s frog, on {place}", name=name, place=place) if with_owner else msg("On {place}", place=place)


def _takes(state: State, seat: int, pad: Pad) -> Iterator[Choice]:
    player = state.players[seat]
    unnamed = [each for each in state.bag if state.unnamed[pad] and player.can_use(each)]
    for each in sorted({*offered(state, player, pad), *unnamed}):
        label = msg("{instrument:cap}, from the {pad} shop", instrument=instrument_name(state, each), pad=pad)
        yield choice(label, instruments.Take(pad=pad, instrument=each))


def _pick(state: State) -> Prompt:
    due = ranking.due(state)
    seat = due[0].player if due else state.order[0]
    if not due:
        pads = (choice(msg("{pad:cap}", pad=pad), instruments.OpenPad(pad=pad)) for pad in ranking.waiting_pads(state))
        return ask("pad", msg("{name}, choose the next pad.", name=state.name(seat)), seat, pads)
    choices = [each for pick in due for each in _takes(state, seat, pick.pad)]
    for pad in (pick.pad for pick in due if state.unnamed[pick.pad]):
        if not offered(state, state.players[seat], pad):
            choices.append(choice(msg("The {pad} shop has nothing that I can use", pad=pad), Pass(pad=pad)))
    return ask("pick", msg("{name}, take an instrument.", name=state.name(seat)), seat, choices)


def _savings(state: State) -> Iterator[Choice]:
    """One command holds everyone's decisions. Listed here are the ones in which at most one player acts."""
    anyone_chose = any(savings.chosen(state, seat) != Saving() for seat in state.order)
    yield choice(msg("Done") if anyone_chose else msg("Nobody saves"), Save())
    for seat in savings.deciders(state):
        for each in savings.options(state, seat)[1:]:
            alone = Save(decisions=[Decision(player=seat, save=each.save, card=each.card)])
            yield choice(
                msg("{name:cap}: {label}", name=state.name(seat), label=savings.label(state, seat, each)), alone
            )


def _reward(state: State) -> Prompt:
    task = state.tasks[0]
    seat, name = task.player, state.name(task.player)
    match task.kind:
        case "card":
            cards = (choice(CARDS[card], instruments.DrawCard(card=card)) for card in CARDS if card in state.deck)
            return ask("card", msg("{name}, draw a lucky card. Which one is it?", name=name), seat, cards)
        case "rival":
            rivals = (choice(state.name(each), ChooseRival(player=each)) for each in rewards.rivals(state, task))
            return ask("rival", msg("{name}, choose a competitor to draw against.", name=name), seat, rivals)
        case "draw":
            drawn = _instruments(state, sorted(set(state.bag)), instruments.Draw)
            return ask("draw", msg("{name}, draw from the bag. Which instrument is it?", name=name), seat, drawn)
        case "return":
            held = _instruments(state, state.players[seat].stage, instruments.Return)
            return ask("return", msg("{name}, put an instrument back in the bag.", name=name), seat, held)
    choices = [each for pad in PADS for each in _takes(state, seat, pad)]
    choices += [] if rewards.leftovers(state, task) else [choice(msg("Nothing is left that I can use"), Pass())]
    return ask(
        "leftover",
        msg("{name}, your 3 saved frogs get you an instrument. Take one of those left.", name=name),
        seat,
        choices,
    )
