"""Commands that make the app agree with the table. None of them is a turn."""

from typing import Annotated, Literal, Self

from pydantic import Field

from core.dialect import Command, Journal, msg, objection, plural, refusal, sentences
from core.namiji import cards, fish, mats, panoramas, rack, route
from core.namiji.commands.answers import TURN_KINDS, expect, expect_automas
from core.namiji.edition import OFFERINGS, ROCK_CARDS, penalty_key
from core.namiji.state import RACK_COLUMNS, START, FishKind, OptionalSeat, Player, RackedFish, Seat, State
from core.namiji.stations import NAMES, Panorama, Station, Stop, as_panorama, offering_count, rock_count


class Place(Command[State], name="place"):
    """Puts a boat somewhere in this leg, with no station effect. At the start, it goes furthest out."""

    player: Seat
    to: Annotated[int, Field(ge=1)] | Stop | Literal["start"]
    slot: int | None = None

    def carried(self, then: State, now: State) -> Self:
        return self.model_copy(update={"to": route.carried_target(self.to, then, now)})

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        expect_automas(state)
        expect(journal, "route", *TURN_KINDS)
        boat = state.player(self.player)
        if self.to == "start":
            others = [seat for seat in route.boats_at(state, START) if seat != self.player]
            for slot, seat in enumerate([*others, self.player], 1):
                state.players[seat].at, state.players[seat].slot = START, slot
            where: str = msg("{name} goes back to the start of the leg, furthest from the route.", name=boat.name)
        else:
            goal = route.find_space(state, self.to, self.slot)
            journal.enforce(route.room_objections(state, self.player, goal))
            route.move(state, self.player, goal)
            where = route.arrival(state, self.player, goal)
        state.instructions, state.paused = [], True
        journal.record("placed", sentences(where, msg("This is a correction, so nothing is scored.")), who=self.player)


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
            say = plural(
                "Corrected: {name} has {n} part of the {station} panorama.",
                "Corrected: {name} has {n} parts of the {station} panorama.",
                self.height,
                name=player.name,
                station=station,
            )
        else:
            numbers = mats.column(state, player, self.station).numbers
            if self.height > len(numbers):
                has = plural(
                    "The {station} column has {n} number.",
                    "The {station} column has {n} numbers.",
                    len(numbers),
                    station=station,
                )
                advice = msg("If the mat has more, add them under Box details.")
                raise refusal("illegal.above_column", sentences(has, advice))
            player.climbed[self.station] = numbers[: self.height]
            spaces = plural("{n} space", "{n} spaces", self.height)
            names = {"name": player.name, "spaces": spaces, "station": station}
            say = msg("Corrected: {name} has climbed {spaces} in the {station} column.", **names)
        journal.record("corrected", say, who=self.player, points=player.score - before)
        if panorama := as_panorama(self.station):
            panoramas.review_bonus(journal, panorama, self.player)

    def _set_parts(self, state: State) -> None:
        human, panorama = state.players[self.player], as_panorama(self.station)
        if panorama is None:
            raise refusal("illegal.no_mat", "Only an Automa has a mat. Choose a panorama, or add points under Scores.")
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
        station = NAMES[self.panorama]
        text = msg("Corrected: nobody has the {station} Bonus card.", station=station)
        if self.player is not None:
            name = journal.state.player(self.player).name
            text = msg("Corrected: {name} has the {station} Bonus card.", name=name, station=station)
        panoramas.give_bonus(journal.state, self.panorama, self.player)
        journal.record("corrected", text)


class Holdings(Command[State], name="holdings"):
    """Sets how many Offerings or Sacred Rock cards a human holds. After the final count, the penalty follows."""

    player: Seat
    offerings: int | None = Field(default=None, ge=0, le=OFFERINGS)
    rocks: int | None = Field(default=None, ge=0, le=ROCK_CARDS)

    def run(self, journal: Journal[State]) -> None:
        state, human = journal.state, _human(journal.state, self.player)
        before = human.score
        if self.offerings is not None:
            if human.counted:
                old, new = state.need_all([penalty_key(human.offerings), penalty_key(self.offerings)])
                human.gain("offerings", old - new)
            human.offerings = self.offerings
        if self.rocks is not None:
            human.rocks = self.rocks
        held = [offering_count(human.offerings), rock_count(human.rocks)]
        text = msg("Corrected: {name} holds {held:and}.", name=human.name, held=held)
        journal.record("corrected", text, who=self.player, points=human.score - before)


class RackCell(Command[State], name="rack_cell"):
    """Draws a fish in one cell of a human's rack, or empties the cell. Nothing is scored."""

    player: Seat
    cell: int = Field(ge=rack.CELLS[0], le=rack.CELLS[-1])
    fish: FishKind | None = None

    def run(self, journal: Journal[State]) -> None:
        human = _human(journal.state, self.player)
        human.rack = [each for each in human.rack if each.cell != self.cell]
        human.rack_has_gaps = False
        if self.fish:
            human.rack.append(RackedFish(cell=self.cell, species=self.fish.species, colour=self.fish.colour))
        row, column = (index + 1 for index in divmod(self.cell, RACK_COLUMNS))
        values = {"name": human.name, "row": row, "column": column}
        filled = msg("Corrected: {name}'s rack has a fish in row {row}, column {column}.", **values)
        emptied = msg("Corrected: {name}'s rack has no fish in row {row}, column {column}.", **values)
        journal.record("corrected", filled if self.fish else emptied, who=self.player)


def _human(state: State, seat: int) -> Player:
    if not state.player(seat).human:
        raise refusal("illegal.no_boat_board", "An Automa has no fish rack, Offerings or Sacred Rock cards.")
    return state.players[seat]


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
        journal.record("fish_revealed", msg("A Fish is turned face up, at the left of the Fish Queue."))


class TakeFish(Command[State], name="take_fish"):
    fish: int

    def run(self, journal: Journal[State]) -> None:
        fish.take(journal.state.fish, self.fish)
        journal.record("fish_taken", msg("A Fish is taken from the Fish Queue."))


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
