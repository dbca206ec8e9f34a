"""Which of the sensors' doubts are worth a question: those whose answer would change who picks what.

Each pad is judged by itself. Its doubts give a probability to every *crowd* that may be on it, since two doubts that
each change nothing can change the picks together. One doubt is asked about alone, and several as one question.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from core.dialect import msg
from core.nenuphar.pieces import PADS, WHITE, WHITE_FROGS, Pad, kind_of
from core.nenuphar.ranking import plan
from core.nenuphar.state import State, ThrownFrog
from core.nenuphar.supply import offered
from core.sensed import UNSTATED_DOUBT, WORTH_A_TAP
from core.throwing import OpenDoubt, Option

NOBODYS = -1
"""In a crowd, the seat of a white frog whose thrower is not known yet."""
Member = tuple[int, bool]
"""A frog on a pad: its owner's seat, and whether it is white."""
Crowd = tuple[Member, ...]
"""All the frogs on one pad, sorted."""

_MOST_CROWDS = 150
_MOST_CHOICES = 8


@dataclass(frozen=True)
class Question:
    doubt: OpenDoubt
    frog: ThrownFrog | None = None
    pad: Pad | None = None
    """Set if the question is about this whole pad."""
    crowds: tuple[Crowd, ...] = ()
    """The answers to a question about a whole pad, the likeliest first."""


def question(state: State) -> Question | None:
    """What to ask now, if anything."""
    if state.phase not in ("check", "result"):
        return _ownerless_white(state) if state.phase == "throwing" else None
    doubts = [Question(doubt) for doubt in state.doubts]
    doubts += [Question(frog.doubt, frog) for frog in state.frogs if frog.doubt]
    for each in doubts:
        if not each.doubt.options and (not each.doubt.pads or _differ(state, *each.doubt.pads)):
            return each
    on_pads = [_PadInDoubt(state, pad, doubts) for pad in PADS if doubts]
    # The live camera gives no probabilities. Its doubts are asked about one by one, as their frogs landed.
    for each in doubts:
        if not each.doubt.has_probabilities and (pad := next((pad for pad in on_pads if pad.can_turn_on(each)), None)):
            return pad.as_a_whole() if _may_be_white(each) else each
    # A photo's white frog on the bottom changes nothing. One that is seen to land also says who throws next.
    asked = next(filter(None, map(_PadInDoubt.question, on_pads)), None)
    return asked or (None if state.photographed else _ownerless_white(state))


def crowd_on(state: State, pad: Pad) -> Crowd:
    return tuple(sorted(member for frog in state.frogs for member in _as_counted(frog, pad)))


def _ownerless_white(state: State) -> Question | None:
    for frog in state.frogs:
        if state.way == "referee" and frog.colour == WHITE and frog.owner is None and frog.doubt:
            return Question(frog.doubt, frog)
    return None


def _differ(state: State, pad: Pad, other: Pad) -> bool:
    return crowd_on(state, pad) != crowd_on(state, other)


class _PadInDoubt:
    """One pad, with the doubts that bear on who is on it."""

    def __init__(self, state: State, pad: Pad, doubts: list[Question]) -> None:
        self._state, self._pad = state, pad
        self._doubts = [(each, chances) for each in doubts if len(chances := _chances(each, pad)) > 1]
        doubted = [each.frog for each, _ in self._doubts]
        self._certain = tuple(
            member for frog in state.frogs if frog not in doubted for member in _as_counted(frog, pad)
        )
        self._outcome = cache(partial(_outcome, state, pad))

    def can_turn_on(self, doubt: Question) -> bool:
        """Whether its answer changes the pad's picks, for some answers to the other doubts."""
        answers = next((chances for each, chances in self._doubts if each is doubt), ())
        crowds = _crowds(self._certain, self._all_but(doubt)) if answers else ()
        return any(len({self._outcome(tuple(sorted(crowd + answer))) for answer in answers}) > 1 for crowd in crowds)

    def question(self) -> Question | None:
        if self._risk((), self._all_but(None)) <= WORTH_A_TAP:
            return None
        if white := next((each for each, _ in self._doubts if each.frog and each.frog.colour == WHITE), None):
            return white
        for each, answers in self._doubts:
            settles_it = all(self._risk(answer, self._all_but(each)) <= WORTH_A_TAP / 2 for answer in answers)
            if settles_it and not _may_be_white(each):
                return each
        return self.as_a_whole()

    def as_a_whole(self) -> Question:
        likeliest = [crowd for crowd, _ in _crowds(self._certain, self._all_but(None)).most_common()]
        in_order = [*likeliest[: _MOST_CHOICES - 1], crowd_on(self._state, self._pad), *likeliest]
        # Each doubt may be about a white frog, but the box has only so many.
        crowds = [each for each in dict.fromkeys(in_order) if sum(white for _, white in each) <= WHITE_FROGS] or [()]
        doubt = OpenDoubt(text=msg("Who is on the {pad} pad?", pad=self._pad))
        return Question(doubt, None, self._pad, tuple(crowds[:_MOST_CHOICES]))

    def _all_but(self, doubt: Question | None) -> list[dict[Crowd, float]]:
        return [chances for each, chances in self._doubts if each is not doubt]

    def _risk(self, answered: Crowd, doubts: list[dict[Crowd, float]]) -> float:
        """The probability that these doubts make the pad's picks other than as counted."""
        certain = self._certain + answered
        as_counted = self._outcome(tuple(sorted(sum((next(iter(chances)) for chances in doubts), certain))))
        return sum(chance for crowd, chance in _crowds(certain, doubts).items() if self._outcome(crowd) != as_counted)


