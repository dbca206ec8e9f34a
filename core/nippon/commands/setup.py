"""Starting a game. Names are enough, as every starting value is known."""

from typing import Any, Literal

from pydantic import Field, field_validator

from core.dialect import Journal, Name, Setup, Strict, check_distinct, msg, refusal, sentences
from core.nippon import components as c
from core.nippon import labour
from core.nippon.state import Cell, Mode, Player, Region, State, WorkerMode


class Entrant(Strict):
    name: Name
    colour: c.Colour | None = None


class NewGame(Setup[State]):
    players: list[Entrant] = Field(max_length=20)
    """Clockwise round the table."""
    mode: Mode = "turns"
    """With `scorings`, the workers and the map stay on the board, whatever `workers` and `map` say."""
    first: Literal["listed", "random"] = "listed"
    workers: WorkerMode = "counted"
    map: Literal["tracked", "typed"] = "tracked"

    @field_validator("players", mode="before")
    @classmethod
    def _seated(cls, players: Any) -> Any:
        """Accepts a bare name as a player, and drops a form's empty seats, which have only a colour."""
        if not isinstance(players, list):
            return players
        entrants = ({"name": each} if isinstance(each, str) else each for each in players)
        return [each for each in entrants if not (isinstance(each, dict) and each.keys() == {"colour"})]

    def blank(self) -> State:
        return State(mode=self.mode, worker_mode=self.workers if self.mode == "turns" else "button")

    def run(self, journal: Journal[State]) -> None:
        state, count = journal.state, len(self.players)
        if not c.FEWEST_PLAYERS <= count <= c.MOST_PLAYERS:
            text = msg("Nippon is for 2 to 4 players, not {count}. Enter 2, 3 or 4 names.", count=count)
            raise refusal("malformed.player_count", text)
        check_distinct(each.name for each in self.players)
        chosen = [each.colour for each in self.players if each.colour]
        if len(set(chosen)) < len(chosen):
            raise refusal("malformed.player_colours", "Each player needs a colour of their own. Choose different ones.")
        spare = (colour for colour in c.COLOURS if colour not in chosen)
        seats = [(each.name, each.colour or next(spare)) for each in self.players]
        first = journal.random().choice(range(count)) if self.first == "random" else 0
        state.players = [
            Player(name=name, colour=colour, vp=c.STARTING_VP + order)
            for order, (name, colour) in enumerate(seats[first:] + seats[:first])
        ]
        if self.map == "tracked" and self.mode == "turns":
            state.regions = {name: _empty_region() for name in c.REGIONS}
        if state.worker_mode != "button":
            labour.lay_out(journal)
        starts = [msg("{name} starts on {vp} VP.", name=player.name, vp=player.vp) for player in state.players]
        text = sentences(msg("The game begins."), *starts)
        journal.record("setup", text, call=msg("{name} starts", name=state.players[0].name))


def _empty_region() -> Region:
    return Region(cities=[[Cell() for _ in range(c.CELLS_PER_CITY)] for _ in range(c.CITIES_PER_REGION)])
