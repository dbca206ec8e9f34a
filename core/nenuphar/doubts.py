"""Which of the sensors' doubts are worth a question: those whose answer would change who picks what."""

from dataclasses import dataclass
from itertools import product
from math import prod

from core.nenuphar.pieces import PADS, WHITE, Pad, kind_of
from core.nenuphar.ranking import Landing, plan
from core.nenuphar.state import OpenDoubt, State, ThrownFrog
from core.nenuphar.supply import offered

_MOST_COMBINATIONS = 200


@dataclass(frozen=True)
class Question:
    doubt: OpenDoubt
    frog: ThrownFrog | None


def question(state: State) -> Question | None:
    """What to ask now, if anything."""
    if state.phase in ("check", "result"):
        return _first_that_matters(state) or _ownerless_white(state)
    return _ownerless_white(state) if state.phase == "throwing" else None


def _ownerless_white(state: State) -> Question | None:
    for frog in state.frogs:
        if state.way == "referee" and frog.colour == WHITE and frog.owner is None and frog.doubt:
            return Question(frog.doubt, frog)
    return None


def _first_that_matters(state: State) -> Question | None:
    questions = [Question(doubt, None) for doubt in state.doubts]
    questions += [Question(frog.doubt, frog) for frog in state.frogs if frog.doubt]
    if open_ended := [each for each in questions if not each.doubt.options]:
        return open_ended[0]
    certain = [(frog.owner, frog.place) for frog in state.frogs if not frog.doubt]
    answers = [_answers(each) for each in questions]
    if prod(map(len, answers)) > _MOST_COMBINATIONS:
        return questions[0]
    # Two doubts that each change nothing can change the picks together, so every combination is tried.
    outcomes = {given: _outcome(state, [*certain, *given]) for given in product(*answers)}
    for index, each in enumerate(questions):
        as_read = answers[index][0]
        if any(outcomes[(*given[:index], as_read, *given[index + 1 :])] != seen for given, seen in outcomes.items()):
            return each
    return None


def _answers(question: Question) -> list[Landing]:
    """The question's possible answers, starting with the sensors' own. All that put no frog on a pad count as one."""
    as_read = (question.frog.owner, question.frog.place) if question.frog else (None, None)
    answers: list[Landing] = [as_read, *((option.owner, option.place) for option in question.doubt.options)]
    return list(dict.fromkeys(each if each[0] is not None and each[1] in PADS else (None, None) for each in answers))


def _outcome(state: State, frogs: list[Landing]) -> list[tuple[Pad, int, int, int]]:
    """The picks that these landings would give, leaving out any that are sure to find nothing usable."""
    outcome = []
    for pad in PADS:
        is_known = state.way != "referee" and not state.unnamed[pad]
        left = len(state.stock[pad])
        for pick in plan(state, pad, frogs):
            usable = offered(state, state.players[pick.player], pad)
            if is_known and (not usable or left <= 0):
                continue
            outcome.append((pad, pick.player, pick.wave, min(pick.takes, len(usable)) if is_known else pick.takes))
            left -= _is_sure_to_take(state, pick.player, pad)
    return outcome


def _is_sure_to_take(state: State, seat: int, pad: Pad) -> bool:
    """Whether the player can use every instrument at this pad, whatever they take from the other pads."""
    elsewhere = {kind_of(instrument) for other in PADS if other != pad for instrument in state.stock[other]}
    usable = (state.players[seat].can_use(each) and kind_of(each) not in elsewhere for each in state.stock[pad])
    return all(usable) and not any(state.unnamed.values())
