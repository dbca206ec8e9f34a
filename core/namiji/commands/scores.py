"""Points that only the players can count."""

from typing import Annotated, Literal

from pydantic import Field

from core.commands import Command
from core.errors import RuleError
from core.namiji import fish, harbours
from core.namiji.printed import OFFERINGS, penalty_key
from core.namiji.prompts import expect
from core.namiji.state import Instruction, Log, Owed, State, instruct
from core.namiji.stations import CATEGORIES, Category
from core.words import counted

MOST_POINTS = 199
Signed = Annotated[int, Field(ge=-MOST_POINTS, le=MOST_POINTS)]
Unsigned = Annotated[int, Field(ge=0, le=MOST_POINTS)]
Line = Literal["3.colour", "3.species", "3.both", "4.colour", "4.species", "4.both"]
_CATEGORY_AT: dict[str, Category] = {"angling": "rack", "net": "rack", "crustacean": "crustaceans", "dock": "dock"}


def _owed(state: State, *kinds: str) -> Owed:
    expect(state, *kinds)
    if state.owed is None:
        raise RuleError("Nobody has points to enter.", code="not_now")
    return state.owed


def _pay(journal: Log, owed: Owed, points: int, took: int | None = None) -> None:
    state, human, category = journal.state, journal.state.players[owed.who], _CATEGORY_AT[owed.stop]
    if state.dock:
        harbours.take_dock_card(state.dock, took)
    elif took is not None:
        fish.take(state.fish, took)
    human.gain(category, points)
    state.owed, state.instructions = None, []
    text = f"{human.name} scores {points} ({CATEGORIES[category]}), for a total of {human.score}."
    instruct(journal, "scored", Instruction(who=owed.who, text=text), category=category, points=points)


class Points(Command[State]):
    """What the Fish, Net, catch or Dock card has just scored."""

    name = "points"
    points: Signed
    took: int | None = None
    """The number of the Fish in the queue, or of the Dock card, if the player cares to say."""

    def run(self, journal: Log) -> None:
        _pay(journal, _owed(journal.state, "points", "catch"), self.points, self.took)


class Catch(Command[State]):
    name = "catch"
    tokens: int = Field(ge=0, le=50)
    """How many crustaceans were kept: 0 for a lost catch."""

    def run(self, journal: Log) -> None:
        state = journal.state
        owed, most = _owed(state, "catch"), state.need("crustacean.draws")
        journal.require(self.tokens <= most, f"At most {counted(most, 'token')} can be drawn.", code="too_many")
        _pay(journal, owed, self.tokens * state.need("crustacean.points"))


class Rack(Command[State]):
    """Works out a Fish's or Net's points from the lines that it filled."""

    name = "rack"
    lines: list[Line] = Field([], max_length=3)
    took: int | None = None

    def run(self, journal: Log) -> None:
        state = journal.state
        owed = _owed(state, "points")
        if owed.stop == "dock":
            raise RuleError("A Dock card's points are entered as a number.")
        keys = [self._keys(line) for line in self.lines]
        both = ["rack.both"] if any(len(each) > 1 for each in keys) else []
        placing = state.need(f"rack.{owed.stop}", *dict.fromkeys(key for each in keys for key in each), *both)
        values = [[state.need(key) for key in each] for each in keys]
        lines = sum(sum(each) if state.known("rack.both") else max(each) for each in values)
        _pay(journal, owed, placing + lines, self.took)

    @staticmethod
    def _keys(line: Line) -> list[str]:
        length, match = line.split(".")
        return [f"rack.{length}.{each}" for each in ("colour", "species") if match in (each, "both")]


class Final(Command[State]):
    """A human's Sacred Rocks and Offerings, at the end of the journey."""

    name = "final"
    who: int
    rocks: list[Unsigned] = Field([], max_length=20)
    """The points of each fulfilled card."""
    offerings: int | None = Field(None, ge=0, le=OFFERINGS)
    """How many are still held, if not as many as the app counted."""

    def run(self, journal: Log) -> None:
        state = journal.state
        expect(state, "final")
        human = state.player(self.who)
        if not human.human:
            raise RuleError("An Automa scores no Sacred Rocks at the end, and takes no Offering penalty.")
        if human.counted:
            raise RuleError(f"{human.name}'s Sacred Rocks and Offerings are already scored.")
        human.offerings = human.offerings if self.offerings is None else self.offerings
        penalty = state.need(penalty_key(human.offerings), *harbours.early_bird_keys(state))
        human.gain("rocks", sum(self.rocks))
        human.gain("offerings", -penalty)
        human.counted = True
        lost = f"loses {penalty} for {counted(human.offerings, 'Offering')}"
        text = f"{human.name} scores {sum(self.rocks)} for Sacred Rocks, and {lost}."
        state.instructions = []
        instruct(journal, "counted", Instruction(who=self.who, text=text), points=sum(self.rocks) - penalty)


class Adjust(Command[State]):
    """A free plus or minus, at any time: upgrades and Aquamarine score in ways that the app does not know."""

    name = "adjust"
    who: int
    points: Signed
    category: Category = "other"

    def run(self, journal: Log) -> None:
        player = journal.state.player(self.who)
        if not self.points:
            raise RuleError("Give the points to add, or a minus number to take some away.")
        if self.category == "early_bird" and "early_bird" not in player.ledger:
            raise RuleError("Early Bird tokens are scored at the end of the journey. Correct them after that.")
        rule = "An Automa scores only from her mat, Bonus cards and the Early Bird token."
        journal.require(player.human or self.category == "early_bird", rule, code="automa_scores")
        player.gain(self.category, self.points)
        say = f"{player.name}: {self.points:+} ({CATEGORIES[self.category]}), for a total of {player.score}."
        journal.record("adjusted", say, who=self.who, category=self.category, points=self.points)
