"""A game of Namiji at one moment."""

from typing import Annotated, Literal, Self

from pydantic import AliasChoices, Field, model_validator

from core.dialect import BaseState, Edition, Journal, Stored, Text, Worded, msg, plural, refusal, sentences
from core.namiji.edition import AUTOMA_NAMES, LEGS, OFFERINGS, Box, Mat, Side
from core.namiji.stations import Category, Nine, Panorama, Station, Stop

Mode = Literal["solo", "two_player", "sheet"]
_AS_WHO = Field(validation_alias=AliasChoices("who", "player"), serialization_alias="who")
Seat = Annotated[int, _AS_WHO]
"""A command's `player`, as in the other games. Namiji's JSON has always called it `who`, so both are read."""
OptionalSeat = Annotated[int | None, _AS_WHO]

START = 0
"""A boat's `at` before it leaves the harbour that opens the leg. Stations count from 1."""
HARBOUR = 99
"""A boat's `at` once it has reached the Dock or Port that closes the leg."""

RACK_ROWS, RACK_COLUMNS = 3, 4
FISH_KINDS = range(1, 4)
"""The three species, and the three colours. Their names are not known, so they are numbered."""


Line = Literal["3.colour", "3.species", "3.both", "4.colour", "4.species", "4.both"]
"""A filled line's length, and how its fish are alike."""


class RackGain(Stored):
    """A Fish or a Net whose points the app worked out."""

    stop: Stop
    lines: list[Line]


class FishKind(Stored):
    species: int = Field(ge=FISH_KINDS[0], le=FISH_KINDS[-1])
    colour: int = Field(ge=FISH_KINDS[0], le=FISH_KINDS[-1])


class RackedFish(FishKind):
    cell: int = Field(ge=0, le=RACK_ROWS * RACK_COLUMNS - 1)


class Visit(Stored):
    leg: int
    at: int
    stop: Stop


class Player(Stored):
    name: Text
    colour: str = ""
    mat: Mat | None = None
    """An Automa has a mat, and a human has none."""
    at: int = START
    slot: int = 1
    """Among boats at one stop, 1 is nearest the route. At the Port it is the order of arrival."""
    ledger: dict[Category, int] = {}
    visits: list[Visit] = []
    """Where the boat has sailed to, so that what it got there can follow a mended route."""

    parts: dict[Panorama, int] = {}
    rack: list[RackedFish] = []
    rack_has_gaps: bool = False
    """Whether a Fish or Net was scored by its points alone, so that `rack` may lack it."""
    rack_gains: list[RackGain] = []
    crustaceans: int = 0
    """Tokens kept. With `rack_gains`, this lets the score follow a mended printed value."""
    offerings: int = OFFERINGS
    rocks: int = 0
    counted: bool = False
    """Whether this human's Sacred Rocks and Offerings have been scored."""

    climbed: dict[Station, list[int]] = {}
    """The black numbers that an Automa has scored in each column: one for each space that its marker climbed."""
    blocks: int = 0
    """Difficulty cards held ⊘ side up."""
    head_start: int = 0
    """Difficulty cards still to be turned over at setup."""

    @model_validator(mode="after")
    def _make_automa_name_translatable(self) -> Self:
        if self.mat:
            self.name = AUTOMA_NAMES[self.colour or self.mat]
        return self

    @property
    def human(self) -> bool:
        return self.mat is None

    @property
    def score(self) -> int:
        return sum(self.ledger.values()) + sum(map(sum, self.climbed.values()))

    def height(self, station: Station) -> int:
        return len(self.climbed.get(station, ()))

    def gain(self, category: Category, points: int) -> None:
        self.ledger[category] = self.ledger.get(category, 0) + points

    def scored_text(self, points: int) -> str:
        """For points that are already in the score."""
        return plural(
            "That scores {n} point, for a total of {total}.",
            "That scores {n} points, for a total of {total}.",
            points,
            total=self.score,
        )


class ActionCard(Stored):
    """An Action card. What the players did not have to read out is None."""

    range: int | None = None
    nines: list[Nine] = []
    removal: bool | None = None


