"""The live table's state machine. It has no I/O, no clock and no thread: inputs go in, and outputs come out.

It follows one filling of the box at a time, and ties it to one round of the game.

| Phase | Meaning | Goes on to |
|---|---|---|
| READY | The pads are down, and the filling has no round yet | THROWING, at the first frog that the game can take |
| THROWING | Each change in the box is reported | ALL_THROWN, at the last throw |
| ALL_THROWN | Waits for the scale and the camera to agree | HELD, by scoring the round |
| HELD | The round is scored, so hands in the box change nothing | THROWING, after an undo |
| REWOUND | An undo took the game back before this round | THROWING, when the game gets there again |
| OUTDATED | The game has moved on, or another has the table | THROWING or HELD, after an undo |
| LIFTED | A pad or a handful of frogs was taken out, in any phase above | SPENT, scoring a round that is open |
| SPENT | The box must be tipped out | READY |

From THROWING to OUTDATED, the phase follows the game, since players may score, undo or move on at any time. Placing the
pads starts a new filling in READY, whatever the phase. While the game is paused, new frogs are practice.
"""

from enum import StrEnum, auto
from math import inf
from typing import Literal, assert_never

from hardware.scales.landings import ScaleEvent
from server.table import inputs
from server.table.filling import Filling, FillingRecord
from server.table.inputs import GameView, Input
from server.table.outputs import JoinRound, Output, RestartWatcher, SendReport
from server.table.throws import NextRound, Score
from vision.reading import Image, Reading
from vision.watch.odds import HANDFUL_OF_FROGS


class Phase(StrEnum):
    READY = auto()
    THROWING = auto()
    ALL_THROWN = auto()
    HELD = auto()
    REWOUND = auto()
    OUTDATED = auto()
    LIFTED = auto()
    SPENT = auto()

    @property
    def needs_tipping_out(self) -> bool:
        return self in (Phase.OUTDATED, Phase.LIFTED, Phase.SPENT)


_REPORTING = (Phase.THROWING, Phase.ALL_THROWN)
_FOLLOWING_THE_GAME = (*_REPORTING, Phase.HELD, Phase.REWOUND, Phase.OUTDATED)