def _may_be_white(doubt: Question) -> bool:
    """Only a question about the whole pad can add a white frog, and leave open whose it is."""
    return any(option.white for option in doubt.doubt.options)


def _as_counted(frog: ThrownFrog | None, pad: Pad) -> Crowd:
    if not frog or frog.place != pad or (frog.owner is None and frog.colour != WHITE):
        return ()
    return ((NOBODYS if frog.owner is None else frog.owner, frog.colour == WHITE),)


def _chances(question: Question, pad: Pad) -> dict[Crowd, float]:
    """What the doubted frog may add to the pad's crowd, with the probability of each. The sensors' own comes first."""
    frog, options = question.frog, question.doubt.options
    as_counted = _as_counted(frog, pad)
    chances = Counter[Crowd]({as_counted: 0})
    for option in options:
        probability = UNSTATED_DOUBT / len(options) if option.probability is None else option.probability
        chances.update({tuple(_as_option(option, frog, pad)): probability})
    return {**chances, as_counted: max(1 - chances.total() + chances[as_counted], 1e-6)}


def _as_option(option: Option, frog: ThrownFrog | None, pad: Pad) -> Iterator[Member]:
    is_white = bool(frog and frog.colour == WHITE) if option.white is None else option.white
    if option.place == pad and (option.owner is not None or is_white):
        yield NOBODYS if option.owner is None else option.owner, is_white


def _crowds(certain: Crowd, doubts: list[dict[Crowd, float]]) -> Counter[Crowd]:
    crowds = Counter({tuple(sorted(certain)): 1})
    for chances in doubts:
        before, crowds = crowds.most_common(_MOST_CROWDS), Counter()
        for crowd, probability in before:
            for answer, chance in chances.items():
                crowds.update({tuple(sorted(crowd + answer)): probability * chance})
    return crowds


def _outcome(state: State, pad: Pad, crowd: Crowd) -> Hashable:
    """The picks that this crowd would give, leaving out any that are sure to find nothing usable."""
    if any(seat == NOBODYS for seat, _ in crowd):
        return crowd
    outcome, left = [], len(state.stock[pad])
    is_known = state.way != "referee" and not state.unnamed[pad]
    for pick in plan(state, pad, [(seat, pad) for seat, _ in crowd]):
        usable = offered(state, state.players[pick.player], pad)
        if is_known and (not usable or left <= 0):
            continue
        outcome.append((pick.player, pick.wave, min(pick.takes, len(usable)) if is_known else pick.takes))
        left -= _is_sure_to_take(state, pick.player, pad)
    return tuple(outcome)


def _is_sure_to_take(state: State, seat: int, pad: Pad) -> bool:
    """Whether the player can use every instrument at this pad, whatever they take from the other pads."""
    elsewhere = {kind_of(instrument) for other in PADS if other != pad for instrument in state.stock[other]}
    usable = (state.players[seat].can_use(each) and kind_of(each) not in elsewhere for each in state.stock[pad])
    return all(usable) and not any(state.unnamed.values())
