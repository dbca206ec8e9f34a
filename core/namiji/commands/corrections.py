"""Commands that make the app agree with the table. None of them is a turn."""

from typing import Annotated, Literal

from pydantic import Field

from core.commands import Command
from core.errors import RuleError
from core.namiji import cards, fish, mats, panoramas, route
from core.namiji.commands.turns import check_automas
from core.namiji.prompts import TURN_KINDS, expect
from core.namiji.state import START, Log, State
from core.namiji.stations import NAMES, Panorama, Station, Stop, as_panorama
from core.words import counted


class Place(Command[State]):
    """Puts a boat somewhere in this leg, with no station effect. At the start, it goes furthest out."""

    name = "place"
    who: int
    to: Annotated[int, Field(ge=1)] | Stop | Literal["start"]
    slot: int | None = None

    def run(self, journal: Log) -> None:
        state = journal.state
        check_automas(state)
        expect(state, "route", *TURN_KINDS)
        boat = state.player(self.who)
        if self.to == "start":
            others = [who for who in route.boats_at(state, START) if who != self.who]
            for slot, who in enumerate([*others, self.who], 1):
                state.players[who].at, state.players[who].slot = START, slot
            where = "the start of the leg, furthest out from the route"
        else:
            goal = route.find_space(state, self.to, self.slot)
            route.check_slot(journal, self.who, goal)
            route.move(state, self.who, goal)
            where = route.place_name(state, self.who, goal)
        state.instructions = []
        journal.record("placed", f"{boat.name}'s boat was put at {where}.", who=self.who)


class Marker(Command[State]):
    """Sets how far an Automa's marker has climbed, or how many panorama parts a human has. The score follows."""

    name = "marker"
    who: int
    station: Station
    height: int = Field(ge=0)

    def run(self, journal: Log) -> None:
        state = journal.state
        player, name = state.player(self.who), NAMES[self.station]
        before = player.score
        if player.human:
            self._set_parts(state)
            said = f"has {counted(self.height, name + ' part')}"
        else:
            numbers = mats.column(state, player, self.station).numbers
            if self.height > len(numbers):
                known = counted(len(numbers), "number")
                raise RuleError(f"Her {name} column has {known}. If the mat has more, add them to the edition data.")
            player.climbed[self.station] = numbers[: self.height]
            said = f"has climbed {counted(self.height, 'space')} in the {name} column"
        say = f"Corrected: {player.name} {said}, for a total of {player.score}."
        journal.record("corrected", say, who=self.who, points=player.score - before)

    def _set_parts(self, state: State) -> None:
        human, panorama = state.players[self.who], as_panorama(self.station)
        if panorama is None:
            raise RuleError("A human has no mat. Choose a panorama, or add points under Scores.")
        parts = panoramas.part_points(state, panorama)
        if self.height > len(parts):
            raise RuleError(f"The {NAMES[panorama]} panorama has {counted(len(parts), 'part')}.")
        human.gain("panoramas", sum(parts[: self.height]) - sum(parts[: human.parts.get(panorama, 0)]))
        human.parts[panorama] = self.height


class BonusCard(Command[State]):
    name = "bonus_card"
    panorama: Panorama
    who: int | None = None

    def run(self, journal: Log) -> None:
        holder = "nobody" if self.who is None else journal.state.player(self.who).name
        panoramas.give_bonus(journal.state, self.panorama, self.who)
        journal.record("corrected", f"Corrected: {holder} has the {NAMES[self.panorama]} Bonus card.")


class RevealFish(Command[State]):
    name = "reveal_fish"
    rainbowfish: bool = False
    """Whether gaining a Rainbowfish is what reveals it."""

    def run(self, journal: Log) -> None:
        state = journal.state
        check_automas(state)
        if self.rainbowfish:
            journal.require(state.aquamarine, "Rainbowfish come with Aquamarine, which this game is played without.")
            journal.require(state.mode != "solo", "In a solo game, gaining a Rainbowfish reveals no extra Fish.")
        if not fish.reveal(state.fish):
            raise RuleError("No face-down Fish is left to reveal.")
        journal.record("fish_revealed", f"Fish {state.fish.revealed} joins the queue, at the left.")


class TakeFish(Command[State]):
    name = "take_fish"
    fish: int

    def run(self, journal: Log) -> None:
        fish.take(journal.state.fish, self.fish)
        journal.record("fish_taken", f"Fish {self.fish} leaves the queue.")


class FaceDownFish(Command[State]):
    name = "face_down_fish"
    left: bool

    def run(self, journal: Log) -> None:
        check_automas(journal.state)
        journal.state.fish.face_down_left = self.left
        journal.record("face_down_fish", f"{'Some' if self.left else 'No'} face-down Fish are left.")


class Shuffle(Command[State]):
    name = "shuffle"

    def run(self, journal: Log) -> None:
        check_automas(journal.state)
        expect(journal.state, *TURN_KINDS)
        rule = "The Action cards are shuffled only at a Dock, or when the deck runs out."
        journal.require(False, rule, code="early_shuffle")
        journal.state.instructions = []
        cards.shuffle(journal, "The players asked for it.")