class Referee:
    def __init__(self) -> None:
        self._phase = Phase.READY
        self._filling = Filling()
        self._camera: Literal["lost", "watching", "busy"] = "lost"
        self._game: GameView | None = None
        self._zones: tuple[str, ...] = ()
        self._last_scored: dict[str, int] = {}
        """By game. It tells a round that an undo has reopened from a fresh one."""
        self._counted_until = -inf
        """When the scale came back and took the camera's count. What it felt before then is in that count."""
        self._wants_restart = False

    @property
    def phase(self) -> Phase:
        return self._phase

    @property
    def filling(self) -> Filling:
        return self._filling

    @property
    def sees(self) -> bool:
        return self._camera != "lost"

    @property
    def record(self) -> FillingRecord | None:
        """What a restart would go on from."""
        return self._filling.record if self._phase in _FOLLOWING_THE_GAME else None

    def handle(self, event: Input) -> None:
        match event:
            case inputs.PadsPlaced(reading, picture):
                self._pads_placed(reading, picture)
            case inputs.FrogsSeen(reading, picture, after_a_pause):
                self._frogs_seen(reading, picture, after_a_pause)
            case inputs.PadLifted():
                self._lift()
            case inputs.CameraLost():
                self._camera, self._filling.late = "lost", True
            case inputs.CameraWatching(busy):
                self._camera = "busy" if busy else "watching"
            case inputs.WatcherReplaced(resumed):
                self._watcher_replaced(resumed)
            case ScaleEvent():
                self._scale_felt(event)
            case inputs.ScaleChanged(zones):
                if zones != self._zones:
                    self._zones = zones
                    self._filling.fusion.start_from(zones, self._filling.seen)
            case inputs.BoxIsReady():
                self._start_afresh()
            case inputs.CountLeftOver():
                self._filling.record.ignored, self._filling.record.practice = set(), set()
                self._filling.late = True  # The players may have entered some of them already.
            case GameView():
                self._note_a_round_counted_unseen(event)
                self._game = event
                self._follow(event)
            case inputs.NoGame():
                self._game = None
            case inputs.Done(output):
                self._done(output)
            case _:
                assert_never(event)

    def next_output(self, now: float) -> Output | None:
        """Ask after each input and as time passes, until there is none. Answer each with `Done`."""
        filling, game = self._filling, self._game
        if self._phase is Phase.LIFTED:
            if game and self._is_throwing_our_round(game) and self._can_be_scored(game):
                return Score()
            self._phase = Phase.SPENT
        if self._phase.needs_tipping_out and self.sees and filling.picture is not None and filling.looks_empty:
            self._start_afresh()
        if self._wants_restart:
            return RestartWatcher()
        if not game or self._phase is Phase.SPENT:
            return None
        filling = self._filling
        filling.fusion.compare(filling.seen, now, has_camera=self.sees, camera_is_busy=self._camera == "busy")
        return self._news(game) or self._score(game)

    def _pads_placed(self, reading: Reading, picture: Image) -> None:
        filling = self._new_filling()
        filling.start_picture = picture
        filling.take_reading(reading, picture)
        filling.record.ignored, filling.late = set(filling.seen), bool(filling.seen)
        if self._game and self._can_join(self._game):
            # The watcher starts again in mid-round after a change of camera, or after a pause that hid the start.
            filling.recognise(self._game.round.frogs, self._game.round.layout)
        filling.fusion.start_from(self._zones, filling.seen)
        self._camera = "watching"

    def _frogs_seen(self, reading: Reading, picture: Image, after_a_pause: bool) -> None:
        filling, self._camera = self._filling, "watching"
        before = set(filling.seen)
        filling.take_reading(reading, picture)
        gone, new = before - filling.seen.keys() - filling.record.ignored, filling.seen.keys() - before
        came_by_hand = len(new) >= HANDFUL_OF_FROGS and not after_a_pause
        is_scored = self._phase in (Phase.HELD, Phase.OUTDATED)
        if len(gone) >= HANDFUL_OF_FROGS or (len(gone) > 1 and filling.looks_empty) or (gone and is_scored):
            self._lift()
        elif self._phase is Phase.READY and came_by_hand and filling.counted.keys() <= new:
            # They were dropped in and not thrown.
            filling.record.ignored |= new
            filling.fusion.start_from(self._zones, filling.seen)

    def _watcher_replaced(self, resumed: FillingRecord | None) -> None:
        self._new_filling()
        self._camera, self._wants_restart = "lost", False
        if resumed and self._game:
            self._filling, self._phase = Filling.resumed(resumed, self._game.round.layout), Phase.THROWING
            self._filling.fusion.start_from(self._zones, self._filling.seen)
            self._follow(self._game)

    def _scale_felt(self, event: ScaleEvent) -> None:
        filling, round = self._filling, self._game.round if self._game else None
        if event.kind == "lifted" and not self.sees:
            self._lift()
        elif event.kind == "lifted":
            filling.fusion.start_from((), filling.seen)
        elif event.kind == "returned" and not filling.fusion.zones:
            filling.fusion.start_from(self._zones, filling.seen)
            self._counted_until = event.t if self.sees else -inf
        elif event.kind in ("landed", "left") and event.t > self._counted_until:
            if not self.sees and (self._phase.needs_tipping_out or not round or round.paused):
                # A paused watcher still holds the last filling, and would report its end as the end of this one.
                self._start_afresh()
                filling = self._filling
            starts_next_round = round and round.stage == "result" and self._phase is Phase.READY
            if self.sees or starts_next_round or (round and round.takes_throws and not round.paused):
                filling.fusion.feel(event.count if event.kind == "landed" else -event.count, event.pad)

    def _note_a_round_counted_unseen(self, game: GameView) -> None:
        """Frogs that a photo or taps counted while the camera was paused must not start another round."""
        before = self._game
        is_new = before and before.id == game.id and game.round.rounds_counted > before.round.rounds_counted
        if is_new and self._phase is Phase.READY and not self.sees and self._filling.layout:
            self._start_afresh()

    def _follow(self, game: GameView) -> None:
        record, round = self._filling.record, game.round
        is_ours = record.game == game.id
        if is_ours and (record.round < round.number or (record.round == round.number and not round.takes_throws)):
            self._last_scored = {game.id: record.round}
        if self._phase not in _FOLLOWING_THE_GAME:
            return
        if not is_ours or record.round < round.number:
            self._phase = Phase.OUTDATED
        elif record.round > round.number:
            self._phase = Phase.REWOUND
        elif not round.takes_throws:
            self._phase = Phase.HELD
        elif self._phase not in _REPORTING:
            # Redo brings the frogs back by itself. Any other way back into the round needs them sent again.
            if self._phase is Phase.REWOUND and not game.can_redo:
                record.sent = {}
            self._phase = Phase.THROWING

    def _done(self, output: Output) -> None:
        game, record = self._game, self._filling.record
        match output:
            case JoinRound() if game:
                record.game, record.round, self._phase = game.id, game.round.number, Phase.THROWING
            case SendReport(report):
                self._filling.mark_sent(report)
                self._filling.late = not self.sees  # What the scale reports in a pause leaves the camera behind.
                if report.new and self._phase in _REPORTING and game:
                    self._phase = Phase.THROWING if game.round.to_come else Phase.ALL_THROWN
            case Score() if self._phase is Phase.LIFTED:
                self._phase = Phase.SPENT
            case RestartWatcher():
                self._wants_restart = False

    def _news(self, game: GameView) -> Output | None:
        filling, round = self._filling, game.round
        if self._phase is Phase.READY and filling.record.sent and self._can_join(game):
            return JoinRound(filling.start_picture)
        report = filling.report()
        if not report:
            return None
        if round.paused:
            if report.new or report.changed or report.gone:
                filling.mark_practice(report)
        elif self._phase is Phase.READY and report.new:
            filling.came_before_the_result |= round.stage == "closed"
            # While the last round's frogs are still being fished out, one that seems new is no throw.
            if round.stage == "result" and filling.left_over < HANDFUL_OF_FROGS and not filling.came_before_the_result:
                return NextRound()
            if self._can_join(game):
                return JoinRound(filling.start_picture)
        elif round.photographed:
            return None
        elif self._phase in _REPORTING or (self._phase is Phase.HELD and report.new and round.stage == "result"):
            return SendReport(report, filling.picture if self.sees else None)
        return None

    def _score(self, game: GameView) -> Score | None:
        if self._phase is not Phase.ALL_THROWN:
            return None
        if game.round.to_come or not self._can_be_scored(game):
            self._phase = Phase.THROWING
            return None
        return None if self._filling.fusion.waiting else Score()

    def _can_be_scored(self, game: GameView) -> bool:
        """A scale under the whole box cannot say where frogs lie, so the players must while no camera sees them."""
        round = game.round
        places_known = (self.sees and self._filling.layout is not None) or all(frog.placed for frog in round.frogs)
        return bool(round.frogs) and not round.paused and places_known

    def _can_join(self, game: GameView) -> bool:
        """An undo can reopen a round whose frogs were tipped out long ago. That round takes no more."""
        round = game.round
        was_scored = round.number <= self._last_scored.get(game.id, 0) or (round.layout and not round.to_come)
        return round.takes_throws and not (round.frogs and was_scored)

    def _is_throwing_our_round(self, game: GameView) -> bool:
        record = self._filling.record
        return (record.game, record.round) == (game.id, game.round.number) and game.round.takes_throws

    def _lift(self) -> None:
        if self._phase is not Phase.SPENT:
            self._phase = Phase.LIFTED

    def _start_afresh(self) -> None:
        self._new_filling()
        self._wants_restart = True

    def _new_filling(self) -> Filling:
        self._filling, self._phase = Filling(), Phase.READY
        self._filling.fusion.start_from(self._zones, {})
        return self._filling
