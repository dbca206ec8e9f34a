"""Knowledge and Mine: paying to raise a marker."""

from collections.abc import Iterator
from typing import Self

from pydantic import Field

from core.dialect import RuleError, msg, objection, sentences
from core.nippon import components as c
from core.nippon import tracks
from core.nippon.commands.actions.base import Action, Part, Turn


def _track(turn: Turn) -> c.Track:
    return "coal" if turn.action is Mine else "knowledge"


class TrackSteps(Part):
    steps: int = Field(ge=1, le=max(c.STEP_PRICES))

    @classmethod
    def candidates(cls, turn: Turn, topic: str) -> Iterator[Self]:
        return (cls(steps=steps) for steps in c.STEP_PRICES)

    def describe(self, turn: Turn) -> tuple[str, str]:
        return c.step_count(self.steps), c.yen(turn.price(c.STEP_PRICES[self.steps]))

    def objections(self, turn: Turn) -> Iterator[RuleError]:
        yield from turn.afford(c.STEP_PRICES[self.steps])
        if (room := tracks.room(turn.state, turn.player, _track(turn))) < self.steps:
            track, steps = c.NAMES[_track(turn)], c.step_count(room)
            below = msg("The {resource} marker is {steps} below the top.", resource=track, steps=steps)
            yield objection("top", below if room else msg("The {resource} marker is at the top.", resource=track))

    def apply(self, turn: Turn) -> str:
        paid = turn.pay(c.STEP_PRICES[self.steps])
        raised = tracks.raise_marker(turn.state, turn.player, _track(turn), self.steps)
        return sentences(msg("{name} pays {yen}.", name=turn.player.name, yen=paid), raised)


class Knowledge(Action[TrackSteps], name="knowledge"):
    title, cell, part, most = msg("Knowledge"), 0, TrackSteps, 1
    questions = (msg("How many steps up the knowledge track?"),)


class Mine(Action[TrackSteps], name="mine"):
    title, cell, part, most = msg("Mine"), 2, TrackSteps, 1
    questions = (msg("How many steps up the coal track?"),)
