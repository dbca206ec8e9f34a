"""Commands that make the app agree with the table. None of them is a turn."""

from typing import Annotated, Literal

from pydantic import Field

from core.dialect import Command, Journal, msg, objection, plural, refusal, sentences
from core.namiji import cards, fish, mats, panoramas, route
from core.namiji.commands.answers import TURN_KINDS, expect, expect_automas
from core.namiji.state import START, OptionalSeat, Seat, State
from core.namiji.stations import NAMES, Panorama, Station, Stop, as_panorama


class Place(Command[State], name="place"):
    """Puts a boat somewhere in this leg, with no station effect. At the start, it goes furthest out."""

    player: Seat
    to: Annotated[int, Field(ge=1)] | Stop | Literal["start"]
    slot: int | None = None

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        expect_automas(state)
        expect(journal, "route", *TURN_KINDS)
        boat = state.player(self.player)
        if self.to == "start":
            others = [seat for seat in route.boats_at(state, START) if seat != self.player]
            for slot, seat in enumerate([*others, self.player], 1):
                state.players[seat].at, state.players[seat].slot = START, slot
            where: str = msg("the start of the leg, furthest out from the route")
        else:
            goal = route.find_space(state, self.to, self.slot)
            journal.enforce(route.slot_objections(state, self.player, goal))
            route.move(state, self.player, goal)
            where = route.place_name(state, self.player, goal)
        state.instructions = []
        journal.record("placed", msg("{name}'s boat was put at {where}.", name=boat.name, where=where), who=self.player)


class Marker(Command[State], name="marker"):
    """Sets how far an Automa's marker has climbed, or how many panorama parts a human has. The score follows."""

    player: Seat
    station: Station
    height: int = Field(ge=0)

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        player, station = state.player(self.player), NAMES[self.station]
        before = player.score
        if player.human:
            self._set_parts(state)
            held = plural("{n} {station} part", "{n} {station} parts", self.height, station=station)
            values = {"name": player.name, "held": held, "total": player.score}
            say = msg("Corrected: {name} has {held}, for a total of {total}.", **values)
        else:
            numbers = mats.column(state, player, self.station).numbers
            if self.height > len(numbers):
                has = plural(
                    "Her {name} column has {n} number.",
                    "Her {name} column has {n} numbers.",
                    len(numbers),
                    name=station,
                )
                advice = msg("If the mat has more, add them to the edition data.")
                raise refusal("illegal.above_column", sentences(has, advice))
            player.climbed[self.station] = numbers[: self.height]
            spaces = plural("{n} space", "{n} spaces", self.height)
            names = {"name": player.name, "spaces": spaces, "station": station, "n": player.score}
            say = msg("Corrected: {name} has climbed {spaces} in the {station} column, for a total of {n}.", **names)
        journal.record("corrected", say, who=self.player, points=player.score - before)

    def _set_parts(self, state: State) -> None:
        human, panorama = state.players[self.player], as_panorama(self.station)
        if panorama is None:
            raise refusal("illegal.no_mat", "A human has no mat. Choose a panorama, or add points under Scores.")
        parts = panoramas.part_points(state, panorama)
        if self.height > len(parts):
            values = {"station": NAMES[panorama], "parts": plural("{n} part", "{n} parts", len(parts))}
            raise refusal("illegal.above_panorama", "The {station} panorama has {parts}.", **values)
        human.gain("panoramas", sum(parts[: self.height]) - sum(parts[: human.parts.get(panorama, 0)]))
        human.parts[panorama] = self.height


class BonusCard(Command[State], name="bonus_card"):
    panorama: Panorama
    player: OptionalSeat = None

    def run(self, journal: Journal[State]) -> None:
        holder = msg("nobody") if self.player is None else journal.state.player(self.player).name
        panoramas.give_bonus(journal.state, self.panorama, self.player)
        text = msg("Corrected: {holder} has the {station} Bonus card.", holder=holder, station=NAMES[self.panorama])
        journal.record("corrected", text)


class RevealFish(Command[State], name="reveal_fish"):
    rainbowfish: bool = False
    """Whether gaining a Rainbowfish is what reveals it."""

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        expect_automas(state)
        if self.rainbowfish and not state.aquamarine:
            text = msg("Rainbowfish come with Aquamarine, which this game is played without.")
            journal.enforce(objection("illegal.no_aquamarine", text))
        if self.rainbowfish and state.mode == "solo":
            text = msg("In a solo game, gaining a Rainbowfish reveals no extra Fish.")
            journal.enforce(objection("illegal.solo_rainbowfish", text))
        if not fish.reveal(state.fish):
            raise refusal("illegal.no_fish_left", "No face-down Fish is left to reveal.")
        said = msg("Fish {revealed} joins the queue, at the left.", revealed=state.fish.revealed)
        journal.record("fish_revealed", said)


class TakeFish(Command[State], name="take_fish"):
    fish: int

    def run(self, journal: Journal[State]) -> None:
        fish.take(journal.state.fish, self.fish)
        journal.record("fish_taken", msg("Fish {fish} leaves the queue.", fish=self.fish))


class FaceDownFish(Command[State], name="face_down_fish"):
    left: bool

    def run(self, journal: Journal[State]) -> None:
        expect_automas(journal.state)
        journal.state.fish.face_down_left = self.left
        text = msg("Some face-down Fish are left.") if self.left else msg("No face-down Fish are left.")
        journal.record("face_down_fish", text)


class Shuffle(Command[State], name="shuffle"):
    def run(self, journal: Journal[State]) -> None:
        expect_automas(journal.state)
        expect(journal, *TURN_KINDS)
        rule = msg("The Action cards are shuffled only at a Dock, or when the deck runs out.")
        journal.enforce(objection("early_shuffle", rule))
        journal.state.instructions = []
        cards.shuffle(journal, msg("The players asked for it."))
