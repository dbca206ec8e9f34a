"""Points that only the players can count."""

from typing import Annotated, Literal

from pydantic import Field

from core.dialect import Command, Journal, msg, objection, plural, refusal
from core.namiji import fish, harbours
from core.namiji.commands.answers import expect
from core.namiji.edition import OFFERINGS, penalty_key
from core.namiji.state import Instruction, Owed, Seat, State, instruct
from core.namiji.stations import CATEGORIES, Category, offering_count

MOST_POINTS = 199
Signed = Annotated[int, Field(ge=-MOST_POINTS, le=MOST_POINTS)]
Unsigned = Annotated[int, Field(ge=0, le=MOST_POINTS)]
Line = Literal["3.colour", "3.species", "3.both", "4.colour", "4.species", "4.both"]
_CATEGORY_AT: dict[str, Category] = {"angling": "rack", "net": "rack", "crustacean": "crustaceans", "dock": "dock"}


def _owed(journal: Journal[State], *kinds: str) -> Owed:
    expect(journal, *kinds)
    if journal.state.owed is None:
        raise refusal("not_now.nothing_owed", "Nobody has points to enter.")
    return journal.state.owed


def _pay(journal: Journal[State], owed: Owed, points: int, took: int | None = None) -> None:
    state, human, category = journal.state, journal.state.players[owed.who], _CATEGORY_AT[owed.stop]
    if state.dock:
        harbours.take_dock_card(state.dock, took)
    elif took is not None:
        fish.take(state.fish, took)
    human.gain(category, points)
    state.owed, state.instructions = None, []
    values = {"name": human.name, "points": points, "category": CATEGORIES[category], "total": human.score}
    text = msg("{name} scores {points} ({category}), for a total of {total}.", **values)
    instruct(journal, "scored", Instruction(who=owed.who, text=text), category=category, points=points)


class Points(Command[State], name="points"):
    """What the Fish, Net, catch or Dock card has just scored."""

    points: Signed
    took: int | None = None
    """The number of the Fish in the queue, or of the Dock card, if the player cares to say."""

    def run(self, journal: Journal[State]) -> None:
        _pay(journal, _owed(journal, "points", "catch"), self.points, self.took)


class Catch(Command[State], name="catch"):
    tokens: int = Field(ge=0, le=50)
    """How many crustaceans were kept: 0 for a lost catch."""

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        owed, most = _owed(journal, "catch"), state.need("crustacean.draws")
        if self.tokens > most:
            text = plural("At most {n} token can be drawn.", "At most {n} tokens can be drawn.", most)
            journal.enforce(objection("too_many", text))
        _pay(journal, owed, self.tokens * state.need("crustacean.points"))


class Rack(Command[State], name="rack"):
    """Works out a Fish's or Net's points from the lines that it filled."""

    lines: list[Line] = Field(default=[], max_length=3)
    took: int | None = None

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        owed = _owed(journal, "points")
        if owed.stop == "dock":
            raise refusal("illegal.not_a_rack", "A Dock card's points are entered as a number.")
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


class Final(Command[State], name="final"):
    """A human's Sacred Rocks and Offerings, at the end of the journey."""

    player: Seat
    rocks: list[Unsigned] = Field(default=[], max_length=20)
    """The points of each fulfilled card."""
    offerings: int | None = Field(default=None, ge=0, le=OFFERINGS)
    """How many are still held, if not as many as the app counted."""

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        expect(journal, "final")
        human = state.player(self.player)
        if not human.human:
            said = msg("An Automa scores no Sacred Rocks at the end, and takes no Offering penalty.")
            raise refusal("illegal.automa_final", said)
        if human.counted:
            raise refusal("illegal.counted", "{name}'s Sacred Rocks and Offerings are already scored.", name=human.name)
        human.offerings = human.offerings if self.offerings is None else self.offerings
        penalty = state.need(penalty_key(human.offerings), *harbours.early_bird_keys(state))
        human.gain("rocks", sum(self.rocks))
        human.gain("offerings", -penalty)
        human.counted = True
        names = {"name": human.name, "rocks": sum(self.rocks), "lost": penalty, "held": offering_count(human.offerings)}
        text = msg("{name} scores {rocks} for Sacred Rocks, and loses {lost} for {held}.", **names)
        state.instructions = []
        instruct(journal, "counted", Instruction(who=self.player, text=text), points=sum(self.rocks) - penalty)


class Adjust(Command[State], name="adjust"):
    """A free plus or minus, at any time: upgrades and Aquamarine score in ways that the app does not know."""

    player: Seat
    points: Signed
    category: Category = "other"

    def run(self, journal: Journal[State]) -> None:
        player = journal.state.player(self.player)
        if not self.points:
            raise refusal("illegal.no_points", "Give the points to add, or a minus number to take some away.")
        if self.category == "early_bird" and "early_bird" not in player.ledger:
            text = msg("Early Bird tokens are scored at the end of the journey. Correct them after that.")
            raise refusal("illegal.early_bird_later", text)
        if not player.human and self.category != "early_bird":
            rule = msg("An Automa scores only from her mat, Bonus cards and the Early Bird token.")
            journal.enforce(objection("automa_scores", rule))
        player.gain(self.category, self.points)
        names = {"name": player.name, "category": CATEGORIES[self.category], "total": player.score}
        say = msg("{name}: {points:+} ({category}), for a total of {total}.", points=self.points, **names)
        journal.record("adjusted", say, who=self.player, category=self.category, points=self.points)
