"""The kernel's mending, on a game of drawing cards."""

from core.dialect import BaseState, Command, Rules, Setup, Summary, ask
from core.mending import mend
from core.past import Edit, Past
from tests.core.steps import played


class State(BaseState):
    pile: list[int] = list(range(50))
    hand: list[int] = []


class Begin(Setup[State]):
    def blank(self):
        return State()

    def run(self, journal):
        journal.record("began", "")


class Draw(Command[State], name="draw"):
    def run(self, journal):
        journal.state.hand.append(journal.random().take(journal.state.pile))


class Burn(Command[State], name="burn"):
    card: int

    def run(self, journal):
        journal.state.pile.remove(self.card)


RULES = Rules(
    "cards", "Cards", State, Begin, [Draw, Burn], lambda _: ask("draw", ""), lambda _: Summary((), ""), lambda _: []
)
GAME = played(RULES, {}, [{"type": "draw"}] * 4, seed=1)
HAND = GAME[-1].after.hand


def test_later_draws_stay_when_an_earlier_one_is_struck_out_and_it_comes_back_as_it_was():
    struck = mend(GAME, [Edit(step=2, command=None)])
    assert struck.position.state.hand == HAND[1:]
    restored = mend([*GAME[: struck.kept], *struck.steps], [Edit(step=2, command={"type": "draw"})])
    assert restored.position.state.hand == HAND


def test_draws_that_were_stored_without_a_note_stay_too():
    bare = [
        Past(
            each.step, each.command, [e.model_copy(update={"draws": []}) for e in each.events], each.earlier, each.later
        )
        for each in GAME
    ]
    assert mend(bare, [Edit(step=2, command=None)]).position.state.hand == HAND[1:]


def test_a_card_that_is_gone_from_the_pile_is_drawn_anew_and_counted():
    mended = mend(GAME, [Edit(step=2, add_before=[{"type": "burn", "card": HAND[3]}])])
    hand = mended.position.state.hand
    assert (hand[:3], mended.lost_draws) == (HAND[:3], 1)
    assert hand[3] not in HAND
