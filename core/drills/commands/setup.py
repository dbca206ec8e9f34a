"""Starting a drill."""

from pydantic import Field

from core.dialect import Command, EarlierGames, Journal, Name, Setup, Strict, check_distinct, msg, refusal, sentence
from core.drills.bests import best_runs
from core.drills.pieces import MOST_HANDFULS, MOST_LAPS, PADS, TITLES, Drill
from core.drills.state import Player, Run, State
from core.sensed import Colour


class Entrant(Strict):
    colour: Colour
    name: Name | None = None


class Ghosts(Command[State], name="ghosts"):
    """Swampside gives this by itself, when a drill is resumed after its players have set new bests."""

    by_sensor = True
    runs: list[Run | None] = Field(max_length=4)

    def run(self, journal: Journal[State]) -> None:
        for player, run in zip(journal.state.players, self.runs, strict=False):
            player.ghost = run


class NewGame(Setup[State]):
    players: list[Entrant]
    drill: Drill = "called"
    first: int | Colour = 0
    """A seat, or a team's colour."""
    handfuls: int = Field(default=3, ge=1, le=MOST_HANDFULS)
    """The length of Called pads and Heart of the lily."""
    laps: int = Field(default=1, ge=1, le=MOST_LAPS)
    """The length of Round the clefs."""

    def blank(self) -> State:
        colours = [seat.colour for seat in self.players]
        if not 1 <= len(colours) <= 4:
            raise refusal("malformed.player_count", "Drills are for 1 to 4 players. Choose that many.")
        if len(set(colours)) < len(colours):
            raise refusal("malformed.team_colours", "Two players have the same colour of frogs. Change one of them.")
        if self.first not in (*colours, *range(len(colours))):
            raise refusal(
                "malformed.first_player", "The first player must be one of those who play. Choose who starts."
            )
        players = [Player(name=seat.name or sentence(seat.colour), colour=seat.colour) for seat in self.players]
        check_distinct(player.name for player in players)
        first = colours.index(self.first) if isinstance(self.first, str) else self.first
        length = self.laps if self.drill == "round" else self.handfuls
        return State(drill=self.drill, length=length, players=players, first=first)

    def recall(self, state: State, past: EarlierGames) -> None:
        for player in state.players:
            player.ghost = best_runs(past(player.name)).get((state.drill, state.length))

    def catch_up(self, state: State, past: EarlierGames) -> Ghosts | None:
        recalled = state.model_copy(deep=True)
        self.recall(recalled, past)
        return None if recalled == state else Ghosts(runs=[player.ghost for player in recalled.players])

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        if state.drill == "round":
            state.calls = list(PADS) * state.length
        elif state.drill == "called":
            # Everyone gets the same calls, and never the same pad twice running.
            random = journal.random()
            while len(state.calls) < state.most_throws:
                state.calls.append(random.choice([pad for pad in PADS if pad not in state.calls[-1:]]))
        names = map(state.name, state.seats)
        journal.record("started", msg("{drill}, with {names:and}.", drill=TITLES[state.drill], names=names))
