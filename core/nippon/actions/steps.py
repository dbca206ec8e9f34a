"""Knowledge and Mine: paying to raise a marker."""

from collections.abc import Iterator
from typing import Self

from pydantic import Field

from core.nippon import components as c
from core.nippon import tracks
from core.nippon.actions.base import Action, Part, Turn
from core.nippon.objections import Objection
from core.words import counted


def _track(turn: Turn) -> c.Track:
    return "coal" if turn.action is Mine else "knowledge"


class Steps(Part):
    steps: int = Field(ge=1, le=max(c.STEP_PRICES))

    @classmethod
    def candidates(cls, turn: Turn, topic: str) -> Iterator[Self]:
        return (cls(steps=steps) for steps in c.STEP_PRICES)

    def describe(self, turn: Turn) -> tuple[str, str]:
        return counted(self.steps, "step"), c.yen(turn.price(c.STEP_PRICES[self.steps]))

    def objections(self, turn: Turn) -> Iterator[Objection]:
        yield from turn.afford(c.STEP_PRICES[self.steps])
        if (room := tracks.room(turn.game, turn.player, _track(turn))) < self.steps:
            where = f"{counted(room, 'step')} below" if room else "at"
            yield Objection("top", f"The {_track(turn)} marker is {where} the top.")

    def apply(self, turn: Turn) -> str:
        raised = tracks.raise_marker(turn.game, turn.player, _track(turn), self.steps)
        return f"{raised} for {turn.pay(c.STEP_PRICES[self.steps])}"


class Knowledge(Action[Steps]):
    name, title, cell, part, most = "knowledge", "Knowledge", 0, Steps, 1
    questions = ("How many steps of knowledge?",)


class Mine(Action[Steps]):
    name, title, cell, part, most = "mine", "Mine", 2, Steps, 1
    questions = ("How many steps up the coal track?",)
