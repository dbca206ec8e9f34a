"""Joins the referee to a stored game: shows it the game, and carries out its outputs."""

from collections.abc import Callable, Mapping
from typing import Any

from core.messages import msg
from hardware.photos import encode_jpeg
from server.errors import Refusal
from server.play.games import Games, Stale
from server.play.timeline import Timeline
from server.storage.pictures import Pictures, RoundEdge
from server.storage.settings import Settings
from server.table.filling import FillingRecord
from server.table.inputs import Done, GameView, Input, NoGame
from server.table.outputs import JoinRound, Output, RestartWatcher, SendReport
from server.table.referee import Referee
from server.table.throws import Request, RoundView, Throws
from vision.reading import Image

KEPT_WIDTH = 1920


class GameLink:
    """Only `give_to`, `game` and `throws_of` are for other threads than the table's."""

    def __init__(
        self,
        games: Games,
        throws: Mapping[str, Throws[Any]],
        pictures: Pictures,
        settings: Settings,
        profile_id: Callable[[], str],
        restart_watcher: Callable[[], None],
    ) -> None:
        """`throws` has an entry for each kind of game that takes them."""
        self.referee = Referee()
        self.game: str | None = settings.get("camera_game")
        self.round: RoundView | None = None
        self._games, self._throws, self._pictures, self._settings = games, throws, pictures, settings
        self._profile_id, self._restart_watcher = profile_id, restart_watcher
        self._shown: tuple[str, Timeline] | None = None
        self._stored = settings.get("box")

    def throws_of(self, kind: str) -> Throws[Any]:
        if kind not in self._throws:
            raise Refusal(msg("This game has no throws, so it does not use the camera."))
        return self._throws[kind]

    def give_to(self, game: str) -> None:
        self.throws_of(self._games.rows.listing(game).kind)
        self._settings.put("camera_game", game)
        self.game = game

    def interrupted_round(self) -> tuple[FillingRecord, bytes] | None:
        """The filling that was being thrown when the server stopped, and its start picture."""
        record = FillingRecord.model_validate(self._stored) if self._stored else None
        if not record or not record.game or record.game != self.game:
            return None
        start = self._pictures.get(record.game, record.round, "start")
        return (record, start) if start else None

    def tell(self, event: Input) -> None:
        self._catch_up()
        self.referee.handle(event)

    def settle(self, now: float) -> None:
        """Carries out the referee's outputs until it has none."""
        self._catch_up()
        while output := self.referee.next_output(now):
            self._store_record()
            try:
                self._carry_out(output)
            except Stale:
                self._catch_up()  # A player acted first, so the referee decides again.
            else:
                self.referee.handle(Done(output))
        self._store_record()

    def _carry_out(self, output: Output) -> None:
        match output:
            case RestartWatcher():
                self._restart_watcher()
            case JoinRound(picture):
                self._keep("start", picture)
            case SendReport(report, picture):
                self._keep("end", picture)
                self._submit(report)
            case _:
                self._submit(output)

    def _submit(self, request: Request) -> None:
        if self._shown:
            game, timeline = self._shown
            command = self.throws_of(timeline.position.rules.kind).command(timeline.position, request)
            self._show(game, self._games.submit(game, command, seen=timeline.revision))

    def _keep(self, moment: RoundEdge, picture: Image | None) -> None:
        if picture is not None and self._shown and self.round:
            jpeg = encode_jpeg(picture, 92, KEPT_WIDTH)
            self._pictures.keep(self._shown[0], self.round.number, moment, self._profile_id(), jpeg)

    def _catch_up(self) -> None:
        game = self.game
        try:
            if game:
                self._show(game, self._games.timeline(game))
                return
        except Refusal:
            # It was deleted, or is damaged, which its own page says.
            if self.game == game:
                self.game = None
        self._shown = self.round = None
        self.referee.handle(NoGame())

    def _show(self, game: str, timeline: Timeline) -> None:
        if self._shown and self._shown[0] == game and self._shown[1] is timeline:
            return
        self.round = self.throws_of(timeline.position.rules.kind).view(timeline.position)
        self._shown = game, timeline
        self.referee.handle(GameView(game, self.round, can_redo=bool(timeline.undone)))

    def _store_record(self) -> None:
        record = self.referee.record
        stored = record.model_dump(mode="json") if record else None
        if stored != self._stored:
            self._settings.put("box", stored)
            self._stored = stored