class Space(Stored):
    stop: Stop
    at: int
    slot: int | None = None
    """The slot asked for at a Dock. None takes the free one nearest the route."""


class Ranked(Space):
    rank: int
    nine: bool = False

    @property
    def shown_rank(self) -> str:
        return "=" * self.nine + str(self.rank)


class WaitingTurn(Stored):
    """An Automa's turn that waits for an answer."""

    who: int
    card: ActionCard | None
    seen: list[Stop] = []
    """Without a route: the free spaces ahead of the Automa, as the players name them."""
    sent: Space | None = None
    """Where the players sent the Automa, overruling the card."""


class Owed(Stored):
    """A human has points that only they can count."""

    who: int
    stop: Stop


class DockCards(Stored):
    pickers: list[int]
    offer: list[int]
    """Numbered in the order they were drawn."""
    followed: bool = True
    """False once a human has taken a card without saying which."""


class Fish(Stored):
    queue: list[int] = []
    """From the left, so newest first. A Fish's number is the order in which it was revealed."""
    revealed: int = 0
    face_down_left: bool = True


class Instruction(Stored, Worded):
    """What to do at the table, and why."""

    who: int | None = None
    text: Text
    reason: Text = ""
    chores: list[Text] = []
    card: ActionCard | None = None
    compared: list[Ranked] = []
    goal: Space | None = None
    rests_on: list[str] = []
    """Keys of edition data that may be only assumed."""
    first_rests_on: list[str] = []
    """Those on which no earlier instruction rested. The screen points them out."""

    @property
    def said(self) -> str:
        return sentences(self.text, self.reason, *self.chores)


class State(BaseState):
    mode: Mode
    box: Box | None = None
    """The edition chosen for this game, if not the one that is remembered."""
    side: Side = "normal"
    clockwise: bool = True
    players: list[Player]
    stage: Literal["setup", "sailing", "scoring", "over"] = "setup"

    leg: int = 1
    course: list[Station] | None = None
    """This leg's stations in sailing order, while the boats are followed."""
    without_route: bool = False

    plays_on: bool = False
    """Whether an Automa's turn needs no command, when the app draws the cards."""
    paused: bool = False
    """A boat has been put right by hand, and others may follow. No Automa plays on until a turn is taken."""
    mats_in_box: bool = False
    """Whether the mats and Difficulty cards exist only in the app, so that nobody is told to move them."""
    app_draws: bool = False
    discards: list[ActionCard] = []
    dealt: list[Station] = []
    """Difficulty cards that the next Automa with a head start has yet to score."""
    fish: Fish = Fish()
    bonus: dict[Panorama, int] = {}
    """Who has each Bonus card."""
    finishers: dict[Panorama, list[int]] = {}
    """In order of finishing, so that a Bonus card that is given back goes to the right player."""
    blanked: Edition = {}
    """The last known values of those that are now blank. Points scored with them stay until they are entered again."""

    readings_told: list[str] = []
    """The keys on which an instruction has rested."""

    turn: WaitingTurn | None = None
    owed: Owed | None = None
    dock: DockCards | None = None
    instructions: list[Instruction] = []
    """The latest turn's instructions, which stay on screen until the next turn begins."""

    @property
    def aquamarine(self) -> bool:
        return (self.box or self.known("box")) != "funforge"

    @property
    def harbour(self) -> Stop:
        return "port" if self.leg == LEGS or self.mode == "sheet" else "dock"

    def player(self, seat: int) -> Player:
        if not 0 <= seat < len(self.players):
            last = len(self.players) - 1
            text = msg("There is no player {who}: they are numbered 0 to {last}.", who=seat, last=last)
            raise refusal("illegal.no_player", text)
        return self.players[seat]


def instruct(journal: Journal[State], event: str, instruction: Instruction, **facts: object) -> None:
    """Shows an instruction, and logs it."""
    state = journal.state
    instruction.first_rests_on = [key for key in instruction.rests_on if key not in state.readings_told]
    state.readings_told += instruction.first_rests_on
    state.instructions.append(instruction)
    journal.record(event, instruction.said, who=instruction.who, **facts)
