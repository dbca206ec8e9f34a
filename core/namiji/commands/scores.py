"""Points that only the players can count."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field

from core.dialect import Command, Journal, RuleError, msg, objection, plural, refusal
from core.namiji import fish, harbours, rack
from core.namiji.commands.answers import expect
from core.namiji.edition import OFFERINGS, ROCK_CARDS
from core.namiji.state import Instruction, Line, Owed, RackedFish, RackGain, Seat, State, instruct
from core.namiji.stations import CATEGORIES, Category, point_count

MOST_POINTS = 199
Signed = Annotated[int, Field(ge=-MOST_POINTS, le=MOST_POINTS)]
Unsigned = Annotated[int, Field(ge=0, le=MOST_POINTS)]
_CATEGORY_AT: dict[str, Category] = {"angling": "rack", "net": "rack", "crustacean": "crustaceans", "dock": "dock"}


def _owed(journal: Journal[State], *kinds: str) -> Owed:
    expect(journal, *kinds)
    if journal.state.owed is None:
        raise refusal("not_now.nothing_owed", "Nobody has points to enter.")
    return journal.state.owed


def _owed_for_rack(journal: Journal[State]) -> Owed:
    owed = _owed(journal, "points")
    if owed.stop == "dock":
        raise refusal("illegal.not_a_rack", "A Dock card's points are entered as a number.")
    return owed


def _pay(journal: Journal[State], owed: Owed, points: int, took: int | None = None) -> None:
    state, human, category = journal.state, journal.state.players[owed.who], _CATEGORY_AT[owed.stop]
    if state.dock:
        harbours.take_dock_card(state.dock, took)
    elif took is not None:
        fish.take(state.fish, took)
    human.gain(category, points)
    state.owed, state.instructions = None, []
    values = {"points": point_count(points), "category": CATEGORIES[category], "total": human.score}
    text = msg("{name} scores {points} ({category}), for a total of {total}.", name=human.name, **values)
    instruct(journal, "scored", Instruction(who=owed.who, text=text), category=category, points=points)


def _rack_points(state: State, owed: Owed, lines: list[Line]) -> int:
    state.players[owed.who].rack_gains.append(RackGain(stop=owed.stop, lines=lines))
    return rack.points(state, owed.stop, lines)


class _Payment(Command[State]):
    """The points of whatever a human has just sailed to."""

    def carried(self, then: State, now: State) -> Self | None:
        """They go with the move, even if that is now another player's. At a Dock they go with the player."""
        if not then.dock and (now.dock or not (then.owed and now.owed and then.owed.stop == now.owed.stop)):
            return None  # The move now leads to another kind of station.
        if now.owed is None or not now.dock and then.dock:
            raise refusal("not_now.nothing_owed", "The move before these points no longer leaves any to enter.")
        if (then.dock or now.dock) and then.owed != now.owed:
            name = now.players[now.owed.who].name
            text = msg("The order at the Dock has changed, so {name} has other points to enter first.", name=name)
            raise refusal("not_now.other_points", text)
        return self


class _Gain(_Payment):
    took: int | None = None
    """The number of the Fish in the queue, or of the Dock card, if the player cares to say."""

    def carried(self, then: State, now: State) -> Self | None:
        """Fish are numbered as they are revealed, so the one taken is found by its place in the queue."""
        command = super().carried(then, now)
        if not command or then.dock or then.fish.queue == now.fish.queue:
            return command
        return command.model_copy(
            update={"took": dict(zip(then.fish.queue, now.fish.queue, strict=False)).get(self.took or 0)}
        )


class Points(_Gain, name="points"):
    """What the Fish, Net, catch or Dock card has just scored."""

    points: Signed

    def run(self, journal: Journal[State]) -> None:
        owed = _owed(journal, "points", "catch")
        journal.state.players[owed.who].rack_has_gaps |= owed.stop in rack.FISH_GAINED
        _pay(journal, owed, self.points, self.took)


class Catch(_Payment, name="catch"):
    tokens: int = Field(ge=0, le=50)
    """How many crustaceans were kept: 0 for a lost catch."""

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        owed, most = _owed(journal, "catch"), state.need("crustacean.draws")
        if self.tokens > most:
            text = plural("At most {n} token can be drawn.", "At most {n} tokens can be drawn.", most)
            journal.enforce(objection("too_many", text))
        state.players[owed.who].crustaceans += self.tokens
        _pay(journal, owed, self.tokens * state.need("crustacean.points"))


class Rack(_Gain, name="rack"):
    """Works out a Fish's or Net's points from the lines that it filled."""

    lines: list[Line] = Field(default=[], max_length=3)

    def run(self, journal: Journal[State]) -> None:
        state, owed = journal.state, _owed_for_rack(journal)
        state.players[owed.who].rack_has_gaps = True
        _pay(journal, owed, _rack_points(state, owed, list(self.lines)), self.took)


class PlaceFish(_Gain, name="place_fish"):
    """Puts a Fish, or a Net's two fish, on the rack, and scores the lines filled. With no fish, nothing was kept."""

    fish: list[RackedFish] = Field(max_length=2)

    def run(self, journal: Journal[State]) -> None:
        state, owed = journal.state, _owed_for_rack(journal)
        human, points = state.players[owed.who], 0
        if self.fish:
            journal.enforce(self._objections(human.rack, owed))
            points = _rack_points(state, owed, list(rack.lines_filled(human.rack, self.fish)))
        human.rack += [fish.model_copy() for fish in self.fish]
        _pay(journal, owed, points, self.took)

    def _objections(self, racked: list[RackedFish], owed: Owed) -> Iterator[RuleError]:
        cells = [fish.cell for fish in (*racked, *self.fish)]
        if len(set(cells)) < len(cells):
            yield refusal("occupied.cell", "That space of the rack already holds a fish. Choose an empty one.")
        if len(self.fish) != rack.FISH_GAINED[owed.stop]:
            yield objection("illegal.fish_count", "Angling gives one fish, and a Net holds two.")
        elif len(self.fish) == 2 and not rack.side_by_side(self.fish[0].cell, self.fish[1].cell):
            yield objection("illegal.net_apart", "A Net's two fish lie side by side.")


class Final(Command[State], name="final"):
    """A human's Sacred Rocks and Offerings, at the end of the journey."""

    player: Seat
    rocks: list[Unsigned] = Field(default=[], max_length=ROCK_CARDS)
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
        state.instructions = []
        harbours.count(journal, self.player, sum(self.rocks))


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
            rule = msg("An Automa scores only from the mat, Bonus cards and the Early Bird token.")
            journal.enforce(objection("automa_scores", rule))
        player.gain(self.category, self.points)
        names = {"name": player.name, "category": CATEGORIES[self.category], "total": player.score}
        say = msg("{name}: {points:+} ({category}), for a total of {total}.", points=self.points, **names)
        journal.record("adjusted", say, who=self.player, category=self.category, points=self.points)
